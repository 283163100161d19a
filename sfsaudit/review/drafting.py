"""What goes into an event: checked words, a finding's summary; and an action's name."""

from collections.abc import Sequence
from typing import Any

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Finding
from sfsaudit.review.events import Event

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


def action_name(action: Sequence[Event]) -> str:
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
