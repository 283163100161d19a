"""Drives of one size, and the words that tell their size, medium and role."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from sfsaudit.facts.claims import Claim
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.report import Row
from sfsaudit.prose.phrases import Token, stems
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import lexicon

# One drive goes by several sizes: 800 GB, 745 GiB and .75 TB.
_SAME_DRIVE = Decimal("0.08")
_ROLES = ("data", "boot", "spare", "log", "cache")


@entity
class Lot:
    """`is_inside` another item. `kept` is the share of their capacity that protection leaves."""

    count: int
    size: Quantity | None
    media: str
    role: str
    evidence: tuple[Evidence, ...]
    row: Row
    is_inside: bool = False
    kept: Decimal | None = None

    @property
    def has_spares(self) -> bool:
        return "spare" in stems(self.row["description"].text)

    @property
    def tally(self) -> Tally:
        return Tally(self.count, "drive", self.evidence)


@lru_cache(maxsize=1024)
def same_drive(left: Quantity | None, right: Quantity | None) -> bool:
    if left is None or right is None:
        return False
    if left == right:
        return True
    if not (left.is_exact and right.is_exact):
        return any(one.meets(other) for one in left.alternatives for other in right.alternatives)
    is_near = abs(left.amount() - right.amount()) <= _SAME_DRIVE * max(
        left.amount(), right.amount()
    )
    return is_near or (min(left.value, right.value) > 1 and left.extent.meets(right.extent))


def media_of(found: Sequence[Token]) -> str:
    """Return `flash`, `spinning`, or nothing if the words say both or neither."""
    media = set(lexicon("inventory", "media").names(found))
    if any(token.stem.startswith(("15k", "10k", "7.2k")) for token in found):
        media.add("spinning")
    return media.pop() if len(media) == 1 else ""


def role_in(sentences: Iterable[Sentence]) -> str:
    """Return what the drives of a description are for."""
    roles = [role for sentence in sentences for role in _roles_named(sentence)]
    return "spare" if "spare" in roles else next(iter(roles), "data")


def _roles_named(sentence: Sentence) -> Iterator[str]:
    for name, first, last in lexicon("inventory", "roles").matches(sentence.tokens):
        before = sentence.tokens[1:first]
        # "Including 4 spares" gives the role of only some drives, and a "data array" that of none.
        is_of_some = name == "spare" and any(
            t.stem.startswith(("includ", "inclus", "plus")) or t.whole for t in before[-4:]
        )
        is_of_machine = any(
            t.stem in ("array", "controller", "server") for t in sentence.tokens[last + 1 :][:1]
        )
        if name in _ROLES and not (is_of_some or is_of_machine or sentence.is_negated(first)):
            yield name


def role_of(claim: Claim) -> str:
    """Return what the drives of one phrase are for."""
    after = claim.sentence.tokens[claim.mention.first : claim.mention.last + 5]
    stop = next(
        (at for at, token in enumerate(after) if token.stem in (",", ";", "and", "plus")),
        len(after),
    )
    roles = lexicon("inventory", "roles").names(after[:stop])
    return next((role for role in _ROLES if role in roles), "data")


def sizing_mention(found: Sequence[Mention]) -> Mention | None:
    """Return the mention that gives the size of a row's drives."""
    sized = [
        m
        for m in found
        if m.size
        and m.kind in ("drive", "volume", "device", "memory", "")
        and m.preposition in ("", "of")
    ]
    return next((m for m in sized if m.kind), None) or next(iter(sized), None)
