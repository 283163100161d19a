"""What every screen needs of the app: styles, dialogs, messages and the clipboard."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.app import App, SuspendNotSupported
from textual.screen import Screen
from textual.widget import AwaitMount
from textual.widgets import Input, TextArea

from sfsaudit.model.text import printable
from sfsaudit.tui.theme import DARK, LIGHT, text_styles


class Shell(App[None]):
    def __init__(self, *, light: bool = False) -> None:
        super().__init__()
        self.unsaved: list[str] = []  # typed words that no file would take; printed at exit
        self._opening: AwaitMount | None = None
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = (LIGHT if light else DARK).name
        self.animation_level = "none"

    @property
    def is_typing(self) -> bool:
        return bool(self.screen_stack) and isinstance(self.focused, Input | TextArea)

    def follow_theme(self) -> None:
        styles = text_styles(self.get_css_variables(), self.current_theme.dark)
        self.console.push_theme(styles)

    def action_toggle_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def open(self, screen: Screen[None], closed: Callable[[None], None] | None = None) -> None:
        self.clear_notifications()
        self._opening = self.push_screen(screen, closed)

    def tell(self, message: str, *, is_bad: bool = False) -> None:
        """Show one message in place of the last. A bad one stays longer."""
        self.call_later(self.clear_notifications)  # the last may still be on its way
        self.notify(
            printable(f"✖ {message}" if is_bad else message),
            severity="error" if is_bad else "information",
            timeout=20 if is_bad else 3 + len(message) / 40,
            markup=False,
        )

    def with_terminal(self, work: Callable[[], str]) -> str:
        """Lend the terminal to a program that may ask for a passphrase."""
        try:
            with self.suspend():
                try:
                    outcome: str | Exception = work()
                except Exception as error:  # Textual takes the terminal back only on a clean exit
                    outcome = error
        except SuspendNotSupported:
            return work()
        self.refresh(layout=True)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def copy(self, text: str, what: str) -> None:
        """The terminal does the copying (OSC 52), so it reaches the user's end of an SSH link."""
        self.copy_to_clipboard(printable(text))
        self.tell(f"Sent {what} to the terminal's clipboard.")

    async def on_event(self, event: events.Event) -> None:
        """Hand keys on in order. Over a slow link, a reason arrives with the `d` before it."""
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if is_typed and self._opening:
            opening, self._opening = self._opening, None
            await opening
        await super().on_event(event)
        if is_typed and self.is_typing and self.focused:
            handled = asyncio.Event()
            if self.focused.call_later(handled.set):
                with suppress(TimeoutError):
                    await asyncio.wait_for(handled.wait(), 5)
