"""Memory stated in the bill of materials or in prose agrees with the memory table."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from sfsaudit.checks.arithmetic import addition, counted, plain, printed
from sfsaudit.checks.counting import graded, is_far_off, or_unchecked, product, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import counted as counted_claims
from sfsaudit.facts.linking import linker
from sfsaudit.facts.matching import machine_counts
from sfsaudit.facts.memory import Amount, Bank, amounts, banks, sort_of
from sfsaudit.facts.memory_links import banks_for, is_about_clients
from sfsaudit.facts.tallies import ONCE, Tally, distinct, subsets
from sfsaudit.facts.units import units
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity
from sfsaudit.model.rule import Rule

_GIB = Decimal(2**30)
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
    outcomes = [outcome for amount in facts.of(amounts) for outcome in _compare(facts, amount)]
    yield from or_unchecked(
        [*outcomes, *_modules(facts)], "no amount of memory is stated outside the table"
    )


def _compare(facts: Facts, amount: Amount) -> Iterator[Outcome]:
    claim = amount.claim
    if facts.report.generation == "2008" and is_about_clients(facts, amount):
        return
    rows = banks_for(facts, amount)
    if not rows:
        if amount.whole:
            yield Unchecked(
                f"{amount} could not be linked to a row of the memory table", (amount.evidence,)
            )
        return
    multipliers = facts.of(linker).multipliers(claim)
    if passed := _agreement(facts, amount, rows, multipliers):
        yield passed
    elif amount.whole and _is_doubtful(facts, amount, rows, multipliers):
        yield Unchecked(f"it is not clear whose {amount} is", (amount.evidence,))
    elif amount.whole and (amount.sort != "cache" or _is_a_listed_cache(amount, rows)):
        failure = _conflict(amount, rows[0], multipliers)
        # A bare size may be of anything, so it takes a sure owner.
        yield failure if amount.is_named or amount.modules > 1 else graded(facts, claim, failure)


def _is_doubtful(
    facts: Facts, amount: Amount, rows: Sequence[Bank], multipliers: list[Tally]
) -> bool:
    owner = amount.claim.owner
    if not multipliers and not (owner and owner.words & rows[0].words):
        return True
    claim, links = amount.claim, facts.of(linker)
    is_sure = links.is_sure(claim)
    each = amount.size.amount(Base.BINARY) / _GIB * amount.modules
    figures = [figure for row in rows for figure in (row.size, row.total)]
    if is_far_off(
        claim, [each, *(each * by.count for by in multipliers)], figures, is_sure=is_sure
    ):
        return True
    if any(
        _meets(amount, by.count, row.total)
        for by in links.stretches(claim)
        for row in rows
        if amount.sort in row.sorts
    ):
        return True
    # A total may span machines that the sentence does not name.
    anyones = subsets([row for row in facts.of(banks) if amount.sort in row.sorts])
    return claim.is_called_total and any(
        _meets(amount, 1, sum((row.total for row in group), Decimal(0))) for group in anyones
    )


def _is_a_listed_cache(amount: Amount, rows: Sequence[Bank]) -> bool:
    """A cache may be a part of main memory, unless it is an array's or it names its row."""
    is_named = len(amount.words & rows[0].words) > 1 or amount.claim.is_of("array")
    return all("cache" in row.sorts for row in rows) or ("cache" in rows[0].sorts and is_named)


def _agreement(
    facts: Facts, amount: Amount, rows: Sequence[Bank], multipliers: list[Tally]
) -> Passed | None:
    claim = amount.claim
    if claim.scope == "open" and claim.sentence.origin not in ("bom", "memory"):
        multipliers = distinct(
            [*multipliers, ONCE, *(() if claim.owner else facts.of(machine_counts))]
        )
    groups = [
        group
        for group in subsets(rows)
        if not amount.is_named
        or amount.sort in ("cache", "flash")
        or any(amount.sort in row.sorts for row in group)
    ] or subsets(rows)
    for by in multipliers:
        for group in groups:
            if _meets(amount, by.count, sum((row.total for row in group), Decimal(0))):
                times = f"{counted(by.count, spelled(by.noun))} x " if by.count > 1 else ""
                totals = addition(row.total for row in group)
                evidence = (
                    amount.evidence,
                    *by.evidence,
                    *(row.evidence("total", "total") for row in group),
                )
                return Passed(f"{times}{amount} agrees with the table's {totals}", evidence)
    # In a bill of materials the quantity is certain, so the instances must agree too.
    if claim.sentence.origin == "bom" and claim.scope != "total" and multipliers:
        return None
    holds_nodes = claim.owner and (
        claim.owner.kind == "pair"
        or (claim.owner.kind == "array" and any(unit.parent for unit in facts.of(units)))
    )
    if multipliers and (
        (claim.scope == "total" and not claim.owner) or (claim.scope == "each" and holds_nodes)
    ):
        return None
    for group in groups:
        if _meets(amount, 1, sum((row.size for row in group), Decimal(0))):
            evidence = (amount.evidence, *(row.evidence("size", "size") for row in group))
            return Passed(
                f"{amount} is the table's size of {addition(row.size for row in group)}", evidence
            )
    return None


def _meets(amount: Amount, times: int, gibibytes: Decimal) -> bool:
    """Memory comes in powers of two, so a whole figure is exact unless it is in terabytes."""
    size = amount.size
    stated = (
        size.rounding if size.unit[0] != "G" or size.value % 1 else Interval.exactly(size.value)
    )
    table = Quantity(gibibytes).rounding if gibibytes > 8 else printed(gibibytes)
    if size.unit[0] == "T" and size.value < 10 and not size.value % 1:
        stated = Interval.exactly(size.value).widened(Decimal("0.05"))
    scales = {
        size.scale(Base.BINARY) / _GIB,
        size.scale(Base.DECIMAL) / 10**9,
        size.scale(Base.DECIMAL) / _GIB,
    }
    return any((stated * (scale * amount.modules * times)).meets(table) for scale in scales)


def _conflict(amount: Amount, row: Bank, multipliers: list[Tally]) -> Failed:
    claim = amount.claim
    fitting = [by for by in multipliers if by.count == row.instances]
    by = (fitting or multipliers or [ONCE])[0]
    each = amount.size.amount(Base.BINARY) / _GIB * amount.modules
    table = f"{plain(row.size)} x {row.instances} = {plain(row.total)}"
    stated = (
        f"{amount} in each of {counted(by.count, spelled(by.noun))}"
        if by.count > 1
        else str(amount)
    )
    return Failed(
        subject=f"{amount.sort} {'client' if row.is_client_side else 'storage'} in {claim.sentence.section.key}",
        message=f"{_NAMES[amount.sort]} is given as {stated}, but the memory table has {table}",
        working=f"{by.count} x {plain(each)} = {plain(each * by.count)}, against {table}",
        evidence=(
            amount.evidence,
            row.evidence("size", "size"),
            row.evidence("instances", "instances"),
            *by.evidence,
        ),
        values=(str(amount), str(row.size), str(row.instances)),
        cause=f"memory:{id(row)}:{plain(each)}",
    )


def _modules(facts: Facts) -> Iterator[Outcome]:
    """Modules counted without a size, against the instances. The row may be per node: a note."""
    for claim in counted_claims(facts, "memory"):
        sort = sort_of(claim.mention.tokens)
        rows = [row for row in facts.of(banks) if sort in row.sorts]
        multipliers = facts.of(linker).multipliers(claim)
        if (
            claim.mention.size
            or claim.scope != "each"
            or sort != "nonvolatile"
            or len(rows) != 1
            or not multipliers
        ):
            continue
        row = rows[0]
        by = next(
            (by for by in multipliers if by.count * claim.count == row.instances), multipliers[0]
        )
        working = f"{product(by, claim.count, 'module')} = {by.count * claim.count}"
        evidence = (claim.evidence(), row.evidence("instances", "instances"), *by.evidence)
        if by.count * claim.count == row.instances:
            yield Passed(f"{working}, as the table has", evidence)
        else:
            yield Failed(
                subject="nonvolatile modules",
                message=f"{working}, but the memory table counts {row.instances}; its row may be per {spelled(by.noun)}",
                working=f"{working}, against {row.instances} instances",
                evidence=evidence,
                values=(str(claim.count), str(row.instances)),
                ceiling="note"
                if any(by.count == row.instances for by in multipliers)
                else "warning",
            )
