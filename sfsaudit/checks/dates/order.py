"""Nothing used in the test is dated after it, and the test is not dated after the report."""

from collections.abc import Iterator
from itertools import takewhile

from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.dates import Dated, form_dates, prose_dates
from sfsaudit.system.model import System

_TEST_DATE = "wrong test date"
_MOST_WORDS = 10


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    dates = system.of(form_dates)
    tested = dates.get("date_tested")
    if tested is None:
        yield Unchecked("Date Tested could not be read as a date")
        return
    outcomes = [_before_report(tested, key, dates[key]) for key in _report_date(dates)]
    software, stated = dates.get("software_available"), system.of(prose_dates)
    for role, dated in stated:
        # Testing a release before the day on which it is available is normal.
        if role == "artefact" or (
            role == "release" and not (software and software.overlaps(dated))
        ):
            outcomes.append(_used(tested, dated))
    if restated := [dated for role, dated in stated if role == "test"]:
        outcomes.append(_restated(tested, max(restated, key=tested.overlaps)))
    hardware = dates.get("hardware_available")
    if hardware and (hardware.first - tested.last).days > rule.number("days_before_hardware"):
        outcomes.append(_stale(tested, hardware))
    yield from outcomes or [Unchecked("the report has no other date to compare with Date Tested")]


def _report_date(dates: dict[str, Dated]) -> list[str]:
    # A page may have been generated again years after it was published.
    keys: list[str] = [key for key in ("published", "generated") if key in dates]
    return sorted(keys, key=lambda key: dates[key].last)[:1]


def _before_report(tested: Dated, event: str, report: Dated) -> Outcome:
    evidence = (tested.evidence, report.evidence)
    if tested.first <= report.last:
        return Passed(f"tested {tested.text}, {event} {report.last}", evidence)
    return Failed(
        subject="test after report",
        message=f"the test is dated {tested.text}, after the report was {event} on {report.last}",
        working=f"{tested.text} is after {report.last}",
        evidence=evidence,
        values=(tested.text,),
        cause=_TEST_DATE,
    )


def _used(tested: Dated, used: Dated) -> Outcome:
    evidence = (used.evidence, tested.evidence)
    if used.first <= tested.last:
        return Passed(f"{used.text} is not after the test in {tested.text}", evidence)
    return Failed(
        subject="used after test",
        message=f'{used.evidence.section} has "{_phrase(used)}" in use, '
        f"but the test is dated {tested.text}",
        working=f"{used.text} is after {tested.text}",
        evidence=evidence,
        values=(used.text, tested.text),
        cause=_TEST_DATE,
    )


def _phrase(dated: Dated) -> str:
    """The date and the words after it, which name what it dates."""
    quote, mark = dated.evidence.quote.text, dated.evidence.marks[0]
    words = quote[mark.start :].rstrip(".").split()
    shown = list(
        takewhile(lambda word: word not in ("was", "were", "is", "are"), words[:_MOST_WORDS])
    )
    return " ".join(shown)


def _restated(tested: Dated, stated: Dated) -> Outcome:
    evidence = (stated.evidence, tested.evidence)
    if stated.overlaps(tested):
        return Passed(f"the test of {stated.text} falls in {tested.text}", evidence)
    return Failed(
        subject="two test dates",
        message=f"the notes date the test {stated.text}, but Date Tested is {tested.text}",
        working=f"{stated.text} is not in {tested.text}",
        evidence=evidence,
        values=(stated.text, tested.text),
        cause=_TEST_DATE,
    )


def _stale(tested: Dated, hardware: Dated) -> Failed:
    return Failed(
        subject="test long before hardware",
        message=f"the test is dated {tested.text}, long before the hardware is available in "
        f"{hardware.text}; one of the dates may be left from another report",
        working=f"{(hardware.first - tested.last).days} days lie between them",
        evidence=(tested.evidence, hardware.evidence),
        values=(tested.text, hardware.text),
        ceiling="note",
    )
