"""The overall response time is the mean height of the curve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.curve import reading
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.report import Report
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System

_OPS_ROUNDING = Decimal("0.5")


@dataclass(frozen=True, order=True)
class _Corner:
    ops: Decimal
    latency: Decimal


@dataclass(frozen=True)
class _Mean:
    """`doubt` is how far the rounding of the table's figures can move `value`."""

    value: Decimal
    doubt: Decimal
    working: str


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    if (stated := report.headline.milliseconds) is None:
        yield Unchecked("the headline has no overall response time")
    elif not reading.is_whole(report):
        yield reading.PARTLY_READ
    elif not (means := list(_means(report))):
        yield Unchecked("the load points span no range of ops/s")
    else:
        mean = min(means, key=lambda mean: abs(mean.value - stated))
        own_rounding = Quantity(stated).rounding.high - stated
        yield _compare(report, stated, mean, mean.doubt + own_rounding + rule.number("slack_ms"))


def _compare(report: Report, stated: Decimal, mean: _Mean, allowed: Decimal) -> Outcome:
    curve = report.curve
    evidence = (
        reading.headline_evidence(report.headline.response_time, "stated"),
        reading.point_evidence(curve[0], "latency", "first latency"),
        reading.point_evidence(curve[-1], "latency", "last latency"),
    )
    working = f"{mean.working} = {mean.value:.3f} ms, give or take {allowed:.3f} for rounding"
    if abs(mean.value - stated) <= allowed:
        return Passed(f"{working}; the report says {stated}", evidence)
    return Failed(
        subject="overall response time",
        message=f"the curve gives an overall response time of {mean.value:.2f} ms, "
        f"but the headline says {stated}",
        working=f"{working}, not {stated}",
        evidence=evidence,
        # Text and HTML print latencies to different decimals, so they cannot name the finding.
        values=(str(stated), *(str(point.ops) for point in curve)),
        rests_on=tuple(reading.point_evidence(point, "latency", "") for point in curve),
    )


def _means(report: Report) -> Iterator[_Mean]:
    """Where ops/s falls back, the rules leave open how to draw the curve: try each way."""
    corners = [_Corner(point.ops, point.latency) for point in report.curve]
    from_zero = report.generation == "2008"
    if from_zero:
        corners.insert(0, _Corner(Decimal(0), Decimal(0)))
    peak = max(corners)
    ways = [(corners, peak.ops)]
    if corners != sorted(corners):
        ways += [
            (corners, corners[-1].ops),
            (corners[: corners.index(peak) + 1], peak.ops),
            (sorted(corners), peak.ops),
        ]
    rounding = reading.latency_rounding(report.curve)
    for path, end in ways:
        if (width := end - path[0].ops) > 0:
            divisor = f"peak {end}" if from_zero else f"({end} - {path[0].ops})"
            yield _mean(path, width, divisor, rounding)


def _mean(path: Sequence[_Corner], width: Decimal, divisor: str, rounding: Decimal) -> _Mean:
    steps = [(b.ops - a.ops, (a.latency + b.latency) / 2) for a, b in pairwise(path)]
    area = sum((length * height for length, height in steps), Decimal(0))
    value = area / width
    # Moving a point sideways trades the height of one trapezoid for that of its neighbour; at
    # either end, for the mean.
    heights = [value, *(height for _, height in steps), value]
    sideways = sum(abs(a - b) for a, b in pairwise(heights)) * _OPS_ROUNDING / width
    working = f"area under the curve {plain(area, 1)} / {divisor} ops/s"
    return _Mean(value, rounding + sideways, working)
