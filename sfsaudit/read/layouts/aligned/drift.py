"""Columns that drift from line to line, as `pdftotext -layout` sets proportional type.

It keeps the order of the cells. Most start where their column does on that page, and the others
to the left of it, often one blank after their neighbour. So the plainest lines are cut first, and
show where the columns start for the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from math import inf
from operator import itemgetter

from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.layouts.aligned.strips import Cut, Parts
from sfsaudit.read.layouts.aligned.titles import Reach
from sfsaudit.read.layouts.aligned.wording import border_cost, content_cost
from sfsaudit.read.pages.placing import PrintedRun, joined, runs_of
from sfsaudit.read.words.rejoining import Usage

# By how much the best cut of a line must lead to be trusted, round by round.
_LEADS = (4.0, 2.5, 1.25, 0.0, 0.0)
_CLOSE = 1.5

# How unlikely a way to cut a line is, and that way.
_Costed = tuple[float, Parts]
_cost = itemgetter(0)


class Drifting:
    """`sheets` gives the page of each line; the titles stand on page 0."""

    def __init__(
        self,
        usage: Usage,
        roles: Sequence[Role],
        titles: Sequence[Reach] | None,
        lines: Sequence[list[PrintedRun]],
        sheets: Sequence[int],
    ) -> None:
        self._usage, self._roles, self._titles = usage, roles, titles
        self._lines, self._sheets = lines, sheets
        self._margin = min(line[0].left for line in lines)
        starts = [{run.left for run in runs_of(line)} for line in lines]
        starts[0] |= {left for left, _ in titles or ()} if len(lines) < 3 else set()
        # Where a cell is sure to start in the lines round each line.
        self._marks = [set().union(*starts[max(at - 2, 0) : at + 3]) for at in range(len(lines))]
        self._cut: dict[int, Parts] = {}
        self._lefts: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        self._texts: list[Counter[str]] = [Counter() for _ in roles]

    def cut(self, seeds: Mapping[int, Sequence[int]]) -> tuple[float, list[Cut]]:
        """The cost of the whole, and each line's cut. `seeds` guess each page's column starts."""
        guessed: dict[int, frozenset[int]] = {}
        margins: dict[int, float] = {}
        costs: dict[int, float] = {}
        self._seed(seeds, 1)
        for round_, lead in enumerate(_LEADS, 1):
            if round_ == len(_LEADS):
                self._seed(seeds, -1)
            for index in range(len(self._lines)):
                if index in self._cut and (lead or (round_ < len(_LEADS) and margins[index] > 3)):
                    continue
                self._learn(index, self._cut.pop(index, ()), -1)
                (cost, best), *rivals = self._cuts(index)
                margins[index] = rivals[0][0] - cost if rivals else inf
                if margins[index] >= lead:
                    costs[index], self._cut[index] = cost, best
                    self._learn(index, best, 1)
                    rival = rivals[0][1] if margins[index] < _CLOSE else best
                    guessed[index] = frozenset(c for c, p in enumerate(rival) if p != best[c])
        cuts = [Cut(self._cut[at], guessed[at] | self._loose(at)) for at in range(len(self._lines))]
        return sum(costs.values()), cuts

    def _loose(self, index: int) -> set[int]:
        """The text columns on either side of a border that no gap or other line bears out."""
        parts = [(c, part) for c, part in enumerate(self._cut[index]) if part]
        return {
            column
            for (first, left), (second, right) in pairwise(parts)
            if right.left - left.right < 2 and right.left not in self._marks[index]
            if not TYPED.intersection((self._roles[first], self._roles[second]))
            for column in (first, second)
        }

    def _seed(self, seeds: Mapping[int, Sequence[int]], step: int) -> None:
        for sheet, lefts in seeds.items():
            for column, left in enumerate(lefts):
                self._count(sheet, column, left, step)

    def _count(self, sheet: int, column: int, left: int, step: int) -> None:
        lefts = self._lefts[sheet, column]
        lefts[left] += step
        if not lefts[left]:
            del lefts[left]

    def _learn(self, index: int, parts: Parts, step: int) -> None:
        for column, part in enumerate(parts):
            if part:
                self._count(self._sheets[index], column, part.left, step)
                text = self._text(part)
                self._texts[column][text] += step
                self._texts[column][text.split()[0] + " "] += step

    def _text(self, part: PrintedRun) -> str:
        return self._usage.page.text[part.start : part.end]

    def _cuts(self, index: int) -> list[_Costed]:
        """The two best. One line of a row has all its figures, and the others have none."""
        part_cost = cache(partial(self._part_cost, index))
        cuts = self._search(index, True, part_cost)
        if TYPED.intersection(self._roles):
            cuts += self._search(index, False, part_cost)
        distinct = {cut[1]: cut for cut in sorted(cuts, key=_cost, reverse=True)}
        return sorted(distinct.values(), key=_cost)[:2]

    def _search(self, index: int, is_main: bool, part_cost: Callable[..., float]) -> list[_Costed]:
        words = self._lines[index]
        reached: dict[int, list[_Costed]] = {0: [(0.0, ())]}
        for column, role in enumerate(self._roles):
            ahead: defaultdict[int, list[_Costed]] = defaultdict(list)
            absent = self._absence(index, column) if is_main else 0.0
            present = 0.0 if is_main or role not in TYPED else 2.0 if role == "size" else 5.0
            for first, cuts in reached.items():
                ahead[first] += ((cost + absent, (*parts, None)) for cost, parts in cuts)
                for last in self._ends(column, first, len(words)):
                    part = joined(words[first], words[last - 1])
                    added = part_cost(column, first, last) + present
                    ahead[last] += ((cost + added, (*parts, part)) for cost, parts in cuts)
            reached = {at: sorted(cuts, key=_cost)[:2] for at, cuts in ahead.items()}
        return reached[len(words)]

    def _ends(self, column: int, first: int, count: int) -> range:
        if column == len(self._roles) - 1:
            return range(max(first + 1, count), count + 1)
        return range(first + 1, min(first + (4 if self._roles[column] in TYPED else 30), count) + 1)

    def _absence(self, index: int, column: int) -> float:
        """A cell of two lines leaves out the line in the middle, which has the figures."""
        if self._roles[column] in TYPED:
            return 7.0
        beside = [at for at in (index - 1, index + 1) if 0 <= at < len(self._lines)]
        known = [parts for at in beside if (parts := self._cut.get(at))]
        if not TYPED.intersection(self._roles):
            is_main = self._lines[index][0].left <= self._margin + 1
            halves = [parts for parts in known if parts[column] and not parts[0]]
            if not is_main or len(halves) == 2:
                return 0.0
            return 0.75 if halves else 1.75 if column == len(self._roles) - 1 else 2.5
        if len(beside) == 2 and all(parts[column] and not self._is_main(parts) for parts in known):
            return 0.0 if len(known) == 2 else 0.5
        return 1.5 if column == len(self._roles) - 1 else 3.0

    def _is_main(self, parts: Parts) -> bool:
        return any(part and role in TYPED for part, role in zip(parts, self._roles, strict=True))

    def _part_cost(self, index: int, column: int, first: int, last: int) -> float:
        words, sheet, role = self._lines[index], self._sheets[index], self._roles[column]
        part, marks = joined(words[first], words[last - 1]), self._marks[index]
        text = self._text(part)
        cost = content_cost(self._usage, role, text)
        if role not in TYPED:
            seen = self._texts[column]
            cost -= 1.2 if seen[text] > 0 else 0.6 if seen[text.split()[0] + " "] > 0 else 0.0
        if first and part.left - words[first - 1].right < 2:
            cost += self._close_cost(sheet, column, part.left, marks)
            cost += border_cost(self._usage, role, *map(self._text, words[first - 1 : first + 1]))
        else:
            cost += self._place_cost(sheet, column, part.left)
        if role not in TYPED and last < len(words) and words[last].left - part.right < 2:
            cost += self._short_cost(column, text)
        later = [self._lefts[sheet, other] for other in range(column + 1, len(self._roles))]
        if part.right > next((max(lefts) for lefts in later if lefts), inf):
            cost += 2.0
        for before, word in pairwise(words[first:last]):
            if word.left - before.right > 1:
                is_sentence_end = word.left - before.right == 2 and self._text(before)[-1] == "."
                cost += 2.0 if is_sentence_end else 12.0
            elif word.left in marks:
                cost += 1.5
        return cost

    def _short_cost(self, column: int, text: str) -> float:
        """Only a cell that fills its column has its neighbour one blank away."""
        widest = max((len(one) for one, count in self._texts[column].items() if count), default=0)
        return min(max(0.7 * widest - len(text), 0.0) / 3, 6.0)

    def _close_cost(self, sheet: int, column: int, left: int, marks: set[int]) -> float:
        """A cell right after its neighbour may stand anywhere to the left of its column."""
        known = self._lefts[sheet, column]
        if left in marks:
            return 0.0
        if left in known:
            return 1.0
        return 1.75 + (min(0.15 * max(left - max(known), 0), 2.0) if known else 0.0)

    def _place_cost(self, sheet: int, column: int, left: int) -> float:
        if column and left <= self._margin + 1:
            return 8.0
        known = self._lefts[sheet, column]
        if left in known:
            return -1.0
        cost = 0.5
        others = [(c, lefts) for c in range(len(self._roles)) if (lefts := self._lefts[sheet, c])]
        cost += 2.0 * any(other > column and left >= max(lefts) for other, lefts in others)
        cost += 1.0 * any(left in lefts for _, lefts in others)
        cost += 2.0 * any(other < column and left <= min(lefts) for other, lefts in others)
        if known:
            return cost + max(min(0.15 * (left - max(known)), 2.0), 0.02 * (min(known) - left), 0.0)
        if not self._titles:
            return cost
        low, high = self._titles[column - 1][1] if column else 0, self._titles[column][0]
        return cost + min((0.06 if sheet else 0.1) * max(left - high, (low - left) / 2, 0), 3.0)
