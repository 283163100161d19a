"""Enough load points, ascending and evenly spaced."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from sfsaudit.checks.arithmetic import counted, plain
from sfsaudit.checks.curve import reading
from sfsaudit.model.finding import SEVERITIES, Evidence, Failed, Outcome, Passed
from sfsaudit.model.report import Point, Report
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    if not reading.is_whole(report):
        yield reading.PARTLY_READ
        return
    # In 2008, points after the required ones may crowd at the peak.
    required = max(1, int(rule.number("least_points")))
    even = report.curve[:required] if report.generation == "2008" else report.curve
    spacing = even[-1].load / len(even)
    # One lost or wrong point upsets all later tests, so only the first failure is told.
    failure = (
        _too_few(report, required)
        or _descending(report, even)
        or _low_peak(report, rule)
        or _off_nominal(report, even, spacing, rule)
        or _uneven_step(report, even, spacing, rule)
    )
    if failure:
        ceiling = max(failure.ceiling, reading.CEILING[report.generation], key=SEVERITIES.index)
        yield replace(failure, ceiling=ceiling)
    else:
        yield Passed(
            f"{counted(len(report.curve), 'point')}; "
            f"steps of about {even[-1].load} / {len(even)} = {plain(spacing)}",
            (_load(report, even[0], "first"), _load(report, even[-1], "last")),
        )


def _load(report: Report, point: Point, label: str) -> Evidence:
    return reading.point_evidence(point, reading.load_key(report), label)


def _too_few(report: Report, required: int) -> Failed | None:
    curve = report.curve
    if len(curve) >= required:
        return None
    loads = tuple(str(point.load) for point in curve)
    return Failed(
        subject="count",
        message=f"the curve has {counted(len(curve), 'load point')}; {required} are required",
        working=f"loads {', '.join(loads)}",
        evidence=(_load(report, curve[-1], f"point {len(curve)} is the last"),),
        values=loads,
    )


def _descending(report: Report, points: Sequence[Point]) -> Failed | None:
    for before, after in pairwise(points):
        if after.load <= before.load:
            return Failed(
                subject="order",
                message=f"the load does not rise from {before.load} to {after.load}",
                working=f"{after.load} <= {before.load}",
                evidence=(_load(report, after, "no higher"), _load(report, before, "before it")),
                values=(str(before.load), str(after.load)),
            )
    return None


def _low_peak(report: Report, rule: Rule) -> Failed | None:
    last, least = report.curve[-1], rule.number("least_peak")
    if last.load >= least:
        return None
    return Failed(
        subject="peak",
        message=f"the highest load is {last.load}; a result needs {least} or more",
        working=f"{last.load} < {least}",
        evidence=(_load(report, last, "highest load"),),
        values=(str(last.load),),
    )


def _strays(value: Decimal, nominal: Decimal, share: Decimal) -> bool:
    # Loads are whole numbers, so the nearest one on either side is always near enough.
    return abs(value - nominal) > share * nominal and abs(value - nominal) >= 1


def _off_nominal(
    report: Report, points: Sequence[Point], spacing: Decimal, rule: Rule
) -> Failed | None:
    share = rule.number("most_off_nominal")
    off = [(n, p) for n, p in enumerate(points, 1) if _strays(p.load, n * spacing, share)]
    if not off:
        return None
    number, first = off[0]
    return Failed(
        subject="spacing",
        message=f"load point {number} is {first.load}, more than {plain(share * 100)}% "
        f"from its nominal {plain(number * spacing)}",
        working=f"{points[-1].load} / {len(points)} points = steps of {plain(spacing)}; "
        + reading.listed(f"point {n} is {p.load}, not {plain(n * spacing)}" for n, p in off),
        evidence=tuple(_load(report, p, f"nominally {plain(n * spacing)}") for n, p in off),
        values=tuple(str(point.load) for _, point in off),
    )


def _uneven_step(
    report: Report, points: Sequence[Point], spacing: Decimal, rule: Rule
) -> Failed | None:
    """A row lost from a long curve leaves every point near its nominal value, but leaves a gap."""
    for before, after in pairwise(points):
        if _strays(step := after.load - before.load, spacing, rule.number("most_off_step")):
            return Failed(
                subject="step",
                message=f"the load steps by {step} from {before.load} to {after.load}, "
                f"where an even step is {plain(spacing)}",
                working=f"{after.load} - {before.load} = {step}; "
                f"{points[-1].load} / {len(points)} points = {plain(spacing)}",
                evidence=(_load(report, after, "after the step"), _load(report, before, "before")),
                values=(str(before.load), str(after.load)),
                ceiling="note",
            )
    return None
