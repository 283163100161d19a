"""Counts that one row or one sentence gives twice, and so can be held against themselves."""

from collections.abc import Iterator
from functools import partial
from math import prod

from sfsaudit.checks.arithmetic import addition
from sfsaudit.checks.counting import compare_count
from sfsaudit.checks.outcomes import for_each
from sfsaudit.checks.phrasing import number_of
from sfsaudit.facts import Facts
from sfsaudit.facts.breakdowns import Breakdown, breakdowns
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.mentions import MACHINES
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.rows import claims_in, mentions_of
from sfsaudit.facts.tallies import Tally
from sfsaudit.facts.units import Unit, units_of
from sfsaudit.model.finding import Failed, Outcome, Passed


def per_owner(facts: Facts, kind: str) -> Iterator[Outcome]:
    """Compare each item's quantity with the `2 per node` in its own description."""
    items = [unit for unit in units_of(facts, kind) if not unit.parent and _shares(facts, unit)]
    return for_each(items, partial(_quantity, facts))


def _quantity(facts: Facts, unit: Unit) -> Iterator[Outcome]:
    shares = _shares(facts, unit)
    yield compare_count(
        facts,
        shares[0],
        [Tally(unit.count, unit.noun, unit.evidence)],
        "the item's quantity is",
        noun=unit.noun,
        neighbours=Neighbours(shares),
        complete=_is_only_share(facts, unit, shares[0]),
    )


def _shares(facts: Facts, unit: Unit) -> list[Claim]:
    claims = claims_in(facts, unit.row, "", "device", unit.kind)
    return [claim for claim in claims if claim.count and _is_share(claim)]


def _is_share(claim: Claim) -> bool:
    """Whether it reads `2 per node` or `2 drives per node`, rather than `2 fans per node`."""
    mention, owner = claim.mention, claim.owner
    owner_follows = owner is not None and owner.first > mention.first
    return claim.scope == "each" and owner_follows and bool(mention.kind or not mention.words)


def _is_only_share(facts: Facts, unit: Unit, share: Claim) -> bool:
    """Whether the description goes on to no other machine, and has no other bare figure."""
    start = share.owner.first if share.owner else 0
    owners = [m for m in mentions_of(facts, unit.row) if m.kind in MACHINES and m.first >= start]
    others = [claim for claim in claims_in(facts, unit.row, "") if claim is not share]
    return len(owners) == 1 and not any(other.count and not other.mention.words for other in others)


def added_up(facts: Facts, *kinds: str) -> Iterator[Outcome]:
    """Compare each count with the parts that its own sentence splits it into."""
    for split in facts.of(breakdowns):
        if split.kind in kinds:
            yield from _parts(split)


def _parts(split: Breakdown) -> Iterator[Outcome]:
    whole, parts = split.wholes[-1], [part.count for part in split.parts]
    marks = (whole.mention.mark("whole"), *(part.mention.mark("part") for part in split.parts))
    evidence = (whole.sentence.evidence(*marks),)
    if any(claim.count in (sum(parts), prod(parts)) for claim in split.wholes):
        yield Passed(f"{addition(parts)}, as the sentence has", evidence)
    elif max(parts) < whole.count and (split.is_closed or sum(parts) > whole.count):
        stated = number_of(whole.count, whole.mention.noun)
        yield Failed(
            subject=f"parts of {split.kind} in {whole.sentence.section.key}",
            message=f"the text splits {stated} into parts that add up to {sum(parts)}",
            working=f"{addition(parts)}, not {whole.count}",
            evidence=evidence,
            values=(str(whole.count), *map(str, parts)),
        )
