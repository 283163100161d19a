"""What a ruler says of column widths, and the text of a cell that wrapped at one."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from sfsaudit.model.report import Cell
from sfsaudit.model.text import Span
from sfsaudit.read.forms import TYPED, Role, TableForm
from sfsaudit.read.pages.page import apart
from sfsaudit.read.tables.headers import Header
from sfsaudit.read.words.rejoining import Usage

PAGE_WIDTH = 80
_LEEWAY = 2
LONE_WORD: frozenset[Role] = frozenset(("parameter", "value", "targets", "hosts"))

# The least and the greatest that a column may be.
Width = tuple[int, int]


def ruler_widths(usage: Usage, header: Header) -> list[Width]:
    """A 2008 ruler is as long as its title at most, so it may give only a least width."""
    columns = header.form.columns
    if not header.ruler:
        return [(1, PAGE_WIDTH)] * len(columns)
    lengths = [span.end - span.start for span in header.ruler]
    spare = max(PAGE_WIDTH + 1 - len(lengths) - sum(lengths), 0)
    return [
        (length, length + spare)
        if usage.generation == "2008" and length == len(column.title)
        else (length, length)
        for length, column in zip(lengths, columns, strict=True)
    ]


def usual_widths(form: TableForm, lengths: Sequence[int], possible: Sequence[Width]) -> list[Width]:
    """The 2008 formatter shares the page out by the columns' amounts of text, or nearly so."""
    amounts = [
        len(column.title) + length for column, length in zip(form.columns, lengths, strict=True)
    ]
    room, widths = PAGE_WIDTH + 1 - len(amounts), []
    for amount, role, (low, high) in zip(amounts, form.roles, possible, strict=True):
        share = ceil(room * amount / sum(amounts))
        least, most = (min(max(share + off, low), high) for off in (-_LEEWAY, _LEEWAY))
        widths.append((low, high) if role == "part_text" else (least, most))
    return widths


def cell_of_lines(
    usage: Usage, lines: Sequence[Span], role: Role, width: int, guessed: bool = False
) -> Cell:
    if len(lines) < 2 or role not in TYPED:
        return usage.page.cell(usage.rejoin(lines, width, role in LONE_WORD), guessed)
    parts = apart(lines[:1])
    for above, line in pairwise(lines):
        left, right = usage.page[above], usage.page[line]
        parts.append((*line, len(left) >= width and figure_runs_on(left, right)))
    return usage.page.cell(parts, guessed)


def figure_runs_on(left: str, right: str) -> bool:
    """Whether a full line of a typed cell cut a figure or a word."""
    return bool(re.fullmatch(r"[\d.,][\d.,]|[A-Za-z][a-z]|[KMGTP]B", left[-1] + right[0]))
