"""The part of access.generators that holds the tables' counts against one another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sfsaudit.checks.phrasing import against, number_of
from sfsaudit.facts import Facts
from sfsaudit.facts.generator_claims import counts_guests, mentions_extra_client
from sfsaudit.facts.generators import witnesses
from sfsaudit.facts.tallies import Tally, added, sums
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked


class _Table(NamedTuple):
    """`is_exact`: it lists the machines that made load, and neither their hosts nor a prime."""

    name: str
    rows: Sequence[Tally]
    is_exact: bool = False


def generator_tables(facts: Facts) -> Iterator[Outcome]:
    found = facts.of(witnesses)
    tables = [
        _Table("the parameters", found.parameter),
        _Table("the testbed", found.testbed, is_exact=True),
        _Table("the bill of materials", found.bom),
        _Table("the memory table", found.memory if facts.report.generation != "2008" else ()),
    ]
    counting = [table for table in tables if table.rows]
    for other in counting[1:]:
        yield _compare(facts, counting[0], other)


def _compare(facts: Facts, table: _Table, other: _Table) -> Outcome:
    first, second = added(table.rows), added(other.rows)
    evidence = first.evidence + second.evidence
    may_agree = not other.is_exact and _readings(facts, table) & _readings(facts, other)
    if first.count == second.count or may_agree:
        sides = f"{first.working} in {table.name}, {second.working} in {other.name}"
        return Passed(f"load generators: {sides}", evidence)
    fewer, more = sorted((first.count, second.count))
    message = (
        f"the report counts {number_of(first.count, 'load generator')} in {table.name}, "
        f"but {second.count} in {other.name}"
    )
    if not other.is_exact and (doubt := _doubt(facts, fewer, more)):
        return Unchecked(f"{message}; {doubt}", evidence)
    return Failed(
        subject=f"count in {other.name}",
        message=message,
        working=against(first, second),
        evidence=evidence,
        values=(str(first.count), str(second.count)),
        cause=f"client:{more}:{fewer}",
    )


def _readings(facts: Facts, table: _Table) -> set[int]:
    """What some of a table's rows come to, with the prime clients or without."""
    primes = facts.of(witnesses).primes
    primes_alone = sum(prime.count for prime in primes)
    return {total.count for total in sums([*table.rows, *primes]) if total.count > primes_alone}


def _doubt(facts: Facts, fewer: int, more: int) -> str:
    if more - fewer == 1 and not facts.of(witnesses).primes and mentions_extra_client(facts):
        return "one may be the prime client"
    if counts_guests(facts) and more % fewer == 0:
        return "one may count virtual machines and the other their hosts"
    return ""
