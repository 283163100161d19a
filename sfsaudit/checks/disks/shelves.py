"""The part of disks.layout that holds shelves in prose against the bill of materials."""

from collections.abc import Iterator

from sfsaudit.checks.counting import compare_count
from sfsaudit.checks.outcomes import for_each
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.count_wording import is_plain, words
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.tallies import Tally, sums
from sfsaudit.facts.units import Unit, units, units_of
from sfsaudit.model.finding import Outcome


def shelves(facts: Facts) -> Iterator[Outcome]:
    if not (listed := facts.of(_drive_shelves)):
        return
    own_rows = {id(unit.row) for unit in listed}
    counts = counted(facts, "shelf", intervals=True)
    stated = [claim for claim in counts if id(claim.sentence.row) not in own_rows]
    neighbours = Neighbours(stated)
    known = words("any_shelf").union(*(unit.words for unit in listed))

    def compare(claim: Claim) -> Iterator[Outcome]:
        yield compare_count(
            facts,
            claim,
            _totals(facts, claim),
            "the bill of materials has",
            noun="shelf",
            neighbours=neighbours,
            complete=is_plain(claim, known),
        )

    yield from for_each(stated, compare)


def _drive_shelves(facts: Facts) -> list[Unit]:
    """The shelves that have no controllers inside."""
    with_nodes = {unit.parent for unit in facts.of(units)}
    return [unit for unit in units_of(facts, "shelf") if unit not in with_nodes]


def _totals(facts: Facts, claim: Claim) -> list[Tally]:
    listed, models = units_of(facts, "shelf"), claim.mention.models
    if named := [unit for unit in listed if models & unit.words]:
        return _sums(named)
    rows = listed if claim.mention.words & words("node_enclosure") else facts.of(_drive_shelves)
    totals, taken = _sums(rows), set(rows)
    # An array's own enclosure may be counted as a shelf.
    bases = [unit for unit in units_of(facts, "array", "pair", "shelf") if unit not in taken]
    whole = totals[0]
    return totals + [Tally(whole.count + base.count, "shelf", whole.evidence) for base in bases]


def _sums(rows: list[Unit]) -> list[Tally]:
    return sums([Tally(unit.count, "shelf", unit.evidence) for unit in rows])
