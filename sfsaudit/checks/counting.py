"""The comparison behind most rules: a count in prose, times its owners, against a table's totals."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from math import prod

from sfsaudit.checks.arithmetic import addition, counted
from sfsaudit.facts import Facts
from sfsaudit.facts.breakdowns import breakdowns
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.drives import media_of
from sfsaudit.facts.linking import linker, repeats
from sfsaudit.facts.mentions import MACHINES
from sfsaudit.facts.owners import STORES
from sfsaudit.facts.tallies import Tally
from sfsaudit.facts.units import claims_in, mentions_of, units_of
from sfsaudit.facts.vocabulary import word_set
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked

_MOST_NEIGHBOURS = 5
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
    alike: Sequence[Claim] = (),
    complete: bool = True,
) -> Iterator[Outcome]:
    """Compare a claim with `totals`, the likeliest first, which `source` gives: "the BOM has".

    It passes if any reading meets any total, alone or added to its neighbours among `alike`.
    """
    noun = noun or claim.mention.noun
    multipliers = facts.of(linker).multipliers(claim)
    if not multipliers:
        owner = claim.owner.text if claim.owner else "owners"
        yield Unchecked(
            f'"{claim.mention.text}": the number of "{owner}" is not known', (claim.evidence(),)
        )
        return
    by_count = {total.count: total for total in reversed(totals)}
    for rest in _rests(facts, claim, alike, by_count):
        for by in multipliers:
            # Sums can reach almost any lesser total by chance, so they must make a printed one.
            total = by_count.get(claim.count * by.count + sum(rest))
            if total and (total.terms or not rest):
                others = "".join(f" + {count}" for count in rest)
                working = f"{product(by, claim.count, noun)}{others}"
                result = f" = {total.count}" if by.count > 1 or rest else ""
                yield Passed(
                    f"{working}{result}, as {source}",
                    (claim.evidence(), *by.evidence, *total.evidence),
                )
                return
    if _is_doubtful(facts, claim, by_count):
        yield Unchecked(
            f'"{claim.mention.text}" fits only on a doubtful reading', (claim.evidence(),)
        )
        return
    least = claim.count * min(by.count for by in multipliers)
    if claim.is_advert or (not (complete and claim.complete) and least <= max(by_count)):
        yield Unchecked(f'"{claim.mention.text}" may count only some of them', (claim.evidence(),))
        return
    yield graded(facts, claim, conflict(claim, multipliers[0], totals[0], source, noun))


def _is_doubtful(facts: Facts, claim: Claim, totals: Collection[int]) -> bool:
    """Whether a misfit could come from our own misreading of what is counted, or whose it is."""
    links = facts.of(linker)
    if any(claim.count * by.count in totals for by in links.stretches(claim)):
        return True
    if claim.count > _MOST_PER_UNIT and claim.count in totals:
        return True
    readings = [claim.count * by.count for by in links.multipliers(claim)]
    is_sure = links.is_sure(claim)
    if is_far_off(claim, readings, totals, is_sure=is_sure):
        return True
    return not is_sure and any(
        count * times in totals
        for count in (claim.count, *readings[:1])
        for times in facts.of(repeats)
    )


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
    factor = _SURE_FACTOR if is_sure else _UNSURE_FACTOR
    is_near = any(
        reading <= total * factor and total <= reading * factor
        for reading in readings
        for total in totals
    )
    return (
        not is_near
        and claim.sentence.origin != "bom"
        and not (claim.mention.kind == "filesystem" and claim.mention.is_definite)
    )


def per_owner(facts: Facts, *kinds: str) -> Iterator[Outcome]:
    """Compare an item's quantity with the `2 per node` in its own description."""
    for unit in units_of(facts, *kinds):
        stated = [
            claim
            for claim in claims_in(facts, unit.row, "", "device", unit.kind)
            if claim.count
            and claim.scope == "each"
            and claim.owner
            and claim.owner.first > claim.mention.first
            and (claim.mention.kind or not claim.mention.words)
        ]
        if stated and not unit.parent and stated[0].owner:
            owners = [
                m
                for m in mentions_of(facts, unit.row)
                if m.kind in MACHINES and m.first >= stated[0].owner.first
            ]
            total = Tally(unit.count, unit.noun, unit.evidence)
            yield from compare_count(
                facts,
                stated[0],
                [total],
                "the item's quantity is",
                noun=unit.noun,
                alike=stated,
                complete=len(owners) == 1
                and not any(
                    c.count and not c.mention.words
                    for c in claims_in(facts, unit.row, "")
                    if c is not stated[0]
                ),
            )


def added_up(facts: Facts, *kinds: str) -> Iterator[Outcome]:
    """Compare a count with the parts that its own sentence splits it into."""
    for split in facts.of(breakdowns):
        if split.kind not in kinds:
            continue
        whole, parts = split.wholes[-1], [part.count for part in split.parts]
        marks = (whole.mention.mark("whole"), *(part.mention.mark("part") for part in split.parts))
        evidence = (whole.sentence.evidence(*marks),)
        noun = spelled(whole.mention.noun)
        if any(claim.count in (sum(parts), prod(parts)) for claim in split.wholes):
            yield Passed(f"{addition(parts)}, as the sentence has", evidence)
        elif max(parts) < whole.count and (split.is_closed or sum(parts) > whole.count):
            yield Failed(
                subject=f"parts of {split.kind} in {whole.sentence.section.key}",
                message=f"the text splits {counted(whole.count, noun)} into parts that add up to {sum(parts)}",
                working=f"{addition(parts)}, not {whole.count}",
                evidence=evidence,
                values=(str(whole.count), *map(str, parts)),
            )


def graded(facts: Facts, claim: Claim, failure: Failed) -> Failed:
    """Make a misfit a note unless it is sure whose figure the claim is."""
    if facts.of(linker).is_sure(claim):
        return failure
    return replace(failure, message=f"as read here, {failure.message}", ceiling="note")


def conflict(claim: Claim, by: Tally, total: Tally, source: str, noun: str) -> Failed:
    stated = product(by, claim.count, noun)
    reckoned = claim.count * by.count
    said = f"{stated} is {reckoned}" if by.count > 1 else f"the text has {stated}"
    return Failed(
        subject=subject_of(claim),
        message=f"{said}, but {source} {total.count}",
        working=f"{by.count} x {claim.count} = {reckoned}, against {total.working}"
        if by.count > 1
        else f"{reckoned} against {total.working}",
        evidence=(claim.evidence(), *total.evidence, *by.evidence),
        values=(str(claim.count), str(total.count)),
        cause=f"{claim.mention.kind}:{reckoned}:{total.count}",
    )


def product(by: Tally, count: int, noun: str) -> str:
    """Write `2 controllers x 4 ports`."""
    owners = [
        counted(factor.count, spelled(factor.noun or "unit"))
        for factor in by.factors or (by,)
        if factor.count > 1
    ]
    return " x ".join([*owners, counted(count, spelled(noun))])


def spelled(noun: str) -> str:
    """Restore the capitals of an abbreviation."""
    return (
        noun.upper()
        if noun in word_set("inventory", "abbreviation") or noun.endswith("vm")
        else noun
    )


def subject_of(claim: Claim) -> str:
    owner = f" per {claim.owner.kind}" if claim.owner and claim.scope == "each" else ""
    return f"{claim.mention.kind}{owner} in {claim.sentence.section.key}"


def is_plain(claim: Claim, known: Collection[str]) -> bool:
    """Whether a claim has no adjective, outside `known`, that could single out some of the parts."""
    mention = claim.mention
    adjectives = {
        token.stem for token in mention.tokens if token.kind == "word" and token.text.islower()
    }
    return all(
        word in known
        for word in adjectives - word_set("inventory", "plain") - set(mention.noun.split())
    )


def or_unchecked(outcomes: Iterable[Outcome], reason: str) -> Iterator[Outcome]:
    """Yield the outcomes, equal passes as one with the evidence of all; or why there is none."""
    joined: dict[object, Outcome] = {}
    for at, outcome in enumerate(outcomes):
        key = outcome.working if isinstance(outcome, Passed) else at
        if isinstance(first := joined.setdefault(key, outcome), Passed) and isinstance(
            outcome, Passed
        ):
            joined[key] = Passed(
                first.working, tuple(dict.fromkeys(first.evidence + outcome.evidence))
            )
    yield from joined.values() or [Unchecked(reason)]


def _rests(
    facts: Facts, claim: Claim, alike: Sequence[Claim], totals: Collection[int]
) -> Iterator[tuple[int, ...]]:
    """Yield nothing to add, and then what one or two neighbouring claims could add."""
    yield ()
    near = [
        other
        for other in alike
        if other is not claim
        and other.sentence.section is claim.sentence.section
        and other.sentence.row is claim.sentence.row
        and (other.sentence is claim.sentence or claim.sentence.row or other.scope == claim.scope)
        and not other.is_of(*STORES)
        and len({media_of(other.mention.tokens), media_of(claim.mention.tokens)} - {""}) < 2
        and other.mention.speed in (None, claim.mention.speed)
    ]
    near.sort(key=lambda other: other.sentence is not claim.sentence)
    readings = [
        [total.count for total in facts.of(linker).totals(other)[:2]]
        for other in near[:_MOST_NEIGHBOURS]
    ]
    # A neighbour that is a total by itself is no part of another.
    readings = [counts for counts in readings if counts and counts[0] not in totals]
    yield from ((count,) for counts in readings for count in counts)
    for left, right in combinations(readings, 2):
        yield from ((a, b) for a in left for b in right)
