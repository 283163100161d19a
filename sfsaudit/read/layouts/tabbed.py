"""A web page copied from a browser: a row a line, with tabs between cells."""

from collections.abc import Sequence

from sfsaudit.model.text import Span
from sfsaudit.read.layouts.rows import Body, read_as
from sfsaudit.read.pages.page import Line, Page, apart
from sfsaudit.read.tables.headers import Header
from sfsaudit.read.words.rejoining import Usage


def read_rows(usage: Usage, header: Header, lines: Sequence[Line]) -> Body:
    page, count = usage.page, len(header.form.columns)
    split = [page.tabbed_cells(line) for line in lines]
    if all(len(cells) == 1 for cells in split):
        return read_as("aligned" if page.is_converted else "page-text", usage, header, lines)
    rows: list[list[list[Span]]] = []
    unread = []
    for line, cells in zip(lines, split, strict=True):
        cells = _without_padding(page, cells, count)
        if len(cells) > count:
            unread.append(line)
        elif rows and _continues(page, header, len(rows[-1]), cells):
            rows[-1][-1].append(cells[0])
            rows[-1] += [[cell] for cell in cells[1:]]
        else:
            rows.append([[cell] for cell in cells])
    padded = (row + [[]] * (count - len(row)) for row in rows)
    return Body([[page.cell(apart(spans)) for spans in row] for row in padded], unread)


def _without_padding(page: Page, cells: list[Span], count: int) -> list[Span]:
    first, last = 0, len(cells)
    while last - first > count and not page[cells[last - 1]].strip():
        last -= 1
    while last - first > count and not page[cells[first]].strip():
        first += 1
    return cells[first:last]


def _continues(page: Page, header: Header, filled: int, cells: Sequence[Span]) -> bool:
    """Whether this line follows a line break inside a cell."""
    if page.layout != "tabbed" or filled + len(cells) - 1 > len(header.form.columns):
        return False
    if header.form.is_numbered:
        return len(cells) == 1 or not page[cells[0]].strip().isdigit()
    if len(cells) == 1:
        return filled < len(header.form.columns) or not header.form.columns[-1].typed
    return header.form.kind != "tuning" or filled == 1
