"""A resubmission: what became of each finding, and all that changed."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sfsaudit.review.actions.resubmission import weigh_changes
from sfsaudit.review.diff.changes import Change
from sfsaudit.review.fold.alterations import Alteration
from sfsaudit.review.states import FATES, FindingState
from sfsaudit.tui.content.findings import fate_label, state_label
from sfsaudit.tui.content.text import BLANK, counted, heading, joined, labelled, plain, press, sign
from sfsaudit.tui.dialogs.relatives import ask_earlier_revision, weigh_change
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.panes.pane import PagePane
from sfsaudit.tui.widgets.pager import PagerPart, Selectable

_SIDE_BY_SIDE = 110


class ChangesPane(PagePane):
    TITLE = "Changes"
    BINDINGS: ClassVar[Keys] = [
        key("enter", "open", "Open", "Open the finding, or the change in the report"),
        key("c", "weigh('accept')", "Accept", "Accept the change"),
        key("a", "weigh('question')", "Question", "Question the change, in the letter"),
        key("A", "accept_all", "Accept all", "Accept every unrequested change"),
        key("s", "since", "Compare with", "Compare with an earlier revision (--since)"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "since" or self.review.changes is not None

    def action_since(self) -> None:
        ask_earlier_revision(self.desk)

    def action_weigh(self, action: str) -> None:
        if isinstance(target := self.page.target, Alteration):
            weigh_change(self.desk, target, action, lambda: self.page.action_step(1))
        else:
            self.desk.shell.tell("Move down to a change of the text first.")

    def action_accept_all(self) -> None:
        def accept() -> str:
            return f"Accepted {counted(weigh_changes(self.review, None, 'accept'), 'change')}."

        self.desk.attempt(accept)

    def action_open(self) -> None:
        target = self.page.target
        target = target.change if isinstance(target, Alteration) else target
        if isinstance(target, FindingState):
            self.navigator.show_finding(target.fingerprint)
        elif isinstance(target, Change) and target.spans:
            self.navigator.show_source(target.spans, [(target.spans, "other-mark")])
        elif target:
            self.desk.shell.tell("That text is not in this revision.")

    def content(self, width: int) -> Iterator[PagerPart]:
        diff = self.review.changes
        if diff is None:
            yield BLANK
            yield plain("This is the first revision that the review knows.", "subheading")
            yield plain("Once you have decided something, an edit of the file shows here.")
            yield BLANK
            yield press("s", "compares with an earlier revision, as --since does")
            return
        yield from (labelled([(sign("warning"), one.message)]) for one in diff.callouts)
        yield from [BLANK] * bool(diff.callouts)
        yield heading("Findings", width)
        yield from self._fates()
        yield BLANK
        hashes = " → ".join(audit.report.source.sha256[:8] for audit in (diff.old, diff.new))
        yield heading(f"Text, {hashes}", width)
        yield from (Selectable(_change(one, width), one) for one in self.review.alterations)
        if not diff.changes:
            yield plain("No field, row or sentence differs.", "muted")

    def _fates(self) -> Iterator[PagerPart]:
        states = (*self.review.findings, *self.review.fixed)
        for fate in FATES:
            if alike := [state for state in states if state.fate == fate]:
                yield Text.assemble(fate_label(fate), (f" ({len(alike)})", "muted"))
                yield from (Selectable(_fate(state), state) for state in alike)
        if not states:
            yield plain("Neither revision has any.", "muted")


def _fate(state: FindingState) -> RenderableType:
    is_decided = state.fate != "fixed" and state.state != "open"
    body = joined((state.finding.message, state_label(state) if is_decided else ""))
    if state.fate_reason:
        body += plain(f"\n{state.fate_reason}", "muted")
    kind = "passed" if state.fate == "fixed" else state.severity
    return labelled([(Text("  ") + sign(kind), body)])


def _change(alteration: Alteration, width: int) -> RenderableType:
    change, is_settled = alteration.change, alteration.stance in ("requested", "accepted")
    columns = ", ".join(" ".join(title.split()) for title, _, _ in change.cells)
    how = f"{change.how}: {columns}" if columns else change.how
    title = Text.assemble(plain(change.where, "subheading"), "  ", plain(how, "muted"))
    title += Text("  ") + sign("passed" if is_settled else "unchecked", alteration.told)
    old, new = (
        _marked(change.old, change.old_marks, "removed"),
        _marked(change.new, change.new_marks, "added"),
    )
    sides = [(Text("-", "error"), old), (Text("+", "passed"), new)]
    if width < _SIDE_BY_SIDE:
        return Group(title, labelled(side for side in sides if side[1]))
    table = Table.grid(padding=(0, 2), expand=True)
    table.add_column(ratio=1)
    table.add_column(ratio=1)
    table.add_row(*(labelled([side]) if side[1] else "" for side in sides))
    return Group(title, table)


def _marked(words: str, marks: tuple[tuple[int, int], ...], style: str) -> Text:
    text = plain(words)
    for start, end in marks:
        text.stylize(style, start, end)
    return text
