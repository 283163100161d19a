"""The rows add up to the grand total."""

from collections.abc import Iterator
from decimal import Decimal

from sfsaudit.checks.arithmetic import addition, plain, printed, printed_total, total_of
from sfsaudit.checks.memory.row_total import row_outcome
from sfsaudit.facts import Facts
from sfsaudit.facts.sentences import cell_evidence
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Row, Section, Table
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    tables = list(facts.report.tables("memory"))
    if not tables:
        yield Unchecked("no memory table was read")
    for section, table in tables:
        yield _table_outcome(section, table)


def _table_outcome(section: Section, table: Table) -> Outcome:
    totals = [total for row in table.rows if (total := row["total"].number) is not None]
    if table.total is None or (grand := table.total["total"].number) is None:
        return Unchecked(f"{section.title} prints no grand total")
    if not totals or len(totals) < len(table.rows):
        return Unchecked(f"a row of {section.title} has no total")
    evidence = (
        cell_evidence(section, table.total, "total", "grand total"),
        *(cell_evidence(section, row, "total", "row total") for row in table.rows),
    )
    if _add_up(totals, grand):
        return Passed(addition(totals), evidence)
    if _add_up([_corrected(section, row) for row in table.rows], grand):
        return Unchecked(
            f"the grand total of {section.title} fits "
            "once the row that memory.row-total names is corrected",
            evidence,
        )
    return Failed(
        subject=section.variant or "memory",
        message=f"the memory rows add up to {plain(sum(totals), 6)}, "
        f"but the grand total is {grand}",
        working=f"{addition(totals)}, not {grand}",
        evidence=evidence,
        values=(str(grand), *sorted(map(str, totals))),
    )


def _add_up(totals: list[Decimal], grand: Decimal) -> bool:
    return total_of(map(printed, totals)).meets(printed_total(grand, sum(totals, Decimal(0))))


def _corrected(section: Section, row: Row) -> Decimal:
    size, instances, total = (
        row[key].number or Decimal(0) for key in ("size", "instances", "total")
    )
    return size * instances if isinstance(row_outcome(section, row), Failed) else total
