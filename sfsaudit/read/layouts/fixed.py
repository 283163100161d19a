"""The text report as published: a cell is known by the columns that it stands in."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sfsaudit.model.report import Cell
from sfsaudit.model.text import Span
from sfsaudit.read.forms import TYPED, Role, TableForm
from sfsaudit.read.layouts.rows import Body, read_as
from sfsaudit.read.pages.page import Line, Page
from sfsaudit.read.tables.headers import Header
from sfsaudit.read.tables.widths import cell_of_lines, ruler_widths
from sfsaudit.read.typed import expectation
from sfsaudit.read.words.rejoining import Usage
from sfsaudit.read.words.wrapping import head_length

Fragments = list[Span | None]


class _Printed:
    """A line as it stands on paper, with tabs expanded."""

    def __init__(self, page: Page, start: int, end: int) -> None:
        self._origin = page.line_start(start)
        raw = page.text[self._origin : end]
        self._origin += len(raw) - len(raw := raw.lstrip("\f"))
        self.text = raw
        self._offsets: list[int] = []
        if "\t" in raw or "\f" in raw:
            self.text = raw.replace("\f", "").expandtabs()
            for offset, char in enumerate(raw):
                room = 8 - len(self._offsets) % 8 if char == "\t" else char != "\f"
                self._offsets += [offset] * room

    def fragment(self, first: int, last: int | None) -> Span | None:
        text = self.text[first:last]
        if not (kept := text.strip()):
            return None
        first += len(text) - len(text.lstrip())
        last = first + len(kept) - 1
        if self._offsets:
            first, last = self._offsets[first], self._offsets[last]
        return Span(self._origin + first, self._origin + last + 1)


def read_rows(usage: Usage, header: Header, lines: Sequence[Line]) -> Body:
    page = usage.page
    printed = [_Printed(page, line.start, line.end) for line in lines]
    gutters = _gutters(page, header, [line.text for line in printed])
    if gutters is None:
        # Someone edited the table out of line; its words and line ends still tell the cells.
        return read_as("squeezed", usage, header, lines)
    bounds = list(zip([0, *gutters], [*gutters, None], strict=True))
    grid = [[line.fragment(*bound) for bound in bounds] for line in printed]
    widths = _widths(usage, header, gutters, grid)
    rows: list[list[Fragments]] = []
    for fragments in grid:
        if not rows or _starts_row(usage, header.form, widths, rows[-1], fragments):
            rows.append([])
        rows[-1].append(fragments)
    body = Body([_cells(usage, header.form.roles, widths, row) for row in rows])
    if any(expectation(*cell) for cell in _typed_cells(header.form, body)):
        # An edit may have shifted a row by just so much that no word lies across a gutter.
        loose = read_as("squeezed", usage, header, lines)
        cells = _typed_cells(header.form, loose)
        if cells and all(text and not expectation(role, text) for role, text in cells):
            return loose
    return body


def _typed_cells(form: TableForm, body: Body) -> list[tuple[Role, str]]:
    pairs = (pair for row in body.rows for pair in zip(form.roles, row, strict=True))
    return [(role, cell.text) for role, cell in pairs if role in TYPED]


def _cells(
    usage: Usage, roles: Sequence[Role], widths: Sequence[int], row: Sequence[Fragments]
) -> list[Cell]:
    columns = ([span for span in column if span] for column in zip(*row, strict=True))
    return [cell_of_lines(usage, *cell) for cell in zip(columns, roles, widths, strict=True)]


def _gutters(page: Page, header: Header, lines: Sequence[str]) -> list[int] | None:
    """The blank position between each two columns, or None if a word lies across one."""
    if not header.ruler:
        return None
    ruler = _Printed(page, header.ruler[0].start, header.ruler[-1].end).text
    dashes = [match.span() for match in re.finditer("-+", ruler)]
    gutters: list[int] = []
    for left, right in pairwise(dashes):
        blank = [
            at for at in range(left[1], right[0]) if all(line[at : at + 1] in " " for line in lines)
        ]
        if not blank:
            return None
        start = gutters[-1] + 1 if gutters else min(_indent(line) for line in [ruler, *lines])
        gutters.append(_gutter(blank, start, left, right, lines))
    return gutters


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _gutter(
    blank: list[int],
    start: int,
    left: tuple[int, int],
    right: tuple[int, int],
    lines: Sequence[str],
) -> int:
    """Choose among the blank positions between two rulers, by how the cells are aligned."""
    runs = [[blank[0]]]
    for at in blank[1:]:
        if at == runs[-1][-1] + 1:
            runs[-1].append(at)
        else:
            runs.append([at])
    padding = left[0] - start
    flush_left = all(
        not _indent(line[right[0] :]) or not line[slice(*right)].strip() for line in lines
    )
    if blank[-1] == right[0] - 1 and flush_left and (padding <= 0 or len(runs) == 1):
        return blank[-1]
    flush_right = all(
        line[left[1] - 1 : left[1]].strip() or not line[slice(*left)].strip() for line in lines
    )
    if blank[0] == left[1] and flush_right and len(runs[0]) >= max(map(len, runs)):
        return blank[0]
    centred = left[1] + max(padding, 0)
    widest = max(runs, key=lambda run: (len(run), -abs(run[0] - centred - 0.5)))
    return min(widest, key=lambda at: abs(at - centred))


def _widths(
    usage: Usage, header: Header, gutters: Sequence[int], grid: Sequence[Fragments]
) -> list[int]:
    """A ruler gives the width, or in 2008 a least width; a column that wraps is filled."""
    known = ruler_widths(usage, header)
    margin = len(_Printed(usage.page, *header.ruler[0]).text) - known[0][0]
    edges = [-1 + min(margin, max(gutters[-1] - 78, 0)), *gutters, max(80, gutters[-1] + 2)]
    widths = []
    for index, (low, high) in enumerate(known):
        longest = max((span.end - span.start for row in grid if (span := row[index])), default=0)
        room = edges[index + 1] - edges[index] - 1
        widths.append(max(longest, low if low == high else room if room > longest + 3 else low))
    return widths


def _starts_row(
    usage: Usage, form: TableForm, widths: Sequence[int], row: list[Fragments], line: Fragments
) -> bool:
    page = usage.page
    above = row[-1]
    if form.is_numbered and line[0]:
        return True
    fresh = [
        index
        for index, span in enumerate(line)
        if span and not _could_continue(usage, above[index], span, widths[index])
    ]
    if typed := [index for index, role in enumerate(form.roles) if role in TYPED]:
        starts = [i for i in typed if (span := line[i]) and page.text[span.start].isalnum()]
        return (len(starts) > 1 and any(index in fresh for index in starts)) or (
            len(starts) == len(typed) and not form.is_numbered and _is_whole(page, row, typed)
        )
    if not line[0]:
        return False
    if 0 in fresh or 1 in fresh or (not line[1] and len(fresh) and not above[fresh[0]]):
        return True
    return bool(line[1]) and (bool(fresh) or _reads_as_new(usage, widths, above, line))


def _is_whole(page: Page, row: Sequence[Fragments], typed: Sequence[int]) -> bool:
    """Whether the last typed cell so far ends in its unit or flag."""
    last = [span for line in row if (span := line[typed[-1]])]
    return bool(last) and page.text[last[-1].end - 1].isalpha()


def _could_continue(usage: Usage, above: Span | None, below: Span, width: int) -> bool:
    """A cell goes on only where its next word did not fit."""
    if above is None:
        return False
    word = usage.page[below].split(None, 1)[0]
    return above.end - above.start + 1 + head_length(word, usage.generation) > width


def _reads_as_new(usage: Usage, widths: Sequence[int], above: Fragments, line: Fragments) -> bool:
    """Settle a line that wrapping allows both as a new row and as more of the last."""
    upper, lower = ([usage.page[span] if span else "" for span in row] for row in (above, line))
    odds = 0.5
    if lower[-1]:
        odds += 2 if lower[-1][0].isupper() else -2
        odds += 2 if upper[-1].endswith(".") else 0
        odds -= (
            3 if re.search(r"(?:,|\b(?:the|of|to|for|and|in|on|an?|with|by))$", upper[-1]) else 0
        )
    elif upper[-1]:
        odds -= 2
    if upper[0][0].isupper() and lower[0].islower() and usage.is_word(lower[0].split()[0]):
        odds -= 4
    for index in (0, 1):
        left, right = upper[index].split()[-1], lower[index].split()[0]
        if left.endswith((",", "-")) or left in ("of", "per", "with", "and"):
            odds -= 4
        elif usage.joins(left, right, len(upper[index]), widths[index], lone_word=True):
            is_scrap = len(right) < 4 and right.isalpha() and not usage.is_word(right.lower())
            odds -= 3 if is_scrap or usage.cut_odds(left, right, widths[index]) >= 3 else 1
        else:
            odds += 0 if " " in upper[index] else 1.5
    return odds > 0
