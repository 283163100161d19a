from collections.abc import Callable, Iterable
from typing import Final, TypeAlias

UNLIMITED: Final[int]
LONGEST_COUNT: Final[int]
NEVER: Final[float]
PROSE: Final[int]
OTHER_ROW: Final[int]

# Least, greatest and usual width, typed, running text, and the scores of no word and of so many.
Column: TypeAlias = tuple[int, int, int, bool, bool, float, list[float]]
# The columns, the room that they share, wrapped, numbered, and the total's first word or -1.
Table: TypeAlias = tuple[tuple[Column, ...], int, bool, bool, int]
# Length, length to a soft break, brackets opened, item number or -1, a digit first, a sign first,
# and the closing sign.
Spelling: TypeAlias = tuple[int, int, int, int, bool, bool, int]
# Then whether it starts a line (-1 if unknown), the cost of running on, the score of the rest as
# prose, and those of opening a cell in each column, of standing in it, and of closing it.
Word: TypeAlias = tuple[Spelling, int, float, float, list[float]]
# The methods of Scores: opens_typed, follows_typed, joins_typed, follows and joins.
Questions: TypeAlias = tuple[
    Callable[[int, int], float],
    Callable[[int, int, int], float],
    Callable[[int, int], float],
    Callable[[int, int], list[float]],
    Callable[[int, int, int], list[float]],
]
# Score, steps, column widths, rivals (word, place, gap), and whether a word was forced.
Dealt: TypeAlias = tuple[
    float, list[tuple[int, int, bool, bool]], list[int], list[tuple[int, int, float]], bool
]

# Most deals, how far behind they may fall, most of a kind, and how far behind a rival may end.
Effort: TypeAlias = tuple[int, float, int, float]

def run(
    table: Table, words: Iterable[Word], questions: Questions, effort: Effort, /
) -> Dealt | None: ...
