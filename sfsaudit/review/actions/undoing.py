"""Undo and redo."""

from collections.abc import Sequence

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.recording import record
from sfsaudit.review.log.events import Event, PlannedEvent
from sfsaudit.review.view import Review


def undo(review: Review) -> str:
    """Take back your latest action, and name it. Each call goes one further back."""
    review.catch_up()
    if not (events := review.journal.to_undo(review.reviewer)):
        raise SfsauditError(f"{review.reviewer} has nothing to undo")
    return _revoke(review, events, events)


def redo(review: Review) -> str:
    """Take back your latest undo, and name the action that is in effect again."""
    review.catch_up()
    if (undo := review.journal.to_redo(review.reviewer)) is None:
        raise SfsauditError(f"{review.reviewer} has nothing to redo")
    return _revoke(review, [undo], [e for e in review.journal.events if e.id in undo.supersedes])


def _revoke(review: Review, events: Sequence[Event], action: Sequence[Event]) -> str:
    planned = PlannedEvent("undo", {}, [event.id for event in events])
    record(review, lambda: [planned], private=events[0].id in review.private_log.events)
    return _action_name(action)


def _action_name(action: Sequence[Event]) -> str:
    if not action:
        return "an action whose line is damaged"
    event = next((event for event in action if event.kind == "finding"), action[0])
    data = event.data
    if event.kind in ("decision", "regrade"):
        what = data["action"] if event.kind == "decision" else "regrade"
        one = f"{data['finding']['fingerprint'][:8]} ({data['finding']['rule']})"
        return f"{what} {one if len(action) == 1 else f'{len(action)} findings'}"
    if event.kind == "tick":
        return f"tick on {data['text'] if len(action) == 1 else f'{len(action)} figures'}"
    if event.kind == "correction":
        return f"correction of {data['where']}"
    if event.kind == "verdict":
        return f"verdict {data['verdict']}"
    if event.kind == "adoption":
        if data["reviewers"]:
            return f"taking on {', '.join(data['reviewers'])}"
        count = len(data["adopted"] or data["declined"])
        return (
            f"{'adopting' if data['adopted'] else 'declining'} {count} proposal{'s' * (count > 1)}"
        )
    return "own finding" if event.kind == "finding" else event.kind.replace("-", " ")
