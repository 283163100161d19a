"""Some converters print a superscript as a digit, so that `384¹` becomes `3841`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sfsaudit.model.report import Cell, Paragraph, Row, Section, Table

# The note itself: its digit, and then a sentence.
_NOTE = re.compile(r"(?:^|\. )([1-9]) ?[A-Z][A-Za-z]+ \S")


def with_marks_doubted(sections: Sequence[Section]) -> Iterator[Section]:
    """Mark as guessed each number that ends in the digit of a note in its section or the next."""
    for at, section in enumerate(sections):
        near = (block for one in sections[at : at + 2] for block in one.blocks)
        prose = (block.body.text for block in near if isinstance(block, Paragraph))
        digits = {digit for text in prose for digit in _NOTE.findall(text)}
        blocks = (_table(b, digits) if isinstance(b, Table) else b for b in section.blocks)
        yield replace(section, blocks=tuple(blocks)) if digits else section


def _table(table: Table, digits: set[str]) -> Table:
    rows = tuple(_row(row, digits) for row in table.rows)
    return replace(table, rows=rows, total=table.total and _row(table.total, digits))


def _row(row: Row, digits: set[str]) -> Row:
    return replace(row, cells=tuple(_cell(cell, digits) for cell in row.cells))


def _cell(cell: Cell, digits: set[str]) -> Cell:
    may_be_marked = len(cell.text) > 1 and cell.text[-1] in digits and cell.number is not None
    return replace(cell, guessed=True) if may_be_marked else cell
