"""The command palette. Textual's searches in the background, and breaks under quick keys."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Protocol, runtime_checkable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from sfsaudit.tui.content.text import plain
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.widgets.bars import Hints
from sfsaudit.tui.widgets.pager import Pager, PagerPart, Selectable


@dataclass(frozen=True)
class Command:
    """`aside` names its key or its state. A place, unlike an action, shows only when sought."""

    title: str
    aside: str
    run: Callable[[], object]
    is_place: bool = False

    def shown(self, words: Iterable[str]) -> Text:
        text = plain(self.title)
        for word in words:
            text.highlight_words([word], "bold underline", case_sensitive=False)
        return Text.assemble(text, "  ", plain(self.aside, "muted"))


@runtime_checkable
class HasCommands(Protocol):
    def commands(self) -> Iterable[Command]: ...


class Palette(ModalScreen[None]):
    """Offers the commands that hold every typed word, in their own order."""

    BINDINGS: ClassVar[Keys] = [
        key("enter", "run", "Run"),
        key("escape", "close", "Close"),
        key("down", "step(1)", "Choose", shown="↑↓"),
        key("up", "step(-1)"),
        key("pagedown", "step(10)"),
        key("pageup", "step(-10)"),
    ]

    def __init__(self, commands: Iterable[Command]) -> None:
        super().__init__()
        self._commands = list(commands)
        self._sought = Input(placeholder="Search by name", compact=True)
        self._list = Pager(is_list=True)
        self._list.can_focus = False
        self._words: list[str] | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield from (self._sought, self._list, Hints())

    def on_mount(self) -> None:
        self.set_focus(self._sought)
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if (words := self._sought.value.casefold().split()) != self._words:
            self._words = words
            self._list.show(self._entries, from_top=True)

    def on_pager_opened(self) -> None:
        self.action_run()

    def action_step(self, step: int) -> None:
        self.on_input_changed()
        self._list.pick(self._list.index + step)

    def action_run(self) -> None:
        self.on_input_changed()  # the news of the last letter may still be on its way
        if self.is_active and isinstance(command := self._list.target, Command):
            self.dismiss()
            self.app.call_later(command.run)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def _entries(self, width: int) -> Iterator[PagerPart]:
        words = self._words or []
        offered = [
            command
            for command in self._commands
            if (words or not command.is_place)
            and all(word in command.title.casefold() for word in words)
        ]
        yield from (Selectable(command.shown(words), command) for command in offered)
        if not offered:
            yield plain("Nothing has that name.", "muted")
