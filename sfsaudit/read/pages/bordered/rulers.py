"""Pandoc's simple and multiline tables, whose columns a line of dashes marks."""

import re
from bisect import bisect_right
from itertools import groupby

from sfsaudit.model.text import Span
from sfsaudit.read.pages.bordered.drawn import Drawn, DrawnRow, Sheet
from sfsaudit.read.pages.placing import placed_words

_RULER = re.compile(r"--+(?:[ \t]+-+)*")


def ruled_at(sheet: Sheet, first: int) -> Drawn | None:
    if not sheet.is_blank(first - 1) or sheet.is_blank(first + 1):
        return None
    if _is_ruler(sheet, first):
        return _framed(sheet, first)
    if not _is_ruler(sheet, first + 1):
        return None
    last = sheet.paragraph_end(first)
    groups = [[index] for index in range(first, last) if not _is_ruler(sheet, index)]
    return Drawn(first, last, _rows(sheet, first + 1, groups))


def _is_ruler(sheet: Sheet, index: int) -> bool:
    return not sheet.is_blank(index) and bool(_RULER.fullmatch(sheet.bare[index]))


def _framed(sheet: Sheet, first: int) -> Drawn:
    """A table that a ruler opens. Blank lines part its rows, or else each line is one."""
    rulers = [first]
    for last in range(first + 1, len(sheet.bare)):
        if _is_ruler(sheet, last):
            rulers.append(last)
            if sheet.is_blank(last + 1) or len(rulers) > 3:
                break
    if len(rulers) > 3 or rulers[-1] == first:
        last = sheet.paragraph_end(first) - 1
        rulers = [index for index in rulers if index <= last]
    inside = range(first, last + 1)
    parted = groupby(inside, lambda index: index in rulers or sheet.is_blank(index))
    groups = [list(group) for is_border, group in parted if not is_border]
    if len(groups) == 1 and not sheet.is_blank(last - 1):
        groups = [[index] for index in groups[0]]
    ruler = max(rulers, key=lambda index: len(sheet.bare[index].split()))
    return Drawn(first, last + 1, _rows(sheet, ruler, groups))


def _rows(sheet: Sheet, ruler: int, groups: list[list[int]]) -> list[DrawnRow]:
    lefts = [dashes.left for dashes in placed_words(sheet.text, *sheet.span(ruler))]
    rows = []
    for group in groups:
        row: DrawnRow = [[] for _ in lefts]
        for index in group:
            words = placed_words(sheet.text, *sheet.span(index))
            for column, cell in groupby(words, lambda w: max(bisect_right(lefts, w.left) - 1, 0)):
                inside = list(cell)
                row[column].append(Span(inside[0].start, inside[-1].end))
        rows.append(row)
    return rows
