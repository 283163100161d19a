"""Markdown's pipe tables. Some converters wrap their rows, or break a cell over lines."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sfsaudit.model.text import Span
from sfsaudit.read.pages.bordered.drawn import Drawn, DrawnRow, Sheet

_SEPARATOR = re.compile(r"[|: ]*+-[-|: ]*")
_PIPE = re.compile(r"(?<!\\)\|")
_WRAP_WIDTH = 78


def pipes_at(sheet: Sheet, first: int) -> Drawn | None:
    """The table that is the paragraph from line `first` on."""
    is_framed = sheet.bare[first][0] == "|"
    is_head = not sheet.is_blank(first + 1) and _is_separator(sheet.bare[first + 1])
    if not (is_framed or is_head or sheet.is_blank(first - 1) or sheet.bare[first - 1][0] == "#"):
        return None
    last, separators = first + 1, []
    while not sheet.is_blank(last) and (sheet.bare[last][0] == "|" or not is_framed):
        if _is_separator(sheet.bare[last]):
            separators.append(last)
        last += 1
        if len(separators) > 1 and last - separators[0] > 2:
            break
    if not is_framed and not (separators and any("|" in line for line in sheet.bare[first:last])):
        return None
    if len(separators) > 1 and separators[-1] - separators[0] > 1:
        last = separators[-1] - 1  # the head of the next table
    split = list(_unwrapped(sheet, first, last, is_framed))
    count = max(len(cells) for cells in split)
    if separators:
        ruled = sheet.bare[separators[0]].strip("|").count("|") + 1
        count = ruled if ruled > 1 else count
    return Drawn(first, last, _rows(split, count))


def _is_separator(line: str) -> bool:
    return "--" in line and bool(_SEPARATOR.fullmatch(line))


def _unwrapped(sheet: Sheet, first: int, last: int, is_framed: bool) -> Iterator[DrawnRow]:
    """The cells of each line as it was before wrapping. The separator has none."""
    has_hard_ends = any(line.rstrip("\f").endswith("  ") for line in sheet.lines[first:last])
    cells: DrawnRow = []
    for index in range(first, last):
        line = sheet.bare[index]
        if _is_separator(line):
            yield from (cells, [])
            cells = []
            continue
        cells = _continued(cells, _cells(sheet, index, is_framed))
        if has_hard_ends:
            goes_on = not sheet.lines[index].rstrip("\f").endswith("  ")
        else:
            below = "" if sheet.is_blank(index + 1) else sheet.bare[index + 1]
            word = below.split(" ", 1)[0]
            is_full = len(line) <= _WRAP_WIDTH < len(line) + 1 + len(word)
            goes_on = is_full and below.count("|") < max(len(cells) - 1, 1)
        if is_framed or not goes_on:
            yield cells
            cells = []
    yield cells


def _cells(sheet: Sheet, index: int, is_framed: bool) -> DrawnRow:
    start, end = sheet.span(index)
    pipes = [pipe.start() for pipe in _PIPE.finditer(sheet.text, start, end)]
    if not is_framed:
        pipes.insert(0, start - 1)
    if not is_framed or pipes[-1:] != [end - 1]:
        pipes.append(end)
    return [[Span(left + 1, right)] for left, right in pairwise(pipes)]


def _continued(row: DrawnRow, more: DrawnRow) -> DrawnRow:
    if not row or not more:
        return row or more
    row[-1] += more[0]
    row += more[1:]
    return row


def _rows(lines: list[DrawnRow], count: int) -> list[DrawnRow]:
    """A line that fits in the row above it follows a line break in a cell."""
    rows: list[DrawnRow] = [[]]
    for cells in lines:
        if cells and len(rows[-1]) + len(cells) - 1 <= count:
            rows[-1] = _continued(rows[-1], cells)
        else:
            rows.append(cells)
    return rows
