"""False warnings and planted faults caught, on fictional cases.

    python -m benchmarks.accuracy [--layout NAME] [--folds FOLDER] [--misses] [CASE.json...]

The default is the batches in tests/cases, which the shipped weights were fitted to; with the folder
of `python -m scripts.fit_links --folds FOLDER`, each is measured by weights that left it out.
Exits 1 if a target is missed.
"""

import argparse
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.tie_out import left_out
from tests.support.cases import CASES, batch_cases
from tests.support.layouts import LAYOUTS
from tests.support.scoring import missed_faults, serious

LEAST_CAUGHT = {"table": 0.95, "prose": 0.65}
MOST_FALSE_WARNINGS = 0.7  # a report


def measured(path, layout, folds):
    case = json.loads(path.read_text("utf-8"))
    with left_out(path, folds):
        found = serious(case, layout).values()
        alarms = [(one.severity, f"{one.rule}: {one.message}") for one in found]
        return case["faults"], alarms, missed_faults(case, layout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layout", choices=LAYOUTS, default="fixed")
    parser.add_argument("--folds", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("paths", nargs="*", type=Path)
    given = parser.parse_args()
    paths = given.paths or [CASES / f"{name}.json" for name in batch_cases()]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(measured, layout=given.layout, folds=given.folds), paths))
    counts = Counter()
    for path, (faults, alarms, missed) in zip(paths, results, strict=True):
        counts.update(severity for severity, _ in alarms)
        counts.update(fault["basis"] for fault in faults)
        counts.update((faults[number]["basis"], "missed") for number in missed)
        misses = [f"false {severity}: {said}" for severity, said in alarms]
        misses += [f"missed {faults[at]['rule']}: {faults[at]['new']}" for at in missed]
        for miss in misses if given.misses else ():
            print(f"{path.stem}: {miss}")
    print(
        f"{len(paths)} reports: {counts['error']} false errors, {counts['warning']} false warnings"
    )
    for basis in ("table", "prose"):
        print(
            f"{basis} faults caught: {counts[basis] - counts[basis, 'missed']} of {counts[basis]}"
        )
    is_noisy = counts["error"] or counts["warning"] > MOST_FALSE_WARNINGS * len(paths)
    missed = (counts[b, "missed"] > (1 - least) * counts[b] for b, least in LEAST_CAUGHT.items())
    sys.exit(bool(is_noisy or any(missed)))


if __name__ == "__main__":
    main()
