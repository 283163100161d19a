"""The moves that led to a deal, and where close rivals moved otherwise."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Optional, TypeAlias

# The trail before, then the fields of a Step.
Trail: TypeAlias = tuple[Optional["Trail"], int, int, bool, bool]

_LONGEST_DETOUR = 300


class Step(NamedTuple):
    """From `word` on, a line of the cell in `column`. A glued line continues a word."""

    word: int
    column: int
    starts_row: bool
    glued: bool


def steps_of(trail: Trail | None) -> list[Step]:
    steps = []
    while trail:
        steps.append(Step(*trail[1:]))
        trail = trail[0]
    return steps[::-1]


def doubts(
    best: Trail,
    finalists: Sequence[Trail],
    merged: Mapping[int, Sequence[tuple[Trail, Trail]]],
    words: int,
) -> dict[int, set[int]]:
    """For each word that a rival of the best deal puts elsewhere, the columns that it chose."""
    found: dict[int, set[int]] = {}
    for rival in finalists:
        _compare(best, rival, words, found)
    trail: Trail | None = best
    while trail:
        winners = [trail]
        for better, worse in reversed(merged.get(trail[1], ())):
            if any(better is winner for winner in winners):
                winners.append(worse)
                _compare(trail, worse, trail[1] + 1, found)
        trail = trail[0]
    return found


def _compare(
    ours: Trail | None, theirs: Trail | None, end: int, found: dict[int, set[int]]
) -> None:
    for word in range(end - 1, max(end - _LONGEST_DETOUR, -1), -1):
        while ours and ours[1] > word:
            ours = ours[0]
        while theirs and theirs[1] > word:
            theirs = theirs[0]
        if ours is theirs or not ours or not theirs:
            return
        if ours[2] != theirs[2]:
            found.setdefault(word, set()).add(theirs[2])
