"""A solution of the search as rows of cells, each guessed if a rival came close."""

import re
from collections.abc import Sequence
from itertools import product

from sfsaudit.model.report import Cell
from sfsaudit.model.text import Span
from sfsaudit.read.forms import TYPED
from sfsaudit.read.pages.page import Part
from sfsaudit.read.tables.widths import cell_of_lines
from sfsaudit.read.typed import goes_on
from sfsaudit.read.unwrap._beam import OTHER_ROW, PROSE
from sfsaudit.read.unwrap.search import Rival, Solution
from sfsaudit.read.unwrap.table_words import TableWords
from sfsaudit.read.unwrap.weights import TEXTS

# How close a rival must come. A guessed figure turns an error into a warning, and its column's
# type leaves little to chance, so its rival must come closer. Vendors name their parts in more
# ways than any fit has seen, so there a rival further behind still counts.
_TYPED_DOUBT, _TEXT_DOUBT, _PARTS_DOUBT = 3.0, 5.5, 8.0


class RecoveredCells:
    """`lines` has the lines of each cell of each row, as parts that count words, not characters."""

    def __init__(self, table: TableWords, solution: Solution) -> None:
        self.table, self.solution = table, solution
        self.lines: list[list[list[Part]]] = []
        self._places: list[tuple[int, int]] = []  # the row and column of each word
        ends = [step[0] for step in solution.steps[1:]] + [solution.end]
        for (start, column, starts_row, glued), end in zip(solution.steps, ends, strict=True):
            if starts_row:
                self.lines.append([[] for _ in table.roles])
            self.lines[-1][column].append((start, end, glued))
            self._places += [(len(self.lines) - 1, column)] * (end - start)

    def words_in(self, row: int) -> list[list[int]]:
        """The words of each cell of a row."""
        return [[at for a, b, _ in cell for at in range(a, b)] for cell in self.lines[row]]

    def lengths(self) -> list[int]:
        """About how much text each column holds."""
        lengths, words = [0] * len(self.table.roles), self.table.words
        for row in self.lines:
            for column, cell in enumerate(row):
                for start, end, glued in cell:
                    lengths[column] += len(" ".join(words[start:end])) + 1 - glued
                lengths[column] -= bool(cell)
        return lengths

    def cells(self, starts: Sequence[int]) -> list[list[Cell]]:
        """`starts` has the place of each word on the page."""
        doubted = self._doubted()
        return [
            [self._cell(starts, cell, at, (row, at) in doubted) for at, cell in enumerate(cells)]
            for row, cells in enumerate(self.lines)
        ]

    def _cell(self, starts: Sequence[int], lines: list[Part], column: int, guessed: bool) -> Cell:
        usage, words, widths = self.table.usage, self.table.words, self.solution.widths
        parts = [(starts[a], starts[b - 1] + len(words[b - 1]), glued) for a, b, glued in lines]
        if len(parts) < 2 or widths is None or (role := self.table.roles[column]) not in TYPED:
            return usage.page.cell(parts, guessed)
        # A figure put together from two lines is never certain.
        guessed |= role in ("count", "ports")
        return cell_of_lines(usage, [Span(*p[:2]) for p in parts], role, widths[column], guessed)

    def _moved_cells(self, row: int, is_first: bool) -> list[tuple[int, int]]:
        """The cells in doubt if a rival starts a row within this one, or not at its first word.

        Without item numbers, a rival that only moves words from row to row leaves the figures be.
        One with more or fewer rows moves the figures too, which marks them.
        """
        roles = self.table.roles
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
        return [rival for rival in rivals if (rival[0], rival[2]) not in absurd]

    def _belongs_to_figure(self, word: int) -> bool:
        if not 0 < word < self.solution.end or self._places[word - 1] != self._places[word]:
            return False
        role = self.table.roles[self._places[word][1]]
        left, right = self.table.words[word - 1 : word + 1]
        return role in TYPED and not right[0].isdigit() and goes_on(role, left, right)

    def _doubted(self) -> set[tuple[int, int]]:
        roles = self.table.roles
        of_text = _PARTS_DOUBT if "vendor" in roles else _TEXT_DOUBT
        margins = [_TYPED_DOUBT if role in TYPED else of_text for role in roles]
        last_row = len(self.lines) - 1
        doubted: set[tuple[int, int]] = set()
        for word, rival, gap in self._plausible_rivals():
            in_table = word < self.solution.end
            row, column = self._places[word] if in_table else (last_row, rival)
            if rival != OTHER_ROW:
                touched = [(row, at) for at in (column, rival) if at != PROSE]
                if _is_footnote_mark(self.table.words[word]):  # with or without, the same figure
                    touched = [(row, at) for _, at in touched if roles[at] not in TYPED]
            elif in_table:
                touched = self._moved_cells(row, is_first=word == self.lines[row][0][0][0])
            else:
                touched = [(row, at) for at in range(len(margins))]
            doubted.update(place for place in touched if gap < margins[place[1]])
        if self.solution.end < len(self.table.words):
            # Only its wording told the prose from the running text above it.
            doubted.update((last_row, at) for at, role in enumerate(roles) if role in TEXTS)
        return doubted


def _is_footnote_mark(word: str) -> bool:
    return len(word) == 3 and word[0] in "([" and bool(re.fullmatch(r".\w[)\]]", word))
