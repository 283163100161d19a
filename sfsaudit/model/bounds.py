"""The words and signs that make a figure a bound, or two figures a range."""

from typing import Literal

Bound = Literal["under", "at most", "at least", "more than"]

DASHES = "-~\u2010\u2011\u2012\u2013\u2014\u2015\u2212"


def _phrases(*lists: tuple[Bound, str]) -> dict[str, Bound]:
    return {phrase: bound for bound, listed in lists for phrase in listed.split(", ")}


BEFORE = _phrases(
    ("under", "<, under, below, less than, fewer than, smaller than, shorter than, lower than"),
    (
        "at most",
        "<=, \u2264, at most, at the most, up to, no more than, not more than, not over, "
        "no larger than, no longer than, not longer than, no greater than, not exceeding, "
        "not exceed, never exceeds, "
        "a maximum of, maximum of, maximally, maximum, max, max.",
    ),
    (
        "at least",
        ">=, \u2265, at least, at the least, no less than, not less than, no fewer than, "
        "not fewer than, not under, a minimum of, minimum of, minimum, min, min., upwards of",
    ),
    (
        "more than",
        ">, over, above, more than, greater than, larger than, longer than, higher than, "
        "in excess of, exceeding, exceeds, exceed, exceeded",
    ),
)
AFTER = _phrases(
    ("at most", "or less, or fewer, or smaller, or below, at most, at the most, maximum, max"),
    (
        "at least",
        "+, or more, or longer, or greater, or larger, or higher, or above, and more, and up, "
        "at least, at the least, minimum",
    ),
)
