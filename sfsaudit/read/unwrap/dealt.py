"""A solution of the search as rows of cells, each guessed if a rival came close."""

import re
from collections.abc import Sequence
from itertools import product

from sfsaudit.model.report import Cell
from sfsaudit.model.text import Span
from sfsaudit.read.forms import TYPED
from sfsaudit.read.page import Part
from sfsaudit.read.typed import goes_on
from sfsaudit.read.unwrap._beam import OTHER_ROW, PROSE
from sfsaudit.read.unwrap.search import Rival, Solution
from sfsaudit.read.unwrap.setting import Setting
from sfsaudit.read.unwrap.weights import TEXTS
from sfsaudit.read.widths import cell_of_lines

# How close a rival must come. A guessed figure turns an error into a warning, and its column's
# type leaves little to chance, so its rival must come closer. Vendors name their parts in more
# ways than any fit has seen, so there a rival further behind still counts.
_TYPED_DOUBT, _TEXT_DOUBT, _PARTS_DOUBT = 3.0, 5.5, 8.0
_MARK = re.compile(r"[(\[]\w[)\]]")


class Dealt:
    """`rows` has the words of each cell, and `places` the row and column of each word in one."""

    def __init__(self, setting: Setting, solution: Solution) -> None:
        self.setting, self.solution = setting, solution
        self.rows: list[list[list[int]]] = []
        self.places: list[tuple[int, int]] = []
        self._lines: dict[tuple[int, int], list[tuple[int, int, bool]]] = {}
        ends = [step.word for step in solution.steps[1:]] + [solution.end]
        for (start, column, starts_row, glued), end in zip(solution.steps, ends, strict=True):
            if starts_row:
                self.rows.append([[] for _ in setting.roles])
            place = len(self.rows) - 1, column
            self.rows[-1][column] += range(start, end)
            self.places += [place] * (end - start)
            self._lines.setdefault(place, []).append((start, end - 1, glued))

    def lengths(self) -> list[list[int]]:
        """About how long the text of each cell is."""
        words = self.setting.words
        return [
            [
                sum(len(words[word]) + 1 for word in cell)
                - sum(glued for *_, glued in self._lines.get((row, column), ()))
                - bool(cell)
                for column, cell in enumerate(cells)
            ]
            for row, cells in enumerate(self.rows)
        ]

    def cells(self, spans: Sequence[Span]) -> list[list[Cell]]:
        doubted, columns = self._doubted(), range(len(self.setting.roles))
        return [
            [self._cell(spans, row, column, (row, column) in doubted) for column in columns]
            for row in range(len(self.rows))
        ]

    def _cell(self, spans: Sequence[Span], row: int, column: int, guessed: bool) -> Cell:
        usage, role, widths = self.setting.usage, self.setting.roles[column], self.solution.widths
        lines = self._lines.get((row, column), ())
        parts = [Part(spans[first].start, spans[last].end, glued) for first, last, glued in lines]
        if len(parts) < 2 or role not in TYPED or widths is None:
            return usage.page.cell(parts, guessed)
        # A figure put together from two lines is never certain.
        guessed |= role in ("count", "ports")
        return cell_of_lines(usage, [Span(*p[:2]) for p in parts], role, widths[column], guessed)

    def _shaken(self, row: int, is_first: bool) -> list[tuple[int, int]]:
        """The cells in doubt if a rival starts a row within this one, or not at its first word.

        Without item numbers, a rival that only moves words from row to row leaves the figures be.
        One with more or fewer rows moves the figures too, which marks them.
        """
        roles = self.setting.roles
        columns = [at for at, role in enumerate(roles) if role not in TYPED or roles[0] == "item"]
        return list(product(range(row - is_first, row + 1), columns))

    def _plausible_rivals(self) -> list[Rival]:
        """No row opens with the unit of the figure before it."""
        rivals = self.solution.rivals
        absurd = {
            (word, gap)
            for word, place, gap in rivals
            if place == OTHER_ROW and self._belongs_to_figure(word)
        }
        return [rival for rival in rivals if (rival.word, rival.gap) not in absurd]

    def _belongs_to_figure(self, word: int) -> bool:
        if not 0 < word < self.solution.end or self.places[word - 1] != self.places[word]:
            return False
        role = self.setting.roles[self.places[word][1]]
        left, right = self.setting.words[word - 1 : word + 1]
        return role in TYPED and not right[0].isdigit() and goes_on(role, left, right)

    def _doubted(self) -> set[tuple[int, int]]:
        roles = self.setting.roles
        of_text = _PARTS_DOUBT if "vendor" in roles else _TEXT_DOUBT
        margins = [_TYPED_DOUBT if role in TYPED else of_text for role in roles]
        last_row = len(self.rows) - 1
        doubted: set[tuple[int, int]] = set()
        for word, rival, gap in self._plausible_rivals():
            in_table = word < self.solution.end
            row, column = self.places[word] if in_table else (last_row, rival)
            if rival != OTHER_ROW:
                touched = [(row, at) for at in (column, rival) if at != PROSE]
                if _MARK.fullmatch(self.setting.words[word]):  # with or without, the same figure
                    touched = [(row, at) for _, at in touched if roles[at] not in TYPED]
            elif in_table:
                touched = self._shaken(row, is_first=word == self.rows[row][0][0])
            else:
                touched = [(row, at) for at in range(len(margins))]
            doubted.update(place for place in touched if gap < margins[place[1]])
        if self.solution.end < len(self.setting.words):
            # Only its wording told the prose from the running text above it.
            doubted.update((last_row, at) for at, role in enumerate(roles) if role in TEXTS)
        return doubted
