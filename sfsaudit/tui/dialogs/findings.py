"""Deciding, regrading and annotating findings."""

from collections.abc import Sequence
from typing import cast

from rich.text import Text

from sfsaudit.model.finding import SEVERITIES, Severity
from sfsaudit.review.actions.deciding import decide, regrade
from sfsaudit.review.actions.notes import add_answer, add_note
from sfsaudit.review.states import Action, FindingState
from sfsaudit.tui.content.text import counted, plain, sign
from sfsaudit.tui.desk import Desk, Then
from sfsaudit.tui.screens.dialog import Prompt, Values

_DECISIONS: dict[Action, tuple[str, Prompt]] = {
    "confirm": ("Confirm", Prompt("Reason", hint="optional")),
    "dismiss": ("Dismiss", Prompt("Reason", hint="why this is no fault", required=True)),
    "ask": ("Ask the submitter", Prompt("Question", hint="optional: the finding is quoted")),
}
_DONE = {"confirm": "Confirmed", "dismiss": "Dismissed", "ask": "Asked about", "reopen": "Reopened"}


def decide_at_once(desk: Desk, states: Sequence[FindingState], action: Action, then: Then) -> None:
    desk.attempt(lambda: _decide(desk, states, action, ""), then)


def ask_decision(desk: Desk, states: Sequence[FindingState], action: Action, then: Then) -> None:
    title, prompt = _DECISIONS[action]

    def save(values: Values) -> str:
        return _decide(desk, states, action, values[prompt.label])

    desk.ask(title, _about(states), [prompt], save, then)


def ask_regrade(desk: Desk, states: Sequence[FindingState]) -> None:
    def save(values: Values) -> str:
        regrade(desk.review, states, cast(Severity, values["Severity"]), values["Reason"])
        return f"Regraded {_named(states)} to {values['Severity']}."

    prompts = [
        Prompt("Severity", states[0].severity, SEVERITIES),
        Prompt("Reason", required=True),
    ]
    desk.ask("Regrade", _about(states), prompts, save)


def ask_note(desk: Desk, state: FindingState | None, *, private: bool) -> None:
    def save(values: Values) -> str:
        add_note(desk.review, state, values["Note"], private=private)
        return "Private note saved." if private else "Note saved."

    hint = "only you see it; no export holds it" if private else "other reviewers see it too"
    about = _about([state]) if state else plain(f"On {desk.review.path.name} as a whole")
    title = "Private note" if private else "Shared note"
    desk.ask(title, about, [Prompt("Note", hint=hint, required=True)], save)


def ask_answer(desk: Desk, state: FindingState) -> None:
    def save(values: Values) -> str:
        add_answer(desk.review, values.get("Question", state), values["Answer"])
        return "Answer recorded. The finding is still yours to decide."

    numbers = [question.number for question in state.questions]
    which = [Prompt("Question", numbers[-1], numbers)] if len(numbers) > 1 else []
    answer = Prompt("Answer", hint="type or paste what they said", required=True)
    desk.ask("The submitter's answer", _about([state]), [answer, *which], save)


def _decide(desk: Desk, states: Sequence[FindingState], action: Action, reason: str) -> str:
    decide(desk.review, states, action, reason)
    if any(desk.review.find(state).disputed for state in states if action != "reopen"):
        return "Saved. Another reviewer decided otherwise, so this is now disputed."
    return f"{_DONE[action]} {_named(states)}. u undoes it."


def _named(states: Sequence[FindingState]) -> str:
    return states[0].finding.rule if len(states) == 1 else counted(len(states), "finding")


def _about(states: Sequence[FindingState]) -> Text:
    lines = [Text.assemble(sign(s.severity), " ", plain(s.finding.message)) for s in states]
    count = [Text(f"{len(states)} findings", "subheading")] if len(states) > 1 else []
    return Text("\n").join([*count, *lines])
