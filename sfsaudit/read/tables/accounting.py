"""Finds text of a table that no cell accounts for, whatever layout the table was read from."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sfsaudit.model.report import Row
from sfsaudit.model.text import Span
from sfsaudit.read.forms import TYPED, Role, TableForm
from sfsaudit.read.pages.page import Page

_FIGURE = r"\d[\d.,']*+\S{0,3}"
_SHAPES: dict[Role, str] = {
    "count": _FIGURE,
    "ports": _FIGURE,
    "size": rf"{_FIGURE} ?[KMGTP]i?B",
    "volatility": "N?V",
    "yes_no": "(?:Yes|No)",
}
_LONGEST_ROW = 600


def uncovered(page: Page, start: int, end: int, rows: Sequence[Row]) -> Span | None:
    """The first word of a table's body that is in no cell."""
    kept = sum(len(cell.text) - cell.text.count(" ") for row in rows for cell in row.cells)
    if kept >= sum(map(len, page.text[start:end].split())):
        return None
    spans = [span for row in rows for cell in row.cells for span in cell.spans]
    covered = {offset for span in spans for offset in range(*span)}
    words = page.words(start, end)
    return next(
        (w for w in words if any(s.start not in covered for s in page.between(*w).spans)), None
    )


def is_row(form: TableForm, line: str, number: int) -> bool:
    """Whether a line of prose has the figures of a row; `number` would be the next item's."""
    return bool(re.search(_row_pattern(form, number), line[:_LONGEST_ROW]))


def _row_pattern(form: TableForm, number: int) -> str:
    shapes = [_SHAPES[role] for role in form.roles if role in _SHAPES]
    in_columns = r"\d.*(?:\t|\S {3,}\S)|(?:\t|\S {3,}).*\d"
    if form.is_numbered:
        rest = "".join(rf"(?>.*?\s{shape}(?!\S))" for shape in shapes)
        is_next = rf"(?=\s+(?:[A-Z\d]|\S*[A-Z\d_])){rest}"
        return rf"^(?:{number}{is_next}|\d{{1,3}}(?:\t|  ))"
    if form.kind == "performance":
        return rf"(?<!\S)[\d,]++\s+\d+\.\d+(?:\s+[\d,.]++){{{len(shapes) - 2}}}(?!\S)"
    if shapes:
        return r"(?<!\S)" + r"\s+".join(shapes) + rf"\s*$|^(?:{in_columns})"
    return r"\S\t+\S"


def swallowed_rows(form: TableForm, rows: Sequence[Row]) -> Iterator[Row]:
    """Where borders were recovered, the rows whose text holds the figures of another."""
    if form.is_numbered:
        for row, after in pairwise(rows):
            first, second = row["item"].text, after["item"].text
            is_count = first.isdecimal() and second.isdecimal() and len(first + second) < 9
            if is_count and int(second) == int(first) + 2:
                words = _words_of(form, row) + _words_of(form, after)
                if str(int(first) + 1) in words:
                    yield row
    elif "volatility" in form.roles:
        figures = r"(?<!\S)" + r"\s".join(_SHAPES[role] for role in form.roles if role in TYPED)
        yield from (row for row in rows if re.search(figures, " ".join(_words_of(form, row))))


def may_hold_a_row(form: TableForm, row: Row) -> bool:
    """A description may name `24 1.2 TB` drives, so this is a doubt and no flaw."""
    figures = r"(?<!\S)\d+ \d+\.\d+ ?[KMGTP]i?B (?:[A-Z][a-z]|\d)"
    return form.kind == "disks" and bool(re.search(figures, row["description"].text))


def _words_of(form: TableForm, row: Row) -> list[str]:
    cells = zip(form.roles, row.cells, strict=True)
    return [word for role, cell in cells if role not in TYPED for word in cell.text.split()]
