"""The list of findings, the detail of one, and its place in the report."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from sfsaudit.model.finding import Evidence
from sfsaudit.review.states import Action, FindingState
from sfsaudit.tui.content import findings as content
from sfsaudit.tui.content.evidence import spotlight
from sfsaudit.tui.content.text import BLANK, counted, joined, plain, press, sign
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.dialogs.colleagues import weigh_proposals
from sfsaudit.tui.dialogs.findings import (
    ask_answer,
    ask_decision,
    ask_note,
    ask_regrade,
    decide_at_once,
)
from sfsaudit.tui.filter import Filter
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.panes.pane import ROOMY, WIDE, Navigator, Pane
from sfsaudit.tui.panes.source import SourcePanel, spans_of
from sfsaudit.tui.screens.dialog import Dialog, Values
from sfsaudit.tui.widgets.pager import Pager, PagerPart, Selectable

_LEAST_SOURCE = 4  # lines, with its title


class FindingsPane(Pane):
    TITLE = "Findings"
    BINDINGS: ClassVar[Keys] = [
        key("plus", "adopt(True)", "Adopt", "Adopt what another proposed on the finding", "+"),
        key(
            "minus", "adopt(False)", "Decline", "Decline what another proposed on the finding", "-"
        ),
        key("c", "decide('confirm')", "Confirm", "Confirm the finding"),
        key("d", "decide_in_words('dismiss')", "Dismiss", "Dismiss the finding, with a reason"),
        key("a", "decide_in_words('ask')", "Ask", "Ask the submitter about the finding"),
        key("n", "note(False)", "Note", "Add a shared note"),
        key("right,l", "piece(1)", "Evidence", "Next or previous piece of evidence", "←→"),
        key("left,h", "piece(-1)"),
        key("f", "filter", "Filter", "Filter by severity, topic and state"),
        key("space", "mark", "Mark", "Mark the finding, to decide several at once"),
        key("enter", "open", "In report", "Open the evidence in the report"),
        key("o", "decide('reopen')", "Reopen", "Reopen the finding"),
        key("s", "regrade", "Regrade", "Regrade: give the finding another severity"),
        key("y", "copy", "Copy", "Copy the finding"),
        key("e", "explain", "Explain", "Explain the rule"),
        key("C", "decide_in_words('confirm')", told="Confirm the finding, with a reason"),
        key("A", "answer", told="Record the submitter's answer"),
        key("N", "note(True)", told="Add a private note"),
        key("full_stop", "next_undecided", told="Go to the next undecided finding"),
        key("asterisk", "mark_all", told="Mark all findings in the list, or none"),
        key("escape", "clear", told="Clear the marks, or else the filter"),
        key("J", "scroll_detail(1)", told="Scroll the detail", shown="J K"),
        key("K", "scroll_detail(-1)"),
        key("r", "raw", told="Switch the source between readable and raw text"),
    ]
    _ALWAYS = ("filter", "clear", "raw")

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(desk, navigator)
        self.filter = Filter()
        self.marked: set[str] = set()
        self.piece = 0
        self.listed: list[FindingState] = []
        self.list = Pager(id="list", is_list=True)
        self.detail = Pager(id="detail")
        self.source = SourcePanel(desk.review.report, id="source")
        self._detailed = ""
        self._detail_room = 0
        self._wraps_rows = self._offers_adopting = False

    def compose(self) -> ComposeResult:
        with Vertical(id="column"):
            yield self.list
            yield self.detail
        yield self.source

    @property
    def first_focus(self) -> Widget:
        return self.list

    @property
    def current(self) -> FindingState | None:
        return self.listed[self.list.index] if self.listed else None

    @property
    def _chosen(self) -> list[FindingState]:
        marked = [state for state in self.listed if state.fingerprint in self.marked]
        return marked or self.listed[self.list.index :][:1]

    @property
    def _evidence(self) -> Evidence | None:
        pieces = self.current.finding.evidence if self.current else ()
        return pieces[self.piece % len(pieces)] if pieces else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "adopt":
            return any(state.proposed for state in self._chosen)
        return bool(self.listed) or action in self._ALWAYS

    def draw(self) -> None:
        was = self.current
        self.listed = self.filter.apply(self.review)
        order = [state.fingerprint for state in self.listed]
        self.marked &= set(order)
        self.source.show_report(self.review.report)
        self._draw_list()
        stays = was is not None and was.fingerprint in order
        self.list.pick(order.index(was.fingerprint) if was and stays else self.list.index)
        self._draw_detail()
        self.refresh_bindings()

    def select(self, fingerprint: str) -> None:
        if all(state.fingerprint != fingerprint for state in self.listed):
            self.filter = Filter.showing(self.review, fingerprint)
            self.draw()
        order = [state.fingerprint for state in self.listed]
        self.list.pick(order.index(fingerprint) if fingerprint in order else 0)
        self._draw_detail()

    def on_resize(self) -> None:
        self._draw_list()
        self._draw_detail()
        # Rows may wrap anew once the list, too, has its new width.
        self.call_after_refresh(self._draw_list)

    def on_pager_picked(self) -> None:
        self._draw_detail()

    def on_pager_opened(self) -> None:
        self.action_open()

    def action_decide(self, action: Action) -> None:
        chosen = self._chosen
        decide_at_once(self.desk, chosen, action, lambda: self._move_on(chosen, action != "reopen"))

    def action_decide_in_words(self, action: Action) -> None:
        chosen = self._chosen
        ask_decision(self.desk, chosen, action, lambda: self._move_on(chosen, True))

    def action_adopt(self, is_adopted: bool) -> None:
        chosen = self._chosen
        proposals = [one for state in chosen for one in state.proposals if one.blocks]
        weigh_proposals(self.desk, proposals, is_adopted, lambda: self._move_on(chosen, is_adopted))

    def action_regrade(self) -> None:
        ask_regrade(self.desk, self._chosen)

    def action_note(self, private: bool) -> None:
        ask_note(self.desk, self.current, private=private)

    def action_answer(self) -> None:
        if self.current:
            ask_answer(self.desk, self.current)

    def action_piece(self, step: int) -> None:
        self._draw_detail(step)

    def action_open(self) -> None:
        self._draw_detail()
        pieces = self.current.finding.evidence if self.current else ()
        self.navigator.show_source(spans_of(self._evidence), spotlight(pieces, self._evidence))

    def action_copy(self) -> None:
        text = "\n\n".join(content.as_text(self.review, state) for state in self._chosen)
        self.desk.shell.copy(text, "the findings" if len(self._chosen) > 1 else "the finding")

    def action_explain(self) -> None:
        check = self.review.audit.check(self.current.finding.rule) if self.current else None
        self.explain(check.rule if check else None)

    def action_next_undecided(self) -> None:
        if not self._go_to_undecided(self.current):
            self.desk.shell.tell("No other finding in the list is undecided.")

    def action_mark(self) -> None:
        self.marked ^= {self.listed[self.list.index].fingerprint}
        self.list.pick(self.list.index + 1)
        self.draw()

    def action_mark_all(self) -> None:
        self.marked = set() if self.marked else {state.fingerprint for state in self.listed}
        self.draw()

    def action_clear(self) -> None:
        if not self.marked:
            self.filter = Filter()
        self.marked = set()
        self.draw()

    def action_filter(self) -> None:
        def apply(values: Values) -> None:
            self.filter = Filter.answered(values)
            self.draw()

        self.desk.shell.open(Dialog("Filter", Text(), self.filter.prompts(self.review), apply))

    def action_scroll_detail(self, step: int) -> None:
        self.detail.scroll_to(y=self.detail.scroll_y + 3 * step, animate=False)

    def action_raw(self) -> None:
        self.source.set_raw(not self.source.is_raw)

    def _move_on(self, decided: list[FindingState], advance: bool) -> None:
        """Stay where a decision started a dispute, so that the other side gets read."""
        self.marked = set()
        self._draw_list()
        self._draw_detail()
        if not advance or any(self.review.find(state).disputed for state in decided):
            return
        if not self._go_to_undecided(decided[-1]) and not self.review.next_undecided():
            left = content.what_is_left(self.review)
            self.desk.shell.tell(f"Saved; {left}. 6 leads to the sign-off.")

    def _go_to_undecided(self, after: FindingState | None) -> bool:
        """Follow the record's order, passing over what the filter hides."""
        listed, seen = {state.fingerprint for state in self.listed}, set()
        while (after := self.review.next_undecided(after)) and after.fingerprint not in seen:
            if after.fingerprint in listed:
                self.select(after.fingerprint)
                return True
            seen.add(after.fingerprint)
        return False

    def _draw_list(self) -> None:
        is_wide, room = self.size.width >= WIDE, self.size.height
        most = max(room * 2 // 5 if is_wide else room // 5, 3)
        self._wraps_rows = is_wide and 2 * len(self.listed) <= most + 2
        self.list.show(self._rows)
        height = min(self.list.virtual_size.height, most) + 1
        self._detail_room = max(room - height - (1 if is_wide else _LEAST_SOURCE), 3)
        self.list.styles.height, self.detail.styles.max_height = height, self._detail_room

    def _rows(self, width: int) -> Iterator[PagerPart]:
        for state in self.listed:
            is_marked = state.fingerprint in self.marked
            yield Selectable(content.row(state, is_marked, width, roomy=self._wraps_rows), state)
        if not self.listed:
            yield plain("No finding fits the filter." if self.filter else "No findings.", "muted")

    def _draw_detail(self, step: int = 0) -> None:
        state = self.current
        pieces = state.finding.evidence if state else ()
        is_another = self._detailed != (state.fingerprint if state else "")
        self._detailed = state.fingerprint if state else ""
        self.piece = ((0 if is_another else self.piece) + step) % max(len(pieces), 1)
        self.detail.show(self._detail, from_top=is_another)
        if self._offers_adopting != (is_proposed := any(one.proposed for one in self._chosen)):
            self._offers_adopting = is_proposed
            self.refresh_bindings()
        self.source.point_at(pieces, self._evidence, self.margin_signs())
        count = f"Finding {self.list.index + 1} of {len(self.listed)}" if state else "Findings"
        marks = f"{len(self.marked)} marked" if self.marked else ""
        self.set_title(
            self.list, joined([count, plain(marks, "key"), plain(str(self.filter), "warning")])
        )
        names: list[Text | str] = (
            [sign(state.severity, state.severity), state.finding.rule, state.fingerprint[:8]]
            if state
            else []
        )
        is_cut = self.detail.virtual_size.height >= self._detail_room
        self.set_title(self.detail, joined([*names, plain("J K scroll" * is_cut, "key")]))

    def _detail(self, width: int) -> Iterator[PagerPart]:
        if self.current:
            is_roomy = self.size.height >= ROOMY
            yield from content.detail(self.review, self.current, self.piece, width, is_roomy)
        elif self.filter:
            yield press("Esc", "clears the filter")
        elif hidden := self.review.progress.hidden:
            yield plain(f"Settings beside the report hide {counted(hidden, 'finding')}.", "warning")
            yield press("6", "lists them")
        else:
            yield plain("No check failed. That says nothing of what no rule could check.")
            yield BLANK
            yield press("4", "shows what was checked and what was not")
            yield press("3", "opens the report, where you can raise a finding of your own")
