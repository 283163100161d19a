"""A list of any length that draws only the rows in view."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sfsaudit.tui.keys import Keys, key


class Rows(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[Keys] = [
        key("down,j", "move(1)"),
        key("up,k", "move(-1)"),
        key("pagedown", "move(1, 'page')"),
        key("pageup", "move(-1, 'page')"),
        key("end", "move(1, 'all')"),
        key("home", "move(-1, 'all')"),
    ]

    class Picked(Message):
        pass

    class Opened(Message):
        pass

    def __init__(self, row: Callable[[int, int], Text]) -> None:
        """`row` is given an index and a width."""
        super().__init__()
        self._row = row
        self.index = self.count = 0

    def show(self, count: int, index: int) -> None:
        self.count = count
        self.virtual_size = Size(1, count)
        if index != self.index or index >= count:
            self.pick(index)
        self.refresh()

    def pick(self, index: int) -> None:
        self.index = max(min(index, self.count - 1), 0)
        self.scroll_to_region(
            Region(0, self.index, 1, 1), animate=False, immediate=True, force=True
        )
        self.refresh()
        self.post_message(self.Picked())

    def action_move(self, step: int, by: str = "row") -> None:
        self.pick(self.index + step * {"row": 1, "page": self.size.height, "all": self.count}[by])

    def on_click(self, event: events.Click) -> None:
        if (index := event.y + self.scroll_offset.y) < self.count:
            self.pick(index)
            if event.chain > 1:
                self.post_message(self.Opened())

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if index >= self.count:
            return Strip.blank(width, self.rich_style)
        is_picked = index == self.index
        line = Text.assemble(("▌" if is_picked else " ", "key"), self._row(index, width - 1))
        line.truncate(width, pad=True)
        line.stylize_before("cell" if is_picked else "none")
        return Strip(line.render(self.app.console)).apply_style(self.rich_style)
