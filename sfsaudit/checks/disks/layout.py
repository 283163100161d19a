"""RAID groups, their members, shelves, LUNs and volumes agree wherever they are stated."""

from collections.abc import Iterator

from sfsaudit.checks.disks.group_fit import group_fits
from sfsaudit.checks.disks.restatements import restatements
from sfsaudit.checks.disks.schemes import schemes
from sfsaudit.checks.disks.shelves import shelves
from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.own_counts import added_up, per_owner
from sfsaudit.facts import Facts
from sfsaudit.model.finding import Outcome, Unchecked
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom", "storage"):
        yield Unchecked("the bill of materials or the storage table could not be read")
        return
    outcomes = [
        *group_fits(facts),
        *schemes(facts),
        *shelves(facts),
        *per_owner(facts, "shelf"),
        *restatements(facts),
        *added_up(facts, "drive", "lun", "group"),
    ]
    yield from or_unchecked(
        outcomes, "no count of RAID groups, shelves, LUNs or volumes has another to compare with"
    )
