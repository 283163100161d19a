"""Memory stated in the bill of materials or in prose agrees with the memory table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from sfsaudit.checks.arithmetic import addition, plain, printed
from sfsaudit.checks.bases import proviso
from sfsaudit.checks.counting import graded, is_far_off, likeliest
from sfsaudit.checks.memory.cells import FEW_TERABYTES, TERABYTE_SLACK
from sfsaudit.checks.memory.intervals import near_its_ends, within_interval
from sfsaudit.checks.memory.modules import modules
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.phrasing import number_of
from sfsaudit.facts import Facts
from sfsaudit.facts.amounts import Amount, amounts
from sfsaudit.facts.certainty import is_sure_of, stretches
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.linking import linker
from sfsaudit.facts.matching import unit_counts
from sfsaudit.facts.memory import Bank, banks, has_unread_figure
from sfsaudit.facts.memory_cells import column_unit
from sfsaudit.facts.memory_links import banks_for, is_about_clients
from sfsaudit.facts.tallies import ONCE, Tally, distinct, subsets
from sfsaudit.facts.units import servers, units
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity, apart
from sfsaudit.model.rule import Rule

_GIB = Decimal(2**30)
_MOST_EXACT_GIB = 8  # a table's larger figures may be rounded
_IF_TABLE_IS_BINARY = {"GB": ", if the table's GB are binary", "GiB": ""}
_NAMES = {
    "nonvolatile": "non-volatile memory",
    "flash": "flash cache",
    "cache": "cache",
    "main": "memory",
}


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("memory") or not facts.of(banks):
        yield Unchecked("the memory table could not be read")
        return
    outcomes = [*for_each(facts.of(amounts), partial(_compare, facts)), *modules(facts)]
    yield from or_unchecked(outcomes, "no amount of memory is stated outside the table")


def _compare(facts: Facts, amount: Amount) -> Iterator[Outcome]:
    # The 2008 table leaves the load generators out.
    if facts.report.generation == "2008" and is_about_clients(facts, amount):
        return
    rows = banks_for(facts, amount)
    ways = [replace(amount, size=size) for size in amount.size.alternatives]
    if rows and (outcome := next(filter(None, (_agreement(facts, w, rows) for w in ways)), None)):
        yield outcome
    elif amount.whole and rows and len(ways) > 1:
        likelier = min(ways, key=lambda way: apart(_gibibytes(way), rows[0].total))
        yield from _misfit(facts, likelier, rows)
    elif amount.whole:
        yield from _misfit(facts, amount, rows)


def _agreement(facts: Facts, amount: Amount, rows: Sequence[Bank]) -> Outcome | None:
    multipliers, unit = _multipliers(facts, amount.claim), column_unit(facts.report)
    if not amount.size.is_exact:
        if not amount.whole or not multipliers:
            return None
        is_each = amount.claim.scope == "each"
        first = likeliest(multipliers, 1, rows[0].instances) if is_each else multipliers[0]
        return within_interval(amount, rows, [first, *multipliers], unit)
    groups = [group for group in subsets(rows) if _may_hold(group, amount)] or subsets(rows)
    if passed := _as_total(amount, groups, multipliers, unit):
        return passed
    if multipliers and _must_be_a_total(facts, amount.claim):
        return None
    return _as_size(amount, groups, unit)


def _multipliers(facts: Facts, claim: Claim) -> list[Tally]:
    """Prose that leaves open whose memory it gives may mean all of it, or any machine's."""
    linked = facts.of(linker).multipliers(claim)
    if claim.scope != "open" or claim.sentence.origin in ("bom", "memory"):
        return linked
    return distinct([*linked, ONCE, *(() if claim.owner else unit_counts(facts, servers(facts)))])


def _may_hold(group: Sequence[Bank], amount: Amount) -> bool:
    may_be_anywhere = not amount.is_named or amount.sort in ("cache", "flash")
    return may_be_anywhere or any(amount.sort in row.sorts for row in group)


def _must_be_a_total(facts: Facts, claim: Claim) -> bool:
    """Whether it would be chance for the amount to equal the size of one instance."""
    if claim.scope == "total":
        return not claim.owner
    # In a bill of materials the quantity is certain, so the instances must agree too.
    if claim.sentence.origin == "bom":
        return True
    holds_nodes = claim.is_of("pair") or (claim.is_of("array") and facts.of(_has_inner_nodes))
    return claim.scope == "each" and holds_nodes


def _has_inner_nodes(facts: Facts) -> bool:
    return any(unit.parent for unit in facts.of(units))


def _as_total(
    amount: Amount, groups: Sequence[Sequence[Bank]], multipliers: Sequence[Tally], unit: str
) -> Passed | None:
    for by in multipliers:
        stated = _readings(amount, by.count)
        meeting = (group for one in stated for group in groups if _meets([one], _total(group)))
        if group := next(meeting, None):
            times = f"{number_of(by.count, by.noun)} x " if by.count > 1 else ""
            totals = addition(row.total for row in group)
            cells = (row.evidence("total", "total") for row in group)
            evidence = (amount.evidence, *by.evidence, *cells)
            base = _base_named(amount, stated, _total(group), unit)
            return Passed(f"{times}{amount} agrees with the table's {totals}{base}", evidence)
    return None


def _as_size(amount: Amount, groups: Sequence[Sequence[Bank]], unit: str) -> Passed | None:
    stated = _readings(amount)
    for group in groups:
        sizes = [row.size for row in group]
        if _meets(stated, sum(sizes, Decimal(0))):
            evidence = (amount.evidence, *(row.evidence("size", "size") for row in group))
            base = _base_named(amount, stated, sum(sizes, Decimal(0)), unit)
            return Passed(f"{amount} is the table's size of {addition(sizes)}{base}", evidence)
    return None


def _base_named(amount: Amount, readings: Sequence[Interval], figure: Decimal, unit: str) -> str:
    """Say which of its `_readings` makes an amount agree, unless it does as printed."""
    binary, both_decimal, decimal = (_meets([reading], figure) for reading in readings)
    if binary:
        is_plain = amount.size.unit == unit or (decimal if unit == "GiB" else both_decimal)
        return "" if is_plain else proviso((amount.size, Base.BINARY)) or _IF_TABLE_IS_BINARY[unit]
    if both_decimal:
        return ", in decimal units"
    return proviso((amount.size, Base.DECIMAL))


def _misfit(facts: Facts, amount: Amount, rows: Sequence[Bank]) -> Iterator[Outcome]:
    if not rows or facts.of(has_unread_figure):
        reason = f"{amount} could not be linked to a row of the memory table"
        yield Unchecked(reason, (amount.evidence,))
        return
    multipliers = facts.of(linker).multipliers(amount.claim)
    if _is_doubtful(facts, amount, rows, multipliers):
        the = "the " if amount.size.is_exact else ""
        yield Unchecked(f"it is not clear which machines have {the}{amount}", (amount.evidence,))
    elif amount.sort != "cache" or _is_a_listed_cache(amount, rows):
        failure = _conflict(amount, rows[0], likeliest(multipliers or [ONCE], 1, rows[0].instances))
        # A bare size may be of anything, so it takes a sure owner.
        is_bare = not amount.is_named and amount.modules <= 1
        yield graded(facts, amount.claim, failure) if is_bare else failure


def _is_doubtful(
    facts: Facts, amount: Amount, rows: Sequence[Bank], multipliers: Sequence[Tally]
) -> bool:
    claim, each = amount.claim, _gibibytes(amount)
    names_the_row = claim.owner and claim.owner.words & rows[0].words
    if not multipliers and not names_the_row:
        return True
    readings = [each, *(each * by.count for by in multipliers)]
    figures = [figure for row in rows for figure in (row.size, row.total)]
    if is_far_off(claim, readings, figures, is_sure=is_sure_of(facts, claim)):
        return True
    return _fits_another_owner(facts, amount, rows) or (
        claim.is_called_total and _is_any_total(facts, amount)
    )


def _fits_another_owner(facts: Facts, amount: Amount, rows: Sequence[Bank]) -> bool:
    totals = {row.total for row in rows if amount.sort in row.sorts}
    stretched = (_readings(amount, by.count) for by in stretches(facts, amount.claim))
    return any(_meets(stated, total) for stated in stretched for total in totals)


def _is_any_total(facts: Facts, amount: Amount) -> bool:
    """A total may span machines that the sentence does not name."""
    stated = _readings(amount)
    rows = [row for row in facts.of(banks) if amount.sort in row.sorts]
    return any(_meets(stated, _total(group)) for group in subsets(rows))


def _is_a_listed_cache(amount: Amount, rows: Sequence[Bank]) -> bool:
    """A cache may be a part of main memory, unless it is an array's or it names its row."""
    is_named = len(amount.words & rows[0].words) > 1 or amount.claim.is_of("array")
    return all("cache" in row.sorts for row in rows) or ("cache" in rows[0].sorts and is_named)


def _conflict(amount: Amount, row: Bank, by: Tally) -> Failed:
    each = _gibibytes(amount)
    table = f"{plain(row.size)} x {row.instances} = {plain(row.total)}"
    owners = f" in each of {number_of(by.count, by.noun)}" if by.count > 1 else ""
    times = f"{plain(each)} x {by.count} = " if by.count > 1 else ""
    reckoned = (
        f"{times}{plain(each * by.count)} GiB" if amount.size.is_exact else f"{amount}{owners}"
    )
    side = "client" if row.is_client_side else "storage"
    return Failed(
        subject=f"{amount.sort} {side} in {amount.claim.sentence.section.key}",
        message=f"{_NAMES[amount.sort]} is given as {amount}{owners}, "
        f"but the memory table has {table} GiB",
        working=f"{reckoned}, against {table} GiB",
        evidence=(
            amount.evidence,
            row.evidence("size", "size"),
            row.evidence("instances", "instances"),
            *by.evidence,
        ),
        values=(str(amount), str(row.size), str(row.instances)),
        cause=f"memory:{id(row)}:{plain(each)}",
    )


def _total(rows: Sequence[Bank]) -> Decimal:
    return sum((row.total for row in rows), Decimal(0))


def _gibibytes(amount: Amount) -> Decimal:
    return amount.size.amount(Base.BINARY) / _GIB * amount.modules


def _readings(amount: Amount, times: int = 1) -> list[Interval]:
    """What an amount, so many times, may come to in a table that counts in GB or in GiB."""
    binary, decimal = amount.size.scale(Base.BINARY), amount.size.scale(Base.DECIMAL)
    figure = _figure(amount.size) * (amount.modules * times)
    return [figure * scale for scale in (binary / _GIB, decimal / 10**9, decimal / _GIB)]


def _figure(size: Quantity) -> Interval:
    """Memory comes in powers of two: whole gigabytes are exact, and a few terabytes nearly so."""
    if not size.is_exact:
        return near_its_ends(size)
    exact, is_whole = Interval.exactly(size.value), not size.value % 1
    if is_whole and size.unit.startswith("G"):
        return exact
    if is_whole and size.unit.startswith("T") and size.value < FEW_TERABYTES:
        return exact.widened(TERABYTE_SLACK)
    return size.rounding


def _meets(readings: Sequence[Interval], figure: Decimal) -> bool:
    table = Quantity(figure).rounding if figure > _MOST_EXACT_GIB else printed(figure)
    return any(reading.meets(table) for reading in readings)
