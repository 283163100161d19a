"""Puts a table to the search in beam/, which deals its words to its cells."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from sfsaudit.model.report import Generation
from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.unwrap import _beam
from sfsaudit.read.unwrap._beam import NEVER, PROSE
from sfsaudit.read.unwrap.scoring import Scores
from sfsaudit.read.unwrap.traits import traits_of
from sfsaudit.read.widths import PAGE_WIDTH, Width
from sfsaudit.read.wrapping import head_length

# The 2008 formatter gives running text most of the page.
_USUAL_LEAST_WIDTH = {
    "part_text": 32, "remark": 24, "drive_text": 45, "memory_text": 28, "chip_text": 20,
    "function": 18,
}  # fmt: skip
_ABSENT = -1


class Puzzle(NamedTuple):
    """No `widths`: nothing was wrapped.

    `run_ons` has the cost of each line start being a line break inside an unwrapped cell.
    `prose` has each word at which prose may begin, with the score of the rest as prose.
    """

    scores: Scores
    widths: Sequence[Width] | None
    total_start: int | None = None
    run_ons: Mapping[int, float] = {}
    prose: Mapping[int, float] = {}


class Step(NamedTuple):
    """From `word` on, a line of the cell in `column`. A glued line continues a word."""

    word: int
    column: int
    starts_row: bool
    glued: bool


class Rival(NamedTuple):
    """The best deal that puts `word` in another `place` is `gap` behind.

    A place is a column, PROSE or OTHER_ROW. In its own column the word is joined otherwise.
    """

    word: int
    place: int
    gap: float


class Solution(NamedTuple):
    """The words from `end` on are prose."""

    score: float
    steps: list[Step]
    end: int
    widths: Sequence[int] | None
    rivals: list[Rival]
    is_forced: bool


class Effort(NamedTuple):
    """How many deals are kept, how far behind the best they may fall, and how many of a kind.

    Rivals further behind than `doubt` are not reported.
    """

    deals: int
    margin: float
    alike: int
    doubt: float = 8.0


# By whether the widths are known. A row of parts has four columns of text to tell apart.
# The margins are wide because a figure taken for an item number leads for a while.
EFFORTS = {True: Effort(10, 13.0, 2), False: Effort(14, 13.0, 3)}
EFFORTS_FOR_PARTS = {True: Effort(32, 30.0, 2), False: Effort(60, 34.0, 8)}
THOROUGH, THOROUGH_FOR_PARTS = Effort(40, 24.0, 8), Effort(150, 44.0, 16)


def effort_for(puzzle: Puzzle) -> Effort:
    efforts = EFFORTS_FOR_PARTS if "vendor" in puzzle.scores.roles else EFFORTS
    return efforts[all(low == high for low, high in puzzle.widths or ())]


def thorough_effort_for(puzzle: Puzzle) -> Effort:
    return THOROUGH_FOR_PARTS if "vendor" in puzzle.scores.roles else THOROUGH


def solve(puzzle: Puzzle, effort: Effort) -> Solution | None:
    """None if the first word can begin no row."""
    scores = puzzle.scores
    typed = scores.opens_typed, scores.follows_typed, scores.joins_typed
    questions = (*typed, scores.follows, scores.joins)
    if (dealt := _beam.run(_table(puzzle), _words(puzzle), questions, effort)) is None:
        return None
    score, steps, rooms, rivals, is_forced = dealt
    widths = rooms if puzzle.widths else None
    end = steps.pop()[0] if steps[-1][1] == PROSE else len(scores.words)
    return Solution(
        score, list(map(Step._make, steps)), end, widths, list(map(Rival._make, rivals)), is_forced
    )


def _table(puzzle: Puzzle) -> "_beam.Table":
    scores, roles = puzzle.scores, puzzle.scores.roles
    if puzzle.widths:
        widths = list(map(_narrowed, roles, puzzle.widths))
        room = max(PAGE_WIDTH + 1 - len(roles), sum(width.low for width in widths))
    else:
        widths = [Width(_beam.UNLIMITED, _beam.UNLIMITED)] * len(roles)
        room = _beam.UNLIMITED * len(roles)
    columns = tuple(
        (
            *widths[at],
            _USUAL_LEAST_WIDTH.get(role, 0),
            scores.is_typed[at],
            scores.is_text[at],
            scores.empty[at],
            [counts[at] for counts in scores.counts],
        )
        for at, role in enumerate(roles)
    )
    total_start = _ABSENT if puzzle.total_start is None else puzzle.total_start
    return columns, room, bool(puzzle.widths), roles[0] == "item", total_start


def _narrowed(role: Role, width: Width) -> Width:
    """A typed column is no wider than its values."""
    longest = 5 if role in ("item", "count") else 10
    return Width(width.low, min(width.high, max(width.low, longest))) if role in TYPED else width


def _words(puzzle: Puzzle) -> Iterator["_beam.Word"]:
    scores, count = puzzle.scores, len(puzzle.scores.words)
    return zip(
        map(spelling_of, scores.words, repeat(scores.usage.generation)),
        scores.setting.line_starts or repeat(_ABSENT, count),
        map(puzzle.run_ons.get, range(count), repeat(0.0)),
        map(puzzle.prose.get, range(count), repeat(NEVER)),
        scores.of_words,
        strict=True,
    )


@lru_cache(maxsize=8192)
def spelling_of(word: str, generation: Generation) -> "_beam.Spelling":
    return (
        len(word),
        head_length(word, generation),
        word.count("(") - word.count(")"),
        int(word) if word.isdecimal() and len(word) < 6 else _ABSENT,
        word[0].isdigit(),
        not word[0].isalnum(),
        ord(traits_of(word).closing or "\0"),
    )
