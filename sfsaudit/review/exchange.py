"""Brings others' work into a review: their proposals, their logs, the previous revision's."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review import revisions
from sfsaudit.review.adopting import adoption, named
from sfsaudit.review.events import Event
from sfsaudit.review.journal import Journal
from sfsaudit.review.log import Log
from sfsaudit.review.paths import PRIVATE_SUFFIX, log_path, private_path
from sfsaudit.review.reviewer import reviewer_name
from sfsaudit.review.states import Proposal
from sfsaudit.review.trust import vouched_by
from sfsaudit.review.writer import ReviewWriter


@dataclass(frozen=True, slots=True)
class Merged:
    """How many events were new and how many known, who was taken on, and what else to tell."""

    added: int
    known: int
    taken_on: tuple[str, ...]
    warnings: tuple[str, ...]


class ReviewExchange(ReviewWriter):
    def merge(self, logs: Sequence[Path]) -> Merged:
        """Add the events of other logs, and take their keepers on. Add none if any is foreign."""
        self._catch_up()
        others = [_opened(path) for path in logs]
        self._refuse_foreign(others)
        events = {event.id: event for other in others for event in other.events.values()}
        added = self._absorb(self._shared, events.values())
        journals = [Journal(other.events.values()) for other in others]
        vouched = {name for journal in journals for name in vouched_by(journal, self.reviewer)}
        names = sorted(name for name in vouched if not self.trust.knows(name))
        self._record(lambda: adoption(reviewers=names))
        warnings = [
            *(line for other in others for line in other.damage),
            *(line for other in others for line in self._other_revisions(other)),
            *self._shared_numbers(),
        ]
        return Merged(added, len(events) - added, tuple(names), tuple(warnings))

    def take_on(self, reviewers: Collection[str]) -> None:
        """Let all that some reviewers did, and will do, count for your verdict."""
        self._catch_up()
        known = {event.reviewer for event in self.journal.events} - {self.reviewer}
        names = [reviewer_name(name) for name in reviewers]
        if unknown := next((name for name in names if name not in known), None):
            others = ", ".join(sorted(known)) or "nobody else"
            raise SfsauditError(
                f'the log has no other reviewer called "{unknown}"; it has {others}'
            )
        self._record(lambda: adoption(reviewers=(n for n in names if not self.trust.knows(n))))

    def adopt(self, names: Collection[str] | None = None) -> list[Proposal]:
        """Take some proposals as your own, or all that block, and return them."""
        self._catch_up()
        chosen = named(self, names) if names else [one for one in self.proposals if one.blocks]
        self._record(lambda: adoption(adopted=(one.id for one in chosen)))
        return chosen

    def decline(self, names: Collection[str] | None = None) -> list[Proposal]:
        """Set some proposals aside, or all that wait in the log, and return them."""
        self._catch_up()
        waiting = [one for one in self.proposals if one.status == "pending" and one.reviewer]
        chosen = named(self, names) if names else waiting
        if any(one.kind == "setting" for one in chosen):
            raise SfsauditError(
                f"to review without a setting, take it out of {self.settings.source}, "
                "or name another configuration with --config"
            )
        self._record(lambda: adoption(declined=(one.id for one in chosen)))
        return chosen

    def follow(self, old_path: Path) -> None:
        """Record that this report revises another, and carry that one's review over."""
        old = revisions.read_named(old_path)
        names, sha256 = revisions.names_of(old), old.source.sha256
        if not revisions.may_follow(revisions.names_of(self.as_read), names):
            raise SfsauditError(
                f"{old_path} is another report, {revisions.title_of(names)}, "
                f"not an earlier revision of {self.path.name}"
            )
        shared = Log(log_path(old_path))
        private = Log(private_path(shared.path))
        shared.refresh()
        private.refresh()
        if title := revisions.foreign_title(old, Journal(shared.events.values())):
            raise SfsauditError(f"{shared.path} is the review of another report, {title}")
        journal = Journal({**shared.events, **self._shared.events}.values())
        known, events = revisions.recorded(journal.events), list(shared.events.values())
        if sha256 != self.sha256:
            if sha256 not in known:
                earlier = revisions.predecessor_of(sha256, Journal(shared.events.values()))
                events += self._revision(old, earlier, journal.next_step)
            if self.sha256 not in known or known[self.sha256].data["predecessor"] != sha256:
                events += self._revision(self.as_read, sha256, journal.next_step + 1)
        self._carried_damage = tuple(shared.damage) if shared.path != self.log_path else ()
        self._absorb(self._shared, events)
        self._absorb(self._private, private.events.values())
        self._fold()

    def _refuse_foreign(self, others: Sequence[Log]) -> None:
        """A log is of this report if it shares a revision with ours, or has the same names."""
        names = revisions.names_of(self.as_read)
        ours = {self.sha256} | {event.report for event in self._shared.events.values()}
        for other in others:
            theirs = revisions.recorded(other.events.values()).values()
            hashes = {event.report for event in other.events.values()}
            is_namesake = any(not revisions.differences(names, event.data) for event in theirs)
            if hashes and ours.isdisjoint(hashes) and not is_namesake:
                title = next((revisions.title_of(event.data) for event in theirs), "unnamed")
                raise SfsauditError(
                    f"{other.path} is the review of another report, {title}; nothing was merged"
                )

    def _other_revisions(self, other: Log) -> Iterator[str]:
        events = Journal(other.events.values()).events
        if events and events[-1].report != self.sha256:
            yield (
                f"{other.path} is from another revision of the report ({events[-1].report[:12]}, "
                f"not {self.sha256[:12]}): its decisions count only where a finding is unchanged"
            )

    def _shared_numbers(self) -> Iterator[str]:
        """Two reviewers with the same initials may each have given a number. Both keep it."""
        askers = defaultdict(list)
        for state in (*self.findings, *self.fixed):
            for question in state.questions:
                askers[question.number].append(f"{question.reviewer} on {state.fingerprint[:8]}")
        for number, uses in askers.items():
            if len(uses) > 1:
                yield f"{number} numbers {len(uses)} questions: by {' and by '.join(uses)}"


def _opened(path: Path) -> Log:
    if not path.exists():
        raise SfsauditError(f"{path}: no such file")
    log = Log(path)
    log.refresh()
    if path.name.endswith(PRIVATE_SUFFIX) or any(map(_is_private, log.events.values())):
        raise SfsauditError(f"{path} holds private notes, which never go into a shared log")
    return log


def _is_private(event: Event) -> bool:
    return event.kind == "private-note"
