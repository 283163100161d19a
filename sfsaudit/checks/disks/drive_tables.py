"""The part of disks.bom that holds the bill of materials against the storage table."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.phrasing import against
from sfsaudit.facts import Facts
from sfsaudit.facts.drives import bom_lots, table_lots
from sfsaudit.facts.lots import Lot, same_drive
from sfsaudit.facts.tallies import Tally, added, distinct, sums
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked

_MOST_SIZES = 40


def drive_tables(facts: Facts) -> Iterator[Outcome]:
    listed, tabled = facts.of(bom_lots), facts.of(table_lots)
    if not listed:
        yield Unchecked("the bill of materials counts no drives")
    # A row that mixes sizes, as one of spares may, can be compared only in the grand total.
    elif not all(lot.size for lot in tabled) and (overall := _same_number(listed, tabled)):
        yield overall
    else:
        yield from _size_by_size(listed, tabled)


def _same_number(listed: Sequence[Lot], tabled: Sequence[Lot]) -> Passed | None:
    for items, rows in ((listed, tabled), (_without(listed, "boot"), _without(tabled, "boot"))):
        if items and rows and _total(items).count == _total(rows).count:
            return _agreement(_total(items), _total(rows), "drives")
    return None


def _size_by_size(listed: Sequence[Lot], tabled: Sequence[Lot]) -> Iterator[Outcome]:
    if (groups := _by_size(tabled)) is None:
        yield Unchecked(f"the storage table has more than {_MOST_SIZES} kinds of drive")
        return
    paired: set[Lot] = set()
    lone_rows: list[Lot] = []
    for rows in groups:
        if items := [lot for lot in listed if same_drive(lot.size, rows[0].size)]:
            paired.update(items)
            yield _compare(items, rows, f"drives of {rows[0].size}")
        else:
            lone_rows += rows
    yield from _leftovers([lot for lot in listed if lot not in paired], lone_rows)


def _by_size(lots: Sequence[Lot]) -> list[list[Lot]] | None:
    """Group the lots of one size of drive; None if there are too many sizes to pair."""
    groups: list[list[Lot]] = []
    for lot in lots:
        if group := next((group for group in groups if same_drive(group[0].size, lot.size)), None):
            group.append(lot)
        elif len(groups) < _MOST_SIZES:
            groups.append([lot])
        else:
            return None
    return groups


def _compare(items: Sequence[Lot], rows: Sequence[Lot], noun: str) -> Outcome:
    in_bom, in_table = _wholes(items) + _overlaps(items), _wholes(rows)
    by_count = {total.count: total for total in in_table}
    if same := next((total for total in in_bom if total.count in by_count), None):
        return _agreement(same, by_count[same.count], noun)
    bom, table = in_bom[0], in_table[0]
    lacks_boot_drives = bom.count < table.count and not _without(rows, "boot")
    return Failed(
        subject=noun,
        message=f"the bill of materials has {bom.count} {noun}, "
        f"but the storage table has {table.count}",
        working=against(bom, table),
        evidence=bom.evidence + table.evidence,
        values=(str(bom.count), str(table.count)),
        ceiling="note" if lacks_boot_drives else "warning",
        cause=f"drive:{bom.count}:{table.count}",
    )


def _wholes(lots: Sequence[Lot]) -> list[Tally]:
    """The counts that can stand for all lots: some may be listed twice, and others not at all."""
    ways: list[Sequence[Lot]] = []
    for view in (lots, _without(lots, "boot"), _without(lots, "boot", "spare")):
        apart = [lot for lot in view if not lot.is_inside]
        inside = [lot for lot in view if lot.is_inside]
        ways += (apart, inside, view)
    return distinct(_total(way) for way in ways if way)


def _overlaps(items: Sequence[Lot]) -> list[Tally]:
    """Where drives are listed both inside items and apart, any of the rows may repeat another."""
    is_mixed = len({lot.is_inside for lot in items}) > 1
    return sums([lot.tally for lot in items]) if is_mixed and len(items) > 2 else []


def _leftovers(items: Sequence[Lot], rows: Sequence[Lot]) -> Iterator[Outcome]:
    """Compare the drives whose size stands on one side only."""
    data_items, data_rows = _without(items, "boot"), _without(rows, "boot")
    if not data_rows:
        return
    if not data_items:
        reason = "the bill of materials does not count all of the storage table's drives"
        yield Unchecked(reason, data_rows[0].evidence)
    elif all(lot.size for lot in data_items + data_rows):
        yield _other_size(data_items[0], data_rows)
    else:
        outcome = _compare(items, rows, "drives")
        if isinstance(outcome, Passed) or len(data_rows) == len(data_items) == 1:
            yield outcome
        else:
            yield Unchecked("some drives have no size by which to pair them", data_rows[0].evidence)


def _other_size(item: Lot, rows: Sequence[Lot]) -> Failed:
    row = next((lot for lot in rows if lot.count == item.count), rows[0])
    return Failed(
        subject="drive size",
        message=f"the storage table has {row.size} drives, "
        f"but the bill of materials has {item.size} drives instead",
        working=f"{row.count} x {row.size} against {item.count} x {item.size}",
        evidence=row.evidence + item.evidence,
        values=(str(row.size), str(item.size)),
        cause=f"drive size:{item.size}",
    )


def _agreement(bom: Tally, table: Tally, noun: str) -> Passed:
    sides = f"{bom.working} in the bill of materials, {table.working} in the storage table"
    return Passed(f"{noun}: {sides}", bom.evidence + table.evidence)


def _without(lots: Sequence[Lot], *roles: str) -> list[Lot]:
    return [lot for lot in lots if lot.role not in roles]


def _total(lots: Sequence[Lot]) -> Tally:
    return added([lot.tally for lot in lots])
