"""The part of disks.layout for what only prose counts, which must be counted alike each time."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.phrasing import number_of, quoted, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.certainty import is_sure_of
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.linking import linker
from sfsaudit.facts.restated_counts import have_like_owners, restating_pairs, whole_counts
from sfsaudit.model.finding import Failed, Outcome, Passed

_MOST_SHOWN = 3


def restatements(facts: Facts) -> Iterator[Outcome]:
    for kind in ("lun", "volume", "pool", "group"):
        stated = whole_counts(facts, kind)
        agreeing, clashing = [], []
        for one, other in restating_pairs(stated):
            if _agree(facts, one, other):
                agreeing.append(_agreement(one, other))
            elif have_like_owners(one, other) or _are_totals(facts, one, other, stated):
                clashing.append((one, other))
        yield from agreeing[:_MOST_SHOWN]
        if clashing:
            yield _conflict(*clashing[0], stated)


def _agree(facts: Facts, one: Claim, other: Claim) -> bool:
    if one.count == other.count or have_like_owners(one, other):
        return one.count == other.count
    return bool(_totals(facts, one) & _totals(facts, other))


def _totals(facts: Facts, claim: Claim) -> set[int]:
    return {total.count for total in facts.of(linker).totals(claim)}


def _are_totals(facts: Facts, one: Claim, other: Claim, stated: Sequence[Claim]) -> bool:
    """Whether both must come to the whole number, so that neither can be of only a part."""
    sharing = [claim for claim in stated if claim.sentence in (one.sentence, other.sentence)]
    if len(sharing) > 2 or one.scope == other.scope == "each":
        return False
    return _is_total(facts, one) and _is_total(facts, other)


def _is_total(facts: Facts, claim: Claim) -> bool:
    is_whole = claim.scope != "open" or claim.is_stated_whole
    return is_whole and is_sure_of(facts, claim) and bool(_totals(facts, claim))


def _agreement(one: Claim, other: Claim) -> Passed:
    return Passed(f"{_said(one)} and {_said(other)} agree", (one.evidence(), other.evidence()))


def _conflict(one: Claim, other: Claim, stated: Sequence[Claim]) -> Failed:
    rest = [claim for claim in stated if claim not in (one, other)]
    echoes = [claim.evidence() for claim in rest if claim.count in (one.count, other.count)]
    second = str(other.count) if have_like_owners(one, other) else _said(other, one.mention.noun)
    return Failed(
        subject=f"{one.mention.kind} count",
        message=f"the report has {_said(one)} in one place, but {second} in another",
        working=f"{quoted(one)}, against {quoted(other)}",
        evidence=(one.evidence(), other.evidence(), *echoes[:_MOST_SHOWN]),
        values=tuple(sorted((str(one.count), str(other.count)))),
    )


def _said(claim: Claim, noun: str = "") -> str:
    things = number_of(claim.count, noun or claim.mention.noun)
    owner = claim.owner.noun if claim.owner and claim.scope == "each" else ""
    return f"{things} per {spelled(owner)}" if owner else things
