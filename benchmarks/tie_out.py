"""How the ledger does when figures are changed one at a time.

    python -m benchmarks.tie_out [--folds FOLDER] [--sample N] [--misses] [CASE.json...]

Each labelled figure is given its plausible wrong value, and up to 30 tied figures a report are
doubled. The default is the harder cases, which the shipped weights were fitted to; with the folder
of `python -m scripts.fit_links --folds FOLDER`, each is measured by weights that left it out.
"""

import argparse
import json
import random
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.tally import tallied
from sfsaudit.engine import audit
from sfsaudit.ledger.judging import suspicion as judging
from sfsaudit.read import read_bytes
from tests.support import figures

DOUBLED = 30
TARGETS = {
    "a changed figure is open or in conflict": 0.97,
    "a tied figure is untied when doubled": 0.99,
    "a checkable figure is tied as printed": 0.65,
    "a changed figure raises a warning or error": 0.60,
}
SHOWN, SOUND, TIED, CAUGHT = TARGETS
MOST_FALSE_WARNINGS = 0.7
UNTIED = {"open", "conflict"}


def audited(text):
    return audit(read_bytes(text.encode(), "report.txt"))


def serious(result):
    return {f.fingerprint: f for f in result.findings if f.severity != "note"}


def statuses(result, start, end):
    return {entry.status for entry in figures.entries_at(result.ledger, start, end)}


def said(result, start, end):
    entries = figures.entries_at(result.ledger, start, end)
    return "; ".join(f"{entry.status} ({entry.working})" for entry in entries)


def doublings(text, result, chance, count):
    """Yield a text with one tied figure doubled, where that stands, and its quote."""
    tied = [entry for entry in result.ledger.entries if entry.status == "tied"]
    for entry in chance.sample(tied, min(len(tied), count)):
        number = re.compile(r"\d+(,\d{3})*(\.\d+)?").search(text, *entry.spans[0])
        if number and (value := Decimal(number[0].replace(",", ""))):
            doubled, start = str(2 * value), number.start()
            quote = f"{entry.text} in {entry.place.quote.text[:80]}: {entry.working}"
            yield text[:start] + doubled + text[number.end() :], start, start + len(doubled), quote


def trials(path, sample, doubled=DOUBLED):
    """Yield each trial's measure, whether it held, and what it was."""
    text, labels = figures.load(path)
    chance, clean = random.Random(path.stem), audited(text)
    for finding in serious(clean).values():
        yield f"false {finding.severity}s", False, f"{finding.rule}: {finding.message}"
    yield from (("open", True, "") for one in clean.ledger.entries if one.status == "open")
    for label in labels:
        was = statuses(clean, label.start, label.end)
        yield TIED, "tied" in was and not was & UNTIED, label.phrase
    for label in chance.sample(labels, min(len(labels), sample or len(labels))):
        changed, what = audited(label.changed(text)), f"{label.phrase} -> {label.wrong}"
        place = changed, label.start, label.start + len(label.wrong)
        yield SHOWN, bool(statuses(*place) & UNTIED), f"{what}: {said(*place)}"
        new = [f for name, f in serious(changed).items() if name not in serious(clean)]
        yield CAUGHT, any(finding.rule != "form.unreadable" for finding in new), what
    for edited, start, end, quote in doublings(text, clean, chance, doubled):
        place = audited(edited), start, end
        yield SOUND, bool(statuses(*place) & UNTIED), f"{quote} -> {said(*place)}"


def left_out(path, folds):
    """Patch in the weights that were not fitted to a case, if there is a folder of them."""
    fold = json.loads((folds / "left-out.json").read_bytes()).get(path.stem) if folds else None
    weights = judging.shipped_weights() if fold is None else judging.weights_in(folds / str(fold))
    return patch.object(judging, "shipped_weights", lambda: weights)


def measured(trials, folds, path):
    with left_out(path, folds):
        return [(measure, holds, f"{path.stem}: {what}") for measure, holds, what in trials(path)]


def over_cases(trials, paths, folds):
    """Yield the trials of each case, heard by the weights that left it out."""
    with ProcessPoolExecutor() as pool:
        for results in pool.map(partial(measured, trials, folds), paths):
            yield from results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=figures.harder_cases())
    parser.add_argument("--folds", type=Path)
    parser.add_argument("--sample", type=int, help="change only so many figures a report")
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    work = partial(trials, sample=given.sample, doubled=min(given.sample or DOUBLED, DOUBLED))
    results = over_cases(work, given.cases, given.folds)
    tried, is_met = tallied(results, TARGETS, shows_misses=given.misses)
    each = {
        name: tried[name] / len(given.cases) for name in ("false errors", "false warnings", "open")
    }
    print("a report:", ", ".join(f"{count:.2f} {name}" for name, count in each.items()))
    is_quiet = not each["false errors"] and each["false warnings"] <= MOST_FALSE_WARNINGS
    sys.exit(not (is_quiet and is_met))


if __name__ == "__main__":
    main()
