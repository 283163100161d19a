"""The load generators, as each table of the report counts them."""

import re
from collections.abc import Iterator

from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.rows import mentions_of
from sfsaudit.facts.tallies import Tally, added, distinct, sums
from sfsaudit.facts.units import MOST_PRIMES, units_of
from sfsaudit.model.bounds import DASHES
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import frozen
from sfsaudit.model.report import Row
from sfsaudit.prose.phrases import tokens
from sfsaudit.prose.sentences import cell_evidence, field_evidence

_NOUN, _PRIME = "load generator", "prime client"
_CLIENT_ROLES = {"client", "prime"}
_MOST_GENERATORS = 10_000
_THROUGH = rf" ?(?:[{DASHES}\u2026]|\.\.+|TO|THROUGH) ?"


@frozen
class Witnesses:
    """Each source's rows. `primes` are clients that make no load."""

    parameter: tuple[Tally, ...]
    testbed: tuple[Tally, ...]
    bom: tuple[Tally, ...]
    memory: tuple[Tally, ...]
    primes: tuple[Tally, ...]


def witnesses(facts: Facts) -> Witnesses:
    parameter = tuple(
        Tally(number, _NOUN, (field_evidence(section, field, "load generators"),))
        for section, field in facts.report.fields("load_generators")
        if (number := field.value.count)
    )
    bom = [_tally(unit.count, unit.is_idle, unit.evidence) for unit in units_of(facts, "client")]
    memory = list(_in_memory_table(facts))
    primes = _called(_PRIME, bom) or _called(_PRIME, memory)
    return Witnesses(
        parameter, _testbed(facts), _called(_NOUN, bom), _called(_NOUN, memory), primes
    )


def generator_counts(facts: Facts) -> list[Tally]:
    """Every number that "the clients" can mean: all, a type of them, or those and the prime."""
    found = facts.of(witnesses)
    sources = [rows for rows in (found.parameter, found.testbed, found.bom, found.memory) if rows]
    parts = (tally for rows in sources for tally in sums([*rows, *found.primes]))
    return distinct([*map(added, sources), *parts])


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


def _tally(count: int, is_idle: bool, evidence: tuple[Evidence, ...]) -> Tally:
    return Tally(count, _PRIME if is_idle and count <= MOST_PRIMES else _NOUN, evidence)


def _called(noun: str, tallies: list[Tally]) -> tuple[Tally, ...]:
    return tuple(tally for tally in tallies if tally.noun == noun)


def _testbed(facts: Facts) -> tuple[Tally, ...]:
    seen: set[int] = set()
    tallies = []
    for section, row in facts.report.rows("testbed"):
        if not (numbers := generator_numbers(row)):
            return ()
        if new := numbers - seen:
            evidence = cell_evidence(section, row, "lg_no", f"{len(numbers)} generators")
            tallies.append(Tally(len(new), _NOUN, (evidence,)))
        seen |= numbers
    return tuple(tallies)


def _in_memory_table(facts: Facts) -> Iterator[Tally]:
    """Yield the instances of the rows that are the clients' own, not their hosts'."""
    for section, row in facts.report.rows("memory"):
        found = mentions_of(facts, row, "description")
        machines = [
            m for m in found if m.kind in ("client", "node", "array") or m.roles & _CLIENT_ROLES
        ]
        is_clients = any(
            m.roles & _CLIENT_ROLES and "hypervisor" not in m.words for m in machines[:1]
        )
        if is_clients and (instances := row["instances"].count):
            evidence = cell_evidence(section, row, "instances", "instances")
            yield _tally(instances, any("prime" in m.roles for m in found), (evidence,))
