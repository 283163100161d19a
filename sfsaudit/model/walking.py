"""The one way through a report's text. What draws a report goes by its blocks instead."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from sfsaudit.model.report import Cell, Fields, Paragraph, Row, Section, Table
from sfsaudit.model.text import Text

Role = Literal["heading", "caption", "prose", "field", "cell"]


@dataclass(frozen=True)
class Placed:
    """A text with its place. `key` and `title` are those of its field or column."""

    text: Text
    role: Role
    section: Section
    key: str = ""
    title: str = ""
    table: Table | None = None
    row: Row | None = None
    is_typed: bool = False

    @property
    def guessed(self) -> bool:
        return isinstance(self.text, Cell) and self.text.guessed

    @property
    def is_total(self) -> bool:
        return self.table is not None and self.row is not None and self.row is self.table.total


def texts_of(sections: Iterable[Section]) -> Iterator[Placed]:
    """Yield every heading, caption, paragraph, field and cell, in reading order."""
    for section in sections:
        if section.heading:
            yield Placed(section.heading, "heading", section)
        for block in section.blocks:
            if isinstance(block, Paragraph):
                yield Placed(block.body, "prose", section)
                continue
            if block.caption:
                yield Placed(block.caption, "caption", section)
            if isinstance(block, Fields):
                for field in block.fields:
                    yield Placed(field.value, "field", section, field.key, field.title)
            else:
                yield from _cells(section, block)


def _cells(section: Section, table: Table) -> Iterator[Placed]:
    for row in (*table.rows, table.total) if table.total else table.rows:
        for column, cell in zip(row.columns, row.cells, strict=True):
            yield Placed(cell, "cell", section, column.key, column.title, table, row, column.typed)
