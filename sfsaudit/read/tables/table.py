"""Tables in any layout: where the rows end, the total, and whether the typed cells can stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sfsaudit.model.cell_figures import readings
from sfsaudit.model.report import Cell, Row, Table
from sfsaudit.model.text import Span, Text
from sfsaudit.read import limits, typed
from sfsaudit.read.forms import TYPED, TableForm
from sfsaudit.read.layouts.rows import Body, read_as
from sfsaudit.read.pages.page import Line, Page, apart
from sfsaudit.read.tables import accounting
from sfsaudit.read.tables.headers import Header
from sfsaudit.read.words.rejoining import Usage

_GRAND_TOTAL = re.compile(r"(?i)(?<!\S)Grand\s+Total(?!\S)")
_DIGITS = "0123456789.,"
_TOTAL_LABEL = re.compile(r"(?i)grand|total|memory|gi[gb][ai]bytes:?")
_IDENTIFIER = re.compile(r"\w+[_.]\w")
_NOTHING = re.compile(r"(?i)(?:none|n/?a|not applicable)\.?")


@dataclass(frozen=True)
class Flaw:
    """One that `loses_rows` makes the tables of its section doubtful."""

    message: str
    text: Text | None = None
    loses_rows: bool = False


def read_table(usage: Usage, header: Header, end: int) -> tuple[Table, int, list[Flaw]]:
    """The table, where its text ends and prose may begin, and its flaws."""
    page, form = usage.page, header.form
    total, table_end = None, header.end
    if form.kind == "memory" and (label := _last(_GRAND_TOTAL, page, header.end, end)):
        total, table_end = _grand_total(page, form, label.start(), end)
        end = label.start()
    lines = _row_lines(page, form, page.lines(header.end, end), has_total=total is not None)
    body = _read_body(usage, header, lines)
    rows = [Row(form.columns, tuple(cells)) for cells in body.rows]
    if form.kind == "disks" and rows and _is_total(rows[-1]):
        total = rows.pop()
    caption = page.compose(header.caption) if header.caption else None
    table_end = max(table_end, body.end or (lines[-1].end if lines else 0))
    every_row = [*rows, total] if total else rows
    losses = _losses(page, form, body, every_row, Span(header.end, table_end))
    mistyped = cell_flaws(form, every_row)
    if not page.has_borders:
        # A cell that holds no figure may hold its neighbour's text.
        rows = [
            _guessed(row) if mistyped or accounting.may_hold_a_row(form, row) else row
            for row in rows
        ]
    table = Table(form.kind, form.columns, tuple(rows), total, caption)
    return table, table_end, losses + mistyped


def _losses(page: Page, form: TableForm, body: Body, rows: Sequence[Row], span: Span) -> list[Flaw]:
    if body.unread:
        lines = (page.between(line.start, line.end) for line in body.unread)
        return [Flaw("a row does not fit the table's columns", line, True) for line in lines]
    if form.kind == "disks" and (early := [row for row in rows[:-1] if _is_total(row)]):
        return [Flaw("text below the total was taken for rows", early[0].cells[0], True)]
    if word := accounting.uncovered(page, *span, rows):
        return [Flaw("some of the table's text is in no cell", page.between(*word), True)]
    return [
        Flaw("two rows may have run together", max(row.cells, key=lambda c: len(c.text)), True)
        for row in (() if page.has_borders else accounting.swallowed_rows(form, rows))
    ]


def _is_total(row: Row) -> bool:
    return row.cells[0].text.lower() in ("total", "total:")


def _guessed(row: Row) -> Row:
    pairs = zip(row.columns, row.cells, strict=True)
    cells = (replace(cell, guessed=cell.guessed or column.typed) for column, cell in pairs)
    return Row(row.columns, tuple(cells))


def _read_body(usage: Usage, header: Header, lines: Sequence[Line]) -> Body:
    if not lines:
        return Body([])
    layout = usage.page.layout
    if layout == "page-text":
        limits.enforce(len(lines), limits.TABLE_ROWS, "rows in a table")
    body = read_as(layout, usage, header, lines)
    # Rows that need un-wrapping are too slow to count; the limit on words bounds them.
    if layout not in ("flat", "squeezed"):
        limits.enforce(len(body.rows), limits.TABLE_ROWS, "rows in a table")
    return body


def cell_flaws(form: TableForm, rows: Sequence[Row]) -> list[Flaw]:
    return [
        Flaw(f"{column.title} should be {expected}, but reads {_quoted(cell.text)}", cell)
        for row in rows
        for column, role, cell in zip(form.columns, form.roles, row.cells, strict=True)
        if column.typed and (expected := typed.expectation(role, cell.text))
    ]


def _quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def _last(pattern: re.Pattern[str], page: Page, start: int, end: int) -> re.Match[str] | None:
    matches = list(pattern.finditer(page.text, start, end))
    return next(
        (m for m in matches if m[0].split()[-1][0] == "T"), matches[-1] if matches else None
    )


def _grand_total(page: Page, form: TableForm, start: int, end: int) -> tuple[Row, int]:
    """Wrapping may put the figure, itself in pieces, among the words of the label."""
    label: list[Span] = []
    figure: list[Span] = []
    # Only the 2008 text report, whose totals are not in the last column, wraps the figure.
    more = r"[\d.,]+" if page.is_ruled and form.columns[-1].key != "total" else r"\d{3}(?:[.,]\d+)?"
    for word in page.words(start, min(end, start + 600))[:8]:
        text = page[word]
        if figure and page.lines(figure[-1].start, word.end)[-1].after_gap:
            break
        if _TOTAL_LABEL.fullmatch(text) and len(label) < 4:
            label.append(word)
        elif (
            (not figure and not page.starts_line(word.start))
            or re.fullmatch(more if figure else r"[\d.,]+", text)
            or (figure and _goes_on(page, figure[0], word))
        ):
            figure.append(word)
        else:
            break
    cells = {
        "description": page.cell(apart(label)),
        "total": page.cell(
            (*word, page.is_ruled and page[last][-1] in _DIGITS and page[word][0] in _DIGITS)
            for last, word in zip(figure[:1] + figure, figure, strict=False)
        ),
    }
    row = Row(form.columns, tuple(cells.get(column.key, Cell("")) for column in form.columns))
    return row, max(word.end for word in label + figure)


def _goes_on(page: Page, first: Span, word: Span) -> bool:
    """Whether a word is the figure's unit or footnote mark, or more of a bound before it."""
    text = page.plain(Span(first.start, word.end))
    is_on_its_line = not page.starts_line(word.start)
    return is_on_its_line and bool(readings(text) or readings(f"{text} 1"))


def _row_lines(page: Page, form: TableForm, lines: list[Line], has_total: bool) -> list[Line]:
    """The lines up to the last group that looks like rows."""
    if len(lines) == 1 and _NOTHING.fullmatch(page[lines[0]]):
        return []
    if has_total or page.layout == "flat":
        return lines
    end = len(lines)
    for index in reversed(range(len(lines))):
        if index and not lines[index].after_gap:
            continue
        group = lines[index : end if page.layout == "aligned" else index + 1]
        is_rows = any(_looks_like_row(page, form, line) for line in group)
        if page.layout == "aligned" and not TYPED.intersection(form.roles):
            # No figures show a row here, so only sentences are left out.
            is_rows |= page[group[-1]][-1] != "." or bool(_IDENTIFIER.match(page[group[0]]))
        if is_rows or (not index and page.layout != "html"):
            break
        end = index
    return lines[:end]


def _looks_like_row(page: Page, form: TableForm, line: Line) -> bool:
    text = page[line]
    if page.layout in ("html", "tabbed") or (page.layout == "bordered" and "\t" in text):
        return "\t" in text
    if form.kind == "disks" and re.search(r"(?i)^total\b|\d [\d.,]+ ?[KMGTP]i?B$", text):
        return True
    if form.kind == "memory":
        return bool(re.search(r"\d N?V\b", text))
    if page.layout in ("fixed", "aligned"):
        indent = page.text[page.line_start(line.start) : line.start].strip("\f")
        return len(indent) > 3 or bool(re.search(r"[^.\s](?:  |\t)|   ", text))
    return form.is_numbered and bool(re.match(r"\d{1,3} (?:\d|[A-Z])", text))
