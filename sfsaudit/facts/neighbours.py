"""Counts that stand near one another, and so may be parts of one total."""

from collections.abc import Iterable
from itertools import islice

from sfsaudit.facts.claims import Claim
from sfsaudit.facts.lots import media_of
from sfsaudit.facts.owners import STORES
from sfsaudit.prose.sentences import Sentence

_MOST_NEIGHBOURS = 5
_MOST_SEARCHED = 100


class Neighbours:
    """Claims about one kind of thing, by where they stand."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        self._by_sentence: dict[Sentence, list[Claim]] = {}
        self._by_place: dict[tuple[int, int], list[Claim]] = {}
        for claim in claims:
            self._by_sentence.setdefault(claim.sentence, []).append(claim)
            self._by_place.setdefault(_place(claim), []).append(claim)

    def beside(self, claim: Claim) -> list[Claim]:
        """Return the other claims of a claim's sentence."""
        return [other for other in self._by_sentence.get(claim.sentence, ()) if other is not claim]

    def of(self, claim: Claim) -> list[Claim]:
        """Return a few claims that could be added to one, those of its own sentence first."""
        further = [
            other
            for other in self._by_place.get(_place(claim), [])[:_MOST_SEARCHED]
            if other.sentence is not claim.sentence
            and (claim.sentence.row or other.scope == claim.scope)
        ]
        addable = (other for other in self.beside(claim) + further if _may_add(other, claim))
        return list(islice(addable, _MOST_NEIGHBOURS))


def _place(claim: Claim) -> tuple[int, int]:
    return id(claim.sentence.section), id(claim.sentence.row)


def _may_add(other: Claim, claim: Claim) -> bool:
    if (
        not other.count
        or other.is_of(*STORES)
        or other.mention.speed not in (None, claim.mention.speed)
    ):
        return False
    media = {media_of(other.mention.tokens), media_of(claim.mention.tokens)} - {""}
    return len(media) < 2
