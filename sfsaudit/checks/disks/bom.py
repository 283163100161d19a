"""The drives of the bill of materials, the storage table and the prose are the same drives."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.counting import compare_count, is_plain, or_unchecked, per_owner
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, claims_of
from sfsaudit.facts.drive_totals import drive_claims, lots_for, totals_of
from sfsaudit.facts.drives import Lot, bom_lots, drive_kinds, same_drive, table_lots
from sfsaudit.facts.phrases import stems
from sfsaudit.facts.tallies import Tally, added, distinct, sums
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_LAYOUT_OWNERS = ("group", "lun", "volume", "filesystem", "share", "stripe")


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom", "storage") or not facts.of(table_lots):
        yield Unchecked("the bill of materials or the storage table could not be read")
        return
    outcomes = [*_tables(facts), *_prose(facts), *per_owner(facts, "drive"), *_sizes(facts)]
    yield from or_unchecked(outcomes, "only the storage table counts drives")


def _tables(facts: Facts) -> Iterator[Outcome]:
    listed, tabled = facts.of(bom_lots), facts.of(table_lots)
    if not listed:
        yield Unchecked("the bill of materials counts no drives")
        return
    # A row that mixes sizes, as one of spares may, can be compared only in the grand total.
    if not all(lot.size for lot in tabled) and (overall := _same_number(listed, tabled)):
        yield overall
        return
    unmatched: list[Lot] = []
    matched: list[Lot] = []
    for rows in _by_size(tabled):
        items = [lot for lot in listed if same_drive(lot.size, rows[0].size)]
        matched += items
        if items:
            yield _compare(items, rows, f"drives of {rows[0].size}")
        else:
            unmatched += rows
    yield from _leftovers([lot for lot in listed if lot not in matched], unmatched)


def _same_number(listed: Sequence[Lot], tabled: Sequence[Lot]) -> Passed | None:
    for left_out in ("", "boot"):
        items, rows = (
            [lot.tally for lot in lots if lot.role != left_out] for lots in (listed, tabled)
        )
        if items and rows and added(items).count == added(rows).count:
            return _agreement(added(items), added(rows), "drives")
    return None


def _agreement(bom: Tally, table: Tally, noun: str) -> Passed:
    working = (
        f"{noun}: {bom.working} in the bill of materials, {table.working} in the storage table"
    )
    return Passed(working, bom.evidence + table.evidence)


def _by_size(lots: Sequence[Lot]) -> list[list[Lot]]:
    groups: list[list[Lot]] = []
    for lot in lots:
        if group := next((group for group in groups if same_drive(group[0].size, lot.size)), None):
            group.append(lot)
        else:
            groups.append([lot])
    return groups


def _wholes(lots: Sequence[Lot]) -> list[Tally]:
    """The counts that can stand for all of the lots: parts may be listed twice, and boot drives not at all."""
    views = [
        lots,
        [lot for lot in lots if lot.role != "boot"],
        [lot for lot in lots if lot.role not in ("boot", "spare")],
    ]
    ways = [
        way
        for view in views
        for way in (
            [lot for lot in view if not lot.is_inside],
            [lot for lot in view if lot.is_inside],
            view,
        )
        if way
    ]
    return distinct(added([lot.tally for lot in way]) for way in ways)


def _compare(items: Sequence[Lot], rows: Sequence[Lot], noun: str) -> Outcome:
    in_bom, in_table = _wholes(items), _wholes(rows)
    if any(lot.is_inside for lot in items):
        in_bom += (
            sums([lot.tally for lot in items])
            if len(items) > 2 and not all(lot.is_inside for lot in items)
            else []
        )
    for bom in in_bom:
        for table in in_table:
            if bom.count == table.count:
                return _agreement(bom, table, noun)
    bom, table = in_bom[0], in_table[0]
    return Failed(
        subject=noun,
        message=f"the bill of materials has {bom.count} {noun}, but the storage table has {table.count}",
        working=f"{bom.working} against {table.working}",
        evidence=bom.evidence + table.evidence,
        values=(str(bom.count), str(table.count)),
        ceiling="note"
        if all(lot.role == "boot" for lot in rows) and bom.count < table.count
        else "warning",
        cause=f"drive:{bom.count}:{table.count}",
    )


def _leftovers(items: list[Lot], rows: list[Lot]) -> Iterator[Outcome]:
    """Compare the drives whose size stands on one side only."""
    data_rows = [lot for lot in rows if lot.role != "boot"]
    data_items = [lot for lot in items if lot.role != "boot"]
    if not data_rows:
        return
    if not data_items:
        yield Unchecked(
            "the bill of materials does not count all of the storage table's drives",
            data_rows[0].evidence,
        )
    elif (item := data_items[0]).size and all(lot.size for lot in (*data_items, *data_rows)):
        row = next((lot for lot in data_rows if lot.count == item.count), data_rows[0])
        yield Failed(
            subject="drive size",
            message=f"the storage table has {row.size} drives, but the bill of materials has {item.size} drives instead",
            working=f"{row.count} x {row.size} against {item.count} x {item.size}",
            evidence=row.evidence + item.evidence,
            values=(str(row.size), str(item.size)),
            cause=f"drive size:{item.size}",
        )
    elif (
        isinstance(outcome := _compare(items, rows, "drives"), Passed)
        or len(data_rows) == len(data_items) == 1
    ):
        yield outcome
    else:
        yield Unchecked("some drives have no size by which to pair them", data_rows[0].evidence)


def _prose(facts: Facts) -> Iterator[Outcome]:
    stated = drive_claims(facts)
    for claim in stated:
        is_layout = claim.owner is not None and claim.owner.kind in _LAYOUT_OWNERS
        is_listed = any(
            claim.evidence() in lot.evidence
            for lot in facts.of(bom_lots)
            if lot.row is claim.sentence.row
        )
        lots = lots_for(facts, claim.mention)
        if lots and not is_listed and not is_layout and "spare" not in claim.mention.roles:
            source = (
                "the storage table has"
                if lots[0] in facts.of(table_lots)
                else "the bill of materials has"
            )
            complete = _is_complete(claim, lots)
            yield from compare_count(
                facts,
                claim,
                totals_of(facts, lots, claim.mention),
                source,
                alike=stated,
                complete=complete,
            )


def _is_complete(claim: Claim, lots: Sequence[Lot]) -> bool:
    known = {word for lot in lots for cell in lot.row.cells for word in stems(cell.text)} | {
        "data",
        "hard",
        "disk",
    }
    return is_plain(claim, known) and "parity" not in claim.mention.roles


def _sizes(facts: Facts) -> Iterator[Outcome]:
    """Drives in prose whose size no table has."""
    lots = [*facts.of(table_lots), *facts.of(bom_lots)]
    for claim in claims_of(facts, *facts.of(drive_kinds)):
        mention = claim.mention
        is_side_show = (
            mention.roles & {"boot", "client", "cache", "log"}
            or claim.sentence.section.key == "product"
        )
        if (
            claim.sentence.origin not in ("prose", "field")
            or not mention.size
            or is_side_show
            or mention.kind != "drive"
        ):
            continue
        if (
            all(lot.size for lot in facts.of(table_lots))
            and not any(same_drive(lot.size, mention.size) for lot in lots)
            and claim.sentence.section.key not in ("lg_notes", "load_generators")
        ):
            lot = next((lot for lot in lots if lot.role == "data"), lots[0])
            sizes = ", ".join(dict.fromkeys(str(lot.size) for lot in lots if lot.size))
            yield Failed(
                subject=f"drive size in {claim.sentence.section.key}",
                message=f"the text has {mention.size} drives, but no table lists drives of that size",
                working=f"{mention.size} against {sizes}",
                evidence=(mention.evidence("stated"), *lot.evidence),
                values=(str(mention.size),),
                cause=f"drive size:{mention.size}",
            )
