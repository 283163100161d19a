"""Merging other reviewers' logs into this one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.adopting import adoption
from sfsaudit.review.actions.recording import absorb, record
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.file import Log
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.trust import vouched_by
from sfsaudit.review.paths import PRIVATE_SUFFIX
from sfsaudit.review.view import Review


@dataclass(frozen=True)
class Merged:
    """How many events were new and how many known, who was taken on, and what else to tell."""

    added: int
    known: int
    taken_on: tuple[str, ...]
    warnings: tuple[str, ...]


def merge_logs(review: Review, logs: Sequence[Path]) -> Merged:
    """Add the events of other logs, and take their keepers on. Add none if any is foreign."""
    review.catch_up()
    others = [_opened(path) for path in logs]
    _refuse_foreign(review, others)
    events = {event.id: event for other in others for event in other.events.values()}
    added = absorb(review, review.shared_log, events.values())
    journals = [Journal(other.events.values()) for other in others]
    vouched = {name for journal in journals for name in vouched_by(journal, review.reviewer)}
    names = sorted(name for name in vouched if not review.trust.knows(name))
    record(review, lambda: adoption(reviewers=names))
    warnings = [
        *(line for other in others for line in other.damage),
        *(line for other in others for line in _other_revisions(review, other)),
        *_shared_numbers(review),
    ]
    return Merged(added, len(events) - added, tuple(names), tuple(warnings))


def _refuse_foreign(review: Review, others: Sequence[Log]) -> None:
    """A log is of this report if it shares a revision with ours, or has the same names."""
    names = revisions.names_of(review.as_read)
    ours = {review.sha256} | {event.report for event in review.shared_log.events.values()}
    for other in others:
        theirs = revisions.recorded(other.events.values()).values()
        hashes = {event.report for event in other.events.values()}
        is_namesake = any(not revisions.differences(names, event.data) for event in theirs)
        if hashes and ours.isdisjoint(hashes) and not is_namesake:
            title = next((revisions.title_of(event.data) for event in theirs), "unnamed")
            raise SfsauditError(
                f"{other.path} is the review of another report, {title}; nothing was merged"
            )


def _other_revisions(review: Review, other: Log) -> Iterator[str]:
    events = Journal(other.events.values()).events
    if events and events[-1].report != review.sha256:
        yield (
            f"{other.path} is from another revision of the report ({events[-1].report[:12]}, "
            f"not {review.sha256[:12]}): its decisions count only where a finding is unchanged"
        )


def _shared_numbers(review: Review) -> Iterator[str]:
    """Two reviewers with the same initials may each have given a number. Both keep it."""
    askers = defaultdict(list)
    for state in (*review.findings, *review.fixed):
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
