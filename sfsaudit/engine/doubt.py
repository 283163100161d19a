"""A table that may have lost a row proves nothing, for the report or against it."""

from collections.abc import Iterable, Iterator

from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Report
from sfsaudit.model.rule import Rule
from sfsaudit.model.walking import texts_of


def withholding(report: Report, rule: Rule, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Turn what rests on a cell of a doubtful table into something unchecked."""
    doubted = doubted_cells(report) if report.problems and rule.topic != "form" else {}
    for outcome in outcomes:
        is_verdict = doubted and isinstance(outcome, Passed | Failed)
        evidence: tuple[Evidence, ...] = getattr(outcome, "evidence", ()) if is_verdict else ()
        starts = (span.start for one in evidence for span in one.quote.spans)
        if title := next((doubted[start] for start in starts if start in doubted), None):
            yield Unchecked(f"a row of {title} may have been lost or misread", evidence)
        else:
            yield outcome


def doubted_cells(report: Report) -> dict[int, str]:
    """The title of the section, for each offset in the source that a doubtful table covers."""
    return {
        offset: one.section.title
        for one in texts_of(report.sections)
        if one.table and one.table.doubtful
        for span in one.text.spans
        for offset in range(*span)
    }
