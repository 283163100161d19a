"""The part of disks.bom that holds the bill of materials against the storage table."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.arithmetic import sums_of
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.system.drives.lots import Lot
from sfsaudit.system.observing.workings import Working, added

_MOST_SIZES = 40


def drive_tables(listed: Sequence[Lot], tabled: Sequence[Lot]) -> Iterator[Outcome]:
    if not listed:
        yield Unchecked("the bill of materials counts no drives")
    # A row that mixes sizes, as one of spares may, can be compared only in the grand total.
    elif not all(lot.size for lot in tabled) and (overall := _same_number(listed, tabled)):
        yield overall
    else:
        yield from _size_by_size(listed, tabled)


def _same_number(listed: Sequence[Lot], tabled: Sequence[Lot]) -> Passed | None:
    for items, rows in ((listed, tabled), (_without(listed, "boot"), _without(tabled, "boot"))):
        if items and rows and _total(items).value == _total(rows).value:
            return _agreement(_total(items), _total(rows), "drives")
    return None


def _size_by_size(listed: Sequence[Lot], tabled: Sequence[Lot]) -> Iterator[Outcome]:
    if (groups := _by_size(tabled)) is None:
        yield Unchecked(f"the storage table has more than {_MOST_SIZES} kinds of drive")
        return
    paired: set[Lot] = set()
    lone_rows: list[Lot] = []
    for rows in groups:
        if items := [lot for lot in listed if lot.is_like(rows[0])]:
            paired.update(items)
            yield _compare(items, rows, f"drives of {rows[0].size}")
        else:
            lone_rows += rows
    yield from _leftovers([lot for lot in listed if lot not in paired], lone_rows)


def _by_size(lots: Sequence[Lot]) -> list[list[Lot]] | None:
    """Group the lots of one size of drive; None if there are too many sizes to pair."""
    groups: list[list[Lot]] = []
    for lot in lots:
        if group := next((group for group in groups if lot.is_like(group[0])), None):
            group.append(lot)
        elif len(groups) < _MOST_SIZES:
            groups.append([lot])
        else:
            return None
    return groups


def _compare(items: Sequence[Lot], rows: Sequence[Lot], noun: str) -> Outcome:
    # The table may leave spares out, but it cannot use more drives than were bought.
    in_bom, in_table = _wholes(items, ("boot",), ("boot", "spare")), _wholes(rows, ("boot",))
    by_count = {total.value: total for total in reversed(in_table)}
    if same := next((total for total in in_bom if total.value in by_count), None):
        return _agreement(same, by_count[same.value], noun)
    bom, table = in_bom[0], in_table[0]
    evidence = bom.evidence("bill of materials") + table.evidence("storage table")
    # Where drives are listed both inside items and apart, any of the rows may repeat another.
    is_mixed = len({lot.is_inside for lot in items}) > 1
    if is_mixed and not sums_of([lot.count for lot in items]).isdisjoint(by_count):
        return Unchecked(f"the bill of materials may list some {noun} twice", evidence)
    ours, theirs = f"{bom.value:.0f}", f"{table.value:.0f}"
    lacks_boot_drives = bom.value < table.value and not _without(rows, "boot")
    return Failed(
        subject=noun,
        message=f"the bill of materials has {ours} {noun}, but the storage table has {theirs}",
        working=f"{_shown(bom)}, against {_shown(table)}",
        evidence=evidence,
        values=(ours, theirs),
        ceiling="note" if lacks_boot_drives else "warning",
        cause=f"drive:{ours}:{theirs}",
    )


def _wholes(lots: Sequence[Lot], *unlisted: tuple[str, ...]) -> list[Working]:
    """The counts that can stand for all lots: some may be listed twice, and others not at all."""
    ways: list[Sequence[Lot]] = []
    for view in (lots, *(_without(lots, *roles) for roles in unlisted)):
        apart = [lot for lot in view if not lot.is_inside]
        inside = [lot for lot in view if lot.is_inside]
        ways += (apart, inside, view)
    return [_total(way) for way in ways if way]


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


def _agreement(bom: Working, table: Working, noun: str) -> Passed:
    sides = f"{_shown(bom)} in the bill of materials, {_shown(table)} in the storage table"
    return Passed(f"{noun}: {sides}", bom.evidence() + table.evidence())


def _shown(count: Working) -> str:
    return f"{count} = {count.value:.0f}" if count.sign else f"{count.value:.0f}"


def _without(lots: Sequence[Lot], *roles: str) -> list[Lot]:
    return [lot for lot in lots if lot.role not in roles]


def _total(lots: Sequence[Lot]) -> Working:
    return added([lot.drives for lot in lots])
