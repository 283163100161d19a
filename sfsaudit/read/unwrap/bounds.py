"""The column widths that a deal still allows."""

from collections.abc import Sequence

from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.widths import PAGE_WIDTH, Width

UNLIMITED = 1 << 30

# The 2008 formatter gives running text most of the page, and no column more than its longest
# cell. Each character by which a deal departs from that costs this much.
_NARROW_TEXT, _UNUSED_ROOM = -0.4, -0.5
_USUAL_LEAST_WIDTH = {
    "part_text": 32, "remark": 24, "drive_text": 45, "memory_text": 28, "chip_text": 20,
    "function": 18,
}  # fmt: skip
_MOST_UNUSED = 10

_Widths = tuple[int, ...]


class Bounds:
    """Least and greatest widths. Equal bounds of one table are one object, so they compare fast.

    `rooms` is the longest line that each column can hold; `score` says how likely the widths are.
    """

    __slots__ = ("_changes", "_table", "highs", "is_possible", "lows", "rooms", "score")

    def __init__(self, table: "_Table", lows: _Widths, highs: _Widths) -> None:
        self._table, self.lows, self.highs = table, lows, highs
        self._changes: dict[tuple[int, int], Bounds] = {}
        spare = table.room - sum(lows)
        self.rooms = tuple([min(high, low + spare) for low, high in zip(lows, highs, strict=True)])
        self.score, self.is_possible = 0.0, True
        if highs != table.highs:
            self._weigh()

    def _weigh(self) -> None:
        """Some column wraps, so the table fills the page."""
        table, usable, narrowness = self._table, 0, 0
        for low, high, first, usual in zip(
            self.lows, self.highs, table.highs, table.usual, strict=True
        ):
            usable += high if high < first or usual else low
            if high < first and high < usual:
                narrowness += usual - high
        unused = min(max(table.room - usable, 0), _MOST_UNUSED)
        self.score = _NARROW_TEXT * narrowness + _UNUSED_ROOM * unused
        self.is_possible = sum(self.highs) >= table.room

    def at_least(self, column: int, width: int) -> "Bounds":
        if not (changed := self._changes.get((column, width))):
            changed = self._table.bounds(_with(self.lows, column, width), self.highs)
            self._changes[column, width] = changed
        return changed

    def at_most(self, column: int, width: int) -> "Bounds":
        if not (changed := self._changes.get((column, -width))):
            changed = self._table.bounds(self.lows, _with(self.highs, column, width))
            self._changes[column, -width] = changed
        return changed


class _Table:
    def __init__(self, roles: Sequence[Role], highs: _Widths, room: int) -> None:
        self.highs, self.room = highs, room
        self.usual = [_USUAL_LEAST_WIDTH.get(role, 0) for role in roles]
        self._made: dict[tuple[_Widths, _Widths], Bounds] = {}

    def bounds(self, lows: _Widths, highs: _Widths) -> Bounds:
        if not (made := self._made.get((lows, highs))):
            made = self._made[lows, highs] = Bounds(self, lows, highs)
        return made


def first_bounds(roles: Sequence[Role], widths: Sequence[Width]) -> Bounds:
    lows = tuple(width.low for width in widths)
    if any(width.high >= UNLIMITED for width in widths):
        highs = tuple(width.high for width in widths)
        return _Table(roles, highs, UNLIMITED * len(roles)).bounds(lows, highs)
    highs = tuple(
        min(high, max(low, 5 if role in ("item", "count") else 10)) if role in TYPED else high
        for role, (low, high) in zip(roles, widths, strict=True)
    )
    room = max(PAGE_WIDTH + 1 - len(roles), sum(lows))
    return _Table(roles, highs, room).bounds(lows, highs)


def _with(values: _Widths, index: int, value: int) -> _Widths:
    return (*values[:index], value, *values[index + 1 :])
