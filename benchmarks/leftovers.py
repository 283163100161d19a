"""Figures that a later report changes in its tables, but leaves standing in its prose.

    python -m benchmarks.leftovers [--folds FOLDER] [--misses] [CASE.json...]

Each distinctive labelled figure of the prose gets its wrong value wherever a table has its digits.
The result is audited against the original: once with the prose as it was, and once revised too.
The default is the harder cases; see benchmarks.tie_out for --folds. Exits 1 if a target is missed.
"""

import argparse
import json
import re
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.tally import tallied
from benchmarks.tie_out import over_cases, serious
from sfsaudit.engine import audit
from sfsaudit.read import read_bytes
from tests.support import figures
from tests.support.layouts import render

TARGETS = {"left as it was, and flagged": 0.92, "revised, and not flagged": 0.98}
FLAGGED, QUIET = TARGETS


def revised(case, digits, new, *, in_prose):
    def mended(value):
        return [mended(one) for one in value] if isinstance(value, list) else digits.sub(new, value)

    keys = {"rows", "pairs", "text"} if in_prose else {"rows", "pairs"}
    blocks = [
        block | {key: mended(block[key]) for key in keys & block.keys()}
        if block.get("table") != "performance"
        else block
        for block in case["blocks"]
    ]
    return render({**case, "blocks": blocks}, figures.LAYOUT)


def rules_at(text, start, original):
    report = replace(read_bytes(text.encode(), "new.txt"), bases=(original,))
    return {
        finding.rule
        for finding in serious(audit(report)).values()
        for evidence in finding.evidence
        if any(span.start <= start < span.end for span in evidence.spans)
    }


def trials(path):
    """Yield each trial's measure, whether it held, and what it was."""
    case, (text, labels) = json.loads(path.read_text("utf-8")), figures.load(path)
    prose = "\n".join(block.get("text", "") for block in case["blocks"])
    original, seen = read_bytes(text.encode(), "old.txt"), set()
    for label in labels:
        before, old, after = re.split(r"[{}]", label.phrase)
        is_distinctive = len(old) >= 3 and re.search(r"\d", old) and old not in seen
        if not is_distinctive or before + old + after not in prose:
            continue
        digits = re.compile(rf"(?<![\w.,]){re.escape(old)}(?![.,]?\d)")
        partly, wholly = (revised(case, digits, label.wrong, in_prose=too) for too in (False, True))
        lead = digits.sub(label.wrong, before)
        left = partly.find(before + old + after)
        moved = wholly.find(lead + label.wrong + digits.sub(label.wrong, after))
        if partly != text and min(left, moved) >= 0:
            seen.add(old)
            what = f"{label.phrase} -> {label.wrong}"
            yield FLAGGED, bool(rules_at(partly, left + len(before), original)), what
            yield QUIET, "based-on.stale" not in rules_at(wholly, moved + len(lead), original), what


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=figures.harder_cases())
    parser.add_argument("--folds", type=Path)
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    results = over_cases(trials, given.cases, given.folds)
    _, is_met = tallied(results, TARGETS, shows_misses=given.misses)
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
