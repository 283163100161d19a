"""Which counted parts a phrase such as "each controller" stands for."""

from collections.abc import Iterable
from operator import itemgetter

from sfsaudit.prose.figures import Figure
from sfsaudit.prose.nouns import Phrase
from sfsaudit.system.observing.observations import SIDES, Observation

# Reports call one thing by several of these names.
_AKIN = (
    ("node", "client", "array", "machine"),
    ("node", "dimm"),
    ("client", "dimm"),
    ("array", "pair"),
    ("array", "shelf"),
    ("filesystem", "volume", "mount"),
    ("volume", "lun", "drive"),
    ("group", "pair"),
    ("group", "stripe", "pool"),
    ("port", "address", "cable"),
    ("drive", "device", "dimm", "adapter"),
    ("drive", "bay"),
    ("port", "adapter"),
    ("cpu", "vcpu", "thread"),
    ("memory", "dimm", "device"),
    ("process", "thread", "mount"),
)
KINDRED = {
    noun: frozenset(other for nouns in _AKIN if noun in nouns for other in nouns) - {noun}
    for nouns in _AKIN
    for noun in nouns
}
_TRUST = {
    "benchmark_parameters load_generators": 1.3,
    "bom qty": 1.2,
    "pairs": 1.0,
    "bom row": 0.8,
    "sum": 0.7,
    "memory instances": 0.3,
}
_SIDED = frozenset(("node", "client", "array", "dimm", "cpu", "port", "switch"))
_LEAST_FIT, _MOST = 1.0, 3


class Populations:
    """The observations that count parts."""

    def __init__(self) -> None:
        self._by_noun: dict[str, list[Observation]] = {}
        self._ranked: dict[object, tuple[int, list[tuple[float, Observation]]]] = {}
        self._fits: dict[object, dict[Observation, float]] = {}
        self._additions = 0

    def add(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            if observation.count:
                self._by_noun.setdefault(observation.noun, []).append(observation)
                self._additions += 1

    def meant_by(
        self, phrase: Phrase, mentions: frozenset[str], but: Figure
    ) -> list[tuple[float, Observation]]:
        """Return the likeliest, each count once, with how well it fits. None rests on `but`."""
        key = (phrase.noun, phrase.head, phrase.words, phrase.tags, mentions & SIDES)
        additions, ranked = self._ranked.get(key, (-1, []))
        if additions != self._additions:
            ranked = self._rank(phrase, mentions, self._fits.setdefault(key, {}))
            self._ranked[key] = self._additions, ranked
        found: dict[int, tuple[float, Observation]] = {}
        for pair in ranked:
            if but not in pair[1].figures:
                found.setdefault(pair[1].count, pair)
                if len(found) == _MOST:
                    break
        return list(found.values())

    def _rank(
        self, phrase: Phrase, mentions: frozenset[str], fits: dict[Observation, float]
    ) -> list[tuple[float, Observation]]:
        noun = phrase.noun or f"~{phrase.head}"
        is_model = not phrase.noun and phrase.head.startswith("#")
        ranked = []
        for kind in sorted(self._by_noun if is_model else (noun, *KINDRED.get(noun, ()))):
            for one in self._by_noun.get(kind, ()):
                if one not in fits:
                    fits[one] = _fit(phrase, noun, mentions, one)
                if fits[one] >= _LEAST_FIT:
                    ranked.append((fits[one], one))
        return sorted(ranked, key=itemgetter(0), reverse=True)


def _fit(phrase: Phrase, noun: str, mentions: frozenset[str], parts: Observation) -> float:
    is_headed = phrase.head == parts.name
    if not phrase.noun and noun != parts.noun:
        return 2.0 * (phrase.head.startswith("#") and phrase.head in parts.words)
    fit = 2.0 * (noun == parts.noun) + (1.0 if is_headed else 0.5 * (phrase.head in parts.words))
    if len(phrase.words) > 1 or phrase.head not in phrase.words:
        fit += 0.8 * min(len((phrase.words & parts.words) - {phrase.head}), 2)
    sides = parts.sides
    if (sides or phrase.tags) and parts.noun in _SIDED:
        fit += len(sides & phrase.tags) - 1.5 * len((phrase.tags & SIDES) - sides)
        fit -= sum(0.3 if side in mentions else 1.2 for side in sides - phrase.tags)
    is_table = parts.claim.is_typed or parts.origin.startswith("bom")
    return fit + _TRUST.get(parts.origin, 0.5 if is_table else 0.1 * ("total" in parts.origin))
