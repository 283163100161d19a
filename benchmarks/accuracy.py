"""False warnings and planted faults caught, on fictional cases.

usage: python -m benchmarks.accuracy [--layout NAME] [--record] [CASE.json...]

Without files it takes the batches in tests/cases. --record writes their misses to
tests/cases/missed.toml, which the tests hold the rules to.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.support.cases import CASES, batch_cases
from tests.support.layouts import LAYOUTS
from tests.support.scoring import missed_faults, serious

HEADER = "# The planted faults that no rule catches, by their place in each case's list.\n"


def measured(path, layout):
    case = json.loads(path.read_text("utf-8"))
    alarms = [
        (one.severity, f"{one.rule}: {one.message}") for one in serious(case, layout).values()
    ]
    return case, alarms, missed_faults(case, layout)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--layout", choices=LAYOUTS, default="fixed")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("paths", nargs="*", type=Path)
    options = parser.parse_args()
    paths = options.paths or [CASES / f"{name}.json" for name in batch_cases()]
    counts, record = Counter(), HEADER
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(measured, layout=options.layout), paths))
    for path, (case, alarms, missed) in zip(paths, results, strict=True):
        for severity, said in alarms:
            counts[severity] += 1
            print(f"false {severity}: {path.stem}: {said}")
        record += f'"{path.parent.name}/{path.stem}" = {missed}\n'
        for number, fault in enumerate(case["faults"]):
            counts[fault["basis"]] += 1
            counts[fault["basis"], "caught"] += number not in missed
    print(
        f"{len(paths)} reports: {counts['error']} false errors, {counts['warning']} false warnings"
    )
    for basis in ("table", "prose"):
        print(f"{basis} faults caught: {counts[basis, 'caught']} of {counts[basis]}")
    if options.record:
        (CASES / "missed.toml").write_text(record, "utf-8")


if __name__ == "__main__":
    main()
