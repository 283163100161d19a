"""The curve is the one in the run's sfssum file, and that run was valid."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from sfsaudit.checks.arithmetic import counted, plain
from sfsaudit.checks.curve import reading
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Interval, Quantity
from sfsaudit.model.report import Point, Report, RunSummary, SummaryPoint
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System

_Runs = Mapping[Decimal, SummaryPoint]
_NAMES = {"load": "a point", "ops": "{} ops/s", "latency": "{} ms", "megabytes": "{} MB/s"}


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report, summary = system.report, system.report.summary
    if summary is None:
        yield Unchecked("no run summary was given; see --summary")
        return
    workloads = sorted({point.workload for point in summary.points})
    if report.workload.lower() not in map(str.lower, workloads):
        yield _other_workload(report, workloads)
        return
    # The benchmark appends to its summary, so the last row for a load is the one that counts.
    runs = {p.load: p for p in summary.points if p.workload.lower() == report.workload.lower()}
    is_whole = reading.is_whole(report)
    failures = [*_invalid(report, summary, runs)]
    if is_whole:
        failures += [*_differing(report, runs), *_left_out(report, runs)]
    yield from failures
    if not is_whole:
        yield reading.PARTLY_READ
    elif not failures:
        yield Passed(
            f"all {len(report.curve)} points have the summary's ops/s, latency and MB/s; "
            "none is invalid",
            (_headline(report),),
        )


def _headline(report: Report) -> Evidence:
    return reading.headline_evidence(report.headline.value, "the result")


def _other_workload(report: Report, workloads: list[str]) -> Failed:
    return Failed(
        subject="workload",
        message=f"the run summary is of {' and '.join(workloads)}, "
        f"but the report is of {report.workload}",
        working="the load points of different workloads were not compared",
        evidence=(_headline(report),),
        values=(report.workload, *workloads),
    )


def _invalid(report: Report, summary: RunSummary, runs: _Runs) -> Iterator[Failed]:
    if not (invalid := [point for point in summary.points if not point.valid]):
        return
    loads = {point.load for point in invalid}
    all_repeated = all(load in runs and runs[load].valid for load in loads)
    shown = [point for point in report.curve if point.load in loads]
    yield Failed(
        subject="invalid",
        message=f"the run summary marks {counted(len(invalid), 'load point')} INVALID_RUN"
        + (", and a later row for the same load valid" if all_repeated else ""),
        working=reading.listed(f"load {p.load} on line {p.line} of the summary" for p in invalid),
        evidence=tuple(reading.point_evidence(p, "load", "invalid") for p in shown)
        or (_headline(report),),
        values=tuple(str(load) for load in sorted(loads)),
        ceiling="warning" if all_repeated else reading.CEILING[report.generation],
    )


def _differing(report: Report, runs: _Runs) -> Iterator[Failed]:
    rounding = reading.latency_rounding(report.curve)
    found = [
        (point, key, measured)
        for point in report.curve
        for key, measured in _differences(point, runs.get(point.load), rounding)
    ]
    if not found:
        return
    lines = [
        f"at load {point.load} the report has {_NAMES[key].format(point.row[key].text)}, "
        f"and the run summary {measured}"
        for point, key, measured in found
    ]
    yield Failed(
        subject="figures",
        message=lines[0] + (f" ({len(lines)} differences in all)" if len(lines) > 1 else ""),
        working=reading.listed(lines),
        evidence=tuple(reading.point_evidence(p, key, f"summary: {m}") for p, key, m in found),
        values=tuple(f"{point.load} {key} {measured}" for point, key, measured in found),
        rests_on=tuple(reading.point_evidence(point, "load", "") for point, *_ in found),
    )


def _differences(
    point: Point, run: SummaryPoint | None, rounding: Decimal
) -> Iterator[tuple[str, str]]:
    """Yield each column that differs, with the summary's figure. Whole figures may be truncated."""
    if run is None:
        yield "load", "none"
        return
    if abs(point.ops - run.ops) >= 1:
        yield "ops", str(run.ops)
    printed = Interval(point.latency - rounding, point.latency + rounding)
    if not printed.meets(Quantity(run.latency).rounding):
        yield "latency", str(run.latency)
    if point.megabytes is not None and abs(point.megabytes - run.kilobytes / 1000) >= 1:
        yield "megabytes", plain(run.kilobytes / 1000, 1)


def _left_out(report: Report, runs: _Runs) -> Iterator[Failed]:
    loads = sorted(runs.keys() - {point.load for point in report.curve})
    if valid := [str(load) for load in loads if runs[load].valid]:
        yield Failed(
            subject="left out",
            message=f"the report leaves out {counted(len(valid), 'load point')} of the run summary",
            working=reading.listed(f"load {load} is only in the summary" for load in valid),
            evidence=(_headline(report),),
            values=tuple(valid),
            ceiling="warning",
        )
