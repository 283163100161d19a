"""The number and the memory of the load generators agree wherever they are stated."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from sfsaudit.checks.access.generator_memory import memory_sizes
from sfsaudit.checks.access.generator_tables import generator_tables
from sfsaudit.checks.counting import compare_count
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.own_counts import added_up
from sfsaudit.checks.phrasing import quoted
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.count_wording import is_plain, words
from sfsaudit.facts.generator_claims import generator_claims, has_separate_prime, peak_shares
from sfsaudit.facts.generators import generator_counts, witnesses
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.tallies import Tally, distinct
from sfsaudit.model.finding import Evidence, Failed, Mark, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_MOST_PAIRED = 20


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom", "test_bom", "benchmark_parameters", "testbed"):
        yield Unchecked("a table that counts the load generators could not be read")
        return
    outcomes = [
        *generator_tables(facts),
        *_prose(facts),
        *added_up(facts, "client"),
        *for_each(peak_shares(facts), partial(_share_of_load, facts)),
        *memory_sizes(facts),
    ]
    yield from or_unchecked(outcomes, "the load generators are counted in one place at most")


def _prose(facts: Facts) -> Iterator[Outcome]:
    stated = generator_claims(facts)
    if facts.of(generator_counts):
        return for_each(stated, partial(_against_tables, facts, Neighbours(stated)))
    return _restatements([claim for claim in stated if claim.count and _is_of_all(claim)])


def _against_tables(facts: Facts, neighbours: Neighbours, claim: Claim) -> Iterator[Outcome]:
    tables = facts.of(witnesses)
    outcome = compare_count(
        facts,
        claim,
        facts.of(_totals),
        "the parameters have" if tables.parameter else "the tables have",
        neighbours=neighbours,
        complete=is_plain(claim, words("any_generator")),
    )
    # A bill of materials alone may list just the hosts of virtual machines.
    may_be_unlisted = "virtual" in claim.mention.roles and not (tables.parameter or tables.memory)
    if not (may_be_unlisted and isinstance(outcome, Failed)):
        yield outcome


def _totals(facts: Facts) -> list[Tally]:
    """The tables' counts, give or take a prime client that has no row of its own."""
    totals = facts.of(generator_counts)
    if facts.of(witnesses).primes or not has_separate_prime(facts):
        return distinct(totals)
    near = [Tally(totals[0].count + step, "client", totals[0].evidence) for step in (1, -1)]
    return distinct(totals + near)


def _is_of_all(claim: Claim) -> bool:
    return claim.complete and claim.scope != "each" and is_plain(claim, words("any_generator"))


def _restatements(stated: list[Claim]) -> Iterator[Outcome]:
    """With no table to go by, prose must agree with itself, give or take the prime client."""
    for one, other in combinations(stated[:_MOST_PAIRED], 2):
        evidence = (one.evidence(), other.evidence())
        if one.count == other.count:
            yield Passed(f"{one.count} load generators in more than one place", evidence)
        elif abs(one.count - other.count) > 1 and one.sentence is not other.sentence:
            yield Failed(
                subject="count in prose",
                message=f"the report has {one.count} load generators in one place, "
                f"but {other.count} in another",
                working=f"{quoted(one)}, against {quoted(other)}",
                evidence=evidence,
                values=tuple(sorted((str(one.count), str(other.count)))),
            )
            return


def _share_of_load(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    """Builds or streams per generator at the peak, times the generators, are the result."""
    cell = facts.report.headline.value
    if facts.report.generation == "2008" or not (load := cell.count):
        return
    result = Tally(load, "", (Evidence("Headline", cell, (Mark(0, len(cell.text), "result"),)),))
    # The load need not divide evenly, so the share may be rounded.
    near = [
        replace(result, count=claim.count * by.count)
        for by in facts.of(generator_counts)
        if abs(claim.count * by.count - load) < by.count
    ]
    yield compare_count(facts, claim, [result, *near], "the result is")
