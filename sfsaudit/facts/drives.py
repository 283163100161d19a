"""The drives, as the bill of materials and the storage table list them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from sfsaudit.facts.claims import Claim
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.linking import linker
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.phrases import Token, stems, tokens
from sfsaudit.facts.protection import efficiency, members
from sfsaudit.facts.sentences import Sentence, cell_evidence
from sfsaudit.facts.tallies import Tally, sums
from sfsaudit.facts.units import Unit, claims_in, mentions_of, units
from sfsaudit.facts.vocabulary import lexicon
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.report import Row, Section

# One drive goes by several sizes: 800 GB, 745 GiB and .75 TB.
_SAME_DRIVE = Decimal("0.08")
_ROLES = ("data", "boot", "spare", "log", "cache")


@entity
class Lot:
    """Drives of one size. `role` is data, spare, boot, log or cache; `kept` is what protection leaves."""

    count: int
    size: Quantity | None
    media: str
    role: str
    evidence: tuple[Evidence, ...]
    row: Row
    is_inside: bool = False
    kept: Decimal | None = None

    @property
    def has_spares(self) -> bool:
        return "spare" in stems(self.row["description"].text)

    @property
    def tally(self) -> Tally:
        return Tally(self.count, "drive", self.evidence)


@lru_cache(maxsize=1024)
def same_drive(left: Quantity | None, right: Quantity | None) -> bool:
    if left is None or right is None:
        return False
    if left == right:
        return True
    is_near = abs(left.amount() - right.amount()) <= _SAME_DRIVE * max(
        left.amount(), right.amount()
    )
    return is_near or (min(left.value, right.value) > 1 and left.extent.meets(right.extent))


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
    """The storage table's drives. Its Qty may count drives, sets or nodes: the BOM settles which."""
    lots = [
        _completed(facts, lot)
        for section, row in facts.report.rows("disks", "storage")
        for lot in max(
            _readings(facts, section, row), key=lambda lots: _support(facts, lots), default=[]
        )
    ]
    # A cloud volume has its size after the provider's replication.
    if "volume" in facts.of(drive_kinds) or all(
        section.variant == "virtual" for section in facts.report.find("processing")
    ):
        lots = [replace(lot, kept=None) for lot in lots]
    # The largest row is no row of spares, whatever it says of them.
    most = max((lot.count for lot in lots if lot.role != "boot"), default=0)
    return [
        replace(lot, role="data") if lot.role == "spare" and lot.count == most else lot
        for lot in lots
    ]


def data_lots(facts: Facts) -> list[Lot]:
    lots = facts.of(table_lots)
    return [lot for lot in lots if lot.role == "data"] or [
        lot for lot in lots if lot.role != "boot"
    ]


def media_of(found: Sequence[Token]) -> str:
    """Return `flash`, `spinning`, or nothing if the words say both or neither."""
    media = set(lexicon("inventory", "media").names(found))
    if any(token.stem.startswith(("15k", "10k", "7.2k")) for token in found):
        media.add("spinning")
    return media.pop() if len(media) == 1 else ""


def role_in(sentences: Iterable[Sentence]) -> str:
    """Return what the drives of a description are for."""
    roles = [role for sentence in sentences for role in _roles_named(sentence)]
    return "spare" if "spare" in roles else next(iter(roles), "data")


def _roles_named(sentence: Sentence) -> Iterator[str]:
    for name, first, last in lexicon("inventory", "roles").matches(sentence.tokens):
        before = sentence.tokens[1:first]
        # "Including 4 spares" gives the role of only some drives, and a "data array" that of none.
        is_of_some = name == "spare" and any(
            t.stem.startswith(("includ", "inclus", "plus")) or t.whole for t in before[-4:]
        )
        is_of_machine = any(
            t.stem in ("array", "controller", "server") for t in sentence.tokens[last + 1 :][:1]
        )
        if name in _ROLES and not (is_of_some or is_of_machine or sentence.is_negated(first)):
            yield name


def _row_sentences(facts: Facts, row: Row, *keys: str) -> list[Sentence]:
    return list(dict.fromkeys(mention.sentence for mention in mentions_of(facts, row, *keys)))


def _row_size(found: Sequence[Mention]) -> Mention | None:
    """Return the mention that gives the size of a row's drives."""
    sized = [
        m
        for m in found
        if m.size
        and m.kind in ("drive", "volume", "device", "memory", "")
        and m.preposition in ("", "of")
    ]
    return next((m for m in sized if m.kind), None) or next(iter(sized), None)


def _own_lot(facts: Facts, unit: Unit) -> Lot:
    found = mentions_of(facts, unit.row, "description") + mentions_of(
        facts, unit.row, "type", "model"
    )
    sized = _row_size(found)
    count, evidence = unit.count, unit.evidence
    packs = [
        c
        for c in claims_in(facts, unit.row, "drive")
        if c.count > 1 and c.scope == "open" and c.mention.size
    ]
    if (packs and unit.count % packs[0].count + (unit.count < packs[0].count)) or (
        packs and "pack" in {t.stem for m in found for t in m.sentence.tokens}
    ):
        count, evidence = count * packs[0].count, (packs[0].evidence(), *evidence)
    sentences = _row_sentences(facts, unit.row, "type", "description")
    media = media_of(tokens(unit.row["type"].text)) or media_of(
        [t for s in sentences for t in s.tokens]
    )
    return Lot(count, sized.size if sized else None, media, role_in(sentences), evidence, unit.row)


def _lots_inside(facts: Facts, unit: Unit) -> Iterator[Lot]:
    if unit.kind not in ("node", "array", "pair", "shelf", "client"):
        return
    for claim in claims_in(facts, unit.row, *facts.of(drive_kinds)):
        mention = claim.mention
        if claim.count and claim.complete and mention.noun != "spare":
            by = (
                facts.of(linker).multipliers(claim) or [Tally(unit.count, unit.noun, unit.evidence)]
            )[0]
            role = "boot" if unit.is_client_side else _own_role(claim)
            evidence = (claim.evidence(), *by.evidence)
            yield Lot(
                claim.count * by.count,
                mention.size,
                media_of(mention.tokens),
                role,
                evidence,
                unit.row,
                True,
            )


def _own_role(claim: Claim) -> str:
    after = claim.sentence.tokens[claim.mention.first : claim.mention.last + 5]
    stop = next(
        (at for at, token in enumerate(after) if token.stem in (",", ";", "and", "plus")),
        len(after),
    )
    roles = lexicon("inventory", "roles").names(after[:stop])
    return next((role for role in _ROLES if role in roles), "data")


def _readings(facts: Facts, section: Section, row: Row) -> Iterator[list[Lot]]:
    """Yield what a row of the storage table can mean, the likeliest first."""
    if not (quantity := int(row["qty"].number or 0)):
        return
    sentences = _row_sentences(facts, row, "description")
    role, kept = (
        role_in(sentences),
        efficiency(tokens(row["protection"].text or row["description"].text)),
    )
    qty = cell_evidence(section, row, "qty", "quantity")
    sized = _row_size(mentions_of(facts, row, "description"))
    media = media_of(sized.tokens if sized else ()) or media_of(
        [t for s in sentences for t in s.tokens]
    )

    def lot(count: int, *evidence: Evidence) -> list[Lot]:
        return [
            Lot(count, sized.size if sized else None, media, role, (qty, *evidence), row, kept=kept)
        ]

    def described(claim: Claim, times: int) -> Lot:
        own_role = _own_role(claim) if len(sets) > 1 else role
        size = claim.mention.size or (sized.size if sized and len(sets) == 1 else None)
        evidence = (claim.evidence(), qty)
        return Lot(
            claim.count * times,
            size,
            media_of(claim.mention.tokens) or media,
            own_role,
            evidence,
            row,
            kept=kept,
        )

    drives = [
        c
        for c in claims_in(facts, row, *facts.of(drive_kinds))
        if c.count and c.mention.noun != "spare"
    ]
    sets = [claim for claim in drives if claim.mention.size] or drives[:1]
    if (section.key == "storage" and row["usable"].text) or (
        not row["stable"].text and not row["protection"].text
    ):
        yield lot(quantity)
        return
    counts_sets = len(sets) > 1 or any(quantity % claim.count for claim in sets)
    if not counts_sets:
        yield lot(quantity)
    if sets:
        if (
            quantity == 1
            and (by := facts.of(linker).multipliers(sets[0]))
            and sets[0].scope == "each"
        ):
            yield [described(claim, by[0].count) for claim in sets]
        yield [described(claim, quantity) for claim in sets]
        yield [described(claim, 1) for claim in sets]
    if counts_sets:
        yield lot(quantity)
    for token in (*tokens(row["protection"].text), *tokens(row["description"].text)):
        if token.kind == "layout":
            yield lot(quantity * members(token))


def _completed(facts: Facts, lot: Lot) -> Lot:
    """Take a size or medium that the row leaves out from the same drives in the bill of materials."""
    twins = [
        other
        for other in facts.of(bom_lots)
        if same_drive(other.size, lot.size) or (lot.size is None and other.count == lot.count)
    ]
    if not twins or not all(same_drive(twin.size, twins[0].size) for twin in twins):
        return lot
    return replace(lot, size=lot.size or twins[0].size, media=lot.media or twins[0].media)


def _support(facts: Facts, lots: list[Lot]) -> int:
    """Count the lots of a reading whose number the bill of materials has too."""
    listed = facts.of(bom_lots)
    return sum(
        any(
            total.count == lot.count
            for total in sums(
                [
                    other.tally
                    for other in listed
                    if lot.size is None or same_drive(other.size, lot.size)
                ]
            )
        )
        for lot in lots
    )
