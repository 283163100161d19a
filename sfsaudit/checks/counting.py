"""The comparison behind most rules: a count in prose, times its owners, against a table."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from sfsaudit.checks.count_intervals import compare_interval
from sfsaudit.checks.phrasing import difference, product
from sfsaudit.facts import Facts
from sfsaudit.facts.certainty import is_sure_of, repeats, stretches
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.linking import linker
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked

_MOST_PER_UNIT = 24  # a larger count that equals a total is that total, whatever its owner
_SURE_FACTOR = 4
_UNSURE_FACTOR = 2


def compare_count(
    facts: Facts,
    claim: Claim,
    totals: Sequence[Tally],
    source: str,
    *,
    noun: str = "",
    neighbours: Neighbours | None = None,
    complete: bool = True,
) -> Outcome:
    """Compare a claim with `totals`, the likeliest first, which `source` gives: "the table has".

    It passes if any reading meets any total, alone or added to its `neighbours`. A claim that is
    not `complete` fails only by exceeding every total.
    """
    noun = noun or claim.mention.noun
    multipliers = facts.of(linker).multipliers(claim)
    if not multipliers:
        owner = claim.owner.text if claim.owner else "owners"
        return unsure(claim, f'cannot be multiplied out: the number of "{owner}" is not known')
    if claim.interval:
        is_sure = complete and claim.complete and is_sure_of(facts, claim)
        return compare_interval(claim, multipliers, totals, source, is_sure=is_sure)
    by_count = {total.count: total for total in reversed(totals)}
    for rest in _rests(facts, claim, neighbours, by_count):
        for by in multipliers:
            total = by_count.get(claim.count * by.count + sum(rest))
            # Sums can reach almost any lesser total by chance, so they must make a printed one.
            if total and (total.terms or not rest):
                reckoning = _reckoning(by, claim.count, noun, rest)
                evidence = (claim.evidence(), *by.evidence, *total.evidence)
                return Passed(f"{reckoning}, as {source}", evidence)
    if _is_doubtful(facts, claim, multipliers, by_count):
        return unsure(claim, "fits only on a doubtful reading")
    could_be_a_part = claim.count * min(by.count for by in multipliers) <= max(by_count)
    if claim.is_advert or (could_be_a_part and not (complete and claim.complete)):
        return unsure(claim, "may count only some of them")
    return graded(facts, claim, conflict(claim, multipliers[0], totals[0], source, noun))


def unsure(claim: Claim, why: str) -> Unchecked:
    return Unchecked(f'"{claim.mention.text}" {why}', (claim.evidence(),))


def likeliest(multipliers: Sequence[Tally], each: int, total: Decimal | int) -> Tally:
    """Return the multiplier that turns `each` into `total`, or else the first."""
    return next((by for by in multipliers if by.count * each == total), multipliers[0])


def is_far_off(
    claim: Claim,
    readings: Iterable[Decimal | int],
    totals: Collection[Decimal | int],
    *,
    is_sure: bool,
) -> bool:
    """Whether prose is so far from every total that it more likely counts something else.

    A figure left over from another configuration is seldom off by more than a small factor.
    """
    names_the_filesystems = claim.mention.kind == "filesystem" and claim.mention.is_definite
    if claim.sentence.origin == "bom" or names_the_filesystems:
        return False
    factor = _SURE_FACTOR if is_sure else _UNSURE_FACTOR
    return not any(
        reading <= total * factor and total <= reading * factor
        for reading in readings
        for total in totals
    )


def graded(facts: Facts, claim: Claim, failure: Failed) -> Failed:
    """Make a misfit a note unless it is sure whose figure the claim is."""
    if is_sure_of(facts, claim):
        return failure
    return replace(failure, message=f"as read here, {failure.message}", ceiling="note")


def conflict(claim: Claim, by: Tally, total: Tally, source: str, noun: str) -> Failed:
    stated, reckoned = product(by, claim.count, noun), claim.count * by.count
    said = f"{stated} is {reckoned}" if by.count > 1 else f"the text has {stated}"
    times = f"{by.count} x {claim.count} = " if by.count > 1 else ""
    per = f" per {claim.owner.kind}" if claim.owner and claim.scope == "each" else ""
    return Failed(
        subject=f"{claim.mention.kind}{per} in {claim.sentence.section.key}",
        message=f"{said}, but {source} {total.count}",
        working=f"{times}{reckoned} against {total.working}, {difference(reckoned, total.count)}",
        evidence=(claim.evidence(), *total.evidence, *by.evidence),
        values=(str(claim.count), str(total.count)),
        cause=f"{claim.mention.kind}:{reckoned}:{total.count}",
    )


def _reckoning(by: Tally, count: int, noun: str, rest: tuple[int, ...]) -> str:
    terms = " + ".join([product(by, count, noun), *map(str, rest)])
    return f"{terms} = {by.count * count + sum(rest)}" if by.count > 1 or rest else terms


def _rests(
    facts: Facts, claim: Claim, neighbours: Neighbours | None, totals: Mapping[int, Tally]
) -> Iterator[tuple[int, ...]]:
    """Yield nothing to add, and then what one or two neighbouring claims could add."""
    yield ()
    parts = []
    for other in neighbours.of(claim) if neighbours else ():
        counts = [total.count for total in facts.of(linker).totals(other)[:2]]
        # A neighbour that is a total by itself is no part of another.
        if counts and counts[0] not in totals:
            parts.append(counts)
            yield from ((count,) for count in counts)
    for left, right in combinations(parts, 2):
        yield from ((one, other) for one in left for other in right)


def _is_doubtful(
    facts: Facts, claim: Claim, multipliers: Sequence[Tally], totals: Collection[int]
) -> bool:
    """Whether a misfit could come from our own misreading of what is counted, or whose it is."""
    if any(claim.count * by.count in totals for by in stretches(facts, claim)):
        return True
    if claim.count > _MOST_PER_UNIT and claim.count in totals:
        return True
    readings = [claim.count * by.count for by in multipliers]
    is_sure = is_sure_of(facts, claim)
    if is_far_off(claim, readings, totals, is_sure=is_sure):
        return True
    return not is_sure and any(
        claim.count * times in totals or readings[0] * times in totals
        for times in facts.of(repeats)
    )
