"""One report under review: the tabs, and the keys that work in all of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Evidence
from sfsaudit.model.text import Span
from sfsaudit.review.actions.undoing import redo, undo
from sfsaudit.review.view import Review
from sfsaudit.system.tree import tree_of
from sfsaudit.tui.content.figures import tree_lines
from sfsaudit.tui.content.text import joined, plain
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.dialogs.colleagues import ask_merge
from sfsaudit.tui.dialogs.marking import ask_finding
from sfsaudit.tui.dialogs.relatives import offer_sharing
from sfsaudit.tui.keys import COMMON, Keys, key
from sfsaudit.tui.palette import Command
from sfsaudit.tui.panes.changes import ChangesPane
from sfsaudit.tui.panes.findings import FindingsPane
from sfsaudit.tui.panes.overview import OverviewPane
from sfsaudit.tui.panes.pane import WIDE, Pane
from sfsaudit.tui.panes.report import ReportPane
from sfsaudit.tui.panes.signoff import SignOffPane
from sfsaudit.tui.panes.topics import TopicsPane
from sfsaudit.tui.screens.help import help_page, told_keys
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.shell import Shell
from sfsaudit.tui.widgets.bars import Hints, TabBar
from sfsaudit.tui.widgets.viewer import Highlight

PANES = (OverviewPane, FindingsPane, ReportPane, TopicsPane, ChangesPane, SignOffPane)
_POLL_SECONDS = 1.0
_WITHOUT_CURSOR = (
    "filter",
    "outline",
    "search",
    "since",
    "verdict",
    "export",
    "preview",
    "adopt_all",
)
_Pane = TypeVar("_Pane", bound=Pane)


class Workbench(Screen[None]):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (WIDE, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[Keys] = [
        *(
            key(str(number), f"tab({pane.TITLE!r})", told=f"Go to {pane.TITLE}")
            for number, pane in enumerate(PANES, 1)
        ),
        key("full_stop", "walk", "Figures", "Walk the open figures in the report", "."),
        key("D", "walk_differing", told="Go to the next open figure that differs from its source"),
        key("S", "system", "System", "Show the tested system as a tree of parts"),
        key("exclamation_mark", "lacks", told="Raise a finding that quotes nothing", shown="!"),
        key("ctrl+g", "share", told="Repeat your decisions and ticks in the report's family"),
        key("0,backspace", "queue", "Queue", "Go back to the queue"),
        key("u", "undo", "Undo", "Undo your last action"),
        key("U,ctrl+r", "redo", told="Redo what you undid"),
        key("m", "merge", told="Merge another reviewer's log"),
        *COMMON,
    ]

    def __init__(
        self,
        shell: Shell,
        review: Review,
        *,
        has_queue: bool = False,
        family: Sequence[Callable[[], Review]] = (),
    ) -> None:
        """`family` opens each other report of the same submission."""
        super().__init__()
        self._family = family
        self.desk = Desk(shell, review, self.redraw)
        self.panes: dict[str, Pane] = {pane.TITLE: pane(self.desk, self) for pane in PANES}
        self.active = self.panes[OverviewPane.TITLE]
        self._has_queue = has_queue
        self._tabs = TabBar()
        self._tabs.tabs = [(str(number), pane.TITLE) for number, pane in enumerate(PANES, 1)]
        self._disk_problem = ""

    def pane(self, kind: type[_Pane]) -> _Pane:
        pane = self.panes[kind.TITLE]
        assert isinstance(pane, kind)
        return pane

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield from self.panes.values()
        yield Hints()

    def on_mount(self) -> None:
        self.show_tab(self.active.TITLE)
        self.set_interval(_POLL_SECONDS, self.catch_up)

    def on_unmount(self) -> None:
        self.desk.rescue_drafts()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "walk":  # these tabs have the key; Findings until none is undecided
            is_deciding = (
                isinstance(self.active, FindingsPane) and self.desk.review.next_undecided()
            )
            return not (is_deciding or isinstance(self.active, ReportPane))
        if action == "queue" and isinstance(self.active, ReportPane) and self.active.is_summing:
            return False
        if action == "share":
            return bool(self._family)
        return action != "queue" or (self._has_queue and not self.desk.shell.is_typing)

    def redraw(self) -> None:
        for pane in self.panes.values():
            pane.is_stale = True
        self._draw()

    def catch_up(self) -> None:
        """Take in another reviewer's writes or an edit of the report, but never under a dialog."""
        review = self.desk.review
        if not (self.is_active and review.is_behind()):
            return
        sha256 = review.sha256
        try:
            has_changed = review.refresh()
        except (SfsauditError, OSError) as error:
            if self._disk_problem != str(error):
                self.desk.shell.tell(f"Still showing what was last read: {error}", is_bad=True)
            self._disk_problem = str(error)
            return
        self._disk_problem = ""
        if has_changed:
            self.redraw()
            if review.sha256 != sha256:
                where = " 5 shows what changed." if review.changes else ""
                self.desk.shell.tell(f"The report was edited, and has been checked again.{where}")
            else:
                self.desk.shell.tell("The review log has new entries.")

    def show_tab(self, title: str) -> None:
        self.active = self.panes[title]
        self.app.clear_notifications()
        for pane in self.panes.values():
            pane.display = pane is self.active
        self._draw()
        self.set_focus(self.active.first_focus, scroll_visible=False)

    def show_finding(self, fingerprint: str) -> None:
        self.show_tab(FindingsPane.TITLE)
        self.pane(FindingsPane).select(fingerprint)

    def show_source(self, spans: Sequence[Span], marked: Sequence[Highlight]) -> None:
        came_from = self.active.TITLE
        self.show_tab(ReportPane.TITLE)
        self.pane(ReportPane).go_to(spans, marked, came_from)

    def commands(self) -> Iterator[Command]:
        """Yield the palette's entries: this tab's actions first, then those of the others."""
        others = [pane for pane in self.panes.values() if pane is not self.active]
        nodes: list[Pane | Workbench] = [self.active, self, *others]
        for node in nodes:
            for name, binding in told_keys(node.BINDINGS):
                # What acts on the thing at a cursor is offered only where that can be seen.
                if node not in others or binding.action.partition("(")[0] in _WITHOUT_CURSOR:
                    where = f"{node.TITLE}: " if node in others else ""
                    run = partial(self._run, node, binding.action)
                    yield Command(binding.tooltip, f"{where}{name}", run)
        for state in self.desk.review.findings:
            title = f"Finding {state.finding.rule}: {state.finding.message}"
            about = f"{state.severity}, {state.state}"
            yield Command(
                title, about, partial(self.show_finding, state.fingerprint), is_place=True
            )
        for number, section in enumerate(self.desk.review.report.sections, 1):
            go = partial(self._show_section, number)
            yield Command(f"Section: {section.title}", "", go, is_place=True)

    def action_tab(self, title: str) -> None:
        self.show_tab(title)

    def action_walk(self) -> None:
        self.show_tab(ReportPane.TITLE)
        self.pane(ReportPane).action_walk(1)

    def action_walk_differing(self) -> None:
        self.show_tab(ReportPane.TITLE)
        self.pane(ReportPane).walk_differing()

    def action_system(self) -> None:
        def show(evidence: Evidence | None) -> None:
            if evidence and isinstance(self.active, ReportPane):
                self.active.visit(evidence.spans)
            elif evidence:
                self.show_source(evidence.spans, [(evidence.spans, "mark")])

        try:
            content = partial(tree_lines, self.desk.review.system.of(tree_of))
        except SfsauditError as error:
            self.desk.shell.tell(str(error), is_bad=True)
        else:
            self.desk.shell.open(Popup("The tested system", content, show, is_wide=True))

    def action_share(self) -> None:
        offer_sharing(self.desk, self._family)

    def action_lacks(self) -> None:
        ask_finding(self.desk, None)

    def action_queue(self) -> None:
        self.dismiss()

    def action_undo(self) -> None:
        self._revoke("Undone", undo)

    def action_redo(self) -> None:
        self._revoke("Redone", redo)

    def action_merge(self) -> None:
        ask_merge(self.desk)

    def action_help(self) -> None:
        groups = {self.active.TITLE: self.active.BINDINGS, "Everywhere": self.BINDINGS}
        groups |= {pane.TITLE: pane.BINDINGS for pane in PANES}
        self.desk.shell.open(Popup("Keys", partial(help_page, groups)))

    def _revoke(self, done: str, revoke: Callable[[Review], str]) -> None:
        """Undo or redo, and show the finding that it touched."""
        before = set(self.desk.review.findings)

        def show_touched() -> None:
            touched = [state for state in self.desk.review.findings if state not in before]
            if touched and isinstance(self.active, FindingsPane):
                self.active.select(touched[0].fingerprint)

        self.desk.attempt(lambda: f"{done}: {revoke(self.desk.review)}.", show_touched)

    async def _run(self, node: "Pane | Workbench", action: str) -> None:
        if isinstance(node, Pane) and node is not self.active:
            self.show_tab(node.TITLE)
        if not await self.app.run_action(action, node):
            self.desk.shell.tell("That does not apply just now.")

    def _show_section(self, number: int) -> None:
        self.show_tab(ReportPane.TITLE)
        pane = self.pane(ReportPane)
        pane.go_to_section(pane.reader.readable.headings[number])

    def _draw(self) -> None:
        if self.active.is_stale:
            self.active.is_stale = False
            self.active.draw()
            self.refresh_bindings()
        review, progress = self.desk.review, self.desk.review.progress
        style = "passed" if progress.is_done else "warning"
        count = f"{progress.decided}/{progress.total + progress.hidden}"
        name, decided = plain(review.path.name), Text(f"{count} decided", style)
        self._tabs.active = self.active.TITLE
        self._tabs.statuses = [
            joined([name, plain(review.reviewer), Text(str(progress), style)]),
            joined([name, decided]),
            decided,
            Text(count, style),
        ]
        self._tabs.refresh()
