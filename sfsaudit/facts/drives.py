"""The drives, as the bill of materials and the storage table list them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sfsaudit.facts.claims import Claim
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.linking import linker
from sfsaudit.facts.lots import Lot, media_of, role_in, role_of, same_drive, sizing_mention
from sfsaudit.facts.protection import efficiency, members
from sfsaudit.facts.rows import claims_in, mentions_of, sentences_in
from sfsaudit.facts.tallies import Tally, sums
from sfsaudit.facts.units import Unit, units
from sfsaudit.model.report import Row, Section
from sfsaudit.prose.phrases import stems, tokens
from sfsaudit.prose.sentences import Sentence, cell_evidence

_MOST_LOTS = 60  # each row of the storage table is held against this many of the BOM's


def drive_kinds(facts: Facts) -> tuple[str, ...]:
    """The kinds of mention that are drives here: in a cloud, volumes are."""
    is_cloud = any(unit.kind == "drive" and unit.noun == "volume" for unit in facts.of(units))
    return ("drive", "volume") if is_cloud else ("drive",)


def bom_lots(facts: Facts) -> list[Lot]:
    """Drives in rows of their own, and inside other items. The same drives may stand as both."""
    lots: list[Lot] = []
    for unit in facts.of(units):
        if unit.section.key == "bom" and not unit.parent:
            lots += [_own_lot(facts, unit)] if unit.kind == "drive" else _lots_inside(facts, unit)
    return lots


def table_lots(facts: Facts) -> list[Lot]:
    """The storage table's drives. Its Qty may count drives, sets or nodes: the BOM says which."""
    listed = facts.of(bom_lots)[:_MOST_LOTS]
    lots = [
        _completed(lot, listed)
        for section, row in facts.report.rows("disks", "storage")
        for lot in max(
            _readings(facts, section, row), key=lambda lots: _support(lots, listed), default=[]
        )
    ]
    # A cloud volume has its size after the provider's replication.
    is_virtual = all(section.variant == "virtual" for section in facts.report.find("processing"))
    if is_virtual or "volume" in facts.of(drive_kinds):
        lots = [
            lot if "+" in lot.row["protection"].text else replace(lot, kept=None) for lot in lots
        ]
    # The largest row is no row of spares, whatever it says of them.
    most = max((lot.count for lot in lots if lot.role != "boot"), default=0)
    return [
        replace(lot, role="data") if (lot.role, lot.count) == ("spare", most) else lot
        for lot in lots
    ]


def data_lots(facts: Facts) -> list[Lot]:
    working = [lot for lot in facts.of(table_lots) if lot.role != "boot"]
    return [lot for lot in working if lot.role == "data"] or working


def _media_in(sentences: Sequence[Sentence]) -> str:
    return media_of([token for sentence in sentences for token in sentence.tokens])


def _own_lot(facts: Facts, unit: Unit) -> Lot:
    row = unit.row
    sized = sizing_mention(
        mentions_of(facts, row, "description") + mentions_of(facts, row, "type", "model")
    )
    sentences = sentences_in(facts, row, "type", "description")
    media = media_of(tokens(row["type"].text)) or _media_in(sentences)
    lot = Lot(
        unit.count, sized.size if sized else None, media, role_in(sentences), unit.evidence, row
    )
    if pack := _pack(facts, unit):
        return replace(lot, count=lot.count * pack.count, evidence=(pack.evidence(), *lot.evidence))
    return lot


def _pack(facts: Facts, unit: Unit) -> Claim | None:
    """Find the `6 x 400 GB SSDs` that one item holds, where its quantity counts no drives."""
    sets = (
        c
        for c in claims_in(facts, unit.row, "drive")
        if c.count > 1 and c.scope == "open" and c.mention.size
    )
    first = next(sets, None)
    is_called_pack = any("pack" in stems(cell.text) for cell in unit.row.cells)
    return first if first and (is_called_pack or unit.count % first.count) else None


def _drive_claims(facts: Facts, row: Row) -> list[Claim]:
    found = claims_in(facts, row, *facts.of(drive_kinds))
    return [claim for claim in found if claim.count and claim.mention.noun != "spare"]


def _lots_inside(facts: Facts, unit: Unit) -> Iterator[Lot]:
    if unit.kind not in ("node", "array", "pair", "shelf", "client"):
        return
    for claim in _drive_claims(facts, unit.row):
        if claim.complete:
            by = next(
                iter(facts.of(linker).multipliers(claim)),
                Tally(unit.count, unit.noun, unit.evidence),
            )
            role = "boot" if unit.is_client_side else role_of(claim)
            size, media = claim.mention.size, media_of(claim.mention.tokens)
            evidence = (claim.evidence(), *by.evidence)
            yield Lot(claim.count * by.count, size, media, role, evidence, unit.row, is_inside=True)


def _readings(facts: Facts, section: Section, row: Row) -> Iterator[list[Lot]]:
    """Yield what a row of the storage table can mean, the likeliest first."""
    if not (quantity := row["qty"].count):
        return
    plain = _plain_lot(facts, section, row, quantity)
    # The 2008 table counts disks and nothing else.
    if facts.report.generation == "2008":
        yield [plain]
        return
    drives = _drive_claims(facts, row)
    sets = [claim for claim in drives if claim.mention.size] or drives[:1]
    counts_sets = len(sets) > 1 or any(quantity % claim.count for claim in sets)
    if not counts_sets:
        yield [plain]
    for times in _set_counts(facts, sets, quantity):
        yield [_described_lot(plain, claim, times, is_alone=len(sets) == 1) for claim in sets]
    if counts_sets:
        yield [plain]
    for token in (*tokens(row["protection"].text), *tokens(row["description"].text)):
        if token.kind == "layout":
            yield [replace(plain, count=quantity * members(token))]


def _plain_lot(facts: Facts, section: Section, row: Row, quantity: int) -> Lot:
    sentences = sentences_in(facts, row, "description")
    sized = sizing_mention(mentions_of(facts, row, "description"))
    return Lot(
        count=quantity,
        size=sized.size if sized else None,
        media=media_of(sized.tokens if sized else ()) or _media_in(sentences),
        role=role_in(sentences),
        evidence=(cell_evidence(section, row, "qty", "quantity"),),
        row=row,
        kept=efficiency(tokens(row["protection"].text or row["description"].text)),
    )


def _set_counts(facts: Facts, sets: Sequence[Claim], quantity: int) -> list[int]:
    """How often the drives that a description counts may be there: per node, Qty times, or once."""
    if not sets:
        return []
    owners = (
        facts.of(linker).multipliers(sets[0]) if quantity == 1 and sets[0].scope == "each" else []
    )
    return [*(by.count for by in owners[:1]), quantity, 1]


def _described_lot(plain: Lot, claim: Claim, times: int, *, is_alone: bool) -> Lot:
    return replace(
        plain,
        count=claim.count * times,
        size=claim.mention.size or (plain.size if is_alone else None),
        media=media_of(claim.mention.tokens) or plain.media,
        role=plain.role if is_alone else role_of(claim),
        evidence=(claim.evidence(), *plain.evidence),
    )


def _completed(lot: Lot, listed: Sequence[Lot]) -> Lot:
    """Take a size or medium that the row leaves out from the same drives in the BOM."""
    twins = [
        o
        for o in listed
        if same_drive(o.size, lot.size) or (lot.size is None and o.count == lot.count)
    ]
    if not twins or not all(same_drive(twin.size, twins[0].size) for twin in twins):
        return lot
    return replace(lot, size=lot.size or twins[0].size, media=lot.media or twins[0].media)


def _support(lots: Sequence[Lot], listed: Sequence[Lot]) -> int:
    """Count the lots of a reading whose number the bill of materials has too."""
    return sum(lot.count in _listed_counts(lot, listed) for lot in lots)


def _listed_counts(lot: Lot, listed: Sequence[Lot]) -> set[int]:
    alike = [
        other.tally for other in listed if lot.size is None or same_drive(other.size, lot.size)
    ]
    return {total.count for total in sums(alike)}
