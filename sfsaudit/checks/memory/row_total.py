"""Size times instances is the row's total."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.bases import fit
from sfsaudit.checks.memory.cells import may_be_rounded_far, size_in, total_in
from sfsaudit.model.cell_figures import sizes_in
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base
from sfsaudit.model.report import Section
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence, place_of
from sfsaudit.system.inventory.memory_cells import RowFigures, table_figures
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    outcomes = [
        row_outcome(section, figures)
        for section, table in system.report.tables("memory")
        for figures in table_figures(system.report, table).rows
    ]
    yield from outcomes or [Unchecked("no memory row was read")]


def row_outcome(section: Section, figures: RowFigures) -> Outcome:
    row, unit, computed = figures.row, figures.unit, figures.product
    size, instances, total = figures.size, figures.instances, figures.total
    if size is None or instances is None or total is None or computed is None:
        return Unchecked(f"the memory {place_of(row)} lacks a figure")
    evidence = (
        cell_evidence(section, row, "total", "printed total"),
        cell_evidence(section, row, "size", "size"),
        cell_evidence(section, row, "instances", "instances"),
    )

    def holds(of_size: Base, of_total: Base) -> bool:
        product = size_in(size, unit, of_size) * instances.ends
        return product.meets(total_in(total, unit, of_total, computed))

    found = fit(holds, size, total)
    if found and not figures.is_exact:
        return Unchecked(f"the memory {place_of(row)} has a range or a bound", evidence)
    if found and not total.unit and any(one.unit != unit for one in sizes_in(row["total"].text)):
        return Unchecked(f"the unit in the memory {place_of(row)} may be its text's", evidence)
    result = plain(computed, 6) + (f" {unit}" if size.unit or total.unit else "")
    is_reckoned = size.is_exact and instances.is_exact
    product = f"{size} x {instances}" + (f" = {result}" if is_reckoned else "")
    if found:
        return Passed(
            product + (f", printed as {total}" if total.unit else "") + found.proviso, evidence
        )
    return Failed(
        subject=f"{section.variant or ''} {row['description'].text}",
        message=f"{size} x {instances} instances is {result}, but the row's total is {total}"
        if is_reckoned
        else f"{size} x {instances} instances cannot come to the row's total of {total}",
        working=f"{product}, not {total}",
        evidence=evidence,
        values=(str(size), str(instances), str(total)),
        ceiling="warning" if may_be_rounded_far(total, unit, computed) else "error",
    )
