"""A report's figures as text, JSON and CSV; see schemas/figures.schema.json."""

import csv
import json
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, TextIO

from sfsaudit.batch.results import LintEvidence, Refused
from sfsaudit.batch.tying import ListedFigure, Tied
from sfsaudit.model.ledger import FIGURE_STATUSES, told
from sfsaudit.output.comparison_data import inert
from sfsaudit.output.json_array import JsonArray
from sfsaudit.output.lint.excerpt import excerpt
from sfsaudit.output.styled import Line, Painter
from sfsaudit.version import VERSION

SCHEMA_VERSION = 1
_COLUMNS = (
    *("path", "id", "status", "kind", "text", "section", "place", "line", "column", "quote"),
    *("working", "sources", "same", "ticked_by"),
)
_STYLES = {"open": "bold yellow", "conflict": "bold red", "tied": "bold green", "aside": "bold"}
_HEADINGS = {"open": "Open", "conflict": "In conflict", "tied": "Tied", "aside": "Aside"}

Results = Iterable[Tied | Refused]


def write_text(results: Results, stream: TextIO) -> None:
    painter = Painter(stream, to_console=True)
    for tied in (result for result in results if isinstance(result, Tied)):
        for (status, is_ticked), group in groupby(tied.figures, lambda f: (f.status, f.is_ticked)):
            figures, title = list(group), "Ticked" if is_ticked else _HEADINGS[status]
            painter.write([[(f"{title} ({len(figures)})", _STYLES[status])], []])
            for figure in figures:
                painter.write(_lines(tied.path, figure, painter.width))
        totals = f"{told(tied.totals)}, {tied.totals['aside']} aside"
        painter.write([[(f"{tied.path}: ", "bold"), (totals, "")]])


def _lines(path: str, figure: ListedFigure, width: int) -> Iterator[Line]:
    place, style = figure.place, _STYLES[figure.status]
    yield [(f"{figure.id}  ", "dim"), (place.text, style), (f"  {_at(path, place)}", "")]
    yield from ([(f"   {line}", "dim")] for line in _wrapped(place.where, width - 3))
    if place.in_context[0] != place.text:
        for line in excerpt(*place.in_context, width - 5, style):
            yield [("   | ", "blue"), *line]
    lines = _wrapped(figure.working, width - 5)
    if figure.sources:
        places = dict.fromkeys(f"{one.text} at {_at('', one)[1:]}" for one in figure.sources)
        lines += _wrapped(f"see {', '.join(places)}", width - 5)
    if figure.ticked_by:
        lines += _wrapped(f"ticked by {', '.join(figure.ticked_by)}", width - 5)
    for number, text in enumerate(lines):
        yield [("     " if number else "   = ", "blue"), (text, "")]
    yield []


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False)


def _at(path: str, place: LintEvidence) -> str:
    return f"{path}:{place.region.line}:{place.region.column}"


def write_json(results: Results, stream: TextIO) -> None:
    opening = f'{{"schema_version": {SCHEMA_VERSION}, "tool_version": "{VERSION}", "reports": '
    reports, unreadable = JsonArray(stream, opening), []
    for result in results:
        if isinstance(result, Refused):
            unreadable.append({"path": result.path, "reason": result.reason})
            continue
        totals = {status: result.totals[status] for status in FIGURE_STATUSES}
        figures = list(map(_figure, result.figures))
        reports.add(
            {"path": result.path, "sha256": result.sha256, "totals": totals, "figures": figures}
        )
    reports.close()
    stream.write(f',\n"unreadable": {json.dumps(unreadable)}}}\n')


def _figure(figure: ListedFigure) -> dict[str, Any]:
    return {
        "id": figure.id,
        "kind": figure.kind,
        **_place(figure.place),
        "status": figure.status,
        "working": figure.working,
        "sources": list(map(_place, figure.sources)),
        "same": list(figure.same),
        "ticked_by": list(figure.ticked_by),
    }


def _place(place: LintEvidence) -> dict[str, Any]:
    return {
        **{name: getattr(place, name) for name in ("text", "section", "place", "quote")},
        "line": place.region.line,
        "column": place.region.column,
        "spans": [span._asdict() for span in place.spans],
    }


def write_csv(results: Results, stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for tied in (result for result in results if isinstance(result, Tied)):
        for figure in tied.figures:
            sources = "; ".join(f"{one.where}: {one.text}" for one in figure.sources)
            lists = {"same": " ".join(figure.same), "ticked_by": "; ".join(figure.ticked_by)}
            cells = _figure(figure) | lists | {"path": tied.path, "sources": sources}
            writer.writerow(inert(str(cells[name])) for name in _COLUMNS)
