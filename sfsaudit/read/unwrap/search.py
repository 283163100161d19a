"""A beam search that deals a table's words to its cells, one word at a time.

Wrapping is greedy, which rules out most deals: a line fits its column, a cell goes on only where
its next word did not fit, and a cell that skips a line is finished. Where a ruler gives only a
least width, each deal carries the range of widths that it still allows.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from sfsaudit.read.unwrap.bounds import UNLIMITED, Bounds, first_bounds
from sfsaudit.read.unwrap.scoring import LONGEST_COUNT, NEVER, ODD_BREAK, OpenCell, Scores
from sfsaudit.read.unwrap.trail import Step, Trail, doubts, steps_of
from sfsaudit.read.widths import Width

_SKIPPED_ITEM, _STRAY_ITEM = -3.0, -7.0
_UNBALANCED = -2.5
# A rival that comes this close to the best deal makes the borders on which they differ a guess.
_DOUBT_MARGIN = 5.0
# No one word raises a score by more, so a deal further behind is not worth moving.
_BEST_GAIN = 3.0
_MOST_ALIKE = 2

# Tuples, not classes: these are made a hundred thousand times a report.
_Cells: TypeAlias = tuple[OpenCell | None, ...]
# What a deal keeps while it stays in one line of one cell:
# column, the other cells, on the row's first line, bounds, item number, trail.
_Place: TypeAlias = tuple[int, _Cells, bool, Bounds, int, Trail]
# Score, length of the current line, words in the current cell, an open bracket, place.
_Deal: TypeAlias = tuple[float, int, int, bool, _Place]

_score_of = itemgetter(0)


class Puzzle(NamedTuple):
    """No `widths`: nothing was wrapped. No `line_starts`: any word may have begun a line."""

    scores: Scores
    widths: Sequence[Width] | None
    line_starts: Sequence[bool] | None
    total_start: int | None = None


class Solution(NamedTuple):
    """`doubts` has, for each word that a close rival deals otherwise, the rival columns."""

    score: float
    steps: list[Step]
    widths: Sequence[int] | None
    doubts: dict[int, set[int]]


class Effort(NamedTuple):
    """How many deals are kept, and how far behind the best they may fall."""

    deals: int
    margin: float


QUICK, THOROUGH = Effort(12, 9.0), Effort(30, 40.0)


def solve(puzzle: Puzzle, effort: Effort = QUICK) -> Solution | None:
    """Failing all else, disbelieve the ruler: the text may have been edited."""
    solution = _Search(puzzle, effort).run() or _Search(puzzle, THOROUGH).run()
    if solution is None and puzzle.widths:
        loose = [Width(1, UNLIMITED)] * len(puzzle.widths)
        return _Search(puzzle._replace(widths=loose), QUICK).run()
    return solution


class _Search:
    def __init__(self, puzzle: Puzzle, effort: Effort) -> None:
        self.scores, widths, self.line_starts, self.total_start = puzzle
        self.effort = effort
        roles = self.scores.roles
        self.count = len(roles)
        self.is_wrapped = widths is not None
        self.is_numbered = roles[0] == "item"
        self.bounds = first_bounds(roles, widths or [Width(UNLIMITED, UNLIMITED)] * self.count)
        self.is_exact = self.bounds.lows == self.bounds.highs
        self.blank: _Cells = (None,) * self.count
        self.rivals: dict[int, list[tuple[Trail, Trail]]] = {}
        # The state of the word in hand.
        self.word, self.length = 0, len(self.scores.words[0])
        self.floor = NEVER / 2
        self.may_start_row = True
        self.moved: dict[object, _Deal] = {}

    def run(self) -> Solution | None:
        self._start_row(0.0, self.bounds, 0, None)
        deals = list(self.moved.values())
        for word in range(1, len(self.scores.words)):
            if not (deals := self._advance(deals, word)):
                return None
        return self._best(deals) if deals else None

    def _advance(self, deals: list[_Deal], word: int) -> list[_Deal]:
        text = self.scores.words[word]
        self.word, self.length, self.moved = word, len(text), {}
        self.may_start_row = not self.is_numbered or text[0].isdigit()
        starts_line = self.line_starts[word] if self.line_starts else None
        if word == self.total_start:
            return self._start_total(deals)
        kept = [] if starts_line and self.is_wrapped else self._stay(deals, bool(starts_line))
        self.floor = max(map(_score_of, kept)) - self.effort.margin if kept else NEVER / 2
        for deal in deals:
            self._leave(deal, starts_line)
        kept += self.moved.values()
        kept.sort(key=_score_of, reverse=True)
        while kept and kept[-1][0] < self.floor:
            kept.pop()
        if self.is_exact or len(kept) <= self.effort.deals:
            return kept[: self.effort.deals]
        return self._varied(kept)

    def _start_total(self, deals: list[_Deal]) -> list[_Deal]:
        self.floor = NEVER / 2
        for score, bounds, trail in map(self._finish, deals):
            self._start_row(score, bounds, 0, trail)
        return list(self.moved.values())

    def _varied(self, deals: list[_Deal]) -> list[_Deal]:
        """Keep few deals that differ only in their widths, or they would crowd out the rest."""
        kept: list[_Deal] = []
        alike: dict[object, int] = {}
        for deal in deals:
            key = (deal[1], deal[4][0], deal[4][1])
            alike[key] = seen = alike.get(key, 0) + 1
            if seen <= _MOST_ALIKE:
                kept.append(deal)
                if len(kept) == self.effort.deals:
                    break
        return kept

    def _stay(self, deals: list[_Deal], across_lines: bool) -> list[_Deal]:
        """The deals in which the word goes on the same line of the same cell."""
        scores, word, step = self.scores, self.word, self.length + 1
        change = scores.brackets[word]
        gains: dict[int, float] = {}
        stayed = []
        for score, used, words, bracket, place in deals:
            column = place[0]
            if used + step > place[3].rooms[column]:
                continue
            if (gain := gains.get(column)) is None:
                gain = scores.follows(column, word - 1, word) + across_lines * ODD_BREAK
                gains[column] = gain
            if words < LONGEST_COUNT:
                words += 1
                gain += scores.counts[column][words]
            if change:
                gain, bracket = gain + _UNBALANCED * (bracket == (change > 0)), change > 0
            if gain > NEVER / 2:
                stayed.append((score + gain, used + step, words, bracket, place))
        return stayed

    def _leave(self, deal: _Deal, starts_line: bool | None) -> None:
        """Try the word in a later column, on the row's next line, and in a new row."""
        score, used, words, bracket, (column, cells, first, bounds, item, trail) = deal
        if used > bounds.lows[column]:
            score -= bounds.score
            bounds = bounds.at_least(column, used)
            score += bounds.score
        scores, row = self.scores, list(cells)
        row[column] = (self.word - 1, used, words, bracket)
        for later in range(column + 1, self.count):
            if first:
                if not starts_line:
                    self._open(score, later, tuple(row), bounds, item, trail)
                score += scores.empty[later]
            elif cell := row[later]:
                if not starts_line:
                    self._resume(score, later, cell, row, bounds, item, trail)
                score += scores.closes(later, cell[0]) + _UNBALANCED * cell[3]
                row[later] = None
            if score + _BEST_GAIN < self.floor:
                return
        if starts_line is False:
            return
        for earlier in range(column + 1):
            if cell := row[earlier]:
                if self.is_wrapped:
                    self._resume(score, earlier, cell, row, bounds, item, trail)
                if earlier == column and not self.may_start_row:
                    return
                score += scores.closes(earlier, cell[0]) + _UNBALANCED * cell[3]
                row[earlier] = None
        self._start_row(score, bounds, item, trail)

    def _start_row(self, score: float, bounds: Bounds, item: int, trail: Trail | None) -> None:
        if self.is_numbered:
            text = self.scores.words[self.word]
            number = int(text) if text.isdecimal() and len(text) < 6 else item + 1
            if number != item + 1:
                score += _SKIPPED_ITEM if item <= number <= item + 2 else _STRAY_ITEM
            item = number
        self._open(score, 0, self.blank, bounds, item, trail)

    def _open(
        self,
        score: float,
        column: int,
        cells: _Cells,
        bounds: Bounds,
        item: int,
        trail: Trail | None,
    ) -> None:
        if self.length <= bounds.rooms[column]:
            score += self.scores.opens(column, self.word)
            if score >= self.floor:
                step = (trail, self.word, column, not column, False)
                self._offer(score, 1, False, (column, cells, True, bounds, item, step))

    def _resume(
        self,
        score: float,
        column: int,
        cell: OpenCell,
        row: list[OpenCell | None],
        bounds: Bounds,
        item: int,
        trail: Trail,
    ) -> None:
        """Try the word on the next line of a cell: as a new word, or as the rest of the last."""
        if self.length > bounds.rooms[column]:
            return
        low = bounds.lows[column]
        for gain, widest, words, glued in self.scores.resumptions(column, cell, self.word, low):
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
        key = (words, bracket, place[:5])
        if twin := self.moved.get(key):
            if abs(twin[0] - score) < _DOUBT_MARGIN:
                trails = (twin[4][5], place[5]) if twin[0] >= score else (place[5], twin[4][5])
                self.rivals.setdefault(self.word, []).append(trails)
            if twin[0] >= score:
                return
        self.moved[key] = (score, self.length, words, bracket, place)
        if score - self.effort.margin > self.floor:
            self.floor = score - self.effort.margin

    def _best(self, deals: list[_Deal]) -> Solution:
        self.word = len(self.scores.words)
        ranked = sorted(map(self._finish, deals), key=_score_of)
        score, bounds, trail = ranked.pop()
        close = [rival for other, _, rival in ranked if score - other < _DOUBT_MARGIN]
        doubted = doubts(trail, close, self.rivals, self.word)
        return Solution(score, steps_of(trail), bounds.rooms if self.is_wrapped else None, doubted)

    def _finish(self, deal: _Deal) -> tuple[float, Bounds, Trail]:
        score, used, words, bracket, (column, cells, first, bounds, _, trail) = deal
        scores, row = self.scores, list(cells)
        row[column] = (self.word - 1, used, words, bracket)
        for index, cell in enumerate(row):
            if cell:
                score += scores.closes(index, cell[0]) + _UNBALANCED * cell[3]
        last = bounds.at_least(column, max(used, bounds.lows[column]))
        score += first * sum(scores.empty[column + 1 :]) + last.score - bounds.score
        return score, last, trail
