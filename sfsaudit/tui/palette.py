"""The command palette's entries. Textual's provider would read a report's brackets as markup."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, runtime_checkable

from rich.text import Text
from textual.command import DiscoveryHit, Hit, Hits, Provider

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


class Commands(Provider):
    async def discover(self) -> Hits:
        for command in self._commands():
            if not command.is_place:
                yield DiscoveryHit(command.shown(), command.run, command.title)

    async def search(self, query: str) -> Hits:
        """Offer what holds every word, in the screen's own order."""
        words = query.casefold().split()
        for rank, command in enumerate(self._commands(), 1):
            if all(word in command.title.casefold() for word in words):
                yield Hit(1 / rank, command.shown(words), command.run, command.title)

    def _commands(self) -> list[Command]:
        own = self.screen.commands() if isinstance(self.screen, HasCommands) else ()
        return [*own, Command("Choose among all themes", "", self.app.action_change_theme)]
