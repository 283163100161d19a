"""The text of cells that were wrapped in their columns."""

from collections.abc import Sequence

from sfsaudit.model.report import Cell
from sfsaudit.read.layouts.aligned.stacking import Stack
from sfsaudit.read.layouts.aligned.strips import Strip
from sfsaudit.read.words.line_ends import rejoined
from sfsaudit.read.words.rejoining import Usage


def cell_of(
    usage: Usage, strips: Sequence[Strip], stack: Stack, column: int, is_typed: bool
) -> Cell:
    lines = strips[stack.first : stack.last]
    parts = [(part.start, part.end) for strip in lines if (part := strip.parts[column])]
    is_unsure = len(parts) > 1 if is_typed else stack.guessed
    guessed = is_unsure or any(column in strip.guessed for strip in lines)
    return usage.page.cell(rejoined(usage, parts), guessed)
