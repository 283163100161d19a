"""A rule lets a load point stray by several percent, which is too much to call its figures tied."""

from collections.abc import Iterator, Sequence
from statistics import median

from sfsaudit.prose.figures import Figure
from sfsaudit.system.observing.claims import Claim

_CLOSE = 0.005
_ROUNDING = 1


def straying(claims: Sequence[Claim]) -> set[Figure]:
    """Return the figures of the points that are out of proportion with the median point."""
    rows: dict[int, dict[str, Figure]] = {}
    for claim in claims:
        if claim.origin.startswith("performance"):
            sentence = claim.figure.sentence
            rows.setdefault(id(sentence.row), {})[sentence.key] = claim.figure
    points = list(rows.values())
    loads = {figure for pair in _off(points, "load", "ops") for figure in pair}
    return loads | {megabytes for _, megabytes in _off(points, "ops", "megabytes")}


def _off(
    points: Sequence[dict[str, Figure]], base: str, column: str
) -> Iterator[tuple[Figure, Figure]]:
    pairs = [(point[base], point[column]) for point in points if {base, column} <= point.keys()]
    ratios = [_value(second) / _value(first) for first, second in pairs if _value(first)]
    usual = median(ratios) if ratios else 0
    for first, second in pairs:
        expected = usual * _value(first)
        if abs(_value(second) - expected) > _CLOSE * expected + _ROUNDING:
            yield first, second


def _value(figure: Figure) -> float:
    return figure.printed.value if figure.printed else 0
