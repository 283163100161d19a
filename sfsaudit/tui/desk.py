"""An open review and the dialogs that act on it. Panes call these; the record does the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from rich.text import Text

from sfsaudit import export
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES, Severity
from sfsaudit.review import (
    VERDICTS,
    Action,
    FindingState,
    Proposal,
    Review,
    SignOffRefusedError,
    VerdictName,
)
from sfsaudit.review.alterations import Alteration
from sfsaudit.review.family import shared_lines
from sfsaudit.tui.content.text import counted, plain, sign
from sfsaudit.tui.document.passages import Passage
from sfsaudit.tui.screens.form import Drafts, Form, Question, Values, failure
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.shell import Shell

Then = Callable[[], object]

_DECISIONS: dict[Action, tuple[str, Question]] = {
    "confirm": ("Confirm", Question("Reason", hint="optional")),
    "dismiss": ("Dismiss", Question("Reason", hint="why this is no fault", required=True)),
    "ask": ("Ask the submitter", Question("Question", hint="optional: the finding is quoted")),
}
_DONE = {"confirm": "Confirmed", "dismiss": "Dismissed", "ask": "Asked about", "reopen": "Reopened"}


class Desk:
    """`changed` is called whenever the review may look different."""

    def __init__(self, shell: Shell, review: Review, changed: Then) -> None:
        self.shell, self.review, self._changed = shell, review, changed
        self.drafts = Drafts()

    def attempt(self, action: Callable[[], str], then: Then | None = None) -> None:
        """Run an action that needs no dialog, and tell how it went."""
        try:
            self._perform(action, then)
        except (SfsauditError, OSError) as error:
            self.shell.tell(failure(error), is_bad=True)

    def decide(self, states: Sequence[FindingState], action: Action, then: Then) -> None:
        self.attempt(lambda: self._decide(states, action, ""), then)

    def decide_in_words(self, states: Sequence[FindingState], action: Action, then: Then) -> None:
        title, question = _DECISIONS[action]

        def save(values: Values) -> str:
            return self._decide(states, action, values[question.label])

        self.ask(title, _about(states), [question], save, then)

    def regrade(self, states: Sequence[FindingState]) -> None:
        def save(values: Values) -> str:
            self.review.regrade(states, cast(Severity, values["Severity"]), values["Reason"])
            return f"Regraded {_named(states)} to {values['Severity']}."

        questions = [
            Question("Severity", states[0].severity, SEVERITIES),
            Question("Reason", required=True),
        ]
        self.ask("Regrade", _about(states), questions, save)

    def note(self, state: FindingState | None, *, private: bool) -> None:
        def save(values: Values) -> str:
            self.review.note(state, values["Note"], private=private)
            return "Private note saved." if private else "Note saved."

        hint = "only you see it; no export holds it" if private else "other reviewers see it too"
        about = _about([state]) if state else plain(f"On {self.review.path.name} as a whole")
        title = "Private note" if private else "Shared note"
        self.ask(title, about, [Question("Note", hint=hint, required=True)], save)

    def answer(self, state: FindingState) -> None:
        def save(values: Values) -> str:
            self.review.answer(values.get("Question", state), values["Answer"])
            return "Answer recorded. The finding is still yours to decide."

        numbers = [question.number for question in state.questions]
        which = [Question("Question", numbers[-1], numbers)] if len(numbers) > 1 else []
        answer = Question("Answer", hint="type or paste what they said", required=True)
        self.ask("The submitter's answer", _about([state]), [answer, *which], save)

    def correct(self, passage: Passage) -> None:
        cell = passage.cell
        address = self.review.address_of(cell) if cell else None
        if cell is None or address is None:
            self.shell.tell("Only a cell or a field's value can be corrected. Tab moves to one.")
            return

        def save(values: Values) -> str:
            self.review.correct(address, values["It reads"], values["Reason"])
            return f"Corrected, and checked again: {counted(len(self.review.findings), 'finding')}."

        about = plain(f"{passage.where}\n") + plain(
            "Say what the file holds here if the cell was misread. The file is never changed.",
            "muted",
        )
        questions = [Question("It reads", cell.text), Question("Reason", hint="optional")]
        self.ask("Correct a cell", about, questions, save)

    def give_verdict(self) -> None:
        def save(values: Values) -> str:
            verdict = cast(VerdictName, values["Verdict"])
            try:
                self.review.sign(verdict, values.get("Override", ""), values["Comment"])
            except SignOffRefusedError as error:
                raise SfsauditError(f"{error}. Settle that, or give an override.") from error
            return f"Verdict recorded: {verdict}."

        blockers = self.review.blockers
        questions = [
            Question("Verdict", self.review.fitting_verdict, VERDICTS),
            Question("Comment", hint="optional"),
        ]
        review, left = self.review, self.review.figures.totals["open"]
        about = plain(
            f"{review.reviewer} on {review.path.name}\n"
            f"{review.fitting_verdict} is offered, since {review.why_that_verdict}."
        )
        if left:
            told = f"{counted(left, 'figure')} still open: no block, but the record lists them"
            about += Text("\n") + sign("unchecked", told)
        if blockers:
            questions.append(Question("Override", hint="your reason to accept anyway, on record"))
            about += Text("\n") + sign("failed", f"{counted(len(blockers), 'blocker')} in the way")
        self.ask("Verdict", about, questions, save)

    def weigh(
        self, proposals: Sequence[Proposal], is_adopted: bool, then: Then | None = None
    ) -> None:
        def save() -> str:
            (self.review.adopt if is_adopted else self.review.decline)(
                [one.id for one in proposals]
            )
            done = "Adopted" if is_adopted else "Declined"
            return f"{done} {counted(len(proposals), 'proposal')}. u undoes it."

        self.attempt(save, then)

    def weigh_all(self) -> None:
        waiting = [one for one in self.review.proposals if one.status == "pending"]
        names = list(dict.fromkeys(one.reviewer for one in waiting if one.reviewer))
        sources = dict.fromkeys(one.reviewer or "settings" for one in waiting)
        choices: dict[str, Then] = {
            **({"decline all": self.review.decline} if names else {}),
            "adopt all": self.review.adopt,
            **{f"take on {name}": partial(self.review.take_on, [name]) for name in names},
        }

        def save(values: Values) -> str:
            choices[values["You"]]()
            return f"Saved: {values['You']}. u undoes it."

        about = plain(
            f"{counted(len(waiting), 'proposal')} from {' and '.join(sources)}. "
            "What you adopt, your verdict rests on. Taking a reviewer on covers later work too."
        )
        self.ask("All proposals", about, [Question("You", options=tuple(choices))], save)

    def merge(self) -> None:
        def save(values: Values) -> str:
            before = _disputes(self.review)
            merged = self.review.merge([typed_path(values["Log"])])
            told = f"Merged {counted(merged.added, 'new event')}; {merged.known} already known."
            if fresh := sorted(name for _, name in _disputes(self.review) - before):
                told += f" Now disputed: {', '.join(fresh)}."
            if merged.taken_on:
                told += f" You have taken on {', '.join(merged.taken_on)}."
            return "\n".join((told, *merged.warnings))

        about = plain(
            "Another reviewer's decisions join yours, and your verdict may rest on them. "
            "Disagreements become disputes."
        )
        question = Question("Log", hint="path of their .review.jsonl", required=True, is_path=True)
        self.ask("Merge a log", about, [question], save)

    def weigh_change(self, one: Alteration, action: str, then: Then) -> None:
        def save(values: Values) -> str:
            self.review.weigh_changes([one.id], action, values.get("Question", ""))
            return f"Change {action}ed. u undoes it."

        if action == "accept":
            self.attempt(lambda: save({}), then)
        else:
            about = plain(f"{one.change.where}\n{one.change.new or one.change.old}")
            self.ask(
                "Question a change", about, [Question("Question", hint="optional")], save, then
            )

    def share(self, family: Sequence[Callable[[], Review]]) -> None:
        """Show what would be repeated in which report, and then record it in each one's log."""
        try:
            others = [open_one() for open_one in family]
        except (SfsauditError, OSError) as error:
            self.shell.tell(failure(error), is_bad=True)
            return
        lines = [plain(line) for other in others for line in shared_lines(self.review, other)]

        def save() -> str:
            for other in others:
                other.repeat(self.review)
            return "Recorded in each report's log. Undo works there, report by report."

        if lines:
            title = "Enter repeats these in the family"
            self.shell.open(
                Popup(title, lambda _: lines, lambda _: self.attempt(save), is_wide=True)
            )
        else:
            self.shell.tell("Nothing that you settled here is still open in the family.")

    def follow(self) -> None:
        def save(values: Values) -> str:
            self.review.follow(typed_path(values["Old report"]))
            return "Compared, and its review carried over."

        about = plain("Its decisions are copied into this report's log, for good.")
        question = Question(
            "Old report", hint="path of the previous revision", required=True, is_path=True
        )
        self.ask("Compare with an earlier revision", about, [question], save)

    def export(self) -> None:
        warned: set[Path] = set()

        def write(values: Values) -> str:
            name, file, key = values["Format"], values["File"], values["SSH key"]
            path = typed_path(file) if file else export.default_path(self.review, name)
            key_path = typed_path(key) if key else None
            export.targets_of(name, path, key_path)
            if file and path.exists() and path not in warned:
                warned.add(path)
                raise SfsauditError(f"{path} exists. Enter again replaces it.")
            written = export.write(self.review, name, path, key_path)
            return f"Wrote {' and '.join(map(str, written))}"

        def save(values: Values) -> str:
            if values["SSH key"]:
                return self.shell.with_terminal(lambda: write(values))
            return write(values)

        questions = [
            Question("Format", options=tuple(export.FORMATS)),
            Question("File", hint="optional: beside the report", is_path=True),
            Question("SSH key", hint="optional: signs the JSON", is_path=True),
        ]
        self.ask("Export", plain(str(self.review.sign_off)), questions, save)

    def rescue_drafts(self) -> None:
        """Keep words that were typed but never saved, as private notes on the report."""
        for (title, about), words in self.drafts.at_risk.items():
            draft = f'Unsaved draft of "{title}" ({" ".join(about.split())[:200]}): {words}'
            try:
                self.review.note(None, draft, private=True)
            except (SfsauditError, OSError):
                self.shell.unsaved.append(f"{self.review.path}: {draft}")
        self.drafts.at_risk.clear()

    def _decide(self, states: Sequence[FindingState], action: Action, reason: str) -> str:
        self.review.decide(states, action, reason)
        if any(self.review.find(state).disputed for state in states if action != "reopen"):
            return "Saved. Another reviewer decided otherwise, so this is now disputed."
        return f"{_DONE[action]} {_named(states)}. u undoes it."

    def ask(
        self,
        title: str,
        about: Text,
        questions: Sequence[Question],
        save: Callable[[Values], str],
        then: Then | None = None,
    ) -> None:
        def perform(values: Values) -> None:
            self._perform(lambda: save(values), then)

        self.shell.open(Form(title, about, questions, perform, self.drafts))

    def _perform(self, action: Callable[[], str], then: Then | None) -> None:
        try:
            told = action()
        finally:
            self._changed()  # even a refused action takes in what others wrote
        if told:
            self.shell.tell(told)
        if then:
            then()


def typed_path(typed: str) -> Path:
    """Return a path as a shell would take it, or as a file manager pastes it."""
    if len(typed) > 1 and typed[0] == typed[-1] in "'\"":
        typed = typed[1:-1]
    try:
        return Path(typed).expanduser()
    except RuntimeError as error:
        raise SfsauditError(f"{typed}: no such home folder") from error


def _disputes(review: Review) -> set[tuple[str, str]]:
    """Return all that reviewers differ on, each with an identity and a name."""
    found = {(one.fingerprint, one.finding.rule) for one in review.findings if one.disputed}
    found |= {(one.address, one.where) for one in review.corrections if one.status == "disputed"}
    return found | {("", "the verdict")} if review.sign_off.status == "split" else found


def _named(states: Sequence[FindingState]) -> str:
    return states[0].finding.rule if len(states) == 1 else counted(len(states), "finding")


def _about(states: Sequence[FindingState]) -> Text:
    lines = [Text.assemble(sign(s.severity), " ", plain(s.finding.message)) for s in states]
    count = [Text(f"{len(states)} findings", "subheading")] if len(states) > 1 else []
    return Text("\n").join([*count, *lines])
