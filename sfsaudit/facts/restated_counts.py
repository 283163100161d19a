"""Which counts of LUNs, volumes, pools or groups are of the same things."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.count_wording import is_plain
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.groups import is_of_drives
from sfsaudit.prose.vocabulary import lexicon

_MOST_CLAIMS = 30
_PURPOSES = frozenset({"metadata", "boot", "log", "cache"})


def whole_counts(facts: Facts, kind: str) -> list[Claim]:
    """The claims that count all of a kind, few enough to be compared in pairs."""
    stated = [claim for claim in counted(facts, kind) if claim.complete]
    return [claim for claim in stated if kind != "group" or is_of_drives(claim)][:_MOST_CLAIMS]


def restating_pairs(stated: Sequence[Claim]) -> Iterator[tuple[Claim, Claim]]:
    tiers = {claim: _tier(claim) for claim in stated}
    for one, other in combinations(stated, 2):
        if tiers[one] == tiers[other] and _may_restate(one, other) and _are_alike(one, other):
            yield one, other


def have_like_owners(one: Claim, other: Claim) -> bool:
    are_shares = one.scope == other.scope == "each"
    return are_shares and one.owner is not None and other.is_of(one.owner.kind)


def _tier(claim: Claim) -> tuple[frozenset[str], bool]:
    """What tells one tier's groups or LUNs from another's: their purpose, and if they mirror."""
    purposes = lexicon("inventory", "roles").names(claim.sentence.tokens) & _PURPOSES
    return purposes, claim.mention.noun.endswith(("pair", "mirror"))


def _may_restate(one: Claim, other: Claim) -> bool:
    """Two counts in one sentence, or in two rows, are there to tell things apart."""
    row, other_row = one.sentence.row, other.sentence.row
    are_in_two_rows = row is not None and other_row is not None and row is not other_row
    return one.sentence is not other.sentence and not are_in_two_rows


def _are_alike(one: Claim, other: Claim) -> bool:
    if one.mention.size and other.mention.size and one.mention.size != other.mention.size:
        return False
    if one.owner and other.owner and have_like_owners(one, other):
        return one.is_of("group") or one.owner.words == other.owner.words
    # File systems may share their LUNs and volumes.
    if one.is_of("filesystem") or other.is_of("filesystem") or 1 in (one.count, other.count):
        return False
    return is_plain(one, other.mention.words) and is_plain(other, one.mention.words)
