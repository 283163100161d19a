"""Addresses for a report's cells, and the report as it reads once reviewers corrected some."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from sfsaudit.model.cell_figures import parse_number
from sfsaudit.model.report import Block, Cell, Fields, Report, Row, Section, Table
from sfsaudit.model.text import Piece, Text
from sfsaudit.read.forms import FORMS, TYPED, Role
from sfsaudit.read.typed import expectation
from sfsaudit.review.log.events import Event
from sfsaudit.review.states import Correction

_HEADLINE = {
    "vendor": "vendor",
    "product": "product",
    "value": "result",
    "response_time": "overall response time",
}
_HEADLINE_FIGURES = ("headline/value", "headline/response_time")
# The reader lets these fields hold anything, but checks take figures from them.
_FIELD_ROLES: dict[str, Role] = {
    **dict.fromkeys(
        ("filesystems", "processors", "cores", "load_generators", "processes"), "count"
    ),
    **dict.fromkeys(("capacity", "fileset", "memory_size"), "size"),
}


@dataclass(frozen=True)
class CellPlace:
    """A cell that can be corrected.

    `address` is for people: `memory/2/total`, `memory/total/total`, `storage/fileset` or
    `headline/value`. The log names a cell by what its `row` reads instead, which survives
    renumbering; `twin` tells equal rows apart.
    """

    address: str
    where: str
    cell: Cell
    section: str
    column: str
    row: str
    twin: int

    @property
    def anchor(self) -> dict[str, Any]:
        place = {"section": self.section, "column": self.column, "row": self.row}
        return {**place, "twin": self.twin, "was": self.cell.text}


def cells_of(report: Report) -> list[CellPlace]:
    """Return every cell, field value and headline figure, in reading order."""
    places: list[CellPlace] = []

    def collect(place: CellPlace) -> Cell:
        places.append(place)
        return place.cell

    _Walk(collect).report(report)
    return places


def address_of(report: Report, cell: Cell) -> str | None:
    """Return the address of a cell that was taken from this very report."""
    return next((place.address for place in cells_of(report) if place.cell is cell), None)


def corrected(report: Report, events: Iterable[Event]) -> tuple[Report, tuple[Correction, ...]]:
    """Apply live corrections. One applies wherever its row still reads as it did."""
    by_cell = defaultdict(list)
    for event in events:
        by_cell[identity(event.data["cell"])].append(event)
    if not by_cell:
        return report, ()
    corrections: list[Correction] = []

    def correct(place: CellPlace) -> Cell:
        found = []
        for event in by_cell.pop(identity(place.anchor), []):
            if flaw := flaw_in(event.data["text"], place, report):
                corrections.append(replace(_lapsed(event), flaw=flaw))
            else:
                found.append(event)
        texts = {event.data["text"] for event in found}
        if texts == {place.cell.text}:
            return place.cell
        for event in found:
            status: Literal["applied", "disputed"] = "applied" if len(texts) == 1 else "disputed"
            corrections.append(replace(_lapsed(event), status=status, address=place.address))
        return _with_text(place.cell, texts.pop()) if len(texts) == 1 else place.cell

    mended = _Walk(correct).report(report)
    left = [_lapsed(event) for found in by_cell.values() for event in found]
    corrections += [one for one in left if one.text != one.was]
    return mended, tuple(corrections)


def flaw_in(text: str, place: CellPlace, report: Report) -> str:
    """Tell why a cell cannot hold `text`. A check would lose its figure, and its finding too."""
    if text == place.cell.text:
        return ""
    if place.section == "performance" or place.address in _HEADLINE_FIGURES:
        expected = "a number" if parse_number(text) is None else None
    elif role := _role_of(place, report):
        expected = expectation(role, text) if text else "a value or n/a"
    else:
        expected = None
    return f'the cell takes {expected}, not "{text}"' if expected else ""


def _role_of(place: CellPlace, report: Report) -> Role | None:
    if role := _FIELD_ROLES.get(place.column):
        return None if expectation(role, place.cell.text) else role
    for section in FORMS[report.generation].sections:
        if section.key == place.section and section.table:
            for column, role in zip(section.table.columns, section.table.roles, strict=True):
                if column.key == place.column and role in TYPED:
                    return role
    return None


def overlap(one: Text, other: Text) -> bool:
    """Whether two texts share any character of the source."""
    spans = other.spans
    return any(a.start < b.end and b.start < a.end for a in one.spans for b in spans)


def identity(anchor: dict[str, Any]) -> tuple[object, ...]:
    return anchor["section"], anchor["column"], anchor["row"], anchor["twin"]


def _lapsed(event: Event) -> Correction:
    data = event.data
    was, text = data["cell"]["was"], data["text"]
    return Correction(
        event.reviewer, event.time, data["where"], was, text, data["reason"], "lapsed"
    )


def _with_text(cell: Cell, text: str) -> Cell:
    pieces = tuple(Piece(0, len(text), span.start, span.end) for span in cell.spans)
    return Cell(text, pieces, guessed=False, corrected=True)


class _Walk:
    """Rebuilds a report with each cell replaced by what `visit` returns."""

    def __init__(self, visit: Callable[[CellPlace], Cell]) -> None:
        self._visit = visit
        self._seen: Counter[object] = Counter()

    def report(self, report: Report) -> Report:
        cells: dict[str, Any] = {}
        for key, title in _HEADLINE.items():
            cell = getattr(report.headline, key)
            cells[key] = self._cell("headline", "", key, f"Headline, {title}", cell, cell.text)
        sections = tuple(
            replace(section, blocks=tuple(self._block(section, block) for block in section.blocks))
            for section in report.sections
        )
        return replace(report, headline=replace(report.headline, **cells), sections=sections)

    def _block(self, section: Section, block: Block) -> Block:
        if isinstance(block, Table):
            rows = tuple(
                self._row(section, row, str(self._next(section.key))) for row in block.rows
            )
            total = block.total and self._row(section, block.total, "total")
            return replace(block, rows=rows, total=total)
        if isinstance(block, Fields):
            fields = []
            for field in block.fields:
                where, value = f"{section.title}, {field.title}", field.value
                value = self._cell(section.key, "", field.key, where, value, value.text)
                fields.append(replace(field, value=value))
            return replace(block, fields=tuple(fields))
        return block

    def _row(self, section: Section, row: Row, number: str) -> Row:
        pairs = list(zip(row.columns, row.cells, strict=True))
        reads = " | ".join(cell.text for column, cell in pairs if column.key != "item")
        name = "total row" if number == "total" else f"row {number}"
        cells = []
        for column, cell in pairs:
            where = f"{section.title}, {name}, {' '.join(column.title.split())}"
            cells.append(self._cell(section.key, number, column.key, where, cell, reads))
        return replace(row, cells=tuple(cells))

    def _cell(self, section: str, number: str, key: str, where: str, cell: Cell, row: str) -> Cell:
        address = "/".join(filter(None, (section, number, key)))
        if (repeat := self._next(("address", address))) > 1:
            address += f".{repeat}"
        twin = self._next((section, key, row))
        return self._visit(CellPlace(address, where, cell, section, key, row, twin))

    def _next(self, counter: object) -> int:
        self._seen[counter] += 1
        return self._seen[counter]
