"""Notes, and the submitter's answers."""

from sfsaudit.review.actions.drafting import typed
from sfsaudit.review.actions.recording import record
from sfsaudit.review.log.events import PlannedEvent
from sfsaudit.review.view import FindingRef, Review


def add_note(
    review: Review, target: FindingRef | None, text: str, *, private: bool = False
) -> None:
    """Add a note to a finding, or to the report if `target` is None."""
    finding = None if target is None else review.find(target).finding
    about = {name: getattr(finding, name, "") for name in ("fingerprint", "key")}
    data = {**about, "text": typed(text, "the note is empty")}
    record(
        review, lambda: [PlannedEvent("private-note" if private else "note", data)], private=private
    )


def add_answer(review: Review, target: FindingRef, text: str) -> None:
    """Record what the submitter said. It decides nothing."""
    state = review.find(target)
    numbers = [question.number for question in state.questions]
    named = [n for n in numbers if isinstance(target, str) and n.casefold() == target.casefold()]
    data = {
        "fingerprint": state.fingerprint,
        "key": state.finding.key,
        "question": (named or numbers or [""])[-1],
        "text": typed(text, "the answer is empty"),
    }
    record(review, lambda: [PlannedEvent("answer", data)])
