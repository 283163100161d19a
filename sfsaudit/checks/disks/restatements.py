"""The part of disks.layout for what only prose counts, which must be counted alike each time."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sfsaudit.checks.arithmetic import counted as plural
from sfsaudit.checks.counting import is_plain, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.groups import is_of_drives
from sfsaudit.facts.linking import linker
from sfsaudit.facts.vocabulary import lexicon
from sfsaudit.model.finding import Failed, Outcome, Passed

_MOST_CLAIMS = 30
_MOST_SHOWN = 3
_PURPOSES = {"metadata", "boot", "log", "cache"}


def restatements(facts: Facts) -> Iterator[Outcome]:
    for kind in ("lun", "volume", "pool", "group"):
        stated = [
            c for c in counted(facts, kind) if c.complete and (kind != "group" or is_of_drives(c))
        ]
        stated = stated[:_MOST_CLAIMS]
        pairs = [(a, b) for a, b in combinations(stated, 2) if _are_of_the_same(a, b)]
        verdicts = [(a, b, _agree(facts, a, b, stated)) for a, b in pairs]
        for a, b, _ in [verdict for verdict in verdicts if verdict[2]][:_MOST_SHOWN]:
            yield Passed(f"{_said(a)} and {_said(b)} agree", (a.evidence(), b.evidence()))
        if clash := next(((a, b) for a, b, agree in verdicts if agree is False), None):
            yield _conflict(*clash, stated)


def _conflict(a: Claim, b: Claim, stated: Sequence[Claim]) -> Failed:
    echoes = [c.evidence() for c in stated if c not in (a, b) and c.count in (a.count, b.count)]
    return Failed(
        subject=f"{a.mention.kind} count",
        message=f"the report has {_said(a)} in one place and {_said(b)} in another",
        working=f"{a.count} against {b.count}",
        evidence=(a.evidence(), b.evidence(), *echoes[:_MOST_SHOWN]),
        values=tuple(sorted((str(a.count), str(b.count)))),
    )


def _are_of_the_same(a: Claim, b: Claim) -> bool:
    rows = a.sentence.row, b.sentence.row
    if a.sentence is b.sentence or (all(rows) and rows[0] is not rows[1]) or _sort(a) != _sort(b):
        return False
    if a.mention.size and b.mention.size and a.mention.size != b.mention.size:
        return False
    if a.owner and b.owner and _have_like_owners(a, b):
        return a.owner.kind == "group" or a.owner.words == b.owner.words
    # File systems may share their LUNs and volumes.
    if a.is_of("filesystem") or b.is_of("filesystem"):
        return False
    return (
        min(a.count, b.count) > 1 and is_plain(a, b.mention.words) and is_plain(b, a.mention.words)
    )


def _sort(claim: Claim) -> tuple[object, ...]:
    """What tells one tier's groups or LUNs from another's."""
    found = claim.sentence.tokens
    purposes = lexicon("inventory", "roles").names(found) & _PURPOSES
    return purposes, claim.mention.noun.endswith(("pair", "mirror"))


def _have_like_owners(a: Claim, b: Claim) -> bool:
    return a.scope == b.scope == "each" and a.owner is not None and b.is_of(a.owner.kind)


def _agree(facts: Facts, a: Claim, b: Claim, stated: Sequence[Claim]) -> bool | None:
    """Return whether two counts agree, or None if either may be of only a part."""
    if a.count == b.count or _have_like_owners(a, b):
        return a.count == b.count
    links = facts.of(linker)
    left, right = ({total.count for total in links.totals(claim)} for claim in (a, b))
    if left & right:
        return True
    neighbours = [c for c in stated if c not in (a, b) and c.sentence in (a.sentence, b.sentence)]
    are_wholes = all(links.is_sure(c) and (c.scope != "open" or c.is_stated_whole) for c in (a, b))
    are_both_shares = a.scope == b.scope == "each"
    return False if left and right and are_wholes and not (neighbours or are_both_shares) else None


def _said(claim: Claim) -> str:
    owner = claim.owner.noun if claim.owner and claim.scope == "each" else ""
    return plural(claim.count, spelled(claim.mention.noun)) + (
        f" per {spelled(owner)}" if owner else ""
    )
