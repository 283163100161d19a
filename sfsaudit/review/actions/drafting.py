"""What goes into an event: checked words, a finding's summary, and the events that it replaces."""

from collections.abc import Iterable, Sequence
from typing import Any

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Finding
from sfsaudit.review.log.events import Event
from sfsaudit.review.view import Review

LONGEST_TEXT = 100_000


def one_of(value: str, choices: Sequence[str], what: str) -> None:
    if value not in choices:
        raise SfsauditError(f'"{value}" is no {what}; choose from {", ".join(choices)}')


def typed(text: str, if_empty: str = "") -> str:
    if if_empty and not text.strip():
        raise SfsauditError(if_empty)
    if len(text) > LONGEST_TEXT:
        raise SfsauditError(f"a text in the log may have {LONGEST_TEXT:,} characters at most")
    return text.replace("\r\n", "\n").strip()


def summary_of(finding: Finding) -> dict[str, Any]:
    """Enough to tell what was decided, even when the finding is no longer raised."""
    names = ("fingerprint", "key", "rule", "severity", "message")
    return {name: getattr(finding, name) for name in names}


def own_ids(review: Review, events: Iterable[Event]) -> list[str]:
    return [event.id for event in events if event.reviewer == review.reviewer]
