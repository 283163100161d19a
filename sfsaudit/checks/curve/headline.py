"""The headline is the curve's peak, or its last point."""

from collections.abc import Iterator

from sfsaudit.checks.curve import reading
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    stated, unit = report.headline.result, report.headline.unit
    if stated is None:
        yield Unchecked("the headline has no figure")
        return
    if not reading.is_whole(report):
        yield reading.PARTLY_READ
        return
    if report.generation == "2008":
        name, point = "peak", max(report.curve, key=lambda point: point.load)
    else:
        name, point = "last point", report.curve[-1]
    evidence = (
        reading.headline_evidence(report.headline.value, "headline"),
        reading.point_evidence(point, reading.load_key(report), name),
    )
    if stated == point.load:
        yield Passed(f"the headline and the curve's {name} are both {stated} {unit}", evidence)
        return
    yield Failed(
        subject="headline",
        message=f"the headline is {stated} {unit}, but the curve's {name} is {point.load}",
        working=f"the {name} of {len(report.curve)} points is {point.load}, not {stated}",
        evidence=evidence,
        values=(str(stated), str(point.load)),
    )
