"""What reviewers tell the checks: the publication date, earlier reports, overlooked answers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.report import Pointer, Report
from sfsaudit.model.text import Text
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.trust import Trust
from sfsaudit.review.places.anchors import Anchors

_KINDS = ("publication", "basis", "pointer")


def givens_in(journal: Journal, trust: Trust) -> list[Event]:
    return [event for kind in _KINDS for event in journal.live(kind) if trust.covers(event)]


def with_givens(report: Report, events: Sequence[Event]) -> Report:
    """A date that the report prints, or that the command line gives, stands."""
    if not events:
        return report
    dates = [Text(event.data["date"]) for event in events if event.kind == "publication"]
    return replace(
        report,
        published=report.published or next(reversed(dates), None),
        bases=(*report.bases, *_bases(report, events)),
        pointers=tuple(_pointers(report, events)),
    )


def _bases(report: Report, events: Sequence[Event]) -> Iterator[Report]:
    known = {one.source.sha256 for one in (report, *report.bases)}
    for event in events:
        if event.kind == "basis" and event.data["sha256"] not in known:
            known.add(event.data["sha256"])
            with suppress(SfsauditError):  # the rule then says that it has nothing to compare
                yield revisions.restored(event)


def _pointers(report: Report, events: Sequence[Event]) -> Iterator[Pointer]:
    """One whose sentence is gone answers nothing."""
    pointing = [event for event in events if event.kind == "pointer"]
    anchors = Anchors(report) if pointing else None
    for event in pointing:
        if anchors and (found := anchors.locate(event.data["anchor"])):
            yield Pointer(event.data["question"], found.section, found.quote, event.reviewer)
