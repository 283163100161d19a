"""What the other figures of a report say of each one, now that its value is seen."""

import weakref
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from sfsaudit.ledger.linking.links import BORNE_OUT, DIFFERS, Link, Ranking
from sfsaudit.ledger.linking.spellings import Spelling
from sfsaudit.prose.figures import Figure
from sfsaudit.system.observing.claims import Claim

# How often a figure of each kind has one given value, whatever it is about.
_CHANCES = {
    "speed": 0.25,
    "raid": 0.4,
    "rpm": 0.4,
    "clock": 0.15,
    "layout": 0.1,
    "percent": 0.1,
    "height": 0.3,
}
_LEAST_HEARD = 0.02
_likelihood = attrgetter("likelihood")


@dataclass(frozen=True)
class Slot:
    """Links that give one value, the best to show first, with their likelihood together."""

    likelihood: float
    links: list[Link]


@dataclass(frozen=True)
class Use:
    """A figure goes into the `link` of another, the one that is `heard`.

    Figures use each other, so a strong reference would leave every report to the garbage collector.
    """

    likelihood: float
    user: "weakref.ref[Heard]"
    link: Link

    @property
    def heard(self) -> "Heard":
        heard = self.user()
        assert heard, "the Hearing holds every figure"
        return heard


class Heard:
    """`rivals` would have the figure read otherwise. `sureness` is that a link which fits is right.

    It is `backed` where it goes into another's working that fits, and `opposed` where that fails.
    """

    def __init__(self, ranking: Ranking, spelling: Spelling | None) -> None:
        self.ranking, self.claim, self.spelling = ranking, ranking.claim, spelling
        self.chance = chance_of(self.claim.figure)
        self._whole = ranking.bearing + (1 - ranking.bearing) * self.chance
        self.sureness = ranking.bearing / self._whole
        self.fitting = [link for link in ranking.links if link.fit == BORNE_OUT]
        self._differing = [
            link
            for link in ranking.links
            if link.fit == DIFFERS and not is_of_sibling(self.claim, link)
        ]
        by_value: dict[int, list[Link]] = {}
        for link in self._differing:
            by_value.setdefault(link.key, []).append(link)
        slots = [
            Slot(sum([one.likelihood for one in links]), sorted(links, key=_plainness))
            for links in by_value.values()
        ]
        self.rivals = sorted(slots, key=_likelihood, reverse=True)
        self.backed: list[Use] = []
        self.opposed: list[Use] = []

    def testify(self, others: Mapping[Figure, "Heard"]) -> None:
        user = weakref.ref(self)
        for link in (*self.fitting, *self._differing):
            is_for = link.fit == BORNE_OUT
            likelihood = link.likelihood / self._whole if is_for else link.likelihood
            if likelihood >= _LEAST_HEARD:
                use = Use(likelihood, user, link)
                for figure in dict.fromkeys(link.figures):
                    if other := others.get(figure):
                        (other.backed if is_for else other.opposed).append(use)


class Hearing:
    """`twins` counts the figures of each value: all, those of each noun, and those in tables."""

    def __init__(self, rankings: Sequence[Ranking], spellings: Mapping[Figure, Spelling]) -> None:
        self.of = {
            one.claim.figure: Heard(one, spellings.get(one.claim.figure)) for one in rankings
        }
        self.names = [heard for heard in self.of.values() if heard.spelling]
        twins: list[tuple[object, ...]] = []
        self.sentences: dict[object, list[Heard]] = {}
        for heard in self.of.values():
            heard.testify(self.of)
            claim = heard.claim
            self.sentences.setdefault(claim.part or claim.figure.sentence, []).append(heard)
            values = heard.spelling.forms if heard.spelling else [(claim.figure.kind, claim.key)]
            for value in values:
                twins += ((value,), (value, claim.noun), (value, claim.part is not None))
        self.twins = Counter(twins)
        for heard in self.of.values():
            heard.backed.sort(key=_likelihood, reverse=True)
            heard.opposed.sort(key=_likelihood, reverse=True)


def is_of_sibling(claim: Claim, link: Link) -> bool:
    """Two rows of one kind are two things, which may well differ."""
    said = link.source.claim
    if said.origin != claim.origin or claim.origin == "prose":
        return False
    if claim.part and said.part:
        return claim.part is not said.part and claim.part.noun == said.part.noun
    return said.figure.sentence is not claim.figure.sentence


def _plainness(link: Link) -> float:
    return -link.likelihood / len(link.figures) ** 2


def chance_of(figure: Figure) -> float:
    """How often a link that is wrong gives this very value. Twos are everywhere, 132s are not."""
    if figure.kind != "count" or not figure.amount:
        return _CHANCES.get(figure.kind, 0.04)
    value: float = max(figure.amount.value, 1)
    is_round = value < 4 or not value % 4
    return float(max(min(0.6 / value**0.85, 0.3) * (1 if is_round else 0.4), 0.004))
