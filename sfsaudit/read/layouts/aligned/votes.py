"""A first guess at where drifting columns start on one page: where most cells do."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.pages.placing import PrintedRun, runs_of

_SPARE = 4


def voted_lefts(
    text: str, roles: Sequence[Role], lines: Sequence[list[PrintedRun]]
) -> Sequence[int]:
    """A start for each column, or none if the lines show too few."""
    runs = [runs_of(line) for line in lines[:100]]
    votes = Counter(run.left for line in runs for run in line)
    margin = min(votes)
    others = sorted(left for left, _ in votes.most_common(len(roles) + _SPARE) if left != margin)
    options = ((margin, *lefts) for lefts in combinations(others, len(roles) - 1))
    return max(
        options, key=lambda lefts: sum(_fit(text, roles, lefts, line) for line in runs), default=()
    )


def _fit(
    text: str, roles: Sequence[Role], lefts: Sequence[int], runs: Sequence[PrintedRun]
) -> float:
    """A cell starts at its column or to the left of it."""
    fit, column = 0.0, -1
    for run in runs:
        column = max(column + 1, bisect_left(lefts, run.left))
        if column >= len(lefts):
            return fit - 3
        fit += run.left == lefts[column]
        if (
            roles[column] in TYPED
            and not text[run.start].isdigit()
            and text[run.start] not in "VNY"
        ):
            fit -= 3
        if column + 1 < len(lefts) and run.right >= lefts[column + 1]:
            fit -= 0.5
    return fit
