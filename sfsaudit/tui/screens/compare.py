"""The queue's results side by side: to sort, filter, overlay and open."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from sfsaudit.batch.choosing import Condition, chosen, condition_of
from sfsaudit.batch.comparing import ComparedResult as Result
from sfsaudit.batch.comparing import compare
from sfsaudit.tui.content import results as content
from sfsaudit.tui.content.text import heading, joined, plain
from sfsaudit.tui.keys import COMMON, Keys, key
from sfsaudit.tui.screens.dialog import Dialog, Prompt, Values
from sfsaudit.tui.screens.help import help_page
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.shell import Shell
from sfsaudit.tui.widgets.bars import Hints
from sfsaudit.tui.widgets.curve import SHAPES, Curve
from sfsaudit.tui.widgets.pager import Pager, PagerPart, Selectable


class Compare(Screen[None]):
    BINDINGS: ClassVar[Keys] = [
        key("enter", "open", "Review", "Review the report"),
        key("s", "sort", "Sort", "Sort each workload by the next column"),
        key("f", "filter", "Filter", "Keep results that meet conditions, as nodes>=4"),
        key("space", "mark", "Mark", "Mark the result, for the curves or for b"),
        key("o", "overlay", "Curves", "Overlay the marked curves, or this workload's first"),
        key("b", "beside", "Beside", "Set the marked system beside this one, part by part"),
        key("escape,0,backspace", "close", "Queue", "Go back to the queue"),
        *COMMON,
    ]

    def __init__(
        self, shell: Shell, results: Mapping[int, Result], review: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._shell, self._review = shell, review
        self._numbers = {result.figures.path: number for number, result in results.items()}
        self._all = compare(results.values()).groups
        self._order, self._where = next(iter(content.COLUMNS)), ""
        self._conditions: list[Condition] = []
        self._marked: list[Result] = []
        self._groups = self._all
        self._title, self._header = Static(id="title"), Static(id="header")
        self.page, self.curves = Pager(is_list=True), Curve(id="overlay")

    @property
    def _current(self) -> Result | None:
        return target if isinstance(target := self.page.target, Result) else None

    def compose(self) -> ComposeResult:
        yield from (self._title, self._header, self.page, self.curves, Hints())

    def on_mount(self) -> None:
        self.set_focus(self.page)
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_pager_picked(self) -> None:
        self._draw_curves()

    def on_pager_opened(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if result := self._current:
            self._review(self._numbers[result.figures.path])

    def action_close(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        self._shell.open(Popup("Keys", partial(help_page, {"Compare": self.BINDINGS})))

    def action_sort(self) -> None:
        names = list(content.COLUMNS)
        self._order = names[(names.index(self._order) + 1) % len(names)]
        self.redraw()

    def action_filter(self) -> None:
        def save(values: Values) -> None:
            self._conditions = [
                condition_of(one) for one in values["Where"].split(";") if one.strip()
            ]
            self._where = values["Where"]
            self.redraw()

        prompt = Prompt("Where", self._where, hint="nodes>=4; drive_kind=flash; vendor~acme")
        about = plain("Any column of `sfsaudit compare --format csv`. Empty shows all.")
        self._shell.open(Dialog("Filter", about, [prompt], save))

    def action_mark(self) -> None:
        if result := self._current:
            others = [one for one in self._marked if one is not result]
            self._marked = others if len(others) < len(self._marked) else [*others, result]
            self.redraw()

    def action_overlay(self) -> None:
        self.curves.display = not self.curves.display
        self.redraw()

    def action_beside(self) -> None:
        pair = [*(one for one in self._marked if one is not self._current)][-1:]
        if pair and self._current:
            shown = partial(content.side_by_side, pair[0], self._current)
            self._shell.open(Popup("Side by side", shown))
        else:
            self._shell.tell("Mark one result with Space, move to another, and press b.")

    def redraw(self) -> None:
        self._groups = chosen(self._all, self._conditions, self._order)
        count = f"{sum(map(len, self._groups))} of {len(self._numbers)} results"
        told = joined((count, f"by {content.COLUMNS[self._order]}", self._where))
        self._title.update(Text.assemble((" Compare ", "tab"), " ", told), layout=False)
        self._header.update(content.header(self.app.size.width - 2), layout=False)
        self.page.show(self._rows)
        self._draw_curves()

    def _overlaid(self) -> list[Result]:
        """Curves of different workloads never share a plot."""
        current = self._current
        alike = next((group for group in self._groups if any(one is current for one in group)), [])
        return ([one for one in alike if one in self._marked] or alike)[: len(SHAPES)]

    def _draw_curves(self) -> None:
        if self.curves.display and (shown := self._overlaid()):
            self.curves.show(*map(content.points, shown))
            self.curves.border_title = content.legend(shown)

    def _rows(self, width: int) -> Iterator[PagerPart]:
        for group in self._groups:
            yield heading(f"{group[0].benchmark}, in {group[0].figures.unit}", width)
            yield from (
                Selectable(content.row(one, one in self._marked, width), one) for one in group
            )
        if not self._groups:
            yield plain("No result meets the filter. Press f to change it.", "warning")
