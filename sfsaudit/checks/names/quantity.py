"""Nodes, arrays and switches are as many in prose as in the bill of materials."""

from collections.abc import Iterator
from functools import partial

from sfsaudit.checks.counting import compare_count
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.count_wording import counts_every_machine, is_plain
from sfsaudit.facts.matching import linked_units, listed_counts
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.tallies import distinct
from sfsaudit.facts.units import Unit
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom"):
        yield Unchecked("the bill of materials could not be read")
        return
    outcomes: list[Outcome] = []
    for kind in ("node", "array", "pair", "switch"):
        stated = [claim for claim in counted(facts, kind, intervals=True) if claim.count != 1]
        in_prose = [claim for claim in stated if claim.sentence.origin == "prose"]
        outcomes += for_each(in_prose, partial(_compare, facts, Neighbours(stated)))
    yield from or_unchecked(outcomes, "prose counts no equipment that is listed")


def _compare(facts: Facts, neighbours: Neighbours, claim: Claim) -> Iterator[Outcome]:
    mention = claim.mention
    named = [unit for unit in linked_units(facts, mention) if _names(mention, unit)]
    if not named or "virtual" in mention.roles:
        return
    outcome = compare_count(
        facts,
        claim,
        distinct(listed_counts(facts, mention)),
        "the bill of materials has",
        neighbours=neighbours,
        complete=is_plain(claim, {word for unit in named for word in unit.words}),
    )
    if isinstance(outcome, Passed) or (isinstance(outcome, Failed) and counts_every_machine(claim)):
        yield outcome


def _names(mention: Mention, unit: Unit) -> bool:
    is_called_so = unit.noun == mention.noun or bool(mention.models & unit.words)
    return unit.kind == mention.kind and is_called_so
