"""Drive the terminal app as a user would. Nothing waits for a time, only for a condition."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from sfsaudit.tui.app import ReviewApp

SMALL, LARGE = (80, 24), (160, 48)
_PATIENCE = 60


def piloted(test):
    """Let pytest run an async test."""

    @functools.wraps(test)
    def run(*arguments, **options):
        asyncio.run(test(*arguments, **options))

    return run


@asynccontextmanager
async def workbench(subject, size=SMALL):
    app = ReviewApp(subject)
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(app, pilot)
        await user.sees("? Help")
        yield user


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def lines(self):
        update = self.app.screen._compositor.render_strips()
        return [strip.text for strip in update]

    @property
    def screen(self):
        """All that is shown, with single spaces, so that wrapping makes no difference."""
        return " ".join(" ".join(self.lines).translate(dict.fromkeys(map(ord, "▌│"), " ")).split())

    async def press(self, *keys):
        """Send keys all at once, as a slow link delivers them, and wait until they are handled."""
        for key in keys:
            character = key if len(key) == 1 else None
            name = _character_to_key(key) if character else key
            self.app.post_message(events.Key(name, character))
        await self.pilot.pause(0)

    async def until(self, condition, what=""):
        deadline = time.monotonic() + _PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"{what} never came:\n" + "\n".join(self.lines)
            await self.pilot.pause(0.01)

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.screen for text in texts), texts)

    async def sees_no(self, text):
        await self.until(lambda: text not in self.screen, f"the end of {text!r}")

    async def find(self, text):
        """Return the column and line at which text is first shown."""
        await self.until(lambda: any(text in line for line in self.lines), text)
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    async def click(self, text, times=1):
        await self.pilot.click(offset=await self.find(text), times=times)

    def style_at(self, x, y):
        return self.app.screen.get_style_at(x, y)
