"""Fileset <= exported <= usable <= raw, after the stated protection."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.counting import or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.capacities import (
    NamedSize,
    Size,
    exported,
    fileset,
    is_reduced,
    named_sizes,
    raw_bytes,
    usable,
)
from sfsaudit.facts.drives import Lot, bom_lots, table_lots
from sfsaudit.facts.linking import filesystem_count, linker
from sfsaudit.facts.mentions import MACHINES
from sfsaudit.facts.sentences import cell_evidence
from sfsaudit.facts.tallies import subsets
from sfsaudit.model.finding import Failed, Outcome, Passed, Severity, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity, parse_size
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("storage"):
        yield Unchecked("the storage table could not be read")
        return
    outcomes = [*_form(facts), *_rows(facts), *_prose(facts, rule)]
    yield from or_unchecked(outcomes, "no two capacities could be compared")


def _form(facts: Facts) -> Iterator[Outcome]:
    small, middle, large = fileset(facts), exported(facts), usable(facts)
    ceiling: Severity = "note" if is_reduced(facts) else "warning"
    if small and middle:
        yield _at_most("the fileset", small, "the exported capacity", middle, ceiling)
    if middle and large:
        yield _at_most("the exported capacity", middle, "the usable size", large, ceiling)
    elif middle:
        yield from _fits_drives("the total capacity", middle, _stores(facts), ceiling)


def _rows(facts: Facts) -> Iterator[Outcome]:
    for section, row in facts.report.rows("disks"):
        lots = [lot for lot in facts.of(table_lots) if lot.row is row]
        if (size := parse_size(row["usable"].text)) and size.value and lots:
            stated = Size(size, cell_evidence(section, row, "usable", "usable"))
            yield from _fits_drives(
                "a row's usable size", stated, lots, "note" if is_reduced(facts) else "warning"
            )


def _stores(facts: Facts) -> list[Lot]:
    lots = facts.of(table_lots)
    return [lot for lot in lots if lot.role == "data" or (lot.size and lot.role != "boot")]


def _at_most(name: str, size: Size, limit_name: str, limit: Size, ceiling: Severity) -> Outcome:
    evidence = (size.evidence, limit.evidence)
    if size.quantity.extent.low <= limit.quantity.extent.high:
        return Passed(
            f"{name} of {size.quantity} is within {limit_name} of {limit.quantity}", evidence
        )
    return Failed(
        subject=f"{name} over {limit_name}",
        message=f"{name} of {size.quantity} exceeds {limit_name} of {limit.quantity}",
        working=f"{size.quantity} > {limit.quantity}, in decimal and in binary units",
        evidence=evidence,
        values=(str(size.quantity), str(limit.quantity)),
        ceiling=ceiling,
    )


def _fits_drives(
    name: str, size: Size, lots: Sequence[Lot], ceiling: Severity
) -> Iterator[Outcome]:
    if raw_bytes(lots) is None:
        yield Unchecked(
            f"{name} was not compared with the drives, since not all have a size", (size.evidence,)
        )
        return
    lots = [lot for lot in lots if lot.role != "spare"] or lots
    most = sum((_upper(lot) * (lot.kept or 1) for lot in lots), Decimal(0))
    kept = sum(
        (lot.size.amount() * lot.count * (lot.kept or 1) for lot in lots if lot.size), Decimal(0)
    )
    terms = " + ".join(
        f"{lot.count} x {lot.size}" + (f" x {plain(lot.kept, 3)}" if lot.kept else "")
        for lot in lots
    )
    working = f"{terms} = {_like(kept, size.quantity)}"
    evidence = (size.evidence, *(piece for lot in lots[:4] for piece in lot.evidence))
    if size.quantity.extent.low <= most:
        yield Passed(f"{name} of {size.quantity} is within {working}", evidence)
        return
    protected = " after protection" if any(lot.kept for lot in lots) else ""
    yield Failed(
        subject=f"{name} over the drives",
        cause=f"over the drives:{terms}",
        message=f"{name} of {size.quantity} exceeds the {_like(kept, size.quantity)} that the drives hold{protected}",
        working=f"{working}, against {size.quantity}",
        evidence=evidence,
        values=(str(size.quantity), *sorted(str(lot.count) for lot in lots)),
        ceiling=ceiling,
    )


def _upper(lot: Lot) -> Decimal:
    """The most that a lot can hold. A drive's name is rounded, but by a few percent at most."""
    assert lot.size is not None
    return min(lot.size.reading(Base.DECIMAL).high, lot.size.amount() * Decimal("1.03")) * lot.count


def _like(amount: Decimal, model: Quantity) -> str:
    return f"{plain(amount / model.scale())} {model.unit}"


def _prose(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    total = exported(facts)
    for named in facts.of(named_sizes):
        size = Size(named.quantity, named.evidence)
        is_whole = named.claim.scope != "each" and named.claim.sentence.origin in ("prose", "field")
        if named.name == "raw":
            yield from _raw(facts, named, rule)
        elif named.name == "usable" and is_whole:
            drives = [lot for lot in _stores(facts) if lot.size]
            yield from _fits_drives(
                "the usable capacity",
                size,
                drives,
                "note" if is_reduced(facts) else "warning",
            )
            if total and _is_only(facts, named):
                yield from _covers(facts, named, total)
        elif total and named.name in ("exported", "file system"):
            yield from _restated(facts, named, total)
        elif total and named.name == "fileset" and is_whole:
            yield _at_most(
                "the data set",
                size,
                "the total capacity",
                total,
                "note" if is_reduced(facts) else "warning",
            )


def _is_only(facts: Facts, named: NamedSize) -> bool:
    """Whether no other sentence gives a capacity of that name, as it would for a second tier."""
    return all(
        other.claim.sentence is named.claim.sentence
        for other in facts.of(named_sizes)
        if other.name == named.name
    )


def _times(facts: Facts, named: NamedSize) -> list[int]:
    claim = named.claim
    return (
        [by.count for by in facts.of(linker).multipliers(claim)]
        if claim.owner or claim.sentence.row
        else [1]
    )


def _covers(facts: Facts, named: NamedSize, total: Size) -> Iterator[Outcome]:
    """The total capacity fits a usable capacity, if that is the only one and the whole system's."""
    peers = [other.quantity for other in facts.of(named_sizes) if other.name == named.name]
    is_only = named.quantity is peers[0] and all(peer.meets(named.quantity) for peer in peers)
    if is_only and not named.claim.is_of(*MACHINES, "pool", "group", "lun", "shelf"):
        usable_size = Size(named.quantity, named.evidence)
        yield _at_most(
            "the total capacity",
            total,
            "the usable capacity",
            usable_size,
            "note" if is_reduced(facts) else "warning",
        )


def _raw(facts: Facts, named: NamedSize, rule: Rule) -> Iterator[Outcome]:
    stated = named.quantity
    own_rows = [lot for lot in facts.of(bom_lots) if not lot.is_inside and lot.role != "boot"]
    choices = [
        group for lots in (own_rows, _stores(facts), facts.of(table_lots)) for group in _tiers(lots)
    ]
    raws = [(group, raw) for group in choices if (raw := raw_bytes(group))]
    times = _times(facts, named)
    if not raws or not times or raw_bytes(_stores(facts)) is None:
        return
    slack, times = rule.number("raw_tolerance"), [*times, 1]
    for base, (group, raw) in product(Base, raws):
        terms = " + ".join(f"{lot.count} x {lot.size}" for lot in group)
        if any(
            (stated.reading(base) * by).meets(Interval.exactly(raw).widened(slack)) for by in times
        ):
            yield Passed(
                f"the raw capacity of {stated} fits {terms}", (named.evidence, *group[0].evidence)
            )
            return
    group, raw = raws[0]
    share = stated.amount() * times[0] / raw
    terms = " + ".join(f"{lot.count} x {lot.size}" for lot in group)
    each = f" in each of {times[0]}" if times[0] > 1 else ""
    yield Failed(
        subject="raw capacity",
        message=f"the raw capacity is given as {stated}{each}, but the drives add up to {_like(raw, stated)}",
        working=f"{terms} = {_like(raw, stated)}, against {stated}{each}",
        evidence=(named.evidence, *(piece for lot in group[:4] for piece in lot.evidence)),
        values=(str(stated), *sorted(str(lot.count) for lot in group)),
        ceiling="note" if 1 - rule.number("formatting_loss") <= share < 1 else "warning",
        cause=f"raw:{id(named.claim.sentence)}",
    )


def _tiers(lots: Sequence[Lot]) -> list[list[Lot]]:
    """All of the lots first; then without a medium or a role, such as the spares."""
    tiers = list(dict.fromkeys((lot.media, lot.role) for lot in lots))
    chosen = [[lot for lot in lots if (lot.media, lot.role) in some] for some in subsets(tiers)]
    return chosen + [[lot] for lot in lots]


def _restated(facts: Facts, named: NamedSize, total: Size) -> Iterator[Outcome]:
    """An exported capacity in prose, or a file system's size times their number, is the form's."""
    systems = [tally.count for tally in filesystem_count(facts)]
    times = [*systems, 1] if named.name == "file system" else [*_times(facts, named), 1, *systems]
    evidence = (named.evidence, total.evidence)
    for by in times:
        if (named.quantity.extent * by).widened(Decimal("0.02")).meets(total.quantity.extent):
            yield Passed(
                f"{f'{by} x ' if by > 1 else ''}{named.quantity} is the total capacity of {total.quantity}",
                evidence,
            )
            return
    peers = [other.quantity for other in facts.of(named_sizes) if other.name == named.name]
    if named.claim.mention.roles & {"boot", "log", "metadata"} or (
        named.name == "file system" and not all(peer.meets(named.quantity) for peer in peers)
    ):
        return
    stated = f"{times[0]} x {named.quantity}" if times[0] > 1 else str(named.quantity)
    yield Failed(
        subject=f"{named.name} size in {named.claim.sentence.section.key}",
        message=f"the text has {stated}, but the form gives a total capacity of {total.quantity}",
        working=f"{stated} against {total.quantity}",
        evidence=evidence,
        values=(str(named.quantity), str(total.quantity)),
        cause=f"exported:{total.quantity}",
    )
