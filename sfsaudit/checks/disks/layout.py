"""RAID groups, their members, shelves, LUNs and volumes agree wherever they are stated."""

from collections.abc import Iterator

from sfsaudit.checks.counting import added_up, compare_count, is_plain, or_unchecked, per_owner
from sfsaudit.checks.disks.group_fit import group_fits
from sfsaudit.checks.disks.restatements import restatements
from sfsaudit.checks.disks.schemes import schemes
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import counted
from sfsaudit.facts.tallies import Tally, sums
from sfsaudit.facts.units import units_in, units_of
from sfsaudit.model.finding import Outcome, Unchecked
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom", "storage"):
        yield Unchecked("the bill of materials or the storage table could not be read")
        return
    outcomes = [
        *group_fits(facts),
        *schemes(facts),
        *_shelves(facts),
        *per_owner(facts, "shelf"),
        *restatements(facts),
        *added_up(facts, "drive", "lun", "group"),
    ]
    yield from or_unchecked(outcomes, "no RAID group, shelf, LUN or volume is counted twice")


def _shelves(facts: Facts) -> Iterator[Outcome]:
    listed = units_of(facts, "shelf")
    plain = [unit for unit in listed if len(units_in(facts, unit.row)) == 1]
    known = {word for unit in plain for word in unit.words} | {"disk", "drive", "expansion"}
    stated = [c for c in counted(facts, "shelf") if not any(c.sentence.row is u.row for u in plain)]
    for claim in stated if plain else ():
        is_of_nodes = claim.mention.words & {"controller", "head", "processor", "node"}
        named = [unit for unit in listed if claim.mention.models & unit.words]
        rows = named or (listed if is_of_nodes else plain)
        totals = sums([Tally(unit.count, "shelf", unit.evidence) for unit in rows])
        # An array's own enclosure may be counted as a shelf.
        bases = [
            unit
            for unit in units_of(facts, "array", "pair", "shelf")
            if unit not in rows and not named
        ]
        totals += [Tally(totals[0].count + u.count, "shelf", totals[0].evidence) for u in bases]
        yield from compare_count(
            facts,
            claim,
            totals,
            "the bill of materials has",
            noun="shelf",
            alike=stated,
            complete=is_plain(claim, known),
        )
