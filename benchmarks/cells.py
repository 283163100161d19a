"""Score the cells that are read, and how well the wrong ones are marked as guessed.

usage: python -m benchmarks.cells [--misses] [--layout LAYOUT]... [FILE.json...]

A file is a case, or a list of bills of materials, each with an `id`, a `generation` and `rows`.
A bill is set into a report of its generation: the published one in ../shared if that is there, or
else the fictional example. The default file is tests/cases/bills/unfitted.json.
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import zip_longest
from pathlib import Path

from sfsaudit.model.report import Table
from tests.support import reading
from tests.support.cases import CASES, OF_2008, OF_2014, OF_2020, load_case
from tests.support.layouts import LAYOUTS
from tests.support.shared import SHARED, published_case

RECOVERED = ("flat", "squeezed", "page-text")
HOSTS = {
    "2008": ("emc-2008", OF_2008),
    "2014": ("e8-2014", OF_2014),
    "2020": ("nutanix-2020", OF_2020),
}


def hosted(bill):
    published, fictional = HOSTS[bill["generation"]]
    host = published_case(published) if SHARED.exists() else load_case(fictional)
    table = {"table": "bom", "rows": bill["rows"]}
    blocks = [table if block.get("table") == "bom" else block for block in host["blocks"]]
    return {**host, "id": bill["id"], "blocks": blocks, "scored": [table]}


def cases_in(path):
    found = json.loads(path.read_text("utf-8"))
    return list(map(hosted, found)) if isinstance(found, list) else [found]


def compared(case, layout):
    """Yield each true cell's text, the cell read in its place or None, and its column."""
    printed = [block for block in case["blocks"] if "table" in block]
    read = reading.blocks(reading.read_case(case, layout), Table)
    for block, table in list(zip(printed, read, strict=True))[1:]:
        if block not in case.get("scored", printed):
            continue
        rows = [row.cells for row in table.rows]
        for at, truth in enumerate(block["rows"]):
            found = rows[at] if len(rows) == len(block["rows"]) else closest(truth, rows)
            for text, cell, column in zip_longest(truth, found, table.columns):
                yield " ".join(text.split()), cell, column


def closest(truth, rows):
    def agreement(row):
        return sum(text == cell.text for text, cell in zip(truth, row, strict=True))

    return max(rows, key=agreement, default=())


def score(cases, layouts, show=lambda miss: None):
    """Count, for each layout, the cells by (typed, right, marked)."""
    counts = defaultdict(Counter)
    for case in cases:
        for layout in layouts:
            for text, cell, column in compared(case, layout):
                is_right, is_marked = bool(cell) and cell.text == text, bool(cell) and cell.guessed
                counts[layout][column.typed, is_right, is_marked] += 1
                if not is_right:
                    read, mark = cell and cell.text, "" if is_marked else ", unmarked"
                    show(f"{case['id']} as {layout}: {text[:60]!r} read as {read!r:.62}{mark}")
    return counts


def summary(counts):
    def share(holds, among=lambda *_: True):
        whole = sum(count for key, count in counts.items() if among(*key))
        part = sum(count for key, count in counts.items() if among(*key) and holds(*key))
        return f"{part}/{whole} ({part / whole:.1%})" if whole else "none"

    def is_marked(typed, right, marked):
        return marked

    return (
        f"exact {share(lambda typed, right, marked: right)}; marked: "
        f"wrong {share(is_marked, lambda typed, right, marked: not right)}, "
        f"right {share(is_marked, lambda typed, right, marked: right)}, "
        f"right typed {share(is_marked, lambda typed, right, marked: right and typed)}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=[CASES / "bills/unfitted.json"])
    parser.add_argument("--layout", action="append", choices=LAYOUTS)
    parser.add_argument("--misses", action="store_true", help="print each wrong cell")
    options = parser.parse_args()
    cases = [case for path in options.files for case in cases_in(path)]
    counts = score(cases, options.layout or RECOVERED, print if options.misses else lambda _: None)
    for layout, count in counts.items():
        print(f"{layout}: {summary(count)}")
    print(f"together: {summary(sum(counts.values(), Counter()))}")


if __name__ == "__main__":
    main()
