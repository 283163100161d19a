"""Carrying a review over to a resubmission, and weighing what that changed."""

from collections.abc import Iterable
from pathlib import Path

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.drafting import one_of, own_ids, typed
from sfsaudit.review.actions.recording import absorb, record, revision_events
from sfsaudit.review.fold.alterations import Alteration
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import PlannedEvent
from sfsaudit.review.log.file import Log
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.paths import log_path, private_path
from sfsaudit.review.view import Review


def follow_revision(review: Review, old_path: Path) -> None:
    """Record that this report revises another, and carry that one's review over."""
    old = revisions.read_named(old_path)
    names, sha256 = revisions.names_of(old), old.source.sha256
    if not revisions.may_follow(revisions.names_of(review.as_read), names):
        raise SfsauditError(
            f"{old_path} is another report, {revisions.title_of(names)}, "
            f"not an earlier revision of {review.path.name}"
        )
    shared = Log(log_path(old_path))
    private = Log(private_path(shared.path))
    shared.refresh()
    private.refresh()
    if title := revisions.foreign_title(old, Journal(shared.events.values())):
        raise SfsauditError(f"{shared.path} is the review of another report, {title}")
    journal = Journal({**shared.events, **review.shared_log.events}.values())
    known, events = revisions.recorded(journal.events), list(shared.events.values())
    if sha256 != review.sha256:
        if sha256 not in known:
            earlier = revisions.predecessor_of(sha256, Journal(shared.events.values()))
            events += revision_events(review, old, earlier, journal.next_step)
        if review.sha256 not in known or known[review.sha256].data["predecessor"] != sha256:
            events += revision_events(review, review.as_read, sha256, journal.next_step + 1)
    review.carried_damage = tuple(shared.damage) if shared.path != review.log_path else ()
    absorb(review, review.shared_log, events)
    absorb(review, review.private_log, private.events.values())
    review.fold()


def weigh_changes(
    review: Review, names: Iterable[str] | None, action: str, reason: str = ""
) -> int:
    """Accept or question changes by id, or all that are unrequested, and count them."""
    one_of(action, ("accept", "question"), "decision on a change")
    review.catch_up()
    chosen = [one for one in review.alterations if one.stance == "unrequested"]
    if names is not None:
        chosen = [_alteration(review, name) for name in names]
    said = {"action": action, "reason": typed(reason)}
    record(
        review,
        lambda: [
            PlannedEvent(
                "change",
                {"change": one.id, "where": one.change.where, **said},
                own_ids(
                    review, (e for e in review.journal.live("change") if e.data["change"] == one.id)
                ),
            )
            for one in chosen
        ],
    )
    return len(chosen)


def _alteration(review: Review, name: str) -> Alteration:
    found = [one for one in review.alterations if name and one.id.startswith(name.lower())]
    if len(found) != 1:
        how = "fits several changes" if found else "is no change's id"
        raise SfsauditError(f'"{name}" {how}; `sfsaudit status` lists them')
    return found[0]
