"""The rows add up to the grand total."""

from collections.abc import Iterator
from decimal import Decimal

from sfsaudit.checks.arithmetic import addition, plain, printed, total_of
from sfsaudit.checks.bases import Fit, fit
from sfsaudit.checks.memory.cells import may_be_rounded_far, size_in, total_in
from sfsaudit.checks.memory.row_total import row_outcome
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity
from sfsaudit.model.report import Section, Table
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.system.inventory.memory_cells import RowFigures, TableFigures, table_figures
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    tables = list(system.report.tables("memory"))
    if not tables:
        yield Unchecked("no memory table was read")
    for section, table in tables:
        yield _table_outcome(section, table, table_figures(system.report, table))


def _table_outcome(section: Section, table: Table, figures: TableFigures) -> Outcome:
    rows, unit = figures.rows, figures.unit
    totals = [total for row in rows if (total := row.column_total) is not None]
    if table.total is None or (grand := figures.grand) is None:
        return Unchecked(f"{section.title} prints no grand total")
    if not totals or len(totals) < len(rows):
        return Unchecked(f"a row of {section.title} has no total")
    evidence = (
        cell_evidence(section, table.total, "total", "grand total"),
        *(cell_evidence(section, row, "total", "row total") for row in table.rows),
    )
    added, named = sum(totals, Decimal(0)), f" {unit}" if grand.unit else ""
    are_exact = all(row.total and row.total.is_exact for row in rows)
    if found := _add_up([_term(row) for row in rows], added, grand, unit):
        if not (are_exact and grand.is_exact):
            return Unchecked(f"a total of {section.title} is a range or a bound", evidence)
        restated = f"{named}, printed as {grand}{found.proviso}" if grand.unit else ""
        return Passed(addition(totals) + restated, evidence)
    mended = [_mended(section, row) for row in rows]
    terms = [
        _term(row) if to is None else printed(to) for row, to in zip(rows, mended, strict=True)
    ]
    amounts = (total if to is None else to for total, to in zip(totals, mended, strict=True))
    if _add_up(terms, sum(amounts, Decimal(0)), grand, unit):
        return Unchecked(
            f"the grand total of {section.title} fits "
            "once the row that memory.row-total names is corrected",
            evidence,
        )
    as_printed = [str(row.total) for row in rows]
    return Failed(
        subject=section.variant or "memory",
        message=f"the memory rows add up to {plain(added, 6)}{named}, "
        f"but the grand total is {grand}"
        if are_exact
        else f"the memory rows cannot add up to the grand total of {grand}",
        working=f"{addition(totals) + named if are_exact else ' + '.join(as_printed)}, not {grand}",
        evidence=evidence,
        values=(str(grand), *sorted(as_printed)),
        ceiling="warning" if may_be_rounded_far(grand, unit, added) else "error",
    )


def _add_up(terms: list[Interval], added: Decimal, grand: Quantity, unit: str) -> Fit | None:
    return fit(lambda base: total_of(terms).meets(total_in(grand, unit, base, added)), grand)


def _term(row: RowFigures) -> Interval:
    """What a row adds to the column. A total in another unit may have been added in any base."""
    total, amount = row.total, row.column_total
    if total is None or amount is None:
        return Interval.exactly(0)
    if not total.unit or not total.is_exact:
        return size_in(total, row.unit, Base.BINARY)
    if row.size and not row.size.unit and amount == row.product:
        return printed(amount)
    ways = [size_in(total, row.unit, base) for base in (Base.BINARY, Base.DECIMAL)]
    is_sure = total.unit[0] == row.unit[0] and amount == row.product == total.value
    return ways[0] if is_sure else Interval(min(w.low for w in ways), max(w.high for w in ways))


def _mended(section: Section, row: RowFigures) -> Decimal | None:
    """The right total of a row that has a wrong one."""
    return row.product if isinstance(row_outcome(section, row), Failed) else None
