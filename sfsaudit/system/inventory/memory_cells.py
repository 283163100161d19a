"""The figures in a memory table's cells, which may have a unit of their own or two readings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from sfsaudit.model.cell_figures import readings
from sfsaudit.model.quantity import Base, Quantity, apart
from sfsaudit.model.report import Report, Row, Table
from sfsaudit.prose.tokens.regrouping import regrouped

_IN_SCALE = 3  # the two readings of 1,536 are a thousand times apart
_RESTATED = Decimal("1.1")  # a change of unit or of base moves a figure by less
_SAME = Decimal("1.001")


@dataclass(frozen=True, eq=False)
class RowFigures:
    """A size or total has a unit only if that is not the column's, which is `unit`."""

    row: Row
    unit: str
    size: Quantity | None
    instances: Quantity | None
    total: Quantity | None

    @property
    def product(self) -> Decimal | None:
        """Size times instances, in the column's unit."""
        return (
            self.converted(self.size) * self.instances.value
            if self.size and self.instances
            else None
        )

    @property
    def column_total(self) -> Decimal | None:
        """The total in the column's unit. A `1.5 TiB` is the product that it abbreviates."""
        if not self.total:
            return None
        total, product = self.converted(self.total), self.product
        is_abbreviated = self.total.unit and product and apart(total, product) < _RESTATED
        return product if is_abbreviated and self.is_exact else total

    @property
    def is_exact(self) -> bool:
        return all(one.is_exact for one in (self.size, self.instances, self.total) if one)

    def converted(self, figure: Quantity) -> Decimal:
        return figure.value * factor(figure, self.unit, Base.BINARY)


@dataclass(frozen=True, eq=False)
class TableFigures:
    unit: str
    rows: Sequence[RowFigures]
    grand: Quantity | None


def column_unit(report: Report) -> str:
    return "GB" if report.generation == "2008" else "GiB"


def factor(figure: Quantity, unit: str, base: Base) -> Decimal:
    """One of a figure's unit, in the column's unit."""
    return (
        figure.scale(base) / Quantity(Decimal(1), unit).scale(base) if figure.unit else Decimal(1)
    )


def table_figures(report: Report, table: Table) -> TableFigures:
    """A `1,536` is read so that its row, and then its column, are in scale."""
    unit = column_unit(report)
    ways = [_row_readings(report, row) for row in table.rows]
    grands = _sizes(table.total["total"].text, unit) if table.total else [None]
    usual, other = [way[0] for way in ways], [way[-1] for way in ways]
    for rows, limit in ((usual, _SAME), (other, _SAME), (usual, Decimal(_IN_SCALE))):
        added = sum((row.column_total or Decimal(0) for row in rows), Decimal(0))
        for grand in grands:
            if grand and apart(grand.value * factor(grand, unit, Base.BINARY), added) < limit:
                return TableFigures(unit, rows, grand)
    return TableFigures(unit, usual, grands[0])


def _row_readings(report: Report, row: Row) -> list[RowFigures]:
    unit, keys = column_unit(report), [column.key for column in row.columns[1:]]
    ways = _read(row, unit, {key: row[key].text for key in keys})
    if in_scale := [way for way in ways if _is_in_scale(way)]:
        return in_scale
    dealt = (dict(zip(keys, texts, strict=True)) for texts in regrouped(report, row, *keys))
    others = [
        way
        for texts in dealt
        if texts["nonvolatile"] == row["nonvolatile"].text
        for way in _read(row, unit, texts)
        if way.product and way.total and _is_in_scale(way)
    ]
    return others[:1] or ways[:1]


def _read(row: Row, unit: str, texts: Mapping[str, str]) -> list[RowFigures]:
    plain = [one for one in readings(texts["instances"]) if not one.unit]
    # Things come whole, which settles 1.024 of them.
    instances = min(plain, key=lambda one: bool(one.value % 1), default=None)
    return [
        RowFigures(row, unit, size, instances, total)
        for size, total in product(_sizes(texts["size"], unit), _sizes(texts["total"], unit))
    ]


def _is_in_scale(way: RowFigures) -> bool:
    product, total = way.product, way.column_total
    return product is None or total is None or apart(product, total) < _IN_SCALE


def _sizes(text: str, unit: str) -> Sequence[Quantity | None]:
    return [
        Quantity(one.value, "", one.form, one.other) if one.unit == unit else one
        for one in readings(text)
        if one.dimension in ("number", "size")
    ] or [None]
