"""The part of disks.capacity that holds a capacity against the drives that provide it."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.bases import fit, for_rounding
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Severity, Unchecked
from sfsaudit.model.quantity import Base, Quantity
from sfsaudit.model.rule import Rule
from sfsaudit.system.drives.lots import Lot
from sfsaudit.system.inventory.capacities import Size, is_reduced, raw_bytes
from sfsaudit.system.model import System

_MOST_SHOWN = 4


def stores(system: System) -> list[Lot]:
    """The storage table's drives that may hold data."""
    lots = system.survey.tabled
    return [lot for lot in lots if lot.role == "data" or (lot.size and lot.role != "boot")]


def excess_severity(system: System) -> Severity:
    """Thin provisioning or data reduction may explain a capacity larger than what holds it."""
    return "note" if system.of(is_reduced) else "warning"


def fits_drives(system: System, rule: Rule, name: str, size: Size, lots: Sequence[Lot]) -> Outcome:
    """A capacity is at most what the drives hold after protection."""
    if raw_bytes(lots) is None:
        reason = f"{name} was not compared with the drives, since not all have a size"
        return Unchecked(reason, (size.evidence,))
    lots = [lot for lot in lots if lot.role != "spare"] or lots
    return at_both_ends(
        size.quantity, lambda end: _fits(system, rule, name, replace(size, quantity=end), lots)
    )


def _fits(system: System, rule: Rule, name: str, size: Size, lots: Sequence[Lot]) -> Outcome:
    stated, (nominal, most) = size.quantity, _room(lots, rule.number("drive_rounding"))
    terms, room = " + ".join(map(_after_protection, lots)), _like(nominal, stated)
    evidence = (size.evidence, *_evidence(lots))
    if found := fit(lambda base: stated.reading(base).low <= most, stated):
        rounded = for_rounding(stated.amount(found.bases[0]) > nominal)
        working = f"{name} of {stated} is within {terms} = {room}{found.proviso}{rounded}"
        return Passed(working, evidence)
    protected = " after protection" if any(lot.kept for lot in lots) else ""
    return Failed(
        subject=f"{name} over the drives",
        message=f"{name} of {stated} exceeds the {room} that the drives hold{protected}",
        working=f"{terms} = {room}, against {stated}",
        evidence=evidence,
        values=(str(stated), *sorted(str(lot.count) for lot in lots)),
        ceiling=excess_severity(system),
        cause=f"over the drives:{terms}",
    )


def _room(lots: Sequence[Lot], rounding: Decimal) -> tuple[Decimal, Decimal]:
    """The bytes that lots hold after protection: by the drives' rounded names, and at most."""
    nominal = most = Decimal(0)
    for lot in lots:
        if size := lot.size:
            drives = lot.count * (Decimal(lot.kept[0]) / lot.kept[1] if lot.kept else Decimal(1))
            nominal += size.amount() * drives
            most += min(size.reading(Base.DECIMAL).high, size.amount() * (1 + rounding)) * drives
    return nominal, most


def drive_terms(lots: Sequence[Lot]) -> str:
    """Write `24 x 600 GB + 4 x 200 GB`."""
    return " + ".join(f"{lot.count} x {lot.size}" for lot in lots)


def _after_protection(lot: Lot) -> str:
    return drive_terms([lot]) + (" x {}/{}".format(*lot.kept) if lot.kept else "")


def _like(amount: Decimal, model: Quantity) -> str:
    return f"{plain(amount / model.scale())} {model.unit}"


def _evidence(lots: Sequence[Lot]) -> list[Evidence]:
    return [piece for lot in lots[:_MOST_SHOWN] for piece in lot.evidence]
