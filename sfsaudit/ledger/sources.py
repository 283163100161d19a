"""The observations that could be of the same thing as a figure. Ports are not drives."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from sfsaudit.ledger import traits
from sfsaudit.ledger.traits import Traits
from sfsaudit.system.claims import Claim
from sfsaudit.system.model import System
from sfsaudit.system.observations import Observation
from sfsaudit.system.owners import KINDRED

FABRICS = frozenset(("ethernet", "fc", "infiniband", "sas"))
_SIZED = (
    frozenset(("memory", "dimm", "device", "cache", "node", "client", "adapter")),
    frozenset(("drive", "device", "capacity", "pool", "volume", "filesystem", "lun", "group")),
    frozenset(("block", "stripe", "setting")),
)
_IN_BARE_NUMBERS = ("size", "duration", "percent")
_MOST_SOURCES = 16


class Source(NamedTuple):
    observation: Observation
    traits: tuple[Traits, ...]


def sources_for(claim: Claim, system: System) -> list[Source]:
    """Return those most alike in words."""
    figure, rarity, tags = claim.figure, system.rarity, claim.tags
    near = claim.words.union(*(owner.phrase.words for owner in claim.owners[:1]))
    found = []
    for source, kinship in _kindred(claim, system):
        if figure in source.figures or _are_unlike(claim, source):
            continue
        likeness = len(tags & source.tags) - 0.5 * len(tags ^ source.tags)
        for word in sorted(claim.context & source.words):
            likeness += rarity[word] * (1 if word not in near else 2 + (word in source.claim.words))
        # A table has a say even where it shares no word.
        found.append(
            (likeness + source.claim.is_typed + (kinship == "named"), likeness, source, kinship)
        )
    found.sort(key=itemgetter(0), reverse=True)
    best: dict[tuple[str, str], float] = {}
    sources = []
    for rank, (_, likeness, source, kinship) in enumerate(found[:_MOST_SOURCES]):
        behind = best.setdefault((source.origin, source.noun), likeness) - likeness
        standing = (rank, likeness, behind, system.support(source, figure))
        told = (
            *traits.of_source(claim, source, kinship),
            traits.of_standing(figure.kind, *standing),
        )
        sources.append(Source(source, told))
    return sources


def across_kinds(claim: Claim, system: System) -> list[Source]:
    """A setting's value is a bare number, where prose gives bytes, seconds or percent."""
    if claim.figure.kind in _IN_BARE_NUMBERS:
        others = system.by_noun("count").get("setting", [])
    elif claim.noun == "setting" and claim.figure.kind == "count":
        others = [one for kind in _IN_BARE_NUMBERS for one in system.observations.get(kind, ())]
    else:
        return []
    return [
        Source(one, traits.of_source(claim, one, f"setting {one.kind}"))
        for one in others
        if claim.figure not in one.figures and _speaks_of_setting(claim, one)
    ]


def _kindred(claim: Claim, system: System) -> Iterator[tuple[Observation, str]]:
    """Yield the observations whose noun can stand for the claim's, and how it does."""
    kind, noun = claim.figure.kind, claim.noun
    for theirs, sources in system.by_noun(kind).items():
        if "setting" in (noun, theirs):
            yield from ((one, "setting") for one in sources if _speaks_of_setting(claim, one))
        elif how := claim.nouns.get(theirs) or _kinship(kind, noun, theirs):
            yield from ((one, how) for one in sources)
        elif kind == "count" and noun[:1] in ("", "~"):
            yield from ((one, "worded") for one in sources if claim.head in one.words)


def _kinship(kind: str, ours: str, theirs: str) -> str:
    if kind == "count":
        return "akin" * (theirs in KINDRED.get(ours, ()))
    if kind == "size" and (known := [sized for sized in _SIZED if ours in sized]):
        return "akin" * any(theirs in sized for sized in known)
    return "any"


def _are_unlike(claim: Claim, source: Observation) -> bool:
    """Fibre Channel is not Ethernet, and virtual is not physical."""
    ours, theirs = claim.tags & FABRICS, source.tags & FABRICS
    if ours and theirs and ours.isdisjoint(theirs):
        return claim.noun != "drive"
    if claim.noun not in ("port", "adapter") or "physical" in claim.tags:
        return False
    return ("virtual" in claim.tags or "virtual" in claim.mentions) != ("virtual" in source.tags)


def _speaks_of_setting(claim: Claim, source: Observation) -> bool:
    """One of the two is a setting's value: tell whether the other speaks of that setting."""
    setting, other = (claim, source.claim) if claim.noun == "setting" else (source.claim, claim)
    if other.part is setting.part:
        return True
    if other.part and other.part.table == "tuning":
        return False
    shared = setting.context & other.context
    return len(shared) > 1 or bool(shared & other.words) or traits.names_setting(other, setting)
