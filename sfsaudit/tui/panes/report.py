"""The Report tab: the reviewer walks the open figures, and ticks, questions or works each out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.ledger import Entry
from sfsaudit.model.text import Span
from sfsaudit.review.tieout import sums
from sfsaudit.review.tieout.ticks import FigureState, TickedFigures
from sfsaudit.tui.content.figures import MARKS, figure_details, marked, places
from sfsaudit.tui.content.text import joined, plain
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.dialogs.marking import (
    ask_finding,
    ask_finding_on_figure,
    ask_number,
    ask_tick,
    settle_sum,
    take_tick_back,
    tick_at_once,
)
from sfsaudit.tui.document.passages import Passages, Position, Stretch
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.panes.pane import Navigator
from sfsaudit.tui.panes.reading import ReadingPane
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.widgets.pager import PagerPart
from sfsaudit.tui.widgets.viewer import MIDDLE, Highlight, Sign

_OF_A_FIGURE = ("tick", "tick_with_reason", "sources", "same", "start_sum")
_IN_A_SUM = ("pick", "number", "sign", "end_sum")
_NOT_IN_A_SUM = (*_OF_A_FIGURE, "tick_around", "ask", "raise", "correct", "enter", "keep", "point")


class ReportPane(ReadingPane):
    TITLE = "Report"
    BINDINGS: ClassVar[Keys] = [
        key("enter", "pick", "Pick this figure"),
        key("plus", "sign('+')", "then + - x /", shown=" "),
        key("minus", "sign('-')"),
        key("x,asterisk", "sign('x')"),
        key("slash", "sign('/')"),
        key("equals_sign", "end_sum", "Compare", shown="="),
        key("number_sign", "number", "A number", shown="#"),
        key("backspace", "unpick", "Take back", shown="⌫"),
        key("full_stop", "walk(1)", "Open figure", "Go to the next open figure", "."),
        key("comma", "walk(-1)", told="Go back to the previous open figure", shown=","),
        key("x", "tick", "Tick", "Tick the figure and go on; again takes the tick back"),
        key("f", "raise", "Raise", "Raise a finding on the figure, selection, cell or sentence"),
        key("a", "ask", "Ask", "Ask the submitter about the figure or the sentence"),
        key("s", "sources", "Sources", "List the figure's sources, and jump to one (Esc: back)"),
        key("X", "tick_around(False)", "Tick all", "Tick all that is open in the sentence or row"),
        key("Z", "tick_around(True)", told="Tick all that is open in the section"),
        key("c", "tick_with_reason", told="Tick the figure, with your reason"),
        key("plus", "start_sum", "Sum", "Work the figure out from others that you pick", "+"),
        key("equals_sign", "same", told="List every place that states the same", shown="="),
        key(
            "greater_than_sign", "step(1)", told="Previous or next figure of any kind", shown="< >"
        ),
        key("less_than_sign", "step(-1)"),
        *ReadingPane.BINDINGS,
    ]

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(desk, navigator)
        self._placed_for: tuple[TickedFigures, Passages] | None = None
        self._places: dict[str, Stretch] = {}
        self._return_to: list[Position] = []
        self._summed: Entry | None = None
        self._steps: list[sums.Step] = []
        self._was_on_figure = False

    @property
    def places(self) -> dict[str, Stretch]:
        """Where each figure starts, by id, in the order of the page."""
        figures, passages = now = self.review.figures, self.reader.passages
        if self._placed_for != now:
            found = ((one.entry.id, passages.covering(one.entry.spans)) for one in figures.all)
            placed = sorted((where[0], name) for name, where in found if where)
            self._placed_for, self._places = now, {name: where for where, name in placed}
        return self._places

    @property
    def figure(self) -> FigureState | None:
        here = (name for name, at in self.places.items() if at.holds(self.reader.cursor))
        return self.review.figures.by_id.get(next(here, ""))

    @property
    def is_summing(self) -> bool:
        return self._summed is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not super().check_action(action, parameters):
            return False
        if action == "unpick":
            return self.is_summing
        if action in _IN_A_SUM:
            wants_sign = len(self._steps) % 2 == 1
            return self._summed is not None and wants_sign == (action in ("sign", "end_sum"))
        if self._summed and action in _NOT_IN_A_SUM:
            return False
        return action not in _OF_A_FIGURE or self.figure is not None

    def figure_marks(self) -> tuple[list[Highlight], list[Sign]]:
        shown = [one for one in self.review.figures.all if one.mark != "aside" and one.entry.spans]
        signed = [one for mark in ("open", "ticked") for one in shown if one.mark == mark]
        return (
            [(one.entry.spans, f"figure-{one.mark}") for one in shown],
            [(one.entry.spans[0].start, _margin_sign(one.mark)) for one in signed],
        )

    def on_reader_moved(self) -> None:
        super().on_reader_moved()
        state = self.figure
        self.reader.figure = self.places[state.entry.id] if state and self.details.display else None
        if self._was_on_figure != (state is not None):
            self._was_on_figure = state is not None
            self.refresh_bindings()
        if self.details.display:
            self.details.show(partial(self._details, state), from_top=True)
            left = plain(f"{self.review.figures.totals['open']} still open", "muted")
            title = [marked(state.mark), plain(state.entry.text, "subheading")] if state else []
            self.set_title(self.details, joined([*title, left]))

    def show_figure(self, figure: Entry) -> None:
        self.details.display = True
        self.reader.selecting_from = None
        self.reader.move_to(self.places[figure.id].first, height=MIDDLE)

    def visit(self, spans: Sequence[Span]) -> None:
        """Go somewhere, so that Esc leads back."""
        self._return_to.append(self.reader.cursor)
        for span in spans[:1]:
            self.reader.move_to(self.reader.passages.nearest(span.start), height=MIDDLE)

    def action_walk(self, step: int) -> None:
        """In a sum, any figure may be a term."""
        if self._summed:
            self.action_step(step)
        elif not self._move_among(lambda one: one.mark == "open", step):
            self.desk.shell.tell("No figure is open. 6 goes to the sign-off.")

    def walk_differing(self) -> None:
        if not self._move_among(lambda one: one.mark == "open" and one.entry.differs, 1):
            self.desk.shell.tell("No open figure differs from its likeliest source.")

    def action_step(self, step: int) -> None:
        self._move_among(lambda one: one.mark != "aside", step)

    def action_tick(self) -> None:
        if (state := self.figure) is None:
            return
        if any(tick.reviewer == self.review.reviewer for tick in state.ticks):
            take_tick_back(self.desk, state.entry)
        else:
            tick_at_once(self.desk, [state.entry], partial(self.action_walk, 1))

    def action_tick_with_reason(self) -> None:
        if state := self.figure:
            ask_tick(self.desk, [state.entry], partial(self.action_walk, 1))

    def action_tick_around(self, is_whole_section: bool) -> None:
        entries = [one.entry for one in self.review.figures.all if one.mark == "open"]
        chosen = self._in_section(entries) if is_whole_section else self._in_sentence(entries)
        if not chosen:
            self.desk.shell.tell("No figure is open here. Press . for the next.")
        elif is_whole_section:
            ask_tick(self.desk, chosen, partial(self.action_walk, 1))
        else:
            tick_at_once(self.desk, chosen, partial(self.action_walk, 1))

    def action_raise(self, is_question: bool = False) -> None:
        state, evidence = self.figure, self.reader.chosen_text()
        if state and not self.reader.selecting_from:
            ask_finding_on_figure(
                self.desk, state.entry, self.kept, self._raised, is_question=is_question
            )
        elif evidence:
            ask_finding(self.desk, evidence, self._raised, self.kept, is_question=is_question)
        else:
            self.desk.shell.tell("Move to some text of the report first, or select it with v.")

    def action_ask(self) -> None:
        self.action_raise(is_question=True)

    def action_enter(self) -> None:
        if (state := self.figure) and state.finding:
            self.navigator.show_finding(state.finding)
        elif state and not self.details.display:
            self.show_figure(state.entry)
        else:
            super().action_enter()

    def action_sources(self) -> None:
        if state := self.figure:
            self._offer("Sources", self.review.figures.sources_of(state.entry))

    def action_same(self) -> None:
        if state := self.figure:
            names = (state.entry.id, *state.entry.same)
            alike = [one.entry for one in self.review.figures.all if one.entry.id in names]
            self._offer("Places that state the same", alike if len(alike) > 1 else [])

    def action_escape(self) -> None:
        if self._summed:
            self._leave_sum()
        elif self._return_to and not self.reader.selecting_from:
            self.reader.move_to(self._return_to.pop(), height=MIDDLE)
        elif self.details.display and not (
            self.kept or self.reader.selecting_from or self.reader.search_text
        ):
            self.details.display = False
        else:
            super().action_escape()

    def action_start_sum(self) -> None:
        if (state := self.figure) and self._is_amount(state.entry):
            self._summed, self._steps = state.entry, []
            self.details.display = True
            self._sum_changed()

    def action_pick(self) -> None:
        if (state := self.figure) is None or state.entry == self._summed:
            self.desk.shell.tell(
                "Move to another figure: . and , step, / searches, o has sections."
            )
        elif self._is_amount(state.entry):
            self._add(state.entry)

    def action_unpick(self) -> None:
        del self._steps[-1:]
        self._sum_changed()

    def action_end_search(self, keep: bool) -> None:
        super().action_end_search(keep)
        if keep and self.figure:
            self.details.display = True
            self.on_reader_moved()

    def action_number(self) -> None:
        ask_number(self.desk, self._add)

    def action_sign(self, sign: str) -> None:
        self._add(sign)

    def action_end_sum(self) -> None:
        assert self._summed
        try:
            worked = sums.worked_out(self.review.system, self._summed, self._steps)
        except SfsauditError as error:
            self.desk.shell.tell(str(error), is_bad=True)
            return
        self._leave_sum()
        settle_sum(self.desk, worked, partial(self.action_walk, 1))

    def _add(self, step: sums.Step) -> None:
        self._steps.append(step)
        self._sum_changed()

    def _leave_sum(self) -> None:
        summed, self._summed = self._summed, None
        self.reader.search("")
        if summed and summed.id in self.places:
            self.show_figure(summed)
        self._sum_changed()

    def _sum_changed(self) -> None:
        self.refresh_bindings()
        self.on_reader_moved()

    def _is_amount(self, figure: Entry) -> bool:
        try:
            return bool(sums.figure_of(self.review.system, figure))
        except SfsauditError as error:
            self.desk.shell.tell(str(error))
            return False

    def _raised(self) -> None:
        self.kept.clear()
        self.reader.select_from(None)

    def _move_among(self, is_wanted: Callable[[FigureState], bool], step: int) -> bool:
        states = self.review.figures.by_id
        stops = [at.first for name, at in self.places.items() if is_wanted(states[name])]
        if stops:
            if step > 0 and self.details.display and stops[-1] <= self.reader.cursor:
                self.desk.shell.tell("That was the last; back at the first. 6 is the sign-off.")
            self.details.display = True
            self.reader.selecting_from = None
            self._return_to.clear()
        return self.reader.move_among(stops, step)

    def _offer(self, title: str, entries: Sequence[Entry]) -> None:
        if shown := [one for one in entries if one.id in self.places]:
            content = partial(places, shown, self.review.figures)
            self.desk.shell.open(
                Popup(title, content, lambda one: self.visit(one.spans), is_wide=True)
            )
        else:
            self.desk.shell.tell("No other place was found. / searches, and S shows the system.")

    def _in_section(self, entries: Sequence[Entry]) -> list[Entry]:
        here = self.section_index()
        return [
            one for one in entries if one.spans and self.section_index(one.spans[0].start) == here
        ]

    def _in_sentence(self, entries: Sequence[Entry]) -> list[Entry]:
        """Or in the row, or in the selection."""
        state, evidence = self.figure, self.reader.chosen_text()
        texts = [evidence.quote] if evidence else []
        if state and state.entry.place.row and not self.reader.selecting_from:
            texts = list(state.entry.place.row.cells)
        spans = [span for text in texts for span in text.spans]
        return [
            e for e in entries if any(s.start <= at.start < s.end for s in spans for at in e.spans)
        ]

    def _details(self, state: FigureState | None, width: int) -> Iterator[PagerPart]:
        if self._summed:
            so_far = plain(f"{self._summed.text} = {sums.written(self._steps)}", "subheading")
            yield so_far + plain(" …", "muted")
            yield plain(
                "Press + - x or / to go on, or = to compare. Esc gives up."
                if len(self._steps) % 2
                else "Move to a figure (. , step; / searches) and press Enter, or # for a number.",
                "key",
            )
        elif state:
            yield from figure_details(state, self.review.figures, width)
        else:
            yield plain("Press . for the next open figure, or Esc to close this panel.", "muted")
            yield joined((marked(mark) for mark in MARKS), "  ")


def _margin_sign(mark: str) -> Text:
    return plain(MARKS[mark][0], "warning" if mark == "open" else "passed")
