"""The end of a review: what blocks it, the verdict, and the exports."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult

from sfsaudit import export
from sfsaudit.model.text import printable
from sfsaudit.review.states import Correction, Proposal, Verdict
from sfsaudit.tui.content.text import BLANK, heading, labelled, plain, press, sign
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.dialogs.colleagues import ask_about_all_proposals, weigh_proposals
from sfsaudit.tui.dialogs.findings import ask_note
from sfsaudit.tui.dialogs.signoff import ask_export, ask_verdict
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.panes.pane import WIDE, Navigator, PagePane
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.widgets.pager import Pager, PagerPart, Selectable

_SIGNS = {"draft": "note", "accept": "passed", "accept-with-edits": "passed", "reject": "failed"}


class SignOffPane(PagePane):
    TITLE = "Sign-off"
    BINDINGS: ClassVar[Keys] = [
        key("v", "verdict", "Verdict", "Give your verdict"),
        key("plus", "adopt(True)", "Adopt", "Adopt the proposal at the cursor", "+"),
        key("minus", "adopt(False)", "Decline", "Decline the proposal at the cursor", "-"),
        key("A", "adopt_all", "All", "Adopt or decline all proposals, or take a reviewer on"),
        key("x", "export", "Export", "Export in any format, signed or not"),
        key("p", "preview('markdown')", "Record", "Preview the record"),
        key("l", "preview('letter')", "Letter", "Preview the letter to the submitter"),
        key("y", "copy('letter')", "Copy letter", "Copy the letter"),
        key("L", "preview('questions')", told="Preview the open questions alone"),
        key("Y", "copy('questions')", told="Copy the open questions alone"),
        key("n", "note(False)", "Note", "Add a shared note on the whole report"),
        key("N", "note(True)", told="Add a private note on the whole report"),
        key("enter", "open", "Open", "Open the finding that blocks"),
    ]

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(desk, navigator)
        self.preview = Pager(id="preview")
        self.preview.border_title = " Preview "

    def compose(self) -> ComposeResult:
        yield self.page
        yield self.preview

    def draw(self) -> None:
        super().draw()
        self.on_resize()

    def on_resize(self) -> None:
        if self.app.size.width >= WIDE:
            self.preview.show(lambda _: self._rendered("markdown"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_waiting = any(one.status == "pending" for one in self.review.proposals)
        return is_waiting or not action.startswith("adopt")

    def action_adopt(self, is_adopted: bool) -> None:
        if isinstance(self.page.target, Proposal):
            weigh_proposals(self.desk, [self.page.target], is_adopted)
        else:
            self.desk.shell.tell("Move to a proposal first; A takes them all.")

    def action_adopt_all(self) -> None:
        ask_about_all_proposals(self.desk)

    def action_verdict(self) -> None:
        ask_verdict(self.desk)

    def action_export(self) -> None:
        ask_export(self.desk)

    def action_note(self, private: bool) -> None:
        ask_note(self.desk, None, private=private)

    def action_preview(self, name: str) -> None:
        self.desk.shell.open(Popup(f"Preview: {name}", lambda _: self._rendered(name)))

    def action_copy(self, name: str) -> None:
        self.desk.shell.copy(export.render(self.review, name), f"the {name}")

    def action_open(self) -> None:
        target = self.page.target
        if isinstance(target, str):
            self.navigator.show_finding(target)
        elif isinstance(target, Proposal) and target.kind in ("decision", "regrade"):
            self.navigator.show_finding(target.target)

    def content(self, width: int) -> Iterator[PagerPart]:
        review = self.review
        standing = str(review.sign_off)
        status = plain(standing[:1].upper() + standing[1:], "subheading")
        kind = _SIGNS.get(review.sign_off.verdict or review.sign_off.status, "warning")
        yield labelled([(sign(kind), status)])
        yield plain(f"  Findings: {review.progress}", "muted")
        yield plain(f"  Figures: {review.figures}", "muted")
        is_signed = review.sign_off.status == "signed"
        yield press("x", "exports the sign-off") if is_signed else press("v", "gives your verdict")
        sections: dict[str, list[PagerPart]] = {
            "Proposals": [_proposal(one) for one in review.proposals if one.status == "pending"],
            "Blocks accepting": list(self._blockers()),
            "Verdicts": [_verdict(given) for given in review.sign_off.verdicts],
            "Notes on the report": [
                labelled([("Private" if note.private else note.reviewer, note.text)])
                for note in (*review.notes, *review.private_notes)
            ],
            "Corrected cells": [_correction(one) for one in review.corrections],
            "Proposals settled": [_proposal(p) for p in review.proposals if p.status != "pending"],
            "Decisions that lapsed": [
                Selectable(labelled([(state.state, state.finding.message)]), state.fingerprint)
                for state in review.lapsed
            ],
            "Damage in the log": [sign("warning", problem) for problem in review.problems],
            "Silenced by configuration": [plain(told) for told in review.audit.silenced],
            "Not checked": [labelled((sign("unchecked"), told) for told in self._unchecked())],
        }
        for title, parts in sections.items():
            if parts:
                yield from (BLANK, heading(title, width), *parts)

    def _blockers(self) -> Iterator[PagerPart]:
        severities = {state.fingerprint: state.severity for state in self.review.findings}
        for blocker in self.review.blockers:
            body = Text.assemble(plain(f"{blocker.reason}: ", "subheading"), plain(blocker.message))
            line = labelled([(sign(severities.get(blocker.fingerprint, "failed")), body)])
            yield Selectable(line, blocker.fingerprint) if blocker.fingerprint else line
        if not self.review.blockers:
            yield sign("passed", "Nothing.")

    def _unchecked(self) -> Iterator[Text]:
        yield plain("Diagrams, and whatever else no rule reads.")
        for check in self.review.audit.checks:
            reasons = check.unchecked
            is_unrun = check.status in ("unchecked", "crashed")
            if is_unrun or reasons:
                told = check.detail if is_unrun else "in part: " + "; ".join(reasons)
                yield Text.assemble(plain(check.rule.id, "label"), " ", plain(told))

    def _rendered(self, name: str) -> Iterator[PagerPart]:
        from rich.markdown import Markdown  # slow to import, and rarely needed

        text = printable(export.render(self.review, name))
        yield Markdown(text, hyperlinks=False) if name == "markdown" else plain(text)


def _verdict(given: Verdict) -> PagerPart:
    lines = [
        ("Verdict", plain(f"{given.verdict} by {given.reviewer}, {given.time[:10]}", "subheading")),
        ("Stale", plain(" and ".join(given.stale), "warning")),
        ("Comment", plain(given.comment)),
        ("Override", plain(given.override, "warning")),
    ]
    return labelled((label.ljust(8), text) for label, text in lines if text)


def _proposal(one: Proposal) -> PagerPart:
    hides = [f"\nhides the {finding.severity}: {finding.message}" for finding in one.hides]
    body = plain(one.text, "subheading") + plain(
        f"\n{one.about}" * bool(one.about) + "".join(hides)
    )
    word, style = (one.kind, "warning") if one.status == "pending" else (one.status, "label")
    label = plain(word.ljust(len("correction")), style)
    return Selectable(labelled([(label, body)]), one)


def _correction(one: Correction) -> PagerPart:
    told = f'{one.where}: "{one.was}" reads "{one.text}", by {one.reviewer}'
    status = plain(one.status, "label" if one.status == "applied" else "warning")
    return labelled([(status, told + (f": {one.reason}" if one.reason else ""))])
