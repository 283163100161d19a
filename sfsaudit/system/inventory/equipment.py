"""The equipment that the bills of materials list, and the nodes inside it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.nouns import small_words
from sfsaudit.prose.tokens.phrases import stems
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System
from sfsaudit.system.observing.observations import Observation, named
from sfsaudit.system.observing.parts import MACHINES, Part
from sfsaudit.system.observing.workings import Working, constant, times

_IDLE = frozenset(("prime", "admin", "standby"))
_CASINGS = ("chassis", "unit")


@dataclass(frozen=True, eq=False)
class Unit:
    """Things of one kind: a row of a bill of materials, or the nodes inside its `parent`."""

    part: Part
    noun: str
    head: str
    number: Working
    parent: "Unit | None" = None

    @property
    def count(self) -> int:
        return int(self.number.value)

    @property
    def is_idle(self) -> bool:
        """Whether it neither makes nor serves load."""
        return not self.part.tags.isdisjoint(_IDLE)

    @property
    def is_client_side(self) -> bool:
        return self.noun == "client" or "client" in self.part.tags

    @property
    def name(self) -> str:
        model = self.part.row["model"].text
        return model if self.head in stems(model) else f"{model} {self.head}".strip()


@dataclass(frozen=True, eq=False)
class Family:
    """The items of one type, such as a base engine and its add-on engines."""

    units: list[Unit]
    telling_words: frozenset[str]

    def __str__(self) -> str:
        first = self.units[0]
        if first.parent:
            return f'{named(self.count, first.head)} in "{first.part.row["type"].text}"'
        return f'{self.count} x "{first.part.row["type"].text or first.head}"'

    @property
    def count(self) -> int:
        return sum(unit.count for unit in self.units)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(piece for unit in self.units for piece in unit.number.evidence("quantity"))


def units(system: System) -> list[Unit]:
    survey = system.survey
    listed = [
        Unit(part, part.noun, part.head, quantity.stated)
        for part, quantity in survey.rows.items()
        if part.table in ("bom", "test_bom") and quantity.count
    ]
    # A chassis may name the controllers that have a row of their own.
    own_rows = {(unit.head, unit.count) for unit in listed}
    return listed + [
        inside
        for unit in listed
        if (inside := next(_nodes_inside(unit, survey.held[unit.part]), None))
        and ((inside.head, inside.count) not in own_rows or unit.head == "array")
    ]


def units_of(system: System, *nouns: str) -> list[Unit]:
    return [unit for unit in system.of(units) if unit.noun in nouns]


def servers(system: System) -> list[Unit]:
    """The smallest machines that serve load: nodes, and appliances that list no nodes."""
    machines = [unit for unit in units_of(system, *MACHINES) if not unit.is_client_side]
    parents = {unit.parent for unit in machines}
    has_nodes = any(unit.noun == "node" and not unit.is_idle for unit in machines)
    return [
        unit
        for unit in machines
        if unit not in parents and not (has_nodes and unit.head in _CASINGS)
        if unit.part.tags.isdisjoint(("admin", "prime"))
    ]


def families(system: System) -> list[Family]:
    """The types of machine that serve the load, with the words that tell each from the others."""
    by_type: dict[str, list[Unit]] = {}
    for unit in system.of(servers):
        if not unit.is_idle and unit.part.table == "bom":
            by_type.setdefault(unit.part.row["type"].text.lower(), []).append(unit)
    words = [
        frozenset().union(*({unit.head, *unit.part.names} for unit in members))
        for members in by_type.values()
    ]
    bearers = Counter(word for own in words for word in own)
    common = {word for word, count in bearers.items() if count > 1}
    common |= small_words() | word_set("statements", "function")
    return [
        Family(*pair) for pair in zip(by_type.values(), (w - common for w in words), strict=True)
    ]


def _nodes_inside(unit: Unit, said: list[Observation]) -> Iterator[Unit]:
    """Yield the readings of `dual-controller`, `with 2 nodes` and `HA pair`, the surest first."""
    if unit.noun not in ("array", "pair", "shelf", "node"):
        return
    for one in said:
        claim = one.claim
        is_inside = one.kind == "count" and one.noun == "node" and claim.how == "named"
        is_sure = claim.cues.isdisjoint(
            ("hedged", "denied", "some", "total", "after to", "after the")
        )
        # A row of 4 nodes may speak of the "4-node cluster" that they form.
        is_own = unit.noun == "node" and (unit.count > 1 or "attribute" not in claim.cues)
        if (
            is_inside
            and is_sure
            and one.stated.value > 1
            and not (is_own or "virtual" in claim.tags)
        ):
            yield Unit(unit.part, "node", one.name, times(unit.number, one.stated), unit)
    if unit.noun == "pair":
        yield Unit(unit.part, "node", "node", times(unit.number, constant(2)), unit)
