"""A scrolling page of Rich renderables, some of which can be picked and opened."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from rich.console import RenderableType
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sfsaudit.tui.keys import Keys, key


@dataclass(frozen=True)
class Selectable:
    """A part of a page that the cursor stops at. `target` is what opening it leads to."""

    body: RenderableType
    target: object


PagerPart = Selectable | RenderableType
Content = Callable[[int], Iterable[PagerPart]]  # given the width


class Pager(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[Keys] = [
        key("down,j", "step(1)"),
        key("up,k", "step(-1)"),
        key("pagedown", "page(1)"),
        key("pageup", "page(-1)"),
        key("home", "edge(-1)"),
        key("end", "edge(1)"),
    ]

    @dataclass
    class Picked(Message):
        """The cursor moved to an entry."""

        pager: "Pager"
        target: object

        @property
        def control(self) -> "Pager":
            return self.pager

    class Opened(Picked):
        """An entry was clicked twice."""

    def __init__(self, *, id: str | None = None, is_list: bool = False) -> None:
        """A list highlights the whole entry, and its cursor never waits for scrolling."""
        super().__init__(id=id)
        self.index = 0
        self._is_list = is_list
        self._content: Content = lambda _: ()
        self._lines: list[Strip] = []
        self._entries: list[tuple[range, object]] = []
        self._laid_out_for = 0

    @property
    def target(self) -> object:
        return self._entries[self.index][1] if self._entries else None

    @property
    def text(self) -> str:
        return "\n".join(line.text.rstrip() for line in self._lines)

    def show(self, content: Content, *, from_top: bool = False) -> None:
        self._content = content
        if from_top:
            self.index = 0
            self.scroll_to(y=0, animate=False, immediate=True, force=True)
        self._lay_out()

    def pick(self, index: int) -> None:
        """Put the cursor on an entry, without telling anyone."""
        self.index = max(min(index, len(self._entries) - 1), 0)
        if self._entries:
            lines = self._entries[self.index][0]
            height = min(len(lines), self.scrollable_content_region.height)
            self.scroll_to_region(
                Region(0, lines.start, 1, height), animate=False, immediate=True, force=True
            )
        self.refresh()

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._laid_out_for:
            self._lay_out()
        if self._is_list:
            self.pick(self.index)

    def _lay_out(self) -> None:
        # Before it is on the screen, a guess gives the cursor its entries.
        self._laid_out_for = self.scrollable_content_region.width or self.app.size.width - 1
        width = max(self._laid_out_for - 1, 1)
        console = self.app.console
        options = console.options.update(width=width, height=None, markup=False, highlight=False)
        self._lines, self._entries = [], []
        for part in self._content(width):
            body, first = part.body if isinstance(part, Selectable) else part, len(self._lines)
            self._lines += Strip.from_lines(console.render_lines(body, options), width)
            if isinstance(part, Selectable):
                self._entries.append((range(first, len(self._lines)), part.target))
        self.index = max(min(self.index, len(self._entries) - 1), 0)
        self.virtual_size = Size(self._laid_out_for, len(self._lines))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        width, style = self.scrollable_content_region.width, self.app.console.get_style
        if y >= len(self._lines):
            return Strip.blank(width, self.rich_style)
        is_picked = bool(self._entries) and y in self._entries[self.index][0]
        bar = Segment("▌" if is_picked else " ", style("key" if self.has_focus else "muted"))
        line = Strip([bar, *self._lines[y]]).adjust_cell_length(width)
        if is_picked and (self._is_list or self.has_focus):
            line = line.apply_style(style("cell" if self._is_list else "stripe"))
        return line.apply_style(self.rich_style)

    def action_step(self, step: int) -> None:
        """Move to the next entry if it is near; else scroll, so that no line is skipped."""
        window, index = self.window_region, self.index + step
        if 0 <= index < len(self._entries):
            here, there = self._entries[self.index][0], self._entries[index][0]
            is_read = here.stop <= window.bottom if step > 0 else here.start >= window.y
            is_near = there.start <= window.bottom + 3 and there.stop >= window.y - 3
            if self._is_list or (is_read and is_near):
                self._move_to(index)
                return
        self.scroll_to(y=self.scroll_y + step, animate=False, immediate=True, force=True)

    def action_page(self, step: int) -> None:
        self.scroll_to(y=self.scroll_y + step * max(self.size.height - 1, 1), animate=False)
        window = self.window_region
        seen = [
            index
            for index, (lines, _) in enumerate(self._entries)
            if window.y <= lines.start and lines.stop <= window.bottom
        ]
        if seen:
            self._move_to(seen[-1 if step > 0 else 0])

    def action_edge(self, step: int) -> None:
        if self._entries:
            self._move_to(len(self._entries) - 1 if step > 0 else 0)
        self.scroll_to(
            y=self.max_scroll_y if step > 0 else 0, animate=False, immediate=True, force=True
        )

    def on_click(self, event: events.Click) -> None:
        y = event.get_content_offset_capture(self).y + self.scroll_offset.y
        for index, (lines, target) in enumerate(self._entries):
            if y in lines:
                self._move_to(index)
                if event.chain > 1:
                    self.post_message(self.Opened(self, target))

    def _move_to(self, index: int) -> None:
        self.pick(index)
        self.post_message(self.Picked(self, self.target))
