"""A comparison as CSV, or as JSON; see schemas/compare.schema.json."""

import csv
import json
from dataclasses import astuple, fields
from decimal import Decimal
from typing import TextIO

from sfsaudit.batch.comparing import ComparedResults, Measures
from sfsaudit.output.styled import one_line
from sfsaudit.version import VERSION

_COLUMNS = tuple(field.name for field in fields(Measures))
# Scripts may count columns, so new ones go at the end.
_FIRST = _COLUMNS[: _COLUMNS.index("open_notes") + 1]


def write_json(comparison: ComparedResults, stream: TextIO) -> None:
    groups = [
        {
            "benchmark": group[0].benchmark,
            "generation": group[0].generation,
            "workload": group[0].workload,
            "results": [{**vars(one.figures), "curve": one.curve} for one in group],
        }
        for group in comparison.groups
    ]
    document = {
        "schema_version": 1,
        "tool_version": VERSION,
        "groups": groups,
        "identical_curves": [vars(twins) for twins in comparison.twins],
        "unreadable": [{"path": r.path, "reason": r.reason} for r in comparison.unreadable],
        "passed_over": comparison.passed_over,
    }
    stream.write(json.dumps(document, indent=2, default=_number) + "\n")


def write_csv(comparison: ComparedResults, stream: TextIO) -> None:
    """`identical_curve` numbers each set of products with one curve and no equivalence note."""
    flagged = (twins for twins in comparison.twins if not twins.equivalence_noted)
    sets = {path: number for number, twins in enumerate(flagged, 1) for path in twins.paths}
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(("benchmark", *_FIRST, "identical_curve", *_COLUMNS[len(_FIRST) :], "curve"))
    for entry in (entry for group in comparison.groups for entry in group):
        figures = astuple(entry.figures)
        first, more = figures[: len(_FIRST)], figures[len(_FIRST) :]
        curve = " ".join(f"{point['load']}:{point['latency_ms']}" for point in entry.curve)
        cells = (entry.benchmark, *first, sets.get(entry.figures.path), *more, curve)
        writer.writerow(inert(cell) if isinstance(cell, str) else cell for cell in cells)


def _number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def inert(text: str) -> str:
    """Keep a spreadsheet from running a product's name as a formula."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
