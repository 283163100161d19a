"""Each point's ops/s fits its business metric."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.curve import reading
from sfsaudit.model.finding import SEVERITIES, Failed, Outcome, Passed, Severity, Unchecked
from sfsaudit.model.report import Point
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System

_OPS_ROUNDING = 1  # whether the formatter rounds or truncates


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    workload = f"{report.generation}_{report.workload.lower()}"
    if f"ops_{workload}" not in rule.thresholds:
        yield Unchecked(f"no rate is known for the workload {report.workload}")
        return
    rate = rule.number(f"ops_{workload}")
    least, most = rule.number("least_share"), rule.number("most_share")
    is_unconfirmed = workload in rule.thresholds["unconfirmed"]
    ceiling: Severity = "note" if is_unconfirmed else reading.CEILING[report.generation]
    curve = report.curve
    low = [p for p in curve if p.ops + _OPS_ROUNDING <= p.load * rate * least]
    high = [p for p in curve if p.ops - _OPS_ROUNDING >= p.load * rate * most]
    if low:
        # Only 2020 is known to ask for 95%: summaries of 2014 mark lower points valid.
        gravest = ceiling if report.generation == "2020" else "note"
        yield _misfit(low, rate, f"under {plain(least * 100)}%", "low", gravest)
    if high:
        # No run rule caps the rate; the benchmark just never runs ahead of its request.
        ceiling = max(ceiling, "warning", key=SEVERITIES.index)
        yield _misfit(high, rate, f"over {plain(most * 100)}%", "high", ceiling)
    if not reading.is_whole(report):
        yield reading.PARTLY_READ
    elif not (low or high):
        furthest = max(curve, key=lambda point: abs(_share(point, rate) - 100))
        yield Passed(
            f"all {len(curve)} points fit; the furthest is {_working(furthest, rate)}",
            tuple(
                reading.point_evidence(point, key, label)
                for point in sorted(curve, key=lambda point: point is not furthest)
                for key, label in (("ops", "achieved"), ("load", f"{rate} ops/s each"))
            ),
        )


def _share(point: Point, rate: Decimal) -> Decimal:
    requested = point.load * rate
    return 100 * point.ops / requested if requested else Decimal(0)


def _working(point: Point, rate: Decimal) -> str:
    requested = f"{point.load} x {rate} = {plain(point.load * rate)} ops/s requested"
    return f"{requested}, {point.ops} achieved ({plain(_share(point, rate), 1)}%)"


def _misfit(
    points: Sequence[Point], rate: Decimal, limit: str, subject: str, ceiling: Severity
) -> Failed:
    first = points[0]
    others = f", as at {len(points) - 1} more of the points" if len(points) > 1 else ""
    return Failed(
        subject=subject,
        message=f"{first.ops} ops/s at a load of {first.load} is {limit} of the "
        f"{plain(first.load * rate)} requested{others}",
        working=reading.listed(_working(point, rate) for point in points),
        evidence=(
            *(reading.point_evidence(point, "ops", "achieved") for point in points),
            reading.point_evidence(first, "load", f"{rate} ops/s each"),
        ),
        values=tuple(str(figure) for point in points for figure in (point.load, point.ops)),
        ceiling=ceiling,
    )
