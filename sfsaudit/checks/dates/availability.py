"""Hardware and software are available within the allowed time after publication."""

from collections.abc import Iterator
from datetime import timedelta

from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.dates import AVAILABILITY, Dated, form_dates, prose_dates
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    dates = system.of(form_dates)
    if all(key in dates for key in AVAILABILITY):
        latest = max((dates[key] for key in AVAILABILITY), key=lambda dated: dated.last)
        for role, promised in system.of(prose_dates):
            if role == "available" and promised.first > latest.last:
                yield _later_than_stated(promised, latest)
    if "published" not in dates:
        yield Unchecked('no publication date is printed ("Generated on" is none); give --published')
        yield from _holds_up_publication(dates, system.report.generation, rule)
        return
    for key in AVAILABILITY:
        what = key.removesuffix("_available")
        if key in dates:
            yield _in_time(what, dates[key], dates["published"], system.report.generation, rule)
        else:
            yield Unchecked(f"the {what}'s availability could not be read as a date")


def _in_time(what: str, available: Dated, published: Dated, generation: str, rule: Rule) -> Outcome:
    allowed, late = rule.number(f"days_{generation}"), (available.first - published.last).days
    evidence = (available.evidence, published.evidence)
    if late <= allowed:
        return Passed(f"{what}: {available.text} <= {published.last} + {allowed} days", evidence)
    return Failed(
        subject=what,
        message=f"the {what} is available in {available.text}, at least {late} days after "
        f"publication on {published.last}, where {allowed} are allowed",
        working=f"{available.first} - {published.last} = {late} days > {allowed}",
        evidence=evidence,
        values=(available.text,),
        ceiling="note" if generation == "2008" else "warning",  # the 2008 window is unconfirmed
    )


def _holds_up_publication(dates: dict[str, Dated], generation: str, rule: Rule) -> Iterator[Failed]:
    """Note an availability so far off that the report could not appear for months."""
    known = [dates[key] for key in AVAILABILITY if key in dates]
    if not known or "generated" not in dates:
        return
    latest, generated = max(known, key=lambda dated: dated.first), dates["generated"]
    earliest = latest.first - timedelta(days=int(rule.number(f"days_{generation}")))
    if (earliest - generated.last).days > rule.number("days_of_review"):
        yield Failed(
            subject="far off",
            message=f"with availability in {latest.text}, a report generated on {generated.last} "
            f"could not be published before {earliest}",
            working=f"{latest.first} - {rule.number(f'days_{generation}')} days = {earliest}",
            evidence=(latest.evidence, generated.evidence),
            values=(latest.text,),
            ceiling="note",
        )


def _later_than_stated(promised: Dated, stated: Dated) -> Failed:
    return Failed(
        subject="later in the notes",
        message=f"the notes give {promised.text} for availability, "
        f"but the form has everything available by {stated.text}",
        working=f"{promised.text} is after {stated.text}",
        evidence=(promised.evidence, stated.evidence),
        values=(promised.text, stated.text),
    )
