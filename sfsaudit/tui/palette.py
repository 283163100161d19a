"""The command palette's entries. Textual's provider would read a report's brackets as markup."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, runtime_checkable

from rich.text import Text
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider

from sfsaudit.tui.content.text import plain


class Command(NamedTuple):
    """`aside` names its key or its state. A place, unlike an action, shows only when sought."""

    title: str
    aside: str
    run: Callable[[], object]
    is_place: bool = False

    def shown(self, words: Iterable[str] = ()) -> Text:
        text = plain(self.title)
        for word in words:
            text.highlight_words([word], "bold underline", case_sensitive=False)
        return Text.assemble(text, "  ", plain(self.aside, "dim"))


@runtime_checkable
class HasCommands(Protocol):
    def commands(self) -> Iterable[Command]: ...


class Palette(CommandPalette):
    """Textual's closes, and runs its command, once for each Enter that was already on its way."""

    def dismiss(self, result: None = None) -> AwaitComplete:
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Commands(Provider):
    _has_run = False

    async def discover(self) -> Hits:
        for command in self._commands():
            if not command.is_place:
                yield DiscoveryHit(command.shown(), self._once(command), command.title)

    async def search(self, query: str) -> Hits:
        """Offer what holds every word, in the screen's own order."""
        words = query.casefold().split()
        for rank, command in enumerate(self._commands(), 1):
            if all(word in command.title.casefold() for word in words):
                yield Hit(1 / rank, command.shown(words), self._once(command), command.title)

    def _once(self, command: Command) -> Callable[[], object]:
        def run() -> object:
            had_run, self._has_run = self._has_run, True
            return None if had_run else command.run()

        return run

    def _commands(self) -> list[Command]:
        own = self.screen.commands() if isinstance(self.screen, HasCommands) else ()
        return [*own, Command("Choose among all themes", "", self.app.action_change_theme)]
