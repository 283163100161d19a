"""Which counted parts a phrase such as "each controller" stands for."""

from collections.abc import Iterable

from sfsaudit.prose.figures import Figure
from sfsaudit.prose.nouns import Phrase
from sfsaudit.system.observations import SIDES, Observation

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
_LEAST_FIT, _MOST = 1.0, 3


class Populations:
    """The observations that count parts."""

    def __init__(self) -> None:
        self._by_noun: dict[str, list[Observation]] = {}
        self._ranked: dict[object, list[tuple[float, Observation]]] = {}

    def add(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            if observation.count:
                self._by_noun.setdefault(observation.noun, []).append(observation)
        self._ranked.clear()

    def meant_by(
        self, phrase: Phrase, mentions: frozenset[str], but: Figure
    ) -> list[tuple[float, Observation]]:
        """Return the likeliest, each count once, with how well it fits. None rests on `but`."""
        key = (phrase.noun, phrase.head, phrase.words, phrase.tags, mentions & SIDES)
        if (ranked := self._ranked.get(key)) is None:
            noun = phrase.noun or f"~{phrase.head}"
            nouns = (noun, *KINDRED.get(noun, ())) if phrase.noun else self._by_noun
            fits = [
                (_fit(phrase, noun, mentions, one), one)
                for kind in sorted(nouns)
                for one in self._by_noun.get(kind, ())
            ]
            fits.sort(key=lambda pair: -pair[0])
            ranked = self._ranked[key] = [pair for pair in fits if pair[0] >= _LEAST_FIT]
        found: dict[int, tuple[float, Observation]] = {}
        for pair in ranked:
            if len(found) == _MOST:
                break
            if but not in pair[1].figures:
                found.setdefault(pair[1].count, pair)
        return list(found.values())


def _fit(phrase: Phrase, noun: str, mentions: frozenset[str], parts: Observation) -> float:
    is_headed = phrase.head == parts.name
    if not phrase.noun and noun != parts.noun:
        return 2.0 * (phrase.head.startswith("#") and phrase.head in parts.words)
    fit = 2.0 * (noun == parts.noun) + (1.0 if is_headed else 0.5 * (phrase.head in parts.words))
    telling = phrase.words - {phrase.head}
    fit += 0.8 * min(len(telling & parts.words), 2)
    sides = parts.sides
    if parts.noun in ("node", "client", "array", "dimm", "cpu", "port", "switch"):
        fit += len(sides & phrase.tags) - 1.5 * len((phrase.tags & SIDES) - sides)
        fit -= sum(0.3 if side in mentions else 1.2 for side in sides - phrase.tags)
    is_table = parts.claim.is_typed or parts.origin.startswith("bom")
    return fit + _TRUST.get(parts.origin, 0.5 if is_table else 0.1 * ("total" in parts.origin))
