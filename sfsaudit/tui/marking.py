"""The dialogs that mark the report itself: ticks, sums, and a reviewer's own findings."""

from collections.abc import Callable, Sequence
from typing import cast

from rich.text import Text

from sfsaudit.model.finding import SEVERITIES, Evidence, Severity
from sfsaudit.model.ledger import Entry
from sfsaudit.review.anchors import Quote
from sfsaudit.review.sums import Sum, constant
from sfsaudit.tui.content.evidence import cited
from sfsaudit.tui.content.text import counted, plain, sign
from sfsaudit.tui.desk import Desk, Then
from sfsaudit.tui.screens.form import Form, Question, Values


class Marking:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def raise_finding(
        self,
        evidence: Evidence | None,
        then: Then | None = None,
        more: Sequence[Quote] = (),
        *,
        is_question: bool = False,
    ) -> None:
        if evidence is None:
            self._raise([], plain("It quotes nothing: for what the report lacks."), then)
        else:
            about = cited(evidence, mark_style="")
            self._raise([evidence.quote, *more], about, then, is_question=is_question)

    def raise_on_figure(
        self, figure: Entry, more: Sequence[Quote], then: Then, *, is_question: bool
    ) -> None:
        """The likeliest source that differs is quoted too, unless the reviewer kept others."""
        offer = next((one for one in figure.offers[:1] if not (one.fits or more)), None)
        sources = (
            [self._desk.review.figures.by_id[name].entry for name in offer.figures] if offer else []
        )
        about = Text("\n").join(cited(one.place, 140) for one in (figure, *sources))
        working = offer.working if offer else ""
        self._raise(
            [figure, *sources, *more], about, then, working=working, is_question=is_question
        )

    def settle_sum(self, worked: Sum, then: Then) -> None:
        def tick() -> str:
            self._desk.review.tick([worked.figure.id], worked=worked)
            return f"{worked.working}: ticked, with that working."

        if worked.fits:
            self._desk.attempt(tick, then)
        else:
            message = f'"{worked.figure.text}" does not follow from the other figures'
            about = sign("failed", f"{worked.working}, not {worked.figure.text}")
            places = [worked.figure, *worked.terms]
            self._raise(places, about, None, working=worked.working, message=message)

    def _raise(
        self,
        quotes: Sequence[Quote],
        about: Text,
        then: Then | None,
        *,
        working: str = "",
        message: str = "",
        is_question: bool = False,
    ) -> None:
        label, places = "Question" if is_question else "Message", list(quotes)

        def save(values: Values) -> str:
            severity = cast(Severity, values["Severity"])
            self._desk.review.raise_finding(
                places, values[label], severity, working=working, is_question=is_question
            )
            return (
                "It goes into the letter."
                if is_question
                else f"Raised and confirmed your {severity}."
            )

        hint = "what you want to know" if is_question else "what is wrong with it"
        questions = [
            Question(label, message, hint=hint, required=True),
            Question("Severity", "warning", SEVERITIES),
        ]
        title = "Ask the submitter" if is_question else "Raise a finding"
        self._desk.ask(title, about, questions, save, then)

    def tick(self, figures: Sequence[Entry], then: Then) -> None:
        self._desk.attempt(lambda: self._tick(figures, ""), then)

    def tick_with_reason(self, figures: Sequence[Entry], then: Then) -> None:
        about = plain(" · ".join(figure.text for figure in figures))
        question = Question("Reason", hint="optional: what you checked against")
        title = f"Tick {counted(len(figures), 'figure')}"
        self._desk.ask(
            title, about, [question], lambda said: self._tick(figures, said["Reason"]), then
        )

    def _tick(self, figures: Sequence[Entry], reason: str) -> str:
        """One tick shows in its mark; a message would cover the next figure's sources."""
        self._desk.review.tick([figure.id for figure in figures], reason)
        return f"Ticked {len(figures)} figures. u undoes it." * (len(figures) > 1)

    def untick(self, figure: Entry) -> None:
        def save() -> str:
            self._desk.review.untick([figure.id])
            return f"Your tick on {figure.text} is taken back."

        self._desk.attempt(save)

    def ask_number(self, use: Callable[[float], None]) -> None:
        def save(values: Values) -> None:
            use(constant(values["Number"]))

        question = Question("Number", hint="one that the report does not print", required=True)
        self._desk.shell.open(Form("A number", Text(), [question], save))

    def point_out(self, evidence: Evidence) -> None:
        if not (unanswered := self._desk.review.unanswered):
            self._desk.shell.tell("No question on stable storage is open.")
            return

        def save(values: Values) -> str:
            self._desk.review.point_out(values["It answers"], evidence.quote)
            return "Recorded as the answer, and checked again."

        asked = (plain(f"{one.key}: {one.question}", "subheading") for one in unanswered)
        about = Text("\n").join([*asked, cited(evidence, 200, "")])
        question = Question("It answers", options=[one.key for one in unanswered])
        self._desk.ask("Point at an answer", about, [question], save)
