"""The app: a workbench for one report, or a queue of several."""

import asyncio
import os
import signal
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.screen import Screen

from sfsaudit.engine.walk import Candidate
from sfsaudit.review.view import Review
from sfsaudit.tui import terminal
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.listing import Opener
from sfsaudit.tui.palette import Command, HasCommands, Palette
from sfsaudit.tui.screens.compare import Compare
from sfsaudit.tui.screens.dialog import Dialog
from sfsaudit.tui.screens.queue import Queue
from sfsaudit.tui.screens.workbench import Workbench
from sfsaudit.tui.shell import Shell

_TERMINAL_CHECK_SECONDS = 1


class ReviewApp(Shell):
    TITLE = "sfsaudit"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[Keys] = [key("ctrl+c", "interrupt")]

    def __init__(
        self, subject: Review | tuple[list[Candidate], Opener], *, light: bool = False
    ) -> None:
        super().__init__(light=light)
        self._subject = subject

    def get_default_screen(self) -> Screen[None]:
        self.follow_theme()
        if isinstance(self._subject, tuple):
            return Queue(self, *self._subject)
        return Workbench(self, self._subject)

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._restyle())
        if not self.is_headless:
            self._quit_on_signals()
            self.set_interval(_TERMINAL_CHECK_SECONDS, self._end_without_terminal)

    async def action_interrupt(self) -> None:
        """Ctrl+C copies what is selected in a text field, and otherwise quits."""
        if selected := getattr(self.focused, "selected_text", ""):
            self.copy_to_clipboard(selected)
        else:
            await self.action_quit()

    def action_command_palette(self) -> None:
        if isinstance(screen := self.screen, HasCommands):
            themes = Command("Choose among all themes", "", self._choose_theme)
            self.open(Palette([*screen.commands(), themes]))

    def _choose_theme(self) -> None:
        names = sorted(self.available_themes)
        self.open(Palette(Command(one, "", partial(setattr, self, "theme", one)) for one in names))

    def _restyle(self) -> None:
        self.follow_theme()
        for screen in self.screen_stack:
            if isinstance(screen, Workbench | Queue | Compare):
                screen.redraw()

    def _quit_on_signals(self) -> None:
        """A closed terminal or a dropped SSH link must not take a half-typed note with it."""
        loop = asyncio.get_running_loop()
        for name in ("SIGHUP", "SIGTERM"):
            with suppress(AttributeError, NotImplementedError):  # Windows has neither way
                loop.add_signal_handler(getattr(signal, name), self._hang_up)

    def _hang_up(self) -> None:
        self._end_without_terminal()
        self.call_later(self.action_quit)

    def _end_without_terminal(self) -> None:
        """Also polled, since under make or a wrapper the hang-up signal may never come."""
        if not terminal.is_gone():
            return
        try:
            for screen in reversed(self.screen_stack):
                if isinstance(screen, Dialog | Workbench):
                    screen.on_unmount()
        finally:
            os._exit(1)  # Textual's own ending needs the terminal, and can hang without it
