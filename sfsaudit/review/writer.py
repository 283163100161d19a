"""How a review writes: under the log's lock, on top of whatever others wrote meanwhile."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

from sfsaudit.model.report import Report
from sfsaudit.review import revisions
from sfsaudit.review.events import Draft, Event, sealed
from sfsaudit.review.log import Log
from sfsaudit.review.view import ReviewView


class ReviewWriter(ReviewView):
    def _record(self, plan: Callable[[], Sequence[Draft]], *, private: bool = False) -> None:
        """Append what `plan` returns, as one action. A plan that raises writes nothing."""
        self._catch_up()
        # A refusal, or nothing to do, must not leave an empty log behind.
        if not plan():
            return
        log = self._private if private else self._shared
        with log.locked():
            if log.refresh():
                self._fold()
            step, events = self.journal.next_step, []
            if not private and self.sha256 not in revisions.recorded(log.events.values()):
                predecessor = revisions.predecessor_of(self.sha256, self.journal)
                events += self._revision(self.as_read, predecessor, step)
            log.append([*events, *self._stamped(plan(), step + len(events), self.sha256)])
        self._catch_up()

    def _absorb(self, log: Log, events: Iterable[Event]) -> int:
        """Append those of another log's events that this one lacks, and count them."""
        offered = {event.id: event for event in events}
        if offered.keys() <= log.events.keys():
            return 0
        with log.locked():
            if log.refresh():
                self._fold()
            missing = [event for event in offered.values() if event.id not in log.events]
            log.append(sorted(missing, key=lambda event: event[:3]))
        self._catch_up()
        return len(missing)

    def _catch_up(self) -> None:
        if self._read_logs():
            self._fold()

    def _revision(self, report: Report, predecessor: str, step: int) -> list[Event]:
        draft = revisions.revision_draft(report, predecessor)
        return self._stamped([draft], step, report.source.sha256)

    def _stamped(self, drafts: Iterable[Draft], step: int, sha256: str) -> list[Event]:
        time, batch = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), secrets.token_hex(6)
        return [
            sealed(Event(step, batch, "", kind, time, self.reviewer, sha256, sorted(ids), data))
            for kind, data, ids in drafts
        ]
