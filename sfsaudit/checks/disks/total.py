"""The 2008 disk table adds up to its total row."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, product
from math import prod

from sfsaudit.checks.arithmetic import addition, plain, total_of
from sfsaudit.model.cell_figures import sizes_in
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity
from sfsaudit.model.report import Cell, Row, Section, Table
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.tokens.regrouping import regrouped
from sfsaudit.system.model import System

_BASES = (Base.BINARY, Base.DECIMAL)
_MOST_READINGS = 1024
_UNBOUNDED = 10**9  # more disks or terabytes than this come from the open end of a bound


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    tables = [(s, table, table.total) for s, table in system.report.tables("disks") if table.total]
    if not tables:
        yield Unchecked("no disk table with a total row was read")
    for section, table, total in tables:
        counts = _counts(section, table, total)
        if isinstance(counts, Failed) and _adds_up_regrouped(system, table, total):
            reason = "a space between thousands may have been read as the border of a cell"
            yield Unchecked(reason, counts.evidence)
        else:
            yield from (counts, _sizes(system, section, table, total))


def _adds_up_regrouped(system: System, table: Table, total: Row) -> bool:
    """Whether the counts are right once `256 93 594 GB` is taken for 256 disks."""
    *counts, stated = (_regrouped_count(system, row) for row in (*table.rows, total))
    return sum(counts) == stated


def _regrouped_count(system: System, row: Row) -> int:
    ways = regrouped(system.report, row, "qty", "usable")
    counts = [Cell(count).count for count, size in ways if sizes_in(size) and count.isdecimal()]
    return next(filter(None, reversed(counts)), row["qty"].count or 0)


def _counts(section: Section, table: Table, total: Row) -> Outcome:
    counts = [count for row in table.rows if (count := _count(row["qty"]))]
    if not (stated := _count(total["qty"])) or not 0 < len(counts) == len(table.rows):
        return Unchecked("a row of the disk table has no number of disks")
    evidence, added = _column(section, table, total, "qty"), total_of(c.ends for c in counts)
    if not added.meets(stated.ends):
        said = f"{_span(added, Decimal(1))} disks"
        return _wrong_total("number of disks", counts, said, stated, evidence)
    if all(count.is_exact for count in (*counts, stated)):
        return Passed(addition(count.value for count in counts), evidence)
    return Unchecked("a number of disks is a range or a bound", evidence)


def _count(cell: Cell) -> Quantity | None:
    return cell.interval if cell.count is None else Quantity(Decimal(cell.count))


def _sizes(system: System, section: Section, table: Table, total: Row) -> Outcome:
    ways = [sizes_in(row["usable"].text) for row in (*table.rows, total)]
    if not table.rows or not all(ways):
        return Unchecked("a row of the disk table has no usable size")
    evidence = _column(section, table, total, "usable")
    # The sum itself settles a cell such as 1,536 GB.
    for *sizes, stated in islice(product(*ways), _MOST_READINGS):
        if bases := [base for base in _BASES if _add_up(sizes, stated, base)]:
            if not all(size.is_exact for size in (*sizes, stated)):
                return Unchecked("a usable size is a range or a bound", evidence)
            added = f"{' + '.join(map(str, sizes))} = {_sum(sizes, stated, bases[0])}"
            base = "" if len(bases) > 1 else f", in {bases[0].value} units"
            return Passed(f"{added}, printed as {stated}{base}", evidence)
    if prod(map(len, ways)) > _MOST_READINGS:
        return Unchecked("too many usable sizes can be read in two ways", evidence)
    *sizes, stated = ((system.notation.settled(way) or way[0]).alternatives[0] for way in ways)
    added = f"{_sum(sizes, stated, Base.BINARY)} usable"
    return _wrong_total("usable size", sizes, added, stated, evidence)


def _add_up(sizes: Sequence[Quantity], stated: Quantity, base: Base) -> bool:
    return total_of(_printed(size, base) for size in sizes).meets(_printed(stated, base))


def _wrong_total(
    column: str,
    cells: Sequence[Quantity],
    added: str,
    stated: Quantity,
    evidence: tuple[Evidence, ...],
) -> Failed:
    terms = [str(cell) for cell in cells]
    return Failed(
        subject=column,
        message=f"the rows add up to {added}, but the total row says {stated}",
        working=f"{' + '.join(terms)} = {added}, not {stated}",
        evidence=evidence,
        values=(str(stated), *sorted(terms)),
    )


def _printed(size: Quantity, base: Base) -> Interval:
    """A size's interval, up to the next printed digit: formatters may cut rather than round."""
    if not size.is_exact:
        return size.reading(base)
    low, high = size.rounding.low, size.rounding.high
    return Interval(low, high + (high - size.value)) * size.scale(base)


def _sum(sizes: Sequence[Quantity], like: Quantity, base: Base) -> str:
    added = total_of(size.ends * size.scale(base) for size in sizes)
    return f"{_span(added, like.scale(base))} {like.unit}"


def _span(added: Interval, unit: Decimal) -> str:
    low, high = plain(added.low / unit), plain(added.high / unit)
    if added.high / unit >= _UNBOUNDED:
        return f"at least {low}"
    return low if low == high else f"{low} to {high}"


def _column(section: Section, table: Table, total: Row, key: str) -> tuple[Evidence, ...]:
    rows = (cell_evidence(section, row, key, "row") for row in table.rows)
    return (cell_evidence(section, total, key, "printed total"), *rows)
