from collections.abc import Callable
from typing import Final, NewType, TypeAlias, final

from sfsaudit.read.forms import Role

UNLIMITED: Final[int]
LONGEST_COUNT: Final[int]
NEVER: Final[float]
PROSE: Final[int]
OTHER_ROW: Final[int]

Weigher = NewType("Weigher", object)
_Texts: TypeAlias = tuple[str, ...]
# As printed, bare, and its first letters; its features alone, on the left and on the right; its
# sort, its tag and whether it is listed; its length, its length to a soft break, brackets opened,
# its item number or -1, a digit first, a sign first, and its closing sign.
Word: TypeAlias = tuple[
    str, str, str, _Texts, _Texts, _Texts, str, str, bool, int, int, int, int, bool, bool, int
]
# Role, least, greatest and usual width, typed, running text, and the scores of no word and of so
# many.
Column: TypeAlias = tuple[Role, int, int, int, bool, bool, float, list[float]]
# How a word was broken, as its features begin, and those features.
Join: TypeAlias = tuple[str, _Texts]
# The scores of a word that opens a typed cell, follows another in one, or continues another in one;
# and the join of two words, given by their numbers, at a width.
Callbacks: TypeAlias = tuple[
    Callable[[Role, str], float],
    Callable[[Role, str, str], float],
    Callable[[str, str], float],
    Callable[[int, int, int], Join | None],
]
# Score, steps, column widths, rivals, and whether a word was forced. See search.Solution.
Result: TypeAlias = tuple[
    float, list[tuple[int, int, bool, bool]], list[int], list[tuple[int, int, float]], bool
]

def weigher(tables: tuple[tuple[dict[str, float], ...], ...], /) -> Weigher:
    """It gives a score for each table: the sum of the features' weights in that table's dicts."""

@final
class Scorer:
    """A table's words, scored. No `line_starts`: any word may have begun a line.

    `of_words` scores opening a cell in each column, then standing in it, then closing it.
    """

    def __new__(
        cls,
        words: tuple[Word, ...],
        familiarities: _Texts,
        line_starts: tuple[bool, ...],
        row_starts: tuple[int, ...],
        is_wrapped: bool,
        weighs_places: bool,
        prose_pairs: frozenset[tuple[str, str]],
        all_pairs: dict[tuple[str, str], int],
        of_words: Weigher,
        of_pairs: Weigher,
        /,
    ) -> Scorer: ...
    def search(
        self,
        columns: tuple[Column, ...],
        room: int,
        is_numbered: bool,
        total_start: int,
        run_ons: dict[int, float],
        prose: dict[int, float],
        callbacks: Callbacks,
        beam: tuple[int, float, int, float],
        /,
    ) -> Result | None:
        """The best reading, or None if the first word can begin no row."""

    def scores_to_end(self, first: int, column: int, /) -> list[float]:
        """For each word from `first` on, the score of it and all after it as the end of a cell."""

    def features(self, word: int, right: int = ..., join: Join = ..., /) -> list[str]:
        """For fitting: the features of a word, of two in a row, or of two that are one."""

    def favour(self, word: int, columns: list[float], apart: float, glued: float, /) -> None:
        """For fitting: add to a word's scores in each column, after a word, and as its rest."""
