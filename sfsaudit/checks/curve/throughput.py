"""Each point moves about as many bytes an operation as the others."""

from collections.abc import Iterator
from decimal import Decimal

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.curve import reading
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Point
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System

_FEWEST_POINTS = 4  # with fewer, the odd one out cannot be told
_ROUNDING = 1  # MB/s, whether the formatter rounds or truncates


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    points = [point for point in system.report.curve if point.ops and point.megabytes is not None]
    if len(points) < _FEWEST_POINTS or not any(point.megabytes for point in points):
        yield Unchecked("too few load points give both ops/s and MB/s")
        return
    ratios = sorted((point.megabytes or Decimal(0)) / point.ops for point in points)
    usual = ratios[len(ratios) // 2]
    share = rule.number("most_off")
    odd = [
        point
        for point in points
        if abs((point.megabytes or 0) - usual * point.ops) > share * usual * point.ops + _ROUNDING
    ]
    rate = f"the median point moves {plain(usual * 1000, 1)} KB an operation"
    if fitting := [point for point in points if point not in odd]:
        marked = (
            reading.point_evidence(p, key, "") for p in fitting for key in ("megabytes", "ops")
        )
        yield Passed(f"{rate}, and {len(fitting)} points fit that", tuple(marked))
    if odd:
        yield _misfit(odd, usual, rate)


def _misfit(odd: list[Point], usual: Decimal, rate: str) -> Failed:
    first = odd[0]
    others = f", as do {len(odd) - 1} more of the points" if len(odd) > 1 else ""
    lines = (f"{p.ops} ops/s make {plain(usual * p.ops, 0)} MB/s, not {p.megabytes}" for p in odd)
    return Failed(
        subject="throughput",
        message=f"the point at {first.load} has {first.megabytes} MB/s, where its {first.ops} "
        f"ops/s make about {plain(usual * first.ops, 0)}{others}",
        working=f"{rate}: {reading.listed(lines)}",
        evidence=tuple(
            reading.point_evidence(point, key, label)
            for point in odd
            for key, label in (("megabytes", "MB/s"), ("ops", "ops/s"))
        ),
        values=tuple(str(figure) for point in odd for figure in (point.ops, point.megabytes)),
    )
