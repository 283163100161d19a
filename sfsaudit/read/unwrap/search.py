"""A beam search that deals a table's words to its cells, one word at a time.

Wrapping is greedy, which rules out most deals: a line fits its column, a cell goes on only where
its next word did not fit, and a cell that skips a line is finished. Where a ruler gives only a
least width, each deal carries the range of widths that it still allows.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from sfsaudit.read.unwrap.scoring import LONGEST_COUNT, NEVER, Scores
from sfsaudit.read.unwrap.trail import Step, Trail, doubts, steps_of
from sfsaudit.read.widths import PAGE_WIDTH, Width

# What the author typed can end a line early: a second space, or a line break of their own.
_SPARE_SPACE, _OWN_BREAK, _ODD_BREAK = -5.0, -8.0, -14.0
_SKIPPED_ITEM, _STRAY_ITEM = -3.0, -7.0
_UNBALANCED = -2.5
_NARROW_TEXT, _LEAST_TEXT_WIDTH = -3.0, 16
_UNLIMITED = 1 << 30
DOUBT_MARGIN = 5.0

# Tuples, not classes: these are made a hundred thousand times a report.
# An unfinished cell: its last word, the length of its last line, its words, an open bracket.
_Open: TypeAlias = tuple[int, int, int, bool]
_Cells: TypeAlias = tuple[_Open | None, ...]
_Bounds: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]
# What a deal keeps while it stays in one line of one cell:
# column, room, cells, on the row's first line, bounds, item number, trail.
_Place: TypeAlias = tuple[int, int, _Cells, bool, _Bounds, int, Trail]
# Score, length of the current line, words in the current cell, an open bracket, place.
_Deal: TypeAlias = tuple[float, int, int, bool, _Place]


class Puzzle(NamedTuple):
    """No `widths`: nothing was wrapped. No `line_starts`: any word may have begun a line."""

    scores: Scores
    widths: Sequence[Width] | None
    line_starts: Sequence[bool] | None


class Solution(NamedTuple):
    """`doubts` has, for each word that a close rival deals otherwise, the rival columns."""

    score: float
    steps: list[Step]
    widths: list[int] | None
    doubts: dict[int, set[int]]


class Effort(NamedTuple):
    """How many deals are kept, and how far behind the best they may fall."""

    deals: int
    margin: float


QUICK, THOROUGH = Effort(12, 9.0), Effort(40, 40.0)


def solve(puzzle: Puzzle, effort: Effort = QUICK) -> Solution | None:
    """Failing all else, disbelieve the ruler: the text may have been edited."""
    solution = _Search(puzzle, effort).run() or _Search(puzzle, THOROUGH).run()
    if solution is None and puzzle.widths:
        loose = [Width(1, _UNLIMITED)] * len(puzzle.widths)
        return _Search(puzzle._replace(widths=loose), QUICK, page_width=_UNLIMITED).run()
    return solution


class _Search:
    def __init__(self, puzzle: Puzzle, effort: Effort, page_width: int = PAGE_WIDTH) -> None:
        self.scores, widths, self.line_starts = puzzle
        self.effort = effort
        self.count = len(self.scores.roles)
        self.is_wrapped = widths is not None
        self.is_numbered = self.scores.roles[0] == "item"
        widths = widths or [Width(_UNLIMITED, _UNLIMITED)] * self.count
        self.bounds = (tuple(w.low for w in widths), tuple(w.high for w in widths))
        self.is_exact = self.bounds[0] == self.bounds[1]
        self.page_room = max(page_width + 1 - self.count, sum(self.bounds[0]))
        self.blank: _Cells = (None,) * self.count
        self.rivals: dict[int, list[tuple[Trail, Trail]]] = {}
        # The state of the step in hand.
        self.word = self.length = 0
        self.floor = NEVER / 2
        self.moved: dict[object, _Deal] = {}

    def run(self) -> Solution | None:
        self.length = len(self.scores.words[0])
        self._start_row(0.0, self.bounds, 0, None)
        deals = list(self.moved.values())
        for word in range(1, len(self.scores.words)):
            if not (deals := self._advance(deals, word)):
                return None
        return self._best(deals) if deals else None

    def _advance(self, deals: list[_Deal], word: int) -> list[_Deal]:
        scores, margin = self.scores, self.effort.margin
        self.word, self.length, self.moved = word, len(scores.words[word]), {}
        starts_line = self.line_starts[word] if self.line_starts else None
        stayed = [] if starts_line and self.is_wrapped else self._stay(deals, bool(starts_line))
        self.floor = max(stayed)[0] - margin if len(stayed) == 1 else NEVER / 2
        if len(stayed) > 1:
            self.floor = max(map(itemgetter(0), stayed)) - margin
        for deal in deals:
            self._leave(deal, starts_line)
        kept = [deal for deal in (*stayed, *self.moved.values()) if deal[0] >= self.floor]
        kept.sort(key=itemgetter(0), reverse=True)
        return kept[: self.effort.deals]

    def _stay(self, deals: list[_Deal], across_lines: bool) -> list[_Deal]:
        """The deals in which the word goes on the same line of the same cell."""
        scores, word, step = self.scores, self.word, self.length + 1
        stayed = []
        for score, used, words, bracket, place in deals:
            if used + step <= place[1]:
                column = place[0]
                score += scores.follows(column, word - 1, word) + across_lines * _ODD_BREAK
                if words < LONGEST_COUNT:
                    words += 1
                    score += scores.counts[column][words]
                if score > NEVER / 2:
                    cost, bracket = self._brackets(bracket)
                    stayed.append((score + cost, used + step, words, bracket, place))
        return stayed

    def _brackets(self, is_open: bool) -> tuple[float, bool]:
        change = self.scores.brackets[self.word]
        if not change:
            return 0.0, is_open
        return _UNBALANCED * (is_open == (change > 0)), change > 0

    def _leave(self, deal: _Deal, starts_line: bool | None) -> None:
        """Try the word in a later column, on the row's next line, and in a new row."""
        score, used, words, bracket, (column, _, cells, first, bounds, item, trail) = deal
        row = list(cells)
        row[column] = (self.word - 1, used, words, bracket)
        if used > bounds[0][column]:
            bounds = (_with(bounds[0], column, used), bounds[1])
        for later in range(column + 1, self.count):
            cell = row[later]
            if first:
                if not starts_line:
                    self._open(score, later, tuple(row), bounds, item, trail)
                score += self.scores.empty[later]
            elif cell:
                if not starts_line:
                    self._resume(score, later, row, bounds, item, trail)
                score += self._close(later, cell)
                row[later] = None
        if starts_line is False or score < self.floor - 4:
            return
        for earlier in range(column + 1):
            if cell := row[earlier]:
                if self.is_wrapped:
                    self._resume(score, earlier, row, bounds, item, trail)
                if earlier == column and not self._may_start_row():
                    return
                score += self._close(earlier, cell)
                row[earlier] = None
        self._start_row(score, bounds, item, trail)

    def _may_start_row(self) -> bool:
        return not self.is_numbered or self.scores.words[self.word][0].isdigit()

    def _close(self, column: int, cell: _Open) -> float:
        return self.scores.closes(column, cell[0]) + _UNBALANCED * cell[3]

    def _start_row(self, score: float, bounds: _Bounds, item: int, trail: Trail | None) -> None:
        text = self.scores.words[self.word]
        if self.is_numbered:
            number = int(text) if text.isdecimal() and len(text) < 6 else item + 1
            if number != item + 1:
                score += _SKIPPED_ITEM if item <= number <= item + 2 else _STRAY_ITEM
            item = number
        self._open(score, 0, self.blank, bounds, item, trail)

    def _open(
        self, score: float, column: int, cells: _Cells, bounds: _Bounds, item: int, trail: Trail | None
    ) -> None:
        score += self.scores.opens(column, self.word)
        if score >= self.floor:
            step = (trail, self.word, column, not column, False)
            self._offer(score, 1, False, cells, True, bounds, item, step)

    def _resume(
        self,
        score: float,
        column: int,
        row: list[_Open | None],
        bounds: _Bounds,
        item: int,
        trail: Trail,
    ) -> None:
        """Try the word on the next line of a cell: as a new word, or as the rest of the last."""
        scores, word = self.scores, self.word
        cell = row[column]
        assert cell
        last, used, words, bracket = cell
        low = bounds[0][column]
        needed = used + 1 + scores.heads[word]
        if needed <= low:
            if not scores.is_text[column] or (cost := self._early_break(last, low - needed)) < (
                self.floor - score - 2
            ):
                return
            options = [(cost + scores.follows(column, last, word), low, False, True)]
        else:
            options = [(scores.follows(column, last, word), needed - 1, False, False)]
            if scores.traits[last].closing and needed - 1 > low:
                options.append((scores.joins(column, last, word, 0), needed - 2, True, False))
            if used == low:
                options.append((scores.joins(column, last, word, used), used, True, False))
        for gain, widest, glued, is_early in options:
            count = words
            if not glued and count < LONGEST_COUNT:
                count += 1
                gain += scores.counts[column][count]
            if score + gain < self.floor:
                continue
            narrowed = bounds
            if widest < bounds[1][column] and not is_early:
                narrowed = (bounds[0], _with(bounds[1], column, widest))
                # A table that wraps fills the page.
                if sum(narrowed[1]) < self.page_room < _UNLIMITED // 2:
                    continue
                gain += _NARROW_TEXT * (scores.is_text[column] and widest < _LEAST_TEXT_WIDTH)
            cells = (*row[:column], None, *row[column + 1 :])
            step = (trail, word, column, False, glued)
            self._offer(score + gain, count, bracket, cells, False, narrowed, item, step)

    def _early_break(self, last: int, spare: int) -> float:
        if spare < 2:
            return _SPARE_SPACE
        return _OWN_BREAK if self.scores.traits[last].closing in (".", ":") else _ODD_BREAK

    def _offer(
        self,
        score: float,
        words: int,
        bracket: bool,
        cells: _Cells,
        first: bool,
        bounds: _Bounds,
        item: int,
        trail: Trail,
    ) -> None:
        """Keep a deal that moves the word to a new line of a cell, unless its twin is better."""
        column = trail[2]
        room = bounds[1][column]
        if not self.is_exact:
            room = min(room, self.page_room - sum(bounds[0]) + bounds[0][column])
        if self.length > room:
            return
        cost, bracket = self._brackets(bracket)
        score += cost
        key = (column, words, bracket, cells, first, item, self.is_exact or bounds)
        if twin := self.moved.get(key):
            better, worse = (twin[4][6], trail) if twin[0] >= score else (trail, twin[4][6])
            if abs(twin[0] - score) < DOUBT_MARGIN:
                self.rivals.setdefault(self.word, []).append((better, worse))
            if twin[0] >= score:
                return
        place = (column, room, cells, first, bounds, item, trail)
        self.moved[key] = (score, self.length, words, bracket, place)
        if score - self.effort.margin > self.floor:
            self.floor = score - self.effort.margin

    def _best(self, deals: list[_Deal]) -> Solution:
        ranked = sorted(((self._final(deal), deal) for deal in deals), key=itemgetter(0))
        score, (_, used, _, _, (column, _, _, _, (lows, highs), _, trail)) = ranked[-1]
        close = [deal[4][6] for other, deal in ranked[:-1] if score - other < DOUBT_MARGIN]
        lows = _with(lows, column, max(used, lows[column]))
        spare = max(self.page_room - sum(lows), 0)
        widths = [min(high, low + spare) for low, high in zip(lows, highs, strict=True)]
        doubted = doubts(trail, close, self.rivals, len(self.scores.words))
        return Solution(score, steps_of(trail), widths if self.is_wrapped else None, doubted)

    def _final(self, deal: _Deal) -> float:
        score, used, words, bracket, (column, _, cells, first, *_) = deal
        last = (len(self.scores.words) - 1, used, words, bracket)
        row = (*cells[:column], last, *cells[column + 1 :])
        score += sum(self._close(index, cell) for index, cell in enumerate(row) if cell)
        return score + first * sum(self.scores.empty[column + 1 :])


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])
