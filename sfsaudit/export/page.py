"""The sign-off as one HTML page that needs no other file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from sfsaudit.export.marked import MarkedReport
from sfsaudit.export.templating import fill
from sfsaudit.model.report import Point
from sfsaudit.model.text import printable
from sfsaudit.review.view import Review

_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 404, 12, 186


@dataclass(frozen=True)
class Plot:
    """The curve in the drawing's coordinates. A tick is a position and its label."""

    points: list[tuple[float, float, Point]]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    left: int = _LEFT
    right: int = _RIGHT
    top: int = _TOP
    bottom: int = _BOTTOM


def render(review: Review) -> str:
    plot, sections = plot_of(review.report.curve), MarkedReport(review).sections
    return fill("signoff.html", review, _printable, plot=plot, sections=sections)


def plot_of(curve: Sequence[Point]) -> Plot | None:
    """Both axes start at zero, as those of a published result do."""
    if not curve or max(max(point.load, point.latency) for point in curve) > 10**15:
        return None
    loads = _ticks(float(max(point.load for point in curve)))
    latencies = _ticks(float(max(point.latency for point in curve)))

    def x(load: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * load / loads[-1], 1)

    def y(latency: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * latency / latencies[-1], 1)

    return Plot(
        [(x(float(point.load)), y(float(point.latency)), point) for point in curve],
        [(x(tick), f"{tick:,.10g}") for tick in loads],
        [(y(tick), f"{tick:,.10g}") for tick in latencies],
    )


def _ticks(highest: float) -> list[float]:
    """Return at most six round figures from zero that reach `highest`."""
    highest = highest or 1
    unit = 10.0 ** math.floor(math.log10(highest / 5))
    step = next(unit * size for size in (1, 2, 2.5, 5, 10, 20) if unit * size * 5 >= highest)
    return [step * index for index in range(math.ceil(highest / step) + 1)]


def _printable(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
