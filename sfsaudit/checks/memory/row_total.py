"""Size times instances is the row's total."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import plain, printed, printed_total
from sfsaudit.facts import Facts
from sfsaudit.facts.sentences import cell_evidence, place_of
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Row, Section
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    outcomes = [row_outcome(section, row) for section, row in facts.report.rows("memory")]
    yield from outcomes or [Unchecked("no memory row was read")]


def row_outcome(section: Section, row: Row) -> Outcome:
    size, instances, total = (row[key].number for key in ("size", "instances", "total"))
    if size is None or instances is None or total is None:
        return Unchecked(f"the memory {place_of(row)} lacks a figure")
    evidence = (
        cell_evidence(section, row, "total", "printed total"),
        cell_evidence(section, row, "size", "size"),
        cell_evidence(section, row, "instances", "instances"),
    )
    product = f"{size} x {instances} = {plain(size * instances, 6)}"
    if (printed(size) * instances).meets(printed_total(total, size * instances)):
        return Passed(product, evidence)
    return Failed(
        subject=f"{section.variant or ''} {row['description'].text}",
        message=f"{size} x {instances} instances is {plain(size * instances, 6)}, "
        f"but the row's total is {total}",
        working=f"{product}, not {total}",
        evidence=evidence,
        values=(str(size), str(instances), str(total)),
    )
