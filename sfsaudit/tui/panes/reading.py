"""The whole report, to read, search and correct. `report.py` adds the tie-out to it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input, Static

from sfsaudit.model.text import Span
from sfsaudit.review.places.anchors import Quote
from sfsaudit.review.states import FindingState
from sfsaudit.system.descent import descents
from sfsaudit.tui.content.text import counted, joined, one_line, plain, sign
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.dialogs.marking import ask_correction, ask_pointer
from sfsaudit.tui.document.grid import CORRECTED, GUESSED
from sfsaudit.tui.document.passages import Position
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.panes.pane import Navigator, Pane
from sfsaudit.tui.panes.source import spans_of
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.widgets.pager import Pager, Selectable
from sfsaudit.tui.widgets.reader import Reader
from sfsaudit.tui.widgets.viewer import MIDDLE, TOP, Highlight, Sign


class ReadingPane(Pane):
    BINDINGS: ClassVar[Keys] = [
        key("enter", "end_search(True)", "Done"),
        key("escape", "end_search(False)", "Cancel"),
        key("o", "outline", "Outline", "Jump to a section; each shows its open figures"),
        key("slash", "search", "Search", "Search the report"),
        key("n", "match(1)", "Next", "Next or previous match", "n N"),
        key("N", "match(-1)"),
        key("r", "raw", "Raw", "Switch between the readable report and the raw text"),
        key("v", "select", "Select", "Start or end a selection (or drag, or Shift+arrows)"),
        key("F", "keep", told="Keep this place, to quote it too in your next finding"),
        key("P", "point", told="Answer a question on stable storage with this sentence"),
        key("d", "dim", told="Dim the text that is carried over from --based-on reports"),
        key("e", "correct", "Correct", "Correct a misread cell"),
        key("right_square_bracket", "mark(1)", "Marks", "Previous or next finding's mark", "[ ]"),
        key("left_square_bracket", "mark(-1)"),
        key("enter", "enter", told="Open the finding at the cursor"),
        key("right_curly_bracket", "section(1)", "Sections", "Previous or next section", "{ }"),
        key("left_curly_bracket", "section(-1)"),
        key("tilde", "guessed", "Guessed cell", "Go to the next guessed cell"),
        key("y", "copy", "Copy", "Copy the selection, cell or sentence"),
        key("escape", "escape", told="End the selection or search, or go back"),
    ]

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(desk, navigator)
        self.reader = Reader(desk.review.report, id="reader")
        self.outline = Pager(id="outline", is_list=True)
        self.outline.can_focus = False
        self.search_box = Input(id="search", placeholder="Search the report", compact=True)
        self.status = Static(id="status")
        self.details = Pager(id="figure")
        self.details.can_focus = False
        self.came_from = ""
        self.kept: list[Quote] = []
        self._dims = False
        self._spotlight: Sequence[Highlight] = ()
        self._searched_from = Position(0, 0)

    def compose(self) -> ComposeResult:
        yield self.outline
        with Vertical():
            yield self.reader
            yield self.details
            with Horizontal(id="status-line"):
                yield self.search_box
                yield self.status

    @property
    def first_focus(self) -> Widget:
        return self.reader

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.search_box.display or action == "end_search":
            return self.search_box.display and action == "end_search"
        return action != "match" or bool(self.reader.search_text)

    def draw(self) -> None:
        if self.reader.report is not self.review.report:
            self._spotlight = ()
            self.reader.show_report(self.review.report)
        flagged = [
            (spans_of(piece), "flagged")
            for state in self.review.findings
            for piece in state.finding.evidence
            if not state.waived
        ]
        earlier = self.review.system.of(descents) if self._dims else ()
        carried = [(tuple(one.carried), "carried") for one in earlier]
        marks, signs = self.figure_marks()
        self.reader.annotate(
            [*carried, *marks, *flagged, *self._spotlight], [*self.margin_signs(), *signs]
        )
        self.outline.show(self._outline)
        self.on_reader_moved()

    def figure_marks(self) -> tuple[list[Highlight], list[Sign]]:
        raise NotImplementedError

    def go_to(self, spans: Sequence[Span], marked: Sequence[Highlight], came_from: str) -> None:
        self._spotlight, self.came_from = marked, came_from
        self.reader.selecting_from = None
        self.draw()
        if spans:
            self.reader.move_to(self.reader.passages.nearest(spans[0].start), height=MIDDLE)

    def go_to_section(self, heading: object) -> None:
        """`heading` is the number of a passage of the readable report."""
        assert isinstance(heading, int)
        self.reader.move_to(self._position_of(heading), height=TOP)

    def on_resize(self) -> None:
        self.on_reader_moved()

    def on_pager_picked(self, picked: Pager.Picked) -> None:
        self.go_to_section(picked.target)

    def on_reader_moved(self) -> None:
        self.outline.pick(self.section_index())
        self.status.update(self._status(), layout=False)

    def on_input_changed(self, changed: Input.Changed) -> None:
        if self.search_box.display:
            self._find(changed.value)

    def on_descendant_blur(self) -> None:
        if self.search_box.display and self.screen.focused is not self.search_box:
            self.search_box.display = False
            self.on_reader_moved()

    def action_outline(self) -> None:
        popup = Popup("Outline", self._outline, self.go_to_section, self.section_index())
        self.desk.shell.open(popup)

    def action_search(self) -> None:
        self._searched_from = self.reader.cursor
        self.search_box.value, self.search_box.display = "", True
        self.screen.set_focus(self.search_box)
        self.on_reader_moved()

    def action_end_search(self, keep: bool) -> None:
        self._find(self.search_box.value if keep else "")
        self.search_box.display = False
        self.screen.set_focus(self.reader)

    def action_match(self, step: int) -> None:
        self.reader.move_among([match.first for match in self.reader.matches], step)

    def action_raw(self) -> None:
        self.reader.set_raw(not self.reader.is_raw)

    def action_select(self) -> None:
        self.reader.select_from(None if self.reader.selecting_from else self.reader.cursor)

    def action_keep(self) -> None:
        if evidence := self.reader.chosen_text():
            self.kept.append(evidence.quote)
            self.reader.select_from(None)
            self.desk.shell.tell(f"{counted(len(self.kept), 'place')} kept. f raises the finding.")

    def action_point(self) -> None:
        if evidence := self.reader.chosen_text():
            ask_pointer(self.desk, evidence)

    def action_dim(self) -> None:
        if self.review.report.bases:
            self._dims = not self._dims
            self.draw()
        else:
            self.desk.shell.tell("Nothing is known to be carried over: start with --based-on OLD.")

    def action_copy(self) -> None:
        if evidence := self.reader.chosen_text():
            self.desk.shell.copy(evidence.quote.text, "the text")

    def action_correct(self) -> None:
        if self.reader.is_raw:
            self.action_raw()
        ask_correction(self.desk, self.reader.passage)

    def action_mark(self, step: int) -> None:
        stops = sorted({self.reader.passages.nearest(at) for at, _ in self.margin_signs()})
        if not self.reader.move_among(stops, step):
            self.desk.shell.tell("No finding quotes this report.")

    def action_section(self, step: int) -> None:
        stops = sorted(map(self._position_of, self.reader.readable.headings))
        self.reader.move_among(stops, step, TOP)

    def action_guessed(self) -> None:
        passages = enumerate(self.reader.readable.passages.all)
        stops = [self._position_of(n) for n, one in passages if one.cell and one.cell.guessed]
        if not self.reader.move_among(sorted(stops), 1):
            self.desk.shell.tell("No cell of this report was guessed.")

    def action_enter(self) -> None:
        if state := self._finding_here():
            self.navigator.show_finding(state.fingerprint)

    def action_escape(self) -> None:
        if self.reader.selecting_from:
            self.reader.select_from(None)
        elif self.reader.search_text:
            self.reader.search("")
            self.refresh_bindings()
        elif self.kept:
            self.kept.clear()
            self.desk.shell.tell("The kept places are let go.")
        elif self.came_from:
            self.navigator.show_tab(self.came_from)

    def _find(self, text: str) -> None:
        self.reader.search(text)
        stops = [match.first for match in self.reader.matches]
        ahead = [stop for stop in stops if stop >= self._searched_from]
        self.reader.move_to([*ahead, *stops, self._searched_from][0], height=MIDDLE)

    def _position_of(self, passage: int) -> Position:
        """Return where a passage of the readable report starts in the form that is shown."""
        start = Position(passage, 0)
        if not self.reader.is_raw:
            return start
        return self.reader.passages.nearest(self.reader.readable.passages.source_offset(start))

    def section_index(self, source_offset: int | None = None) -> int:
        readable, passage = self.reader.readable, self.reader.cursor.passage
        if source_offset is not None or self.reader.is_raw:
            offset = self.reader.source_offset if source_offset is None else source_offset
            passage = readable.passages.nearest(offset).passage
        return bisect_right(readable.headings, passage) - 1

    def _outline(self, width: int) -> Iterator[Selectable]:
        signs = {self.section_index(at): mark for at, mark in reversed(self.margin_signs())}
        figures = (one.entry for one in self.review.figures.all if one.mark == "open")
        left = Counter(self.section_index(one.spans[0].start) for one in figures if one.spans)
        for index, heading in enumerate(self.reader.readable.headings):
            section = self.reader.readable.passages[heading].section
            assert section is not None
            title = plain("  " * (section.level > 1) + section.title, "muted" * (section.level > 1))
            count = plain(f"{left[index]:>3}?" if left[index] else "", "warning")
            line = one_line(signs.get(index, " "), " ", title, width=width - count.cell_len)
            yield Selectable(line + count, heading)

    def _finding_here(self) -> FindingState | None:
        for state in self.review.findings:
            spans = [span for piece in state.finding.evidence for span in piece.quote.spans]
            for stretch in self.reader.passages.covering(spans):
                if stretch.holds(self.reader.cursor):
                    return state
        return None

    def _status(self) -> Text:
        reader, cell = self.reader, self.reader.passage.cell
        line, column = reader.report.source.position(reader.source_offset)
        end = joined([self._match_count(), "raw text" * reader.is_raw, f"{line}:{column}"])
        if self.search_box.display:
            return Text(" ") + end
        if reader.selecting_from:
            start = plain("Selecting: f raises a finding, y copies, Esc ends", "key")
        elif state := self._finding_here():
            start = Text.assemble(
                sign(state.severity, "Enter: "), " ", plain(state.finding.message)
            )
        elif cell and cell.guessed:
            start = plain(f"{GUESSED} guessed cell: r shows the raw text, e corrects it", "warning")
        elif cell and cell.corrected:
            start = plain(f"{CORRECTED} corrected: {reader.passage.where}", "passed")
        else:
            start = plain(reader.passage.where)
        width = (self.reader.size.width or self.app.size.width) - end.cell_len - 3
        return Text.assemble(" ", one_line(start, width=width), " ", end)

    def _match_count(self) -> Text:
        matches = self.reader.matches
        if not matches:
            return plain("no match" if self.reader.search_text else "", "warning")
        number = bisect_right(matches, self.reader.cursor, key=lambda one: one.first)
        return plain(f"match {max(number, 1)} of {len(matches)}", "key")
