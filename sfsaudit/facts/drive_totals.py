"""The totals that a count of drives in prose can be a reading of."""

from collections.abc import Sequence

from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.drives import bom_lots, drive_kinds, table_lots
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.linking import linker
from sfsaudit.facts.lots import Lot, media_of, same_drive
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.protection import layouts, members, split
from sfsaudit.facts.tallies import Tally, distinct, sums

_ABOUT_CLIENTS = ("test_bom", "load_generators", "lg_notes")


def drive_claims(facts: Facts) -> list[Claim]:
    return [
        c
        for c in counted(facts, *facts.of(drive_kinds), intervals=True)
        if c.sentence.section.key not in _ABOUT_CLIENTS
    ]


def lots_for(facts: Facts, mention: Mention) -> list[Lot]:
    """Return the lots of both tables that fit a mention's size, medium and role."""
    media = media_of(mention.tokens)
    lots = [
        lot
        for lot in (*facts.of(table_lots), *facts.of(bom_lots))
        if (mention.size is None or lot.size is None or same_drive(lot.size, mention.size))
        and (not media or lot.media in (media, ""))
    ]
    if any(lot.media == media and lot.role == "data" for lot in lots) and media:
        lots = [lot for lot in lots if lot.media or lot.role == "data" or mention.size]
    if "data" in mention.roles:
        lots = [lot for lot in lots if lot.role in ("data", "spare")] or lots
    if role := next((role for role in ("boot", "log", "cache") if role in mention.roles), None):
        return [lot for lot in lots if lot.role == role or same_drive(lot.size, mention.size)]
    return sorted(lots, key=lambda lot: lot.role == "boot")


def totals_of(facts: Facts, lots: Sequence[Lot], mention: Mention) -> list[Tally]:
    """Return the sums of either table, those less spares, and for data drives less parity."""
    tabled = [lot for lot in lots if lot in facts.of(table_lots)]
    views = (
        [lot for lot in tabled if lot.role != "boot"],
        tabled,
        [lot for lot in lots if lot not in tabled],
    )
    found = distinct(total for view in views for total in sums([lot.tally for lot in view]))
    # A bill may list the same drives twice: in their server's description, and as an item.
    most = max([sum(lot.count for lot in tabled), *(lot.count for lot in lots)], default=0)
    found = [t for t in found if not (tabled and t.count > most and len(set(t.terms)) == 1)]
    spares = facts.of(spare_counts) if any(lot.role == "data" for lot in lots) else []
    found += [
        Tally(t.count - spare.count, "drive", t.evidence + spare.evidence)
        for t in found
        for spare in spares
    ]
    found += [
        Tally(total.count // members(layout) * split(layout)[0], "drive", total.evidence)
        for _, layout in (facts.of(layouts) if "data" in mention.roles else ())
        for total in found
        if total.count % members(layout) == 0
    ]
    return distinct(found)


def spare_counts(facts: Facts) -> list[Tally]:
    """Every number of spare drives that the report may be stating."""
    stated = [claim for claim in counted(facts, "drive", "device", "") if _is_spare(claim)]
    rows = sums([lot.tally for lot in facts.of(table_lots) if lot.role == "spare"])
    return distinct(
        [*rows, *(total for claim in stated for total in facts.of(linker).totals(claim)[:2])]
    )


def has_spares(facts: Facts) -> bool:
    """Whether the report speaks of spare drives at all, counted or not."""
    return any(
        token.stem == "spare" and not sentence.is_negated(at)
        for sentence in facts.sentences
        for at, token in enumerate(sentence.tokens)
    )


def _is_spare(claim: Claim) -> bool:
    after = claim.sentence.tokens[claim.mention.last + 1 : claim.mention.last + 7]
    return "spare" in claim.mention.roles or any(
        token.stem == "spare" for token in after if not any(t.whole for t in after)
    )
