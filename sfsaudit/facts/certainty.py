"""How far our reading of a claim can be trusted, and what else it could mean."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from sfsaudit.facts.claims import Claim, counted, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.linking import linker
from sfsaudit.facts.matching import is_named, linked_units, machine_counts
from sfsaudit.facts.mentions import MACHINES, Mention
from sfsaudit.facts.rows import mentions_of
from sfsaudit.facts.tallies import ONCE, Tally, added, distinct

_MOST_NEAR = 4
_COUNTED_BY_THE_FORM = ("client", "filesystem", "whole", "pair")


def is_sure_of(facts: Facts, claim: Claim) -> bool:
    """Whether a claim can mean only its multipliers, so that a misfit is the report's."""
    owner, mention = claim.owner, claim.mention
    if facts.of(linker).in_description(claim):
        return claim.is_direct
    if _is_in_passing(claim):
        return False
    if mention.is_definite and mention.kind in ("filesystem", "client"):
        return True
    if claim.scope == "each":
        return (claim.is_direct or claim.sentence.origin == "network") and _is_known(facts, owner)
    if claim.scope == "total" or claim.is_stated_whole:
        return not (owner and owner.count == 1 and owner.kind == "filesystem")
    if claim.may_be_shared_out:
        return False
    if mention.understood or mention.kind in MACHINES | {"filesystem", "shelf"}:
        return not _has_twin(facts, claim)
    return claim.is_of(*MACHINES) and claim.is_direct and _is_known(facts, owner)


def stretches(facts: Facts, claim: Claim) -> list[Tally]:
    """Return multipliers that the sentence does not give, but that a misreading could hide."""
    sentence, owner, links = claim.sentence, claim.owner, facts.of(linker)
    near = mentions_of(facts, sentence.row) if sentence.row else facts.of(mentions)[sentence]
    machines = [m for m in near if m.kind in MACHINES and m is not claim.mention][:_MOST_NEAR]
    is_owned = claim.scope == "each" and owner and is_named(owner, linked_units(facts, owner))
    rivals = [m for m in machines if not is_owned or _comes_between(m, claim)]
    is_joint = any(token.stem in ("and", "plus", "likewise") for token in sentence.tokens)
    is_open = claim.scope == "open" and not sentence.origin.endswith("bom")
    return distinct(
        [
            *(tally for rival in rivals for tally in links.counts(rival)[:2]),
            *(_joint_counts(facts, machines) if is_joint else ()),
            *([ONCE] if is_open or claim.is_called_total else ()),
        ]
    )


def repeats(facts: Facts) -> set[int]:
    """Every number of like parts that the system is built of, by which a count could be meant."""
    stated = counted(facts, "node", "array", "pair", "pool", "shelf", "")
    listed = {tally.count for tally in facts.of(machine_counts)}
    return {1, 2} | listed | {claim.count for claim in stated if claim.mention.plural}


def _is_in_passing(claim: Claim) -> bool:
    """Whether it is `one drive` or `its two shelves`, which are seldom meant as a census."""
    mention = claim.mention
    is_one = claim.count == 1 and mention.kind not in ("cpu", "memory") and not claim.sentence.row
    return is_one or (mention.determiner in ("its", "their") and claim.scope == "open")


def _has_twin(facts: Facts, claim: Claim) -> bool:
    """Whether a bare count follows, as in `three clients in zone A and three in zone B`."""
    found = facts.of(mentions)[claim.sentence]
    bare = [m.first for m in found if m.count and not m.words and m.first > claim.mention.last]
    return any(claim.sentence.tokens[at - 1].stem == "and" for at in bare)


def _is_known(facts: Facts, things: Mention | None) -> bool:
    """Whether the report counts these things outright, so that their number is no guess."""
    if things is None:
        return False
    if things.kind in _COUNTED_BY_THE_FORM or ((things.count or 0) > 1 and things.words):
        return True
    linked = linked_units(facts, things)
    if linked and (things.kind in ("", "node", linked[0].kind) or is_named(things, linked)):
        return True
    return bool(things.kind) and 0 < len(facts.of(linker).counts(things)) <= 2


def _comes_between(other: Mention, claim: Claim) -> bool:
    """Whether a machine stands nearer to a figure than its owner does, or right after it."""
    mention, owner = claim.mention, claim.owner
    if other.sentence is not claim.sentence or owner is None or owner.first > mention.first:
        return False
    return owner.last < other.first < mention.first or 0 < other.first - mention.last <= 3


def _joint_counts(facts: Facts, machines: Sequence[Mention]) -> Iterator[Tally]:
    """Yield the sums for `one port on each client and each controller`."""
    sorts = {m.words: facts.of(linker).counts(m)[:3] for m in machines if m.is_each or m.plural}
    for left, right in combinations(sorts.values(), 2):
        yield from map(added, product(left, right))
