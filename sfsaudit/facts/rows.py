"""The mentions and claims that stand in each table row."""

from sfsaudit.facts.claims import Claim, claims, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import Mention
from sfsaudit.model.report import Row
from sfsaudit.prose.sentences import Sentence


def mentions_of(facts: Facts, row: Row, *keys: str) -> list[Mention]:
    """Return those of the named columns, or of all."""
    found = facts.of(_mentions_by_row).get(id(row), [])
    return [mention for mention in found if not keys or mention.sentence.key in keys]


def claims_in(facts: Facts, row: Row, *kinds: str) -> list[Claim]:
    """Return those that may be compared."""
    return [
        claim for claim in facts.of(_claims_by_row).get(id(row), []) if claim.mention.kind in kinds
    ]


def sentences_in(facts: Facts, row: Row, *keys: str) -> list[Sentence]:
    return list(dict.fromkeys(mention.sentence for mention in mentions_of(facts, row, *keys)))


def _mentions_by_row(facts: Facts) -> dict[int, list[Mention]]:
    by_row: dict[int, list[Mention]] = {}
    for sentence, found in facts.of(mentions).items():
        if sentence.row:
            by_row.setdefault(id(sentence.row), []).extend(found)
    return by_row


def _claims_by_row(facts: Facts) -> dict[int, list[Claim]]:
    by_row: dict[int, list[Claim]] = {}
    for found in facts.of(claims).values():
        for claim in found:
            if claim.sentence.row and not claim.supposed:
                by_row.setdefault(id(claim.sentence.row), []).append(claim)
    return by_row
