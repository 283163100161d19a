"""The part of disks.capacity that holds a capacity against the drives that provide it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.bases import Fit, fit, for_rounding
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.facts import Facts
from sfsaudit.facts.capacities import NamedSize, Size, is_reduced, raw_bytes
from sfsaudit.facts.drives import bom_lots, table_lots
from sfsaudit.facts.linking import linker
from sfsaudit.facts.lots import Lot
from sfsaudit.facts.tallies import subsets
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Severity, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity, apart
from sfsaudit.model.rule import Rule

_MOST_SHOWN = 4
_NEAR = 2  # drives further than this from the end of a bound are not those that it is about


def stores(facts: Facts) -> list[Lot]:
    """The storage table's drives that may hold data."""
    lots = facts.of(table_lots)
    return [lot for lot in lots if lot.role == "data" or (lot.size and lot.role != "boot")]


def excess_severity(facts: Facts) -> Severity:
    """Thin provisioning or data reduction may explain a capacity larger than what holds it."""
    return "note" if facts.of(is_reduced) else "warning"


def owner_counts(facts: Facts, named: NamedSize) -> list[int]:
    """What a capacity may be multiplied by to give the whole system's."""
    claim = named.claim
    if claim.owner or claim.sentence.row:
        return [by.count for by in facts.of(linker).multipliers(claim)]
    return [1]


def fits_drives(facts: Facts, rule: Rule, name: str, size: Size, lots: Sequence[Lot]) -> Outcome:
    """A capacity is at most what the drives hold after protection."""
    if raw_bytes(lots) is None:
        reason = f"{name} was not compared with the drives, since not all have a size"
        return Unchecked(reason, (size.evidence,))
    lots = [lot for lot in lots if lot.role != "spare"] or lots
    return at_both_ends(
        size.quantity, lambda end: _fits(facts, rule, name, replace(size, quantity=end), lots)
    )


def _fits(facts: Facts, rule: Rule, name: str, size: Size, lots: Sequence[Lot]) -> Outcome:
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
        ceiling=excess_severity(facts),
        cause=f"over the drives:{terms}",
    )


def _room(lots: Sequence[Lot], rounding: Decimal) -> tuple[Decimal, Decimal]:
    """The bytes that lots hold after protection: by the drives' rounded names, and at most."""
    nominal = most = Decimal(0)
    for lot in lots:
        if size := lot.size:
            drives = lot.count * (lot.kept or 1)
            nominal += size.amount() * drives
            most += min(size.reading(Base.DECIMAL).high, size.amount() * (1 + rounding)) * drives
    return nominal, most


def raw_total(facts: Facts, rule: Rule, named: NamedSize) -> Iterator[Outcome]:
    """A raw capacity is the sum of all the drives, or of some tiers of them."""
    tiers, times = facts.of(_raw_tiers), owner_counts(facts, named)
    if not tiers or not times:
        return
    slack = rule.number("raw_tolerance")
    fits = [
        (found, lots, raw, by, stated)
        for (lots, raw), by, stated in product(tiers, (*times, 1), named.quantity.alternatives)
        if (found := _is_raw(stated, by, raw, slack if stated.is_exact else Decimal(0)))
    ]
    # Drives are sold in decimal units.
    fits.sort(key=lambda one: one[4].is_exact and list(Base).index(one[0].bases[0]))
    for found, lots, raw, by, stated in fits:
        evidence, said = (named.evidence, *lots[0].evidence), f"the raw capacity of {stated}"
        # A bound holds of some set of drives by chance.
        if stated.is_exact or (lots is tiers[0][0] and by == times[0]):
            yield Passed(f"{said} fits {drive_terms(lots)}{found.proviso}", evidence)
            return
        if stated.form == "range" or apart(stated.amount() * by, raw) < _NEAR:
            yield Unchecked(f"{said} holds of only some of the drives", evidence)
            return
    yield _raw_conflict(rule, named, times[0], *tiers[0])


def _is_raw(stated: Quantity, by: int, raw: Decimal, slack: Decimal) -> Fit | None:
    drives = Interval.exactly(raw).widened(slack)
    return fit(lambda base: (stated.reading(base) * by).meets(drives), stated)


def _raw_conflict(
    rule: Rule, named: NamedSize, times: int, lots: list[Lot], raw: Decimal
) -> Failed:
    stated = f"{times} x {named.quantity}" if times > 1 else str(named.quantity)
    added = _like(raw, named.quantity)
    share = named.quantity.amount() * times / raw
    may_be_formatted = 1 - rule.number("formatting_loss") <= share < 1
    return Failed(
        subject="raw capacity",
        message=f"the raw capacity is given as {stated}, but the drives add up to {added}",
        working=f"{drive_terms(lots)} = {added}, against {stated}",
        evidence=(named.evidence, *_evidence(lots)),
        values=(str(named.quantity), *sorted(str(lot.count) for lot in lots)),
        ceiling="note" if may_be_formatted else "warning",
        cause=f"raw:{id(named.claim.sentence)}",
    )


def _raw_tiers(facts: Facts) -> list[tuple[list[Lot], Decimal]]:
    """The sets of drives that a raw capacity may be of, with their bytes, the likeliest first."""
    if raw_bytes(facts.of(stores)) is None:
        return []
    items = [lot for lot in facts.of(bom_lots) if not lot.is_inside and lot.role != "boot"]
    choices = [*_tiers(items), *_tiers(facts.of(stores)), *_tiers(facts.of(table_lots))]
    firsts: dict[Decimal, list[Lot]] = {}
    for lots in choices:
        if raw := raw_bytes(lots):
            firsts.setdefault(raw, lots)
    return [(lots, raw) for raw, lots in firsts.items()]


def _tiers(lots: Sequence[Lot]) -> list[list[Lot]]:
    """All of the lots first; then without a medium or a role, such as the spares; then each."""
    tiers = list(dict.fromkeys((lot.media, lot.role) for lot in lots))
    chosen = [[lot for lot in lots if (lot.media, lot.role) in some] for some in subsets(tiers)]
    return chosen + [[lot] for lot in lots]


def drive_terms(lots: Sequence[Lot]) -> str:
    """Write `24 x 600 GB + 4 x 200 GB`."""
    return " + ".join(f"{lot.count} x {lot.size}" for lot in lots)


def _after_protection(lot: Lot) -> str:
    return drive_terms([lot]) + (f" x {plain(lot.kept, 3)}" if lot.kept else "")


def _like(amount: Decimal, model: Quantity) -> str:
    return f"{plain(amount / model.scale())} {model.unit}"


def _evidence(lots: Sequence[Lot]) -> list[Evidence]:
    return [piece for lot in lots[:_MOST_SHOWN] for piece in lot.evidence]
