"""The load generators, as the parameters, the testbed, the bills of materials and the memory table count them."""

from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.phrases import tokens
from sfsaudit.facts.sentences import cell_evidence, field_evidence
from sfsaudit.facts.tallies import Tally, added, distinct, sums
from sfsaudit.facts.units import mentions_of, units_of
from sfsaudit.model.frozen import frozen
from sfsaudit.model.report import Row, Section

_NOUN = "load generator"
_MOST_GENERATORS = 100_000


@frozen
class Witnesses:
    """Each source's rows. `primes` are clients that make no load."""

    parameter: tuple[Tally, ...]
    testbed: tuple[Tally, ...]
    bom: tuple[Tally, ...]
    memory: tuple[Tally, ...]
    primes: tuple[Tally, ...]


def witnesses(facts: Facts) -> Witnesses:
    parameter = [
        Tally(int(number), _NOUN, (field_evidence(section, field, "load generators"),))
        for section, field in facts.report.fields("load_generators")
        if (number := field.value.number)
    ]
    clients = units_of(facts, "client")
    in_memory = [
        (section, row, roles)
        for section, row in facts.report.rows("memory")
        if (roles := _client_roles(facts, row))
    ]
    return Witnesses(
        tuple(parameter),
        _testbed(facts),
        tuple(
            Tally(unit.count, _NOUN, unit.evidence)
            for unit in clients
            if not _is_prime(unit.is_idle, unit.count)
        ),
        tuple(
            tally
            for section, row, roles in in_memory
            if not _is_prime("prime" in roles, (tally := _instances(section, row)).count)
        ),
        tuple(
            [
                Tally(unit.count, "prime client", unit.evidence)
                for unit in clients
                if _is_prime(unit.is_idle, unit.count)
            ]
            or [
                tally
                for section, row, roles in in_memory
                if _is_prime("prime" in roles, (tally := _instances(section, row)).count)
            ]
        ),
    )


def generator_counts(facts: Facts) -> list[Tally]:
    """Every number that "the clients" can mean: all of them, a type of them, or all with the prime."""
    found = facts.of(witnesses)
    sources = [rows for rows in (found.parameter, found.testbed, found.bom, found.memory) if rows]
    return distinct(
        [
            *(added(rows) for rows in sources),
            *(tally for rows in sources for tally in sums([*rows, *found.primes])),
        ]
    )


def generator_numbers(row: Row) -> set[int]:
    """Return the generators that a testbed row stands for, as `1..12` or `1, 3`; none if unclear."""
    numbers: set[int] = set()
    text = row["lg_no"].text.upper().replace("LG", "").replace(" - ", "-").replace(" .. ", "..")
    for token in tokens(text.replace(",", ", ")):
        if token.kind == "range":
            low, *_, high = token.text.replace("-", "..").split(".")
            numbers.update(range(int(low), min(int(high), _MOST_GENERATORS) + 1))
        elif token.whole is not None:
            numbers.add(token.whole)
        elif token.text != ",":
            return set()
    return numbers


def _is_prime(is_idle: bool, count: int) -> bool:
    # A row of many machines that names the prime client only includes it.
    return is_idle and count <= 2


def _testbed(facts: Facts) -> tuple[Tally, ...]:
    seen: set[int] = set()
    tallies = []
    for section, row in facts.report.rows("testbed"):
        if not (numbers := generator_numbers(row)):
            return ()
        if new := numbers - seen:
            tallies.append(
                Tally(
                    len(new),
                    _NOUN,
                    (cell_evidence(section, row, "lg_no", f"{len(numbers)} generators"),),
                )
            )
        seen |= numbers
    return tuple(tallies)


def _client_roles(facts: Facts, row: Row) -> frozenset[str]:
    """The roles of a memory row if it is the clients' own, not that of their hosts."""
    found = mentions_of(facts, row, "description")
    first = next(
        (
            m
            for m in found
            if m.kind in ("client", "node", "array") or m.roles & {"client", "prime"}
        ),
        None,
    )
    is_clients = (
        first is not None and first.roles & {"client", "prime"} and "hypervisor" not in first.words
    )
    return (
        frozenset(role for m in found for role in m.roles)
        if is_clients and row["instances"].number
        else frozenset()
    )


def _instances(section: Section, row: Row) -> Tally:
    return Tally(
        int(row["instances"].number or 0),
        _NOUN,
        (cell_evidence(section, row, "instances", "instances"),),
    )
