"""The fileset (2008) or the capacity (2014, 2020) fits the load."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.bases import fit
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.model.finding import Evidence, Failed, Mark, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Quantity
from sfsaudit.model.rule import Rule
from sfsaudit.system.inventory.capacities import Size, exported, fileset, is_reduced
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    if not report.curve:
        yield Unchecked("the curve could not be read")
    elif report.generation == "2008":
        yield _fileset(system, rule)
    else:
        yield _capacity(system, rule)


def _peak(system: System) -> Evidence:
    point = max(system.report.curve, key=lambda point: point.load)
    cell = point.row.cells[0]
    return Evidence("Performance", cell, (Mark(0, len(cell.text), "peak load"),))


def _fileset(system: System, rule: Rule) -> Outcome:
    peak = max(point.load for point in system.report.curve)
    if not (size := fileset(system)) or not peak:
        return Unchecked("the fileset size could not be read")
    ideal = rule.number("mb_per_op") * peak * 2**20 / size.quantity.scale(Base.BINARY)
    return at_both_ends(
        size.quantity,
        lambda end: _per_op(system, rule, replace(size, quantity=end), peak),
        ideal=ideal,
    )


def _per_op(system: System, rule: Rule, size: Size, peak: Decimal) -> Outcome:
    each = size.quantity.amount(Base.BINARY) / 2**20 / peak
    working = f"{size.quantity} / {peak} ops/s = {plain(each, 1)} MB per op/s"
    evidence = (size.evidence, _peak(system))
    least, most = rule.number("least_mb_per_op"), rule.number("most_mb_per_op")
    if least <= each <= most:
        in_any_base = least <= size.quantity.amount() / 10**6 / peak <= most
        return Passed(working + ("" if in_any_base else ", in binary units"), evidence)
    return Failed(
        subject="fileset",
        message=f"the fileset comes to {plain(each, 1)} MB per op/s, "
        f"where the benchmark creates about {rule.number('mb_per_op')}",
        working=working,
        evidence=evidence,
        values=(str(size.quantity), str(peak)),
    )


def _capacity(system: System, rule: Rule) -> Outcome:
    report = system.report
    name = f"gib_{report.generation}_{report.workload}"
    if not (size := exported(system)):
        return Unchecked("the total capacity could not be read as a size")
    if name not in rule.thresholds:
        return Unchecked(f"no capacity per unit of load is known for {report.benchmark}")
    return at_both_ends(
        size.quantity, lambda end: _holds_load(system, rule, replace(size, quantity=end), name)
    )


def _holds_load(system: System, rule: Rule, size: Size, name: str) -> Outcome:
    peak = max(point.load for point in system.report.curve)
    needed = Quantity(peak * rule.number(name), "GiB")
    working = f"{peak} x {rule.number(name)} GiB = {plain(needed.value)} GiB"
    evidence = (size.evidence, _peak(system))
    least = needed.amount() * rule.number("least_share")
    if found := fit(lambda base: size.quantity.reading(base).high >= least, size.quantity):
        is_short = size.quantity.amount(found.bases[0]) < needed.amount()
        relation = "not far beyond" if is_short else "within"
        return Passed(f"{working}, {relation} {size.quantity}{found.proviso}", evidence)
    is_within_reach = size.quantity.extent.high * rule.number("most_reduction") >= needed.amount()
    return Failed(
        subject="capacity",
        message=f"the load needs about {plain(needed.value)} GiB, "
        f"but the total capacity is {size.quantity}",
        working=f"{working}, against {size.quantity}",
        evidence=evidence,
        values=(str(size.quantity), str(peak)),
        ceiling="note" if is_within_reach and is_reduced(system) else "warning",
    )
