"""The number and the memory of the load generators agree wherever they are stated."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sfsaudit.checks.arithmetic import addition, counted, sums_of
from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.inventory.generators import Tally, witnesses
from sfsaudit.system.model import System


@dataclass(frozen=True)
class _Table:
    """`is_exact`: it lists the machines that made load, and neither their hosts nor a prime."""

    name: str
    rows: Sequence[Tally]
    is_exact: bool = False

    @property
    def counts(self) -> list[int]:
        return [row.count for row in self.rows]


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    outcomes = [*_tables(system), *tied_out(system, rule)]
    yield from or_unchecked(outcomes, "the load generators are counted in one place at most")


def _tables(system: System) -> Iterator[Outcome]:
    if system.report.is_damaged("bom", "test_bom", "benchmark_parameters", "testbed"):
        yield Unchecked("a table that counts the load generators could not be read")
        return
    found = system.of(witnesses)
    tables = [
        _Table("the parameters", found.parameter),
        _Table("the testbed", found.testbed, is_exact=True),
        _Table("the bill of materials", found.bom),
        _Table("the memory table", found.memory if system.report.generation != "2008" else ()),
    ]
    counting = [table for table in tables if table.rows]
    for other in counting[1:]:
        yield _compare(system, counting[0], other)


def _compare(system: System, table: _Table, other: _Table) -> Outcome:
    first, second = sum(table.counts), sum(other.counts)
    evidence = tuple(row.evidence for row in (*table.rows, *other.rows))
    sides = f"{addition(table.counts)} in {table.name}, {addition(other.counts)} in {other.name}"
    if first == second:
        return Passed(f"load generators: {sides}", evidence)
    message = (
        f"the report counts {counted(first, 'load generator')} in {table.name}, "
        f"but {second} in {other.name}"
    )
    if not other.is_exact and (doubt := _doubt(system, table, other)):
        return Unchecked(f"{message}; {doubt}", evidence)
    values = (str(first), str(second))
    cause = f"client:{max(first, second)}:{min(first, second)}"
    return Failed(f"count in {other.name}", message, sides, evidence, values, cause=cause)


def _doubt(system: System, table: _Table, other: _Table) -> str:
    primes = [prime.count for prime in system.of(witnesses).primes]
    ours, theirs = (sums_of([*one.counts, *primes]) for one in (table, other))
    if any(count > sum(primes) for count in ours & theirs):
        return "one may count a prime client, or machines that made no load"
    fewer, more = sorted((sum(table.counts), sum(other.counts)))
    said = [nouns.all_tags for nouns in system.nouns.values()]
    if more - fewer == 1 and not primes and any(tags & {"prime", "standby"} for tags in said):
        return "one may be the prime client"
    if more % fewer == 0 and any(tags >= {"client", "virtual"} for tags in said):
        return "one may count virtual machines and the other their hosts"
    return ""
