"""Nodes, arrays and switches are as many in prose as in the bill of materials."""

from collections.abc import Iterator

from sfsaudit.checks.counting import compare_count, is_plain, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.matching import linked_units, listed_counts
from sfsaudit.facts.tallies import distinct
from sfsaudit.model.finding import Failed, Outcome, Unchecked
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom"):
        yield Unchecked("the bill of materials could not be read")
        return
    stated = [
        claim for claim in counted(facts, "node", "array", "pair", "switch") if claim.count > 1
    ]
    outcomes = (outcome for claim in stated for outcome in _compare(facts, claim, stated))
    yield from or_unchecked(outcomes, "prose counts no equipment that is listed")


def _compare(facts: Facts, claim: Claim, stated: list[Claim]) -> Iterator[Outcome]:
    mention = claim.mention
    named = [
        unit
        for unit in linked_units(facts, mention)
        if unit.kind == mention.kind and (unit.noun == mention.noun or mention.models & unit.words)
    ]
    if not named or claim.sentence.origin != "prose" or "virtual" in mention.roles:
        return
    known = {word for unit in named for word in unit.words}
    alike = [other for other in stated if other.mention.kind == mention.kind]
    is_sure = (
        mention.determiner in ("all", "the", "each")
        or claim.scope == "total"
        or bool(claim.owner and claim.owner.kind == "whole")
    )
    following = claim.sentence.tokens[mention.last + 1 :][:1]
    # "The two nodes of a pair" are not all nodes.
    is_sure = is_sure and not any(
        token.stem in ("of", "in") for token in following if mention.determiner == "the"
    )
    totals = distinct(listed_counts(facts, mention))
    for outcome in compare_count(
        facts,
        claim,
        totals,
        "the bill of materials has",
        alike=alike,
        complete=is_plain(claim, known),
    ):
        if not isinstance(outcome, Unchecked) and (is_sure or not isinstance(outcome, Failed)):
            yield outcome
