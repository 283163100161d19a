"""Each figure in its place: the words and the other figures around it."""

from collections import Counter
from collections.abc import Sequence

from sfsaudit.system.observing.claims import Claim

Words = frozenset[str]
_REACH = 4  # tokens
_STEPS = [step * sign for step in range(1, 9) for sign in (-1, 1)]
_NOTHING: Words = frozenset()


class Place:
    """`near` are the words by the figure, `earlier` those of the sentence before its own.

    It is figure `order` of its `passage`. `fellows` are the others with an amount, the nearest
    first; `values` has the values of those in its sentence or row.
    """

    def __init__(self, passage: Sequence[Claim], order: int, earlier: Words) -> None:
        claim = self.claim = passage[order]
        figure = claim.figure
        self.passage, self.order, self.earlier = passage, order, earlier
        self.near = claim.words | claim.owners[0].phrase.words if claim.owners else claim.words
        if claim.statement:
            keys, at = claim.statement.nouns.keys, figure.at
            self.near = self.near.union(keys[max(at - _REACH, 0) : at + _REACH + 1]) - {
                "",
                keys[at],
            }
        others = [passage[order + step] for step in _STEPS if 0 <= order + step < len(passage)]
        self.fellows = [other for other in others if other.figure.amount]
        self.values = tuple(
            {
                other.key: None
                for other in self.fellows
                if claim.part or other.figure.sentence is figure.sentence
            }
        )


def places_of(claims: Sequence[Claim]) -> dict[Claim, Place]:
    passages: dict[object, list[Claim]] = {}
    for claim in claims:
        sentence = claim.figure.sentence
        passage = id(sentence.row) if sentence.row else (id(sentence.section), sentence.origin)
        passages.setdefault(passage, []).append(claim)
    places = {}
    for members in passages.values():
        earlier = _NOTHING
        for at, claim in enumerate(members):
            if at and members[at - 1].figure.sentence is not claim.figure.sentence:
                earlier = _NOTHING if claim.part else members[at - 1].context
            places[claim] = Place(members, at, earlier)
    return places


def rarities(claims: Sequence[Claim]) -> dict[str, float]:
    """A word that few passages have tells much of what a figure is about."""
    passages = {claim.part or claim.figure.sentence: claim.context for claim in claims}
    uses = Counter(word for words in passages.values() for word in words)
    return {word: 1 / (1 + count / 6) for word, count in uses.items()}
