"""The two inputs of a form."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget
from textual.widgets import TextArea

from sfsaudit.model.text import printable
from sfsaudit.tui.keys import Keys, key


class Choice(Widget, can_focus=True):
    """One of a few words, all in view."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[Keys] = [
        key("right,l,space", "step(1)", "Choose", shown="←→"),
        key("left,h", "step(-1)"),
        key("down,j", "app.focus_next"),
        key("up,k", "app.focus_previous"),
    ]

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[str], value: str, *, name: str) -> None:
        super().__init__(name=name)
        self.options = options
        self.value = value if value in options else options[0]

    def label(self, option: str) -> Text:
        if option != self.value:
            return Text(printable(f"○ {option} "), "muted")
        return Text(printable(f"● {option} "), "tab" if self.has_focus else "key")

    def render(self) -> Text:
        line, column = Text(), 0
        for index, option in enumerate(self.options):
            label = self.label(option)
            label.stylize(Style.from_meta({"option": index}))
            if column and column + label.cell_len > self.size.width > 0:
                line.append("\n")
                column = 0
            line.append(" " * bool(column)).append_text(label)
            column += label.cell_len + 1
        return line

    def on_resize(self) -> None:
        self.styles.height = self.render().plain.count("\n") + 1

    def action_step(self, step: int) -> None:
        self._choose((self.options.index(self.value) + step) % len(self.options))

    def on_click(self, event: events.Click) -> None:
        if "option" in event.style.meta:
            self._choose(event.style.meta["option"])

    def _choose(self, index: int) -> None:
        self.value = self.options[index]
        self.refresh()
        self.post_message(self.Changed())


class Writing(TextArea):
    """Wrapped text. Enter is left to the form, so a new line has a key of its own."""

    BINDINGS: ClassVar[Keys] = [
        key("ctrl+a", "select_all"),
    ]

    def __init__(self, value: str, *, name: str, placeholder: str, selected: bool = False) -> None:
        super().__init__(
            printable(value),
            name=name,
            placeholder=placeholder,
            compact=True,
            highlight_cursor_line=False,
        )
        self._starts_selected = selected

    @property
    def value(self) -> str:
        return self.text.strip()

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)
        if self._starts_selected:
            self.select_all()

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text.replace("\r\n", "\n").replace("\r", "\n"))
