"""The drives of the bill of materials, the storage table and the prose are the same drives."""

from collections.abc import Iterator
from functools import partial

from sfsaudit.checks.counting import compare_count
from sfsaudit.checks.disks.drive_tables import drive_tables
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.own_counts import per_owner
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, claims_of
from sfsaudit.facts.count_wording import is_plain, words, words_in
from sfsaudit.facts.drive_totals import drive_claims, lots_for, totals_of
from sfsaudit.facts.drives import bom_lots, table_lots
from sfsaudit.facts.lots import Lot, same_drive
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.model.finding import Failed, Outcome, Unchecked
from sfsaudit.model.rule import Rule

# Drives per one of these are a matter for disks.layout.
_LAYOUT_OWNERS = ("group", "lun", "volume", "filesystem", "share", "stripe")
_SIDE_ROLES = frozenset({"boot", "client", "cache", "log"})
_SIDE_SECTIONS = ("product", "lg_notes", "load_generators")


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom", "storage") or not facts.of(table_lots):
        yield Unchecked("the bill of materials or the storage table could not be read")
        return
    outcomes = [*drive_tables(facts), *_counts(facts), *per_owner(facts, "drive"), *_sizes(facts)]
    yield from or_unchecked(outcomes, "only the storage table counts drives")


def _counts(facts: Facts) -> Iterator[Outcome]:
    stated = drive_claims(facts)
    restated = [claim for claim in stated if _restates_a_table(facts, claim)]
    return for_each(restated, partial(_count, facts, Neighbours(stated)))


def _restates_a_table(facts: Facts, claim: Claim) -> bool:
    if claim.is_of(*_LAYOUT_OWNERS) or "spare" in claim.mention.roles:
        return False
    own_lots = facts.of(_listed_by_row).get(id(claim.sentence.row), ())
    return not any(claim.evidence() in lot.evidence for lot in own_lots)


def _listed_by_row(facts: Facts) -> dict[int, list[Lot]]:
    by_row: dict[int, list[Lot]] = {}
    for lot in facts.of(bom_lots):
        by_row.setdefault(id(lot.row), []).append(lot)
    return by_row


def _count(facts: Facts, neighbours: Neighbours, claim: Claim) -> Iterator[Outcome]:
    if not (lots := lots_for(facts, claim.mention)):
        return
    table = "the storage table" if lots[0] in facts.of(table_lots) else "the bill of materials"
    known = words("any_drive") | words_in(facts, (lot.row for lot in lots))
    yield compare_count(
        facts,
        claim,
        totals_of(facts, lots, claim.mention),
        f"{table} has",
        neighbours=neighbours,
        complete=is_plain(claim, known) and "parity" not in claim.mention.roles,
    )


def _sizes(facts: Facts) -> Iterator[Outcome]:
    if all(lot.size for lot in facts.of(table_lots)):
        stated = [claim for claim in claims_of(facts, "drive") if _sizes_data_drives(claim)]
        yield from for_each(stated, partial(_size, [*facts.of(table_lots), *facts.of(bom_lots)]))


def _sizes_data_drives(claim: Claim) -> bool:
    sentence, mention = claim.sentence, claim.mention
    is_aside = mention.roles & _SIDE_ROLES or sentence.section.key in _SIDE_SECTIONS
    return mention.size is not None and sentence.origin in ("prose", "field") and not is_aside


def _size(lots: list[Lot], claim: Claim) -> Iterator[Outcome]:
    """A size of drive in prose is one that a table has."""
    size = claim.mention.size
    if any(same_drive(lot.size, size) for lot in lots):
        return
    shown = next((lot for lot in lots if lot.role == "data"), lots[0])
    sizes = ", ".join(dict.fromkeys(str(lot.size) for lot in lots if lot.size))
    yield Failed(
        subject=f"drive size in {claim.sentence.section.key}",
        message=f"the text has {size} drives, but no table lists drives of that size",
        working=f"the tables list drives of {sizes}",
        evidence=(claim.mention.evidence("stated"), *shown.evidence),
        values=(str(size),),
        cause=f"drive size:{size}",
    )
