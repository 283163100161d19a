"""The ports that the transport and switch tables have in use."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.tokens.phrases import Token, tokens
from sfsaudit.system.model import System
from sfsaudit.system.observing.parts import MACHINES, Part

_GIGABIT = Decimal(10**9)


@dataclass(frozen=True, eq=False)
class Ports:
    """`speeds` are in bits a second, and `key` is the column that counts them."""

    part: Part
    key: str
    count: int
    speeds: frozenset[Decimal]
    side: str

    @property
    def evidence(self) -> Evidence:
        return cell_evidence(self.part.section, self.part.row, self.key, "ports used")

    @property
    def is_admin(self) -> bool:
        first = [nouns for key in ("type", "notes") for nouns in self.part.cells.get(key, ())[:1]]
        is_slow = max(self.speeds, default=0) <= 10 * _GIGABIT
        return is_slow and any(
            "admin" in nouns.tags_of(0, nouns.sentence.clause(0).stop) for nouns in first
        )

    @property
    def is_of_clients(self) -> bool:
        """Whether the row's notes speak of load generators, and of no other machine."""
        notes = self.part.cells.get("notes", ())
        machines = {one.noun for nouns in notes for one in nouns.phrases if one.noun in MACHINES}
        return machines == {"client"} or (self.side == "client" and len(machines) < 2)


def transports(system: System) -> list[Ports]:
    return _rows(system, "network", "ports")


def switches(system: System) -> list[Ports]:
    return _rows(system, "switches", "used_ports")


def speeds_in(found: Sequence[Token]) -> frozenset[Decimal]:
    """Return the link speeds named: both of `10/40GbE`, and one gigabit for `Gigabit Ethernet`."""
    speeds = {
        token.quantity.amount() for token in found if token.kind == "speed" and token.quantity
    }
    speeds |= {
        left.whole * _GIGABIT
        for left, right in pairwise(found)
        if speeds and left.whole and right.text == "/"
    }
    is_gigabit = any(token.stem in ("gigabit", "gbe", "gige") for token in found)
    return frozenset(speeds or ({_GIGABIT} if is_gigabit else ()))


def _rows(system: System, table: str, key: str) -> list[Ports]:
    side_of = system.survey.machines.side_of
    return [
        Ports(part, key, count, speeds_in(tokens(part.row["type"].text)), side_of(part))
        for part in system.survey.held
        if part.table == table and (count := part.row[key].count)
    ]
