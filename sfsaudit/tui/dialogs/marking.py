"""Marking the report itself: ticks, sums, corrections and a reviewer's own findings."""

from collections.abc import Callable, Sequence
from typing import cast

from rich.text import Text

from sfsaudit.model.finding import SEVERITIES, Evidence, Severity
from sfsaudit.model.ledger import Entry, Offer
from sfsaudit.review.actions.deciding import raise_finding
from sfsaudit.review.actions.rechecking import correct_cell, point_out
from sfsaudit.review.actions.ticking import tick_figures, untick_figures
from sfsaudit.review.places.anchors import Quote
from sfsaudit.review.places.cells import address_of
from sfsaudit.review.tieout.sums import Sum, constant
from sfsaudit.tui.content.evidence import cited
from sfsaudit.tui.content.text import counted, plain, sign
from sfsaudit.tui.desk import Desk, Then
from sfsaudit.tui.document.passages import Passage
from sfsaudit.tui.screens.dialog import Dialog, Prompt, Values

_LEAVE_OUT, _SEND = "leave it out", "send it too"


def ask_finding(
    desk: Desk,
    evidence: Evidence | None,
    then: Then | None = None,
    more: Sequence[Quote] = (),
    *,
    is_question: bool = False,
) -> None:
    if evidence is None:
        _raise(desk, [], plain("It quotes nothing: for what the report lacks."), then)
    else:
        about = Text("\n").join([cited(evidence, mark_style=""), *_kept(more)])
        _raise(desk, [evidence.quote, *more], about, then, is_question=is_question)


def ask_finding_on_figure(
    desk: Desk, figure: Entry, more: Sequence[Quote], then: Then, *, is_question: bool
) -> None:
    """The likeliest source is only a guess, so it goes to the submitter only if chosen."""
    offer = figure.offers[0] if figure.differs and not more else None
    lines = [cited(figure.place, 140), *_kept(more)]
    if offer:
        lines.append(plain(f"Likeliest source: {offer.working}", "muted"))
    about = Text("\n").join(lines)
    _raise(desk, [figure, *more], about, then, offer=offer, is_question=is_question)


def _kept(more: Sequence[Quote]) -> list[Text]:
    return [plain(f"It also quotes {counted(len(more), 'kept place')}.", "muted")] if more else []


def settle_sum(desk: Desk, worked: Sum, then: Then) -> None:
    def tick() -> str:
        tick_figures(desk.review, [worked.figure.id], worked=worked)
        return f"{worked.working}: ticked, with that working."

    if worked.fits:
        desk.attempt(tick, then)
    else:
        message = f'"{worked.figure.text}" does not follow from the other figures'
        about = sign("failed", f"{worked.working}, not {worked.figure.text}")
        places = [worked.figure, *worked.terms]
        _raise(desk, places, about, None, working=worked.working, message=message)


def _raise(
    desk: Desk,
    quotes: Sequence[Quote],
    about: Text,
    then: Then | None,
    *,
    working: str = "",
    message: str = "",
    offer: Offer | None = None,
    is_question: bool = False,
) -> None:
    label = "Question" if is_question else "Message"

    def save(values: Values) -> str:
        severity = cast(Severity, values["Severity"])
        places, shown = list(quotes), working
        if offer and values["Source"] == _SEND:
            places += [desk.review.figures.by_id[name].entry for name in offer.figures]
            shown = offer.working
        raise_finding(
            desk.review, places, values[label], severity, working=shown, is_question=is_question
        )
        return (
            "It goes into the letter." if is_question else f"Raised and confirmed your {severity}."
        )

    hint = "what you want to know" if is_question else "what is wrong with it"
    prompts = [
        Prompt(label, message, hint=hint, required=True),
        *([Prompt("Source", _LEAVE_OUT, (_LEAVE_OUT, _SEND))] if offer else []),
        Prompt("Severity", "warning", SEVERITIES),
    ]
    title = "Ask the submitter" if is_question else "Raise a finding"
    desk.ask(title, about, prompts, save, then)


def tick_at_once(desk: Desk, figures: Sequence[Entry], then: Then) -> None:
    desk.attempt(lambda: _tick(desk, figures, ""), then)


def ask_tick(desk: Desk, figures: Sequence[Entry], then: Then) -> None:
    about = plain(" · ".join(figure.text for figure in figures))
    prompt = Prompt("Reason", hint="optional: what you checked against")
    title = f"Tick {counted(len(figures), 'figure')}"
    desk.ask(title, about, [prompt], lambda said: _tick(desk, figures, said["Reason"]), then)


def _tick(desk: Desk, figures: Sequence[Entry], reason: str) -> str:
    """One tick shows in its mark; a message would cover the next figure's sources."""
    tick_figures(desk.review, [figure.id for figure in figures], reason)
    return f"Ticked {len(figures)} figures. u undoes it." * (len(figures) > 1)


def take_tick_back(desk: Desk, figure: Entry) -> None:
    def save() -> str:
        untick_figures(desk.review, [figure.id])
        return f"Your tick on {figure.text} is taken back."

    desk.attempt(save)


def ask_number(desk: Desk, use: Callable[[float], None]) -> None:
    def save(values: Values) -> None:
        use(constant(values["Number"]))

    prompt = Prompt("Number", hint="one that the report does not print", required=True)
    desk.shell.open(Dialog("A number", Text(), [prompt], save))


def ask_pointer(desk: Desk, evidence: Evidence) -> None:
    if not (unanswered := desk.review.unanswered):
        desk.shell.tell("No question on stable storage is open.")
        return

    def save(values: Values) -> str:
        point_out(desk.review, values["It answers"], evidence.quote)
        return "Recorded as the answer, and checked again."

    asked = (plain(f"{one.key}: {one.question}", "subheading") for one in unanswered)
    about = Text("\n").join([*asked, cited(evidence, 200, "")])
    prompt = Prompt("It answers", options=[one.key for one in unanswered])
    desk.ask("Point at an answer", about, [prompt], save)


def ask_correction(desk: Desk, passage: Passage) -> None:
    cell = passage.cell
    address = address_of(desk.review.report, cell) if cell else None
    if cell is None or address is None:
        desk.shell.tell("Only a cell or a field's value can be corrected. Tab moves to one.")
        return

    def save(values: Values) -> str:
        correct_cell(desk.review, address, values["It reads"], values["Reason"])
        return f"Corrected, and checked again: {counted(len(desk.review.findings), 'finding')}."

    about = plain(f"{passage.where}\n") + plain(
        "Say what the file holds here if the cell was misread. The file is never changed.",
        "muted",
    )
    prompts = [Prompt("It reads", cell.text), Prompt("Reason", hint="optional")]
    desk.ask("Correct a cell", about, prompts, save)
