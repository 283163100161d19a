"""How every action writes: under the log's lock, on top of whatever others wrote meanwhile.

An action is synced to disk before it returns, and the review is then up to date. One that raises
SfsauditError (SaveError if the disk refused) has recorded nothing.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

from sfsaudit.model.report import Report
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import Event, PlannedEvent, sealed
from sfsaudit.review.log.file import Log
from sfsaudit.review.view import Review


def record(
    review: Review, plan: Callable[[], Sequence[PlannedEvent]], *, private: bool = False
) -> None:
    """Append what `plan` returns, as one action. A plan that raises writes nothing."""
    review.catch_up()
    # A refusal, or nothing to do, must not leave an empty log behind.
    if not plan():
        return
    log = review.private_log if private else review.shared_log
    with log.locked():
        if log.refresh():
            review.fold()
        step, events = review.journal.next_step, []
        if not private and review.sha256 not in revisions.recorded(log.events.values()):
            predecessor = revisions.predecessor_of(review.sha256, review.journal)
            events += revision_events(review, review.as_read, predecessor, step)
        log.append([*events, *_stamped(review, plan(), step + len(events), review.sha256)])
    review.catch_up()


def absorb(review: Review, log: Log, events: Iterable[Event]) -> int:
    """Append those of another log's events that this one lacks, and count them."""
    offered = {event.id: event for event in events}
    if offered.keys() <= log.events.keys():
        return 0
    with log.locked():
        if log.refresh():
            review.fold()
        missing = [event for event in offered.values() if event.id not in log.events]
        log.append(sorted(missing, key=lambda event: event.order))
    review.catch_up()
    return len(missing)


def revision_events(review: Review, report: Report, predecessor: str, step: int) -> list[Event]:
    planned = revisions.planned_revision(report, predecessor)
    return _stamped(review, [planned], step, report.source.sha256)


def _stamped(
    review: Review, planned: Iterable[PlannedEvent], step: int, sha256: str
) -> list[Event]:
    time, batch = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), secrets.token_hex(6)
    reviewer = review.reviewer
    return [
        sealed(
            Event(
                step, batch, "", one.kind, time, reviewer, sha256, sorted(one.supersedes), one.data
            )
        )
        for one in planned
    ]
