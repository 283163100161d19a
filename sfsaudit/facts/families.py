"""The types of machine that serve the load, and the words that tell each from the others."""

from collections import Counter

from sfsaudit.facts.count_wording import words
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.units import Unit, servers
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.prose.vocabulary import word_set


@entity
class Family:
    """The items of one type, such as a base engine and its add-on engines."""

    units: list[Unit]
    telling_words: frozenset[str]

    def __str__(self) -> str:
        first = self.units[0]
        return f'{self.count} x "{first.row["type"].text or first.noun}"'

    @property
    def count(self) -> int:
        return sum(unit.count for unit in self.units)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(piece for unit in self.units for piece in unit.evidence)


def families(facts: Facts) -> list[Family]:
    by_type: dict[str, list[Unit]] = {}
    for unit in servers(facts):
        if not unit.is_idle and unit.section.key == "bom":
            by_type.setdefault(unit.row["type"].text.lower(), []).append(unit)
    bearers = Counter(word for members in by_type.values() for word in _words(members))
    shared = {word for word, count in bearers.items() if count > 1}
    common = shared | word_set("inventory", "preposition") | words("any_function")
    return [Family(members, _words(members) - common) for members in by_type.values()]


def _words(members: list[Unit]) -> frozenset[str]:
    return frozenset(word for unit in members for word in unit.words)
