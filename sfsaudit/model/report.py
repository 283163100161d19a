"""A disclosure report, the same whatever layout it came in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from operator import itemgetter
from typing import Literal

from sfsaudit.model.cell_figures import parse_number, readings
from sfsaudit.model.quantity import Quantity, nearest
from sfsaudit.model.text import Span, Text

Generation = Literal["2008", "2014", "2020"]
Layout = Literal["fixed", "html", "flat", "squeezed", "page-text", "tabbed", "bordered", "aligned"]
Variant = Literal["physical", "virtual"]

_ADDED_UP = ("qty", "instances", "size", "total", "ports", "used_ports")


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Cell(Text):
    """A table cell or a field's value. `guessed`: one of its borders could lie elsewhere."""

    guessed: bool = False
    corrected: bool = False

    @property
    def number(self) -> Decimal | None:
        """The value, if it is one exact number. A footnote mark may follow it."""
        return parse_number(self.text)

    @property
    def count(self) -> int | None:
        """The value as a number of things. These come whole, which settles `1.024`."""
        plain = (one.value for one in readings(self.text) if one.is_exact and not one.unit)
        return next((int(value) for value in plain if not value % 1), None)

    @property
    def interval(self) -> Quantity | None:
        """The range or bound that stands in place of a value."""
        return next((one for one in readings(self.text) if not one.is_exact), None)

    def values_in(self, unit: str) -> list[Decimal]:
        """What an exact figure can be in its column's unit, the English reading first."""
        column = Quantity(Decimal(1), unit)
        return [
            one.value if one.unit in ("", unit) else one.value * (one.scale() / column.scale())
            for one in readings(self.text)
            if one.is_exact and (not one.unit or one.dimension == column.dimension)
        ]


@dataclass(frozen=True)
class Column:
    """`key` names the column in every generation. A typed column holds a figure or a flag."""

    key: str
    title: str
    typed: bool = False


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Field:
    """A label/value line. `title` is the label in the form's own spelling."""

    key: str
    title: str
    value: Cell


@dataclass(frozen=True)
class Fields:
    """Label/value lines that stand together, such as those of one load-generator type."""

    fields: tuple[Field, ...]
    caption: Text | None = None

    def get(self, key: str) -> Field | None:
        return next((field for field in self.fields if field.key == key), None)


@dataclass(frozen=True)
class Paragraph:
    body: Text


Block = Table | Fields | Paragraph


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Headline:
    """`value` and `response_time` hold the bare figures; a lost vendor line leaves empty cells."""

    vendor: Cell
    product: Cell
    value: Cell
    unit: str
    response_time: Cell

    @property
    def result(self) -> Decimal | None:
        count = self.value.count
        return self.value.number if count is None else Decimal(count)

    @property
    def milliseconds(self) -> Decimal | None:
        """No response time runs to thousands, which settles `1,340`."""
        return min(self.response_time.values_in("ms"), default=None)


@dataclass(frozen=True)
class Point:
    """A load point. In 2008 the load is the throughput, and there is no bandwidth."""

    row: Row
    load: Decimal
    latency: Decimal
    ops: Decimal
    megabytes: Decimal | None


@dataclass(frozen=True)
class Problem:
    """Something that the reader missed or could not read. `section` is a section's key."""

    kind: Literal["unreadable", "missing-section", "cut-off"]
    section: str
    section_title: str
    message: str
    text: Text | None = None


@dataclass(frozen=True)
class SummaryPoint:
    load: Decimal
    requested_ops: Decimal
    ops: Decimal
    latency: Decimal
    kilobytes: Decimal
    workload: str
    valid: bool
    line: int


@dataclass(frozen=True)
class RunSummary:
    """The benchmark's own `sfssum` file."""

    name: str
    points: tuple[SummaryPoint, ...]


@dataclass(frozen=True)
class Pointer:
    """A sentence that answers a question on stable storage, as a reviewer has pointed out."""

    question: str
    section: str
    sentence: Text
    reviewer: str


@dataclass(frozen=True)
class Report:
    """`benchmark` is spelled the same in every layout; `workload` is its tail, as `swbuild`.

    The reviewer supplies `summary`, the `bases` that it was edited from, and `pointers`.
    """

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
    bases: tuple["Report", ...] = ()
    pointers: tuple[Pointer, ...] = ()

    def find(self, *keys: str) -> list[Section]:
        return [section for section in self.sections if section.key in keys]

    def tables(self, *kinds: str) -> Iterator[tuple[Section, Table]]:
        """Yield the tables of some kinds, or else all."""
        for section in self.sections:
            for block in section.blocks:
                if isinstance(block, Table) and (block.kind in kinds or not kinds):
                    yield section, block

    def rows(self, *kinds: str) -> Iterator[tuple[Section, Row]]:
        return ((section, row) for section, table in self.tables(*kinds) for row in table.rows)

    def fields(self, key: str) -> Iterator[tuple[Section, Field]]:
        for section in self.sections:
            for block in section.blocks:
                if isinstance(block, Fields):
                    yield from ((section, field) for field in block.fields if field.key == key)

    def is_damaged(self, *section_keys: str) -> bool:
        """Whether any of these sections is missing, cut short, partly unread or inexact."""
        return any(problem.section in section_keys for problem in self.problems) or any(
            key in self._inexact for key in section_keys
        )

    @cached_property
    def _inexact(self) -> frozenset[str]:
        """The sections with a range or a bound in a column that rules add up."""
        return frozenset(
            section.key
            for section, table in self.tables()
            for at, column in enumerate(table.columns)
            if column.key in _ADDED_UP and any(row.cells[at].interval for row in table.rows)
        )

    @cached_property
    def curve(self) -> tuple[Point, ...]:
        """The load points whose figures could be read, in printed order."""
        rows = [row for _, row in self.rows("performance")]
        has_commas = any("," in row["latency"].text for row in rows)
        usual = max if has_commas else itemgetter(0)
        columns = zip(
            _column(rows, "ops" if self.generation == "2008" else "load", "", usual),
            _column(rows, "latency", "ms", min),
            _column(rows, "ops", "", usual),
            _column(rows, "megabytes", "MB/s", usual),
            strict=True,
        )
        return tuple(
            Point(row, load, latency, ops, megabytes)
            for row, (load, latency, ops, megabytes) in zip(rows, columns, strict=True)
            if load is not None and latency is not None and ops is not None
        )

    def excerpt(self, span: Span) -> str:
        return self.source.text[span.start : span.end]


def _column(
    rows: Sequence[Row], key: str, unit: str, usual: Callable[[list[Decimal]], Decimal]
) -> Iterator[Decimal | None]:
    """A `1,536` is read like the column's plain figures; if it has none, in the `usual` way."""
    cells = [row[key].values_in(unit) for row in rows]
    plain = sorted(values[0] for values in cells if len(values) == 1 and values[0])
    for values in cells:
        if len(values) < 2:
            yield values[0] if values else None
        else:
            yield nearest(values, plain[len(plain) // 2]) if plain else usual(values)
