"""Fileset <= exported <= usable <= raw, after the stated protection."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import product

from sfsaudit.checks.bases import Fit, fit, for_rounding
from sfsaudit.checks.disks.room import excess_severity, fits_drives, owner_counts, raw_total, stores
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.capacities import NamedSize, Size, exported, fileset, named_sizes, usable
from sfsaudit.facts.drives import table_lots
from sfsaudit.facts.linking import filesystem_count
from sfsaudit.facts.lots import Lot
from sfsaudit.facts.mentions import MACHINES
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Quantity
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence

_PARTS = (*MACHINES, "pool", "group", "lun", "shelf")
_SIDE_ROLES = frozenset({"boot", "log", "metadata"})


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("storage"):
        yield Unchecked("the storage table could not be read")
        return
    outcomes = [
        *_form(facts, rule),
        *_rows(facts, rule),
        *for_each(facts.of(named_sizes), partial(_prose, facts, rule)),
    ]
    yield from or_unchecked(outcomes, "no two capacities could be compared")


def _form(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if not (total := facts.of(exported)):
        return
    if data := fileset(facts):
        yield _at_most(facts, "the fileset", data, "the exported capacity", total)
    if limit := usable(facts):
        yield _at_most(facts, "the exported capacity", total, "the usable size", limit)
    else:
        yield fits_drives(facts, rule, "the total capacity", total, facts.of(stores))


def _rows(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    by_row: dict[int, list[Lot]] = {}
    for lot in facts.of(table_lots):
        by_row.setdefault(id(lot.row), []).append(lot)
    for section, row in facts.report.rows("disks"):
        size = facts.notation.size_in(row["usable"].text)
        if size and size.value and id(row) in by_row:
            stated = Size(size, cell_evidence(section, row, "usable", "usable"))
            yield fits_drives(facts, rule, "a row's usable size", stated, by_row[id(row)])


def _prose(facts: Facts, rule: Rule, named: NamedSize) -> Iterator[Outcome]:
    total, size = facts.of(exported), Size(named.quantity, named.evidence)
    is_whole = named.claim.scope != "each" and named.claim.sentence.origin in ("prose", "field")
    if named.name == "raw":
        yield from raw_total(facts, rule, named)
    elif named.name == "usable" and is_whole:
        drives = [lot for lot in facts.of(stores) if lot.size]
        yield fits_drives(facts, rule, "the usable capacity", size, drives)
        if total and _is_the_systems(facts, named):
            yield _at_most(facts, "the total capacity", total, "the usable capacity", size)
    elif total and named.name in ("exported", "file system"):
        yield from _restated(facts, rule, named, total)
    elif total and named.name == "fileset" and is_whole:
        yield _at_most(facts, "the data set", size, "the total capacity", total)


def _at_most(facts: Facts, name: str, size: Size, limit_name: str, limit: Size) -> Outcome:
    def against(inner: Quantity) -> Outcome:
        end = replace(size, quantity=inner)
        return at_both_ends(
            limit.quantity,
            lambda outer: _within(facts, name, end, limit_name, replace(limit, quantity=outer)),
        )

    return at_both_ends(size.quantity, against)


def _within(facts: Facts, name: str, size: Size, limit_name: str, limit: Size) -> Outcome:
    inner, outer = f"{name} of {size.quantity}", f"{limit_name} of {limit.quantity}"
    evidence = (size.evidence, limit.evidence)
    small, large = size.quantity, limit.quantity
    if found := fit(lambda a, b: small.reading(a).low <= large.reading(b).high, small, large):
        rounded = for_rounding(small.amount(found.bases[0]) > large.amount(found.bases[1]))
        return Passed(f"{inner} is within {outer}{found.proviso}{rounded}", evidence)
    return Failed(
        subject=f"{name} over {limit_name}",
        message=f"{inner} exceeds {outer}",
        working=f"{size.quantity} > {limit.quantity}, in decimal and in binary units",
        evidence=evidence,
        values=(str(size.quantity), str(limit.quantity)),
        ceiling=excess_severity(facts),
    )


def _namesakes(facts: Facts, named: NamedSize) -> list[NamedSize]:
    return [other for other in facts.of(named_sizes) if other.name == named.name]


def _is_only_size(facts: Facts, named: NamedSize) -> bool:
    return all(other.quantity.meets(named.quantity) for other in _namesakes(facts, named))


def _is_the_systems(facts: Facts, named: NamedSize) -> bool:
    """Whether a capacity is the whole system's: no part owns it, and no second tier has one."""
    namesakes = _namesakes(facts, named)
    return (
        named.quantity is namesakes[0].quantity
        and all(other.claim.sentence is named.claim.sentence for other in namesakes)
        and _is_only_size(facts, named)
        and not named.claim.is_of(*_PARTS)
    )


def _restated(facts: Facts, rule: Rule, named: NamedSize, total: Size) -> Iterator[Outcome]:
    """An exported capacity in prose, or a file system's size times their number, is the form's."""
    systems = [tally.count for tally in facts.of(filesystem_count)]
    is_of_one = named.name == "file system"
    times = [*systems, 1] if is_of_one else [*owner_counts(facts, named), 1, *systems]
    evidence, slack = (named.evidence, total.evidence), rule.number("exported_tolerance")
    for by, stated, listed in product(
        times, named.quantity.alternatives, total.quantity.alternatives
    ):
        if found := _equals(stated, by, listed, slack if stated.is_exact else Decimal(0)):
            said, whole = _times(by, stated), f"the total capacity of {listed}"
            # A bound holds of some reading by chance.
            if not listed.is_exact or (not stated.is_exact and by != times[0]):
                yield Unchecked(f"{said} may or may not be {whole}", evidence)
            else:
                verb = "is" if stated.is_exact else "holds of"
                yield Passed(f"{said} {verb} {whole}{found.proviso}", evidence)
            return
    if named.claim.mention.roles & _SIDE_ROLES or (is_of_one and not _is_only_size(facts, named)):
        return
    said = _times(times[0], named.quantity)
    yield Failed(
        subject=f"{named.name} size in {named.claim.sentence.section.key}",
        message=f"the text has {said}, but the form gives a total capacity of {total.quantity}",
        working=f"{said} is not {total.quantity}, in decimal or in binary units",
        evidence=evidence,
        values=(str(named.quantity), str(total.quantity)),
        cause=f"exported:{total.quantity}",
    )


def _equals(stated: Quantity, by: int, listed: Quantity, slack: Decimal) -> Fit | None:
    def holds(mine: Base, theirs: Base) -> bool:
        return (stated.reading(mine) * by).widened(slack).meets(listed.reading(theirs))

    if found := fit(holds, stated, listed):
        return found
    # Reports mix the bases within one figure, too.
    is_between = (stated.extent * by).widened(slack).meets(listed.extent)
    return Fit((), ", between their decimal and binary readings") if is_between else None


def _times(by: int, size: Quantity) -> str:
    return f"{by} x {size}" if by > 1 else str(size)
