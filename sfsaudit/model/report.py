"""A disclosure report, the same whatever layout it came in."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Literal

from sfsaudit.model.frozen import frozen
from sfsaudit.model.quantity import parse_number
from sfsaudit.model.text import Span, Text

Generation = Literal["2008", "2014", "2020"]
Layout = Literal["fixed", "html", "flat", "squeezed", "page-text", "tabbed"]
Variant = Literal["physical", "virtual"]


@frozen
class Source:
    """The decoded file: no byte order mark, line ends as they were."""

    name: str
    text: str
    sha256: str
    member: str | None = None

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and column of an offset, both from 1."""
        text = self.text
        breaks = text.count("\n", 0, offset) + text.count("\r", 0, offset)
        line_start = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
        return breaks - text.count("\r\n", 0, offset) + 1, offset - line_start + 1


@frozen
class Cell(Text):
    """A table cell or a field's value. `guessed`: one of its borders could lie elsewhere."""

    guessed: bool = False
    corrected: bool = False

    @property
    def number(self) -> Decimal | None:
        return parse_number(self.text)


@frozen
class Column:
    """`key` names the column in every generation. A typed column holds a figure or a flag."""

    key: str
    title: str
    typed: bool = False


@frozen
class Row:
    """A cell for each column of its table, in order; an empty cell has empty text."""

    columns: tuple[Column, ...]
    cells: tuple[Cell, ...]

    def __getitem__(self, key: str) -> Cell:
        """Return a cell by its column's key; it is empty if this generation lacks the column."""
        for at, column in enumerate(self.columns):
            if column.key == key:
                return self.cells[at]
        return Cell("")


@frozen
class Table:
    """`caption` is the box above a tuning table. A total row has its label in the first cell.

    `doubtful`: a row may have been lost or misread, and a problem of the report says where.
    """

    kind: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    total: Row | None = None
    caption: Text | None = None
    doubtful: bool = False


@frozen
class Field:
    """A label/value line. `title` is the label in the form's own spelling."""

    key: str
    title: str
    value: Cell


@frozen
class Fields:
    """Label/value lines that stand together, such as those of one load-generator type."""

    fields: tuple[Field, ...]
    caption: Text | None = None

    def get(self, key: str) -> Field | None:
        return next((field for field in self.fields if field.key == key), None)


@frozen
class Paragraph:
    body: Text


Block = Table | Fields | Paragraph


@frozen
class Section:
    """A heading and what stands under it, up to the next heading of either level.

    `title` has the form's own spelling, with its variant. `heading` is None where a capture lost
    it. The notes under a Physical or Virtual section share its variant.
    """

    key: str
    title: str
    level: int
    blocks: tuple[Block, ...]
    heading: Text | None = None
    variant: Variant | None = None


@frozen
class Headline:
    """`value` and `response_time` hold the bare figures; a lost vendor line leaves empty cells."""

    vendor: Cell
    product: Cell
    value: Cell
    unit: str
    response_time: Cell


@frozen
class Point:
    """A load point. In 2008 the load is the throughput, and there is no bandwidth."""

    row: Row
    load: Decimal
    latency: Decimal
    ops: Decimal
    megabytes: Decimal | None


@frozen
class Problem:
    """Something that the reader missed or could not read. `section` is a section's key."""

    kind: Literal["unreadable", "missing-section", "cut-off"]
    section: str
    section_title: str
    message: str
    text: Text | None = None


@frozen
class SummaryPoint:
    load: Decimal
    requested_ops: Decimal
    ops: Decimal
    latency: Decimal
    kilobytes: Decimal
    workload: str
    valid: bool
    line: int


@frozen
class RunSummary:
    """The benchmark's own `sfssum` file."""

    name: str
    points: tuple[SummaryPoint, ...]


@frozen
class Report:
    """`benchmark` is spelled the same in every layout; `workload` is its tail, as `swbuild`."""

    source: Source
    layout: Layout
    generation: Generation
    benchmark: str
    workload: str
    headline: Headline
    sections: tuple[Section, ...]
    generated: Text | None = None
    published: Text | None = None
    problems: tuple[Problem, ...] = ()
    summary: RunSummary | None = None

    def find(self, *keys: str) -> list[Section]:
        return [section for section in self.sections if section.key in keys]

    def tables(self, *kinds: str) -> Iterator[tuple[Section, Table]]:
        for section in self.sections:
            for block in section.blocks:
                if isinstance(block, Table) and block.kind in kinds:
                    yield section, block

    def rows(self, *kinds: str) -> Iterator[tuple[Section, Row]]:
        return ((section, row) for section, table in self.tables(*kinds) for row in table.rows)

    def fields(self, key: str) -> Iterator[tuple[Section, Field]]:
        for section in self.sections:
            for block in section.blocks:
                if isinstance(block, Fields):
                    yield from ((section, field) for field in block.fields if field.key == key)

    def is_damaged(self, *section_keys: str) -> bool:
        """Whether any of these sections is missing, cut short or partly unread."""
        return any(problem.section in section_keys for problem in self.problems)

    @cached_property
    def curve(self) -> tuple[Point, ...]:
        """The load points whose figures could be read, in printed order."""
        points = []
        for _, row in self.rows("performance"):
            ops, latency = row["ops"].number, row["latency"].number
            load = ops if self.generation == "2008" else row["load"].number
            if load is not None and latency is not None and ops is not None:
                points.append(Point(row, load, latency, ops, row["megabytes"].number))
        return tuple(points)

    def excerpt(self, span: Span) -> str:
        return self.source.text[span.start : span.end]
