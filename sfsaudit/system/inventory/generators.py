"""The load generators, as each table of the report counts them."""

import re
from dataclasses import dataclass

from sfsaudit.model.bounds import DASHES
from sfsaudit.model.finding import Evidence
from sfsaudit.model.report import Row
from sfsaudit.prose.sentences import cell_evidence, field_evidence
from sfsaudit.prose.tokens.phrases import tokens
from sfsaudit.system.model import System
from sfsaudit.system.observing.observations import Observation

_MOST_GENERATORS = 10_000
_THROUGH = rf" ?(?:[{DASHES}\u2026]|\.\.+|TO|THROUGH) ?"


@dataclass(frozen=True)
class Tally:
    count: int
    evidence: Evidence


@dataclass(frozen=True)
class Witnesses:
    """Each table's rows. `primes` are clients that make no load."""

    parameter: tuple[Tally, ...]
    testbed: tuple[Tally, ...]
    bom: tuple[Tally, ...]
    memory: tuple[Tally, ...]
    primes: tuple[Tally, ...]

    @property
    def surest(self) -> tuple[Tally, ...]:
        return self.parameter or self.testbed or self.bom or self.memory


def witnesses(system: System) -> Witnesses:
    rows: dict[tuple[bool, bool], list[Tally]] = {}
    for part, quantity in system.survey.rows.items():
        is_client = (
            part.noun == "client" and "hypervisor" not in part.names and "host" not in part.tags
        )
        if is_client and quantity.count and part.table in ("bom", "test_bom", "memory"):
            is_idle = not part.tags.isdisjoint(("prime", "admin", "standby"))
            inside = (one for one in system.survey.held[part] if _counts_nodes_of_chassis(one))
            tally = Tally(next(inside, quantity).count, quantity.claim.figure.evidence("quantity"))
            rows.setdefault((part.table == "memory", is_idle), []).append(tally)
    bom, primes, memory, primes_memory = (
        tuple(rows.get((is_memory, is_idle), ()))
        for is_memory in (False, True)
        for is_idle in (False, True)
    )
    parameter = tuple(filter(None, [field_tally(system, "load_generators", "load generators")]))
    return Witnesses(parameter, _testbed(system), bom, memory, primes or primes_memory)


def _counts_nodes_of_chassis(one: Observation) -> bool:
    is_inside = one.origin == "bom row" and "attribute" in one.claim.cues
    return is_inside and one.noun == "node" and one.count > 0


def field_tally(system: System, key: str, label: str) -> Tally | None:
    for section, field in system.report.fields(key):
        if count := field.value.count or _leading_count(field.value.text):
            return Tally(count, field_evidence(section, field, label))
    return None


def generator_numbers(row: Row) -> set[int]:
    """Return the generators that a testbed row names, as `1..12` or `1, 3`; none if unclear."""
    numbers: set[int] = set()
    text = re.sub(_THROUGH, "..", row["lg_no"].text.upper().replace("LG", ""))
    for token in tokens(text.replace(",", ", ")):
        if ends := re.fullmatch(r"([0-9]{1,9})\.\.+([0-9]{1,9})", token.text):
            numbers.update(range(int(ends[1]), min(int(ends[2]), _MOST_GENERATORS) + 1))
        elif token.whole is not None:
            numbers.add(token.whole)
        elif token.text != ",":
            return set()
    return numbers


def _leading_count(text: str) -> int | None:
    """Read `single namespace` or `8 (2 a node)`, but not `8 per node`."""
    found = tokens(text)
    is_whole = found and not {"per", "each", "to", "or"} & {token.stem for token in found[1:4]}
    return found[0].whole if is_whole and found[0].kind == "count" else None


def _testbed(system: System) -> tuple[Tally, ...]:
    seen: set[int] = set()
    tallies = []
    for section, row in system.report.rows("testbed"):
        if not (numbers := generator_numbers(row)):
            return ()
        if new := numbers - seen:
            evidence = cell_evidence(section, row, "lg_no", f"{len(numbers)} generators")
            tallies.append(Tally(len(new), evidence))
        seen |= numbers
    return tuple(tallies)
