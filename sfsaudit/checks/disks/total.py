"""The 2008 disk table adds up to its total row."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from sfsaudit.checks.arithmetic import addition, plain, total_of
from sfsaudit.facts import Facts
from sfsaudit.facts.sentences import cell_evidence
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity, parse_size
from sfsaudit.model.report import Row, Section, Table
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    tables = [(s, table, table.total) for s, table in facts.report.tables("disks") if table.total]
    if not tables:
        yield Unchecked("no disk table with a total row was read")
    for section, table, total in tables:
        yield _counts(section, table, total)
        yield _sizes(section, table, total)


def _counts(section: Section, table: Table, total: Row) -> Outcome:
    counts = [count for row in table.rows if (count := row["qty"].number) is not None]
    if (stated := total["qty"].number) is None or not 0 < len(counts) == len(table.rows):
        return Unchecked("a row of the disk table has no number of disks")
    evidence = _column(section, table, total, "qty")
    if sum(counts) == stated:
        return Passed(addition(counts), evidence)
    return _wrong_total("number of disks", counts, f"{sum(counts)} disks", stated, evidence)


def _sizes(section: Section, table: Table, total: Row) -> Outcome:
    sizes = [size for row in table.rows if (size := parse_size(row["usable"].text))]
    if not (stated := parse_size(total["usable"].text)) or not 0 < len(sizes) == len(table.rows):
        return Unchecked("a row of the disk table has no usable size")
    evidence = _column(section, table, total, "usable")
    terms = " + ".join(map(str, sizes))
    for base in (Base.BINARY, Base.DECIMAL):
        if total_of(_printed(size, base) for size in sizes).meets(_printed(stated, base)):
            return Passed(f"{terms} = {_sum(sizes, stated, base)}, printed as {stated}", evidence)
    added = f"{_sum(sizes, stated, Base.BINARY)} usable"
    return _wrong_total("usable size", sizes, added, stated, evidence)


def _wrong_total(
    column: str,
    cells: Sequence[Decimal | Quantity],
    added: str,
    stated: Decimal | Quantity,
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
    low, high = size.rounding.low, size.rounding.high
    return Interval(low, high + (high - size.value)) * size.scale(base)


def _sum(sizes: list[Quantity], like: Quantity, base: Base) -> str:
    amount = sum((size.amount(base) for size in sizes), Decimal(0))
    return f"{plain(amount / like.scale(base))} {like.unit}"


def _column(section: Section, table: Table, total: Row, key: str) -> tuple[Evidence, ...]:
    rows = (cell_evidence(section, row, key, "row") for row in table.rows)
    return (cell_evidence(section, total, key, "printed total"), *rows)
