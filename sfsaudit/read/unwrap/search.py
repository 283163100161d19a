"""A beam search that deals a table's words to its cells, one word at a time.

Wrapping is greedy, which rules out most deals: a line fits its column, a cell goes on only where
its next word did not fit, and a cell that skips a line is finished. Where a ruler gives only a
least width, each deal carries the range of widths that it still allows.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from sfsaudit.read.unwrap.bounds import UNLIMITED, Bounds, first_bounds
from sfsaudit.read.unwrap.scoring import (
    EARLY_BREAK,
    LONGEST_COUNT,
    NEVER,
    OpenCell,
    Resumption,
    Scores,
)
from sfsaudit.read.unwrap.trail import Step, Trail, doubts, steps_of
from sfsaudit.read.widths import Width

_SKIPPED_ITEM, _STRAY_ITEM, _FORCED = -4.0, -11.0, -20.0
_UNBALANCED = -2.5
# A rival that comes this close to the best deal makes the borders on which they differ a guess.
_DOUBT_MARGIN = 5.0
# No one word raises a score by more, so a deal further behind is not worth moving.
_BEST_GAIN = 3.0

# Tuples, not classes: these are made a hundred thousand times a report.
_Row: TypeAlias = list[OpenCell | None]
_Cells: TypeAlias = tuple[OpenCell | None, ...]
# What a deal keeps while it stays in one line of one cell:
# column, the other cells, on the row's first line, bounds, item number, trail.
_Place: TypeAlias = tuple[int, _Cells, bool, Bounds, int, Trail]
# Score, length of the current line, words in the current cell, an open bracket, place.
_Deal: TypeAlias = tuple[float, int, int, bool, _Place]

_score_of = itemgetter(0)


class Puzzle(NamedTuple):
    """No `widths`: nothing was wrapped. No `line_starts`: any word may have begun a line.

    `run_ons` has the cost of each line start being a line break inside an unwrapped cell.
    """

    scores: Scores
    widths: Sequence[Width] | None
    line_starts: Sequence[bool] | None
    total_start: int | None = None
    run_ons: Mapping[int, float] = {}


class Solution(NamedTuple):
    """`doubts` has, for each word that a close rival deals otherwise, the rival columns."""

    score: float
    steps: list[Step]
    widths: Sequence[int] | None
    doubts: dict[int, set[int]]
    is_forced: bool


class Effort(NamedTuple):
    """How many deals are kept, how far behind the best they may fall, and how many of a kind."""

    deals: int
    margin: float
    alike: int


QUICK, WIDER, THOROUGH = Effort(12, 8.0, 2), Effort(14, 8.5, 3), Effort(50, 24.0, 8)


def solve(puzzle: Puzzle, effort: Effort) -> Solution | None:
    """None if the first word can begin no row."""
    return _Search(puzzle, effort).run()


class _Search:
    def __init__(self, puzzle: Puzzle, effort: Effort) -> None:
        self.scores, widths, self.line_starts, self.total_start, self.run_ons = puzzle
        self.most_deals, self.margin, self.most_alike = effort
        roles = self.scores.roles
        self.count = len(roles)
        self.is_wrapped = widths is not None
        self.is_numbered = roles[0] == "item"
        self.bounds = first_bounds(roles, widths or [Width(UNLIMITED, UNLIMITED)] * self.count)
        self.blank: _Cells = (None,) * self.count
        self.forced: list[int] = []
        self.rivals: dict[int, list[tuple[Trail, Trail]]] = {}
        # The state of the word in hand.
        self.word, self.length = 0, len(self.scores.words[0])
        self.head = 0
        self.floor = NEVER / 2
        self.row_gain = 0.0
        self.moved: dict[object, _Deal] = {}
        self.ways: dict[object, list[Resumption]] = {}

    def run(self) -> Solution | None:
        self._start_row(0.0, self.bounds, 0, None)
        deals = list(self.moved.values())
        if not deals:
            return None
        for word in range(1, len(self.scores.words)):
            deals = self._advance(deals, word) or self._force(deals)
        return self._best(deals)

    def _force(self, deals: list[_Deal]) -> list[_Deal]:
        """No wrapping explains the word, as after an edit. Keep it, in the running text."""
        column = self.scores.is_text.index(True) if any(self.scores.is_text) else self.count - 1
        self.forced.append(self.word)
        forced: list[_Deal] = []
        for score, used, words, bracket, (left, cells, _, bounds, item, trail) in deals:
            row = list(cells)
            row[left] = (self.word - 1, used, words, bracket, 0.0)
            row[column] = None
            place = (
                column,
                tuple(row),
                False,
                bounds,
                item,
                (trail, self.word, column, False, False),
            )
            length = min(self.length, bounds.rooms[column])
            forced.append((score + _FORCED, length, LONGEST_COUNT, False, place))
        return forced

    def _advance(self, deals: list[_Deal], word: int) -> list[_Deal]:
        text = self.scores.words[word]
        self.word, self.length, self.moved, self.ways = word, len(text), {}, {}
        self.head = self.scores.heads[word]
        may_start_row = not self.is_numbered or text[0].isdigit()
        self.row_gain = self.scores.opens(0, word) if may_start_row else NEVER
        starts_line = self.line_starts[word] if self.line_starts else None
        if word == self.total_start:
            return self._start_total(deals)
        self.floor = NEVER / 2
        kept = [] if starts_line and self.is_wrapped else self._stay(deals)
        for deal in deals:
            self._leave(deal, starts_line)
        kept += self.moved.values()
        kept.sort(key=_score_of, reverse=True)
        while kept and kept[-1][0] < self.floor:
            kept.pop()
        return self._varied(kept) if len(kept) > self.most_alike else kept

    def _start_total(self, deals: list[_Deal]) -> list[_Deal]:
        self.floor = NEVER / 2
        for score, bounds, trail in map(self._finish, deals):
            self._start_row(score, bounds, 0, trail)
        return list(self.moved.values())

    def _varied(self, deals: list[_Deal]) -> list[_Deal]:
        """Keep few deals with nearly the same future, or they would crowd out the rest.

        Such deals differ only in their widths, or in where a row's last open cell breaks its lines.
        """
        kept: list[_Deal] = []
        alike: dict[object, int] = {}
        blank, most = self.blank, self.most_alike
        for deal in deals:
            column, cells, first, _, item, _ = deal[4]
            key = (column, item) if not first and cells == blank else (column, deal[1], cells)
            alike[key] = seen = alike.get(key, 0) + 1
            if seen <= most:
                kept.append(deal)
        return kept[: self.most_deals]

    def _stay(self, deals: list[_Deal]) -> list[_Deal]:
        """The deals in which the word goes on the same line of the same cell."""
        scores, word, step = self.scores, self.word, self.length + 1
        change = scores.brackets[word]
        gains: dict[int, float] = {}
        stayed, best = [], NEVER
        for score, used, words, bracket, place in deals:
            column = place[0]
            if used + step > place[3].rooms[column]:
                continue
            if (gain := gains.get(column)) is None:
                gain = scores.follows(column, word - 1, word) + self.run_ons.get(word, 0)
                gains[column] = gain
            if words < LONGEST_COUNT:
                words += 1
                gain += scores.counts[words][column]
            if change:
                gain, bracket = gain + _UNBALANCED * (bracket == (change > 0)), change > 0
            if (score := score + gain) > NEVER / 2:
                stayed.append((score, used + step, words, bracket, place))
                if score > best:
                    best = score
        if stayed:
            self.floor = best - self.margin
        return stayed

    def _leave(self, deal: _Deal, starts_line: bool | None) -> None:
        """Try the word in a later column, on the row's next line, and in a new row."""
        score, used, words, bracket, (column, cells, first, bounds, item, trail) = deal
        last = self.word - 1
        closing = self.scores.closes[last][column] + _UNBALANCED * bracket
        is_alone = not first and not starts_line and cells == self.blank
        must_stay = is_alone and score + closing + self.row_gain < self.floor
        if must_stay and used + self.head < bounds.lows[column]:
            return
        if used > bounds.lows[column]:
            score -= bounds.score
            bounds = bounds.at_least(column, used)
            score += bounds.score
        row = list(cells)
        row[column] = (last, used, words, bracket, closing)
        for later in range(column + 1, self.count):
            if first:
                if not starts_line:
                    self._open(score, later, row, bounds, item, trail)
                score += self.scores.empty[later]
                if score + _BEST_GAIN < self.floor:
                    return
            elif cell := row[later]:
                if not starts_line:
                    self._resume(score, later, cell, row, bounds, item, trail)
                score += cell[4]
                row[later] = None
        if starts_line is not False and score + _BEST_GAIN >= self.floor:
            self._end_line(score, column, row, bounds, item, trail)

    def _end_line(
        self, score: float, column: int, row: _Row, bounds: Bounds, item: int, trail: Trail
    ) -> None:
        for earlier in range(column + 1):
            if cell := row[earlier]:
                if self.is_wrapped:
                    self._resume(score, earlier, cell, row, bounds, item, trail)
                score += cell[4]
                row[earlier] = None
        if score + self.row_gain >= self.floor:
            self._start_row(score, bounds, item, trail)

    def _start_row(self, score: float, bounds: Bounds, item: int, trail: Trail | None) -> None:
        if self.is_numbered:
            text = self.scores.words[self.word]
            number = int(text) if text.isdecimal() and len(text) < 6 else item + 1
            if number != item + 1:
                score += _SKIPPED_ITEM if number == item + 2 else _STRAY_ITEM
            item = number
        self._open(score, 0, self.blank, bounds, item, trail)

    def _open(
        self,
        score: float,
        column: int,
        row: Sequence[OpenCell | None],
        bounds: Bounds,
        item: int,
        trail: Trail | None,
    ) -> None:
        if self.length <= bounds.rooms[column]:
            score += self.scores.opens(column, self.word)
            if score >= self.floor:
                step = (trail, self.word, column, not column, False)
                self._offer(score, 1, False, (column, tuple(row), True, bounds, item, step))

    def _resume(
        self,
        score: float,
        column: int,
        cell: OpenCell,
        row: _Row,
        bounds: Bounds,
        item: int,
        trail: Trail,
    ) -> None:
        """Try the word on the next line of a cell: as a new word, or as the rest of the last."""
        low = bounds.lows[column]
        has_room = cell[1] + self.head < low
        if has_room and (score + EARLY_BREAK < self.floor or not self.scores.is_text[column]):
            return
        if self.length > bounds.rooms[column]:
            return
        if (ways := self.ways.get(key := (column, cell, low))) is None:
            ways = self.ways[key] = self.scores.resumptions(column, cell, self.word, low)
        for gain, widest, words, glued in ways:
            total, narrowed = score + gain, bounds
            if total < self.floor:
                continue
            if widest < bounds.highs[column]:
                narrowed = bounds.at_most(column, widest)
                total += narrowed.score - bounds.score
                if total < self.floor or not narrowed.is_possible or self.length > widest:
                    continue
            row[column] = None
            step = (trail, self.word, column, False, glued)
            self._offer(total, words, cell[3], (column, tuple(row), False, narrowed, item, step))
            row[column] = cell

    def _offer(self, score: float, words: int, bracket: bool, place: _Place) -> None:
        """Keep a deal that moves the word to a new line of a cell, unless its twin is better."""
        if change := self.scores.brackets[self.word]:
            score, bracket = score + _UNBALANCED * (bracket == (change > 0)), change > 0
        key, deal = (bracket, place[:5]), (score, self.length, words, bracket, place)
        if (twin := self.moved.setdefault(key, deal)) is not deal:
            if abs(twin[0] - score) < _DOUBT_MARGIN:
                trails = (twin[4][5], place[5]) if twin[0] >= score else (place[5], twin[4][5])
                self.rivals.setdefault(self.word, []).append(trails)
            if twin[0] >= score:
                return
            self.moved[key] = deal
        if score - self.margin > self.floor:
            self.floor = score - self.margin

    def _best(self, deals: list[_Deal]) -> Solution:
        self.word = len(self.scores.words)
        ranked = sorted(map(self._finish, deals), key=_score_of)
        score, bounds, trail = ranked.pop()
        close = [rival for other, _, rival in ranked if score - other < _DOUBT_MARGIN]
        doubted = doubts(trail, close, self.rivals, self.word)
        doubted |= {word: set(range(self.count)) for word in self.forced}
        widths = bounds.rooms if self.is_wrapped else None
        return Solution(score, steps_of(trail), widths, doubted, bool(self.forced))

    def _finish(self, deal: _Deal) -> tuple[float, Bounds, Trail]:
        score, used, _, bracket, (column, cells, first, bounds, _, trail) = deal
        scores = self.scores
        score += scores.closes[self.word - 1][column] + _UNBALANCED * bracket
        score += sum(cell[4] for cell in cells if cell)
        last = bounds.at_least(column, max(used, bounds.lows[column]))
        score += first * sum(scores.empty[column + 1 :]) + last.score - bounds.score
        return score, last, trail
