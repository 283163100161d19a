"""Adopting and declining what others proposed, and taking other reviewers on."""

from collections.abc import Collection, Iterable

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.recording import record
from sfsaudit.review.log.events import PlannedEvent
from sfsaudit.review.log.reviewer import reviewer_name
from sfsaudit.review.states import Proposal
from sfsaudit.review.view import Review


def take_on(review: Review, reviewers: Collection[str]) -> None:
    """Let all that some reviewers did, and will do, count for your verdict."""
    review.catch_up()
    known = {event.reviewer for event in review.journal.events} - {review.reviewer}
    names = [reviewer_name(name) for name in reviewers]
    if unknown := next((name for name in names if name not in known), None):
        others = ", ".join(sorted(known)) or "nobody else"
        raise SfsauditError(f'the log has no other reviewer called "{unknown}"; it has {others}')
    record(review, lambda: adoption(reviewers=(n for n in names if not review.trust.knows(n))))


def adopt(review: Review, names: Collection[str] | None = None) -> list[Proposal]:
    """Take some proposals as your own, or all that block, and return them."""
    review.catch_up()
    chosen = _named(review, names) if names else [one for one in review.proposals if one.blocks]
    record(review, lambda: adoption(adopted=(one.id for one in chosen)))
    return chosen


def decline(review: Review, names: Collection[str] | None = None) -> list[Proposal]:
    """Set some proposals aside, or all that wait in the log, and return them."""
    review.catch_up()
    waiting = [one for one in review.proposals if one.status == "pending" and one.reviewer]
    chosen = _named(review, names) if names else waiting
    if any(one.kind == "setting" for one in chosen):
        raise SfsauditError(
            f"to review without a setting, take it out of {review.settings.source}, "
            "or name another configuration with --config"
        )
    record(review, lambda: adoption(declined=(one.id for one in chosen)))
    return chosen


def adoption(
    reviewers: Iterable[str] = (), adopted: Iterable[str] = (), declined: Iterable[str] = ()
) -> list[PlannedEvent]:
    """Return the event that says so, or none if there is nothing to say."""
    lists = {"reviewers": reviewers, "adopted": adopted, "declined": declined}
    data = {name: sorted(set(values)) for name, values in lists.items()}
    return [PlannedEvent("adoption", data)] if any(data.values()) else []


def _named(review: Review, names: Collection[str]) -> list[Proposal]:
    """Return proposals by the start of their id, or by their finding, cell or rule."""
    found: dict[str, Proposal] = {}
    for name in names:
        wanted = name.strip().casefold()
        by_id = [one for one in review.proposals if wanted and one.id.startswith(wanted)]
        target = review.find(name).fingerprint if review.is_name(name) else wanted
        by_target = [one for one in review.proposals if one.target in (target, wanted)]
        if len(by_id) + bool(by_target) > 1:
            raise SfsauditError(f'"{name}" fits several proposals; give more of its id')
        if not (by_id or by_target):
            raise SfsauditError(f'no proposal is called "{name}"; `sfsaudit status` lists them')
        found |= {one.id: one for one in (*by_id, *by_target)}
    return list(found.values())
