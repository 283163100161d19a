"""Columns that blanks keep apart from the header to the last row."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby, pairwise

from sfsaudit.read.layouts.aligned.strips import Parts
from sfsaudit.read.layouts.aligned.titles import Reach
from sfsaudit.read.pages.placing import PrintedRun, joined, runs_of


def cut_at_gutters(
    titles: Sequence[Reach], lines: Sequence[list[PrintedRun]]
) -> list[Parts] | None:
    """The parts of each line, or None if some word lies across every place for a gutter."""
    words = [word for line in lines for word in line]
    inked = {at for word in words for at in range(word.left, word.right)}
    inked.update(at for title in titles for at in range(*title))
    choices = [
        [at for at in range(left[1] + 1, right[0] + 1) if at in inked and at - 1 not in inked]
        for left, right in pairwise(titles)
    ]
    if not all(choices):
        return None
    apart = Counter(run.left for line in lines for run in runs_of(line))
    # Cells that start after several blanks decide. Failing those, how the titles are set does.
    choices = [_commonest(places, apart) for places in choices]
    lefts = [min(inked)]
    for title, places in zip(titles, choices, strict=False):
        lefts.append(min(places, key=partial(_off_centre, title, lefts[-1])))
    ends = [*lefts[1:], max(inked) + 2]
    if any(_off_centre(*column) > 1 for column in zip(titles, lefts, ends, strict=True)):
        flush = [left for left, _ in titles]
        if all(left in places for left, places in zip(flush[1:], choices, strict=True)):
            lefts[1:] = flush[1:]
    return [_parts(line, lefts) for line in lines]


def _commonest(places: list[int], counts: Counter[int]) -> list[int]:
    most = max(counts[at] for at in places)
    return [at for at in places if counts[at] == most]


def _off_centre(title: Reach, left: int, next_left: int) -> int:
    return abs((title[0] - left) - (next_left - 1 - title[1]))


def _parts(line: Sequence[PrintedRun], lefts: Sequence[int]) -> Parts:
    parts: list[PrintedRun | None] = [None] * len(lefts)
    for column, group in groupby(line, lambda word: bisect_right(lefts, word.left) - 1):
        words = list(group)
        parts[column] = joined(words[0], words[-1])
    return tuple(parts)
