"""A finding as a row of the list, as a page of detail, and as text to paste."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from sfsaudit.review.states import FindingState
from sfsaudit.review.view import Review
from sfsaudit.tui.content.evidence import side_by_side, where
from sfsaudit.tui.content.text import BLANK, counted, joined, labelled, one_line, plain, sign
from sfsaudit.tui.widgets.pager import PagerPart

_STATE_STYLES = {
    "open": "subheading",
    "asked": "version",
    "disputed": "error",
    "confirmed": "passed",
    "dismissed": "muted",
}
_FATE_STYLES = {
    "new": "warning",
    "changed": "warning",
    "still-open": "muted",
    "evidence-removed": "error",
    "fixed": "passed",
}


def fate_label(fate: str) -> Text:
    return Text(fate.replace("-", " "), _FATE_STYLES[fate])


def state_label(state: FindingState) -> Text:
    if state.fate == "fixed":
        return fate_label("fixed")
    if state.proposed and state.state == "open":
        return Text("proposed", "warning")
    if state.answered:
        return Text("answered", "warning")
    return Text(state.state.upper() if state.disputed else state.state, _STATE_STYLES[state.state])


def what_is_left(review: Review) -> str:
    """Tell what remains once no finding waits for a first decision."""
    if waiting := sum(proposal.blocks for proposal in review.proposals):
        return f"{counted(waiting, 'proposal')} to adopt or decline"
    if asked := review.progress.asked:
        return f"{counted(asked, 'finding')} asked about, still to decide"
    if review.blockers:
        return f"{counted(len(review.blockers), 'blocker')} in the way of accepting"
    if figures := review.figures.totals["open"]:
        return f"{counted(figures, 'figure')} still open (. walks them)"
    return "nothing is left open"


def row(state: FindingState, is_marked: bool, width: int, *, roomy: bool) -> RenderableType:
    """Return the mark, severity, message and state; on one line, unless there is room."""
    tags = [
        fate_label(state.fate) if state.fate not in (None, "still-open", "fixed") else Text(),
        Text("✎" if state.notes or state.private_notes else "", "muted"),
        state_label(state),
    ]
    end = joined(tags, " ")
    start = plain("■ " * is_marked, "key") + sign(state.severity, state.severity)
    start.pad_right(len("warning") - len(state.severity) + 1)
    message = plain(state.finding.message, "muted" if state.waived else "")
    if not roomy:
        return Text.assemble(one_line(start, message, width=width - end.cell_len - 2), " ", end)
    table = Table.grid(expand=True)
    table.add_column(no_wrap=True)
    table.add_column(ratio=1, overflow="fold")
    table.add_column(width=max(end.cell_len, len("confirmed")) + 2, justify="right")
    table.add_row(start, message, end)
    return table


def detail(
    review: Review, state: FindingState, piece: int, width: int, roomy: bool
) -> Iterator[PagerPart]:
    """What people said stands above the evidence, so that a short window never hides it."""
    finding, gap = state.finding, [BLANK] if roomy else []
    yield plain(finding.message, "subheading")
    yield labelled(_standing(state))
    yield from gap
    if finding.evidence:
        yield from side_by_side(finding.evidence, piece, width, roomy=roomy)
    yield labelled((label, text) for label, text in _grounds(review, state) if text)
    if remarks := list(_remarks(state)):
        yield from gap
        yield labelled(remarks)
    if roomy and (check := review.audit.check(finding.rule)):
        yield BLANK
        advice = (("Why", check.rule.why), ("Fix", check.rule.fix))
        yield labelled((label.ljust(7), plain(text, "muted")) for label, text in advice if text)


def as_text(review: Review, state: FindingState) -> str:
    """Return what a reviewer would paste into a mail. Notes stay out of it."""
    finding = state.finding
    lines = [f"{finding.severity}[{finding.rule}]: {finding.message}"]
    for piece in finding.evidence:
        at = "".join(
            f":{n}" for span in piece.spans[:1] for n in review.report.source.position(span.start)
        )
        lines += [f"  {review.path.name}{at}  {where(piece)}", f'    "{piece.quote.text}"']
    lines += [f"  {label}: {text}" for label, text in _grounds(review, state) if text]
    return "\n".join([*lines, f"  Fingerprint: {finding.fingerprint}"])


def _grounds(review: Review, state: FindingState) -> list[tuple[str, str]]:
    check = review.audit.check(state.finding.rule)
    clause = check.rule.clauses.get(review.report.generation, "") if check else ""
    return [("Working", state.finding.working), ("Clause", clause)]


def _standing(state: FindingState) -> Iterator[tuple[Text | str, Text]]:
    if state.disputed:
        yield Text("DISPUTED", "error"), plain("Reviewers differ. Agree, or reopen (o) to yield.")
    if state.fate and state.fate != "still-open":
        yield fate_label(state.fate), plain(state.fate_reason or "not in the previous revision")
    if state.raised_by:
        yield "Raised", plain(f"by {state.raised_by}")
    for made in state.decisions:
        yield "Decision", _dated(str(made), made.time)
    for proposal in state.proposals:
        label = Text("Proposal", "warning") if proposal.blocks else "Declined"
        yield label, _dated(proposal.text, proposal.time)
    for regrade in state.regrades:
        told = f"{state.raised_as} to {regrade.severity} by {regrade.reviewer}: {regrade.reason}"
        yield "Regraded", _dated(told, regrade.time)


def _remarks(state: FindingState) -> Iterator[tuple[str, Text]]:
    remarks = [
        *(
            (q.time, "Asked", f"{q.number} by {q.reviewer}" + (f": {q.text}" if q.text else ""))
            for q in state.questions
            if not q.live
        ),
        *((a.time, "Answer", f"{a.question}: {a.text}".removeprefix(": ")) for a in state.answers),
        *((n.time, "Note", f"{n.reviewer}: {n.text}") for n in state.notes),
        *((n.time, "Private", n.text) for n in state.private_notes),
    ]
    for time, label, text in sorted(remarks, key=lambda remark: remark[0]):
        yield label.ljust(7), _dated(text, time)


def _dated(text: str, time: str) -> Text:
    return Text.assemble(plain(text), "  ", plain(time[:10], "muted"))
