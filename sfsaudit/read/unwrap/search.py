"""Puts a table to the search in beam/, which deals its words to its cells."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from sfsaudit.model.report import Generation
from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.unwrap import _beam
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
    """No `widths`: nothing was wrapped. No `line_starts`: any word may have begun a line.

    `run_ons` has the cost of each line start being a line break inside an unwrapped cell.
    """

    scores: Scores
    widths: Sequence[Width] | None
    line_starts: Sequence[bool] | None
    total_start: int | None = None
    run_ons: Mapping[int, float] = {}


class Step(NamedTuple):
    """From `word` on, a line of the cell in `column`. A glued line continues a word."""

    word: int
    column: int
    starts_row: bool
    glued: bool


class Solution(NamedTuple):
    """`doubts` has each word that a close rival deals otherwise, with the rival's column."""

    score: float
    steps: list[Step]
    widths: Sequence[int] | None
    doubts: list[tuple[int, int]]
    is_forced: bool


class Effort(NamedTuple):
    """How many deals are kept, how far behind the best they may fall, and how many of a kind."""

    deals: int
    margin: float
    alike: int


QUICK, WIDER, THOROUGH = Effort(12, 8.0, 2), Effort(14, 8.5, 3), Effort(50, 24.0, 8)


def solve(puzzle: Puzzle, effort: Effort) -> Solution | None:
    """None if the first word can begin no row."""
    scores = puzzle.scores
    typed = scores.opens_typed, scores.follows_typed, scores.joins_typed
    questions = (*typed, scores.follows, scores.joins)
    if (dealt := _beam.run(_table(puzzle), _words(puzzle), questions, effort)) is None:
        return None
    score, steps, rooms, doubts, is_forced = dealt
    widths = rooms if puzzle.widths else None
    return Solution(score, list(map(Step._make, steps)), widths, doubts, is_forced)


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
        puzzle.line_starts or repeat(_ABSENT, count),
        map(puzzle.run_ons.get, range(count), repeat(0.0)),
        scores.opens,
        scores.holds,
        scores.closes,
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
        ord(traits_of(word).closing or "\0"),
    )
