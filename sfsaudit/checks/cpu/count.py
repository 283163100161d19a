"""Processors per machine, times the machines, agree with the processing table."""

from collections.abc import Iterator
from functools import partial

from sfsaudit.checks.count_intervals import compare_interval
from sfsaudit.checks.counting import compare_count, conflict
from sfsaudit.checks.cpu.cores import cores
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.phrasing import number_of
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.count_wording import is_plain, words
from sfsaudit.facts.generator_claims import types_meant
from sfsaudit.facts.mentions import MACHINES
from sfsaudit.facts.processor_links import is_of_clients, processor_rows
from sfsaudit.facts.processors import processor_claims, processors
from sfsaudit.facts.tallies import ONCE, distinct, sums
from sfsaudit.model.finding import Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("processing") or not facts.of(processors):
        yield Unchecked("the processing table could not be read")
        return
    outcomes = [*for_each(processor_claims(facts), partial(_compare, facts)), *cores(facts)]
    yield from or_unchecked(outcomes, "only the table counts processors")


def _compare(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    if facts.report.generation == "2008" and is_of_clients(facts, claim):
        yield from _against_generator_form(facts, claim)
    elif claim.owner is None or claim.is_of(*MACHINES, "whole", ""):
        yield from _against_table(facts, claim)


def _against_table(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    if not (rows := processor_rows(facts, claim, claim.mention.kind)):
        return
    known = words("any_processor").union(words("any_machine"), *(row.words for row in rows))
    outcome = compare_count(
        facts,
        claim,
        distinct([rows[0].tally, *sums([row.tally for row in rows])]),
        "the processing table has",
        noun="processor" if claim.mention.kind == "cpu" else "",
        complete=is_plain(claim, known),
    )
    if isinstance(outcome, Passed) or _says_whose(claim):
        yield outcome


def _says_whose(claim: Claim) -> bool:
    origin = claim.sentence.origin
    if claim.scope != "open" or origin in ("bom", "test_bom"):
        return True
    return claim.owner is not None and origin != "processing"


def _against_generator_form(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    """In 2008 the load generators are outside the processing table."""
    chips = [kind.processors for kind in types_meant(facts, claim.sentence) if kind.processors]
    if claim.interval:
        if chips and _counts_one_machines_chips(claim):
            yield compare_interval(claim, [ONCE], chips, "the load generators' form has")
    elif same := next((tally for tally in chips if tally.count == claim.count), None):
        working = f"{number_of(claim.count, 'processor')} in a load generator, as its form has"
        yield Passed(working, (claim.evidence(), *same.evidence))
    elif chips and _counts_one_machines_chips(claim):
        yield conflict(claim, ONCE, chips[0], "the load generators' form has", "processor")


def _counts_one_machines_chips(claim: Claim) -> bool:
    are_all_chips = claim.complete and claim.mention.kind == "cpu"
    return are_all_chips and claim.scope != "total" and claim.sentence.origin != "field"
