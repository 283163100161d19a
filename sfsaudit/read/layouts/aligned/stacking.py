"""Which lines of a table make one row, when nothing is drawn between rows.

A short cell stands at the top of its row or in the middle, and a cell wraps only where its next
word does not fit. The rows are the grouping that breaks these rules least.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from sfsaudit.read.layouts.aligned.strips import Strip
from sfsaudit.read.pages.placing import PrintedRun
from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.rejoining import Usage, bare

# Whether a cell suits a way of setting it, by the lines of its row above and below it.
_SETTINGS: dict[str, Callable[[int, int], bool]] = {
    "top": lambda above, below: above == 0,
    "upper middle": lambda above, below: 0 <= below - above <= 1,
    "lower middle": lambda above, below: 0 <= above - below <= 1,
    "half lines": lambda above, below: above == below,
}
_TALLEST, _HOPELESS, _CLOSE = 80, 30.0, 1.0


@dataclass(frozen=True)
class Stack:
    """Lines `first` up to `last`. `guessed`: another grouping was nearly as good."""

    first: int
    last: int
    guessed: bool
    cost: float


@dataclass(frozen=True)
class _Option:
    """Lines `first` up to `last` as one row, and its cost in each way of setting short cells."""

    first: int
    last: int
    costs: dict[str, float]


def stack_rows(
    usage: Usage,
    strips: Sequence[Strip],
    single: Sequence[int],
    keyed: int,
    owners: Sequence[int | None] = (),
) -> list[Stack]:
    """A row has one line in each `single` column, and some text in column `keyed`.

    `owners` numbers the row of each line whose words tell it. A page sets all its tables one way,
    so what the earlier ones showed counts here too.
    """
    options = _Options(usage, strips, single, keyed).all()
    if owners:
        options = [option for option in options if _is_one_row(owners, option)]
    totals = {name: _cheapest(options, name, len(strips))[-1][0] for name in _SETTINGS}
    if (least := min(totals.values())) == inf:
        return []
    for name, total in totals.items():
        usage.page.misfits[name] = usage.page.misfits.get(name, 0.0) + total - least
    name = min(totals, key=lambda one: totals[one] + min(usage.page.misfits[one], 8.0))
    before = _cheapest(options, name, len(strips))
    after = [inf] * len(strips) + [0.0]
    for one in reversed(options):
        after[one.first] = min(after[one.first], one.costs[name] + after[one.last])
    bounds, last = [], len(strips)
    while last:
        bounds.append((before[last][1], last))
        last = before[last][1]
    chosen = set(bounds)
    unsure = {
        index
        for one in options
        if before[one.first][0] + one.costs[name] + after[one.last] < after[0] + _CLOSE
        and (one.first, one.last) not in chosen
        for index in range(one.first, one.last)
    }
    return [
        Stack(first, last, first in unsure, before[last][0] - before[first][0])
        for first, last in reversed(bounds)
    ]


def _is_one_row(owners: Sequence[int | None], option: _Option) -> bool:
    inside = [owner for owner in owners[option.first : option.last] if owner is not None]
    return len(set(inside)) == 1 and len(inside) == owners.count(inside[0])


def _cheapest(options: Sequence[_Option], setting: str, count: int) -> list[tuple[float, int]]:
    """For each line, the least cost of the rows before it, and where the last of those starts."""
    best = [(0.0, 0)] + [(inf, 0)] * count
    for one in options:
        best[one.last] = min(best[one.last], (best[one.first][0] + one.costs[setting], one.first))
    return best


class _Options:
    def __init__(
        self, usage: Usage, strips: Sequence[Strip], single: Sequence[int], keyed: int
    ) -> None:
        self._usage, self._strips, self._single, self._keyed = usage, strips, single, keyed
        indexes = range(len(strips[0].parts))
        columns = [[part for strip in strips if (part := strip.parts[at])] for at in indexes]
        self._widths = [max((p.right - p.left for p in c), default=0) for c in columns]
        self._openers = [Counter(self._text(p).split()[0] for p in c) for c in columns]
        self._pairs = {
            pair for c in columns for p in c for pair in pairwise(map(bare, self._text(p).split()))
        }
        # A table that is narrower than the page has no reason to wrap.
        self._is_narrow = max(p.right for c in columns for p in c) < 0.8 * usage.page.width
        self._is_spaced = strips[0].after_gap and any(strip.after_gap for strip in strips[1:])

    def all(self) -> list[_Option]:
        return [option for first in range(len(self._strips)) for option in self._from(first)]

    def _from(self, first: int) -> list[_Option]:
        """Each row that could start at a line."""
        strips = self._strips
        options: list[_Option] = []
        lines: list[list[int]] = [[] for _ in self._widths]
        cost, is_split = 0.0, False
        for index in range(first, min(first + _TALLEST, len(strips))):
            strip = strips[index]
            if index > first:
                is_split |= strip.starts_page
                cost += 1.0 if strip.starts_page else 5.0 * strip.after_gap
            for column, part in enumerate(strip.parts):
                if part:
                    above = strips[lines[column][-1]].parts[column] if lines[column] else None
                    cost += (
                        self._going_on(column, above, part, len(lines[column]))
                        if above
                        else self._opening(column, part)
                    )
                    lines[column].append(index)
            if options and cost > _HOPELESS:
                break
            whole = cost + self._closing(lines, index)
            misfits = {name: _misfits(name, lines, first, index) for name in _SETTINGS}
            weight = 0.25 if is_split else 2.5
            options.append(
                _Option(first, index + 1, {n: whole + weight * m for n, m in misfits.items()})
            )
        return options

    def _text(self, part: PrintedRun) -> str:
        return self._usage.page.text[part.start : part.end]

    def _opening(self, column: int, part: PrintedRun) -> float:
        word = self._text(part).split()[0]
        if word[0].isupper() and self._openers[column][word] > 1:
            return -0.4
        if not column and word.islower() and self._usage.is_word(word):
            titled = sum(count for one, count in self._openers[0].items() if one.istitle())
            return 1.5 if titled * 2 >= self._openers[0].total() else 0.0
        is_prose = column not in self._single and (column > 1 or bool(self._single))
        return 0.75 if is_prose and re.fullmatch(r"\(?[a-z]+\W*", word) else 0.0

    def _going_on(self, column: int, above: PrintedRun, part: PrintedRun, count: int) -> float:
        """The cost of a cell's line below `count` others."""
        upper, lower = self._text(above), self._text(part)
        if column in self._single:
            return 12.0 if lower[0].isdigit() or lower.split()[0] == upper.split()[0] else 3.0
        head = re.match(r"\S+?(?:[-/]|(?!\S))", lower)
        room = self._widths[column] - len(upper) - 1 - (len(head[0]) if head else 0)
        cost = 0.0 if room < 0 else 1.0 if room < self._widths[column] / 6 else 2.5
        cost += 1.5 * self._is_narrow + 0.1 * min(count - 1, 3)
        if column < 2 and not self._single:
            cost += 0.75
        pair = bare(upper.split()[-1]), bare(lower.split()[0])
        if upper[-1] != "." and (pair in self._pairs or pair in self._usage.pairs):
            return cost - 0.5
        return cost + (0.5 if upper[-1] == "." or lower[0].isupper() else 0.0)

    def _closing(self, lines: Sequence[Sequence[int]], last: int) -> float:
        cost = 0.0 if lines[self._keyed] else 8.0
        for column, indexes in enumerate(lines):
            if part := self._strips[indexes[-1]].parts[column] if indexes else None:
                word = self._text(part).split()[-1]
                is_link = vocabulary.GROUP_OF.get(word) in ("link", "article")
                is_open = word[-1] in ",-" or (is_link and word != self._text(part))
                cost += 2.0 if is_open and len(word) > 1 else 0.0
            else:
                cost += 3.0 if column in self._single else 0.5 if column == len(lines) - 1 else 1.5
        below = self._strips[last + 1 : last + 2]
        if self._is_spaced and below and not (below[0].after_gap or below[0].starts_page):
            cost += 3.0
        return cost


def _misfits(setting: str, lines: Sequence[Sequence[int]], first: int, last: int) -> int:
    """How many cells of a row are not set this way. Half lines fall between the lines of others."""
    suits, step = _SETTINGS[setting], 2 if setting == "half lines" else 1
    return sum(
        not suits(at[0] - first, last - at[-1]) or at[-1] - at[0] > step * (len(at) - 1)
        for at in lines
        if at
    )
