"""The one-line bars at the top and bottom. Each drops what matters least when room is short."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widget import Widget

Item = tuple[Text, str]  # what is shown, and the key that a click on it presses


class Bar(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[tuple[range, str]] = []

    def spread(self, left: Sequence[Item], right: Sequence[Item]) -> Text:
        """Set items at the two ends of the line, and remember where each stands."""
        gap = self.size.width - sum(text.cell_len for text, _ in (*left, *right))
        line, self._keys = Text(no_wrap=True, overflow="crop"), []
        for text, key in (*left, (Text(" " * gap), ""), *right):
            self._keys.append((range(line.cell_len, line.cell_len + text.cell_len), key))
            line.append_text(text)
        return line

    def on_click(self, event: events.Click) -> None:
        for columns, key in self._keys:
            if key and event.x in columns:
                self.app.simulate_key(key)


class TabBar(Bar):
    def __init__(self) -> None:
        super().__init__()
        self.tabs: Sequence[tuple[str, str]] = ()  # key and title
        self.active = ""
        self.statuses: Sequence[Text] = ()  # longest first; the first that fits is shown

    def render(self) -> Text:
        for padding in (" ", ""):
            tabs = [(self._tab(key, title, padding), key) for key, title in self.tabs]
            room = self.size.width - sum(text.cell_len for text, _ in tabs)
            status = next((text for text in self.statuses if text.cell_len < room), None)
            if status is not None:
                return self.spread(tabs, [(status + " ", "")])
        return self.spread(tabs, [])

    def _tab(self, key: str, title: str, padding: str) -> Text:
        if title == self.active:
            return Text(f" {key} {title} ", "tab")
        return Text.assemble(" ", (key, "key"), f" {title}{padding}")


class Hints(Bar):
    """The keys that work now. Help always keeps its place."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Text:
        hints: dict[str, Item] = {}
        active = self.screen.active_bindings
        # In the order declared, innermost first; `active` has the order of the widgets' own keys.
        for node in (self.screen.focused or self.screen).ancestors_with_self:
            for binding in node.BINDINGS:
                if not (isinstance(binding, Binding) and binding.show):
                    continue
                live = active.get(binding.key.partition(",")[0])
                if live and live.binding.action == binding.action:
                    key = (self.app.get_key_display(live.binding), "key")
                    text = Text.assemble(" ", key, f" {binding.description} ")
                    hints[binding.description] = (text, live.binding.key)
        right = [hints.pop("Help")] if "Help" in hints else []
        left, room = [], self.size.width - sum(text.cell_len for text, _ in right)
        for text, key_name in hints.values():
            if (room := room - text.cell_len) >= 0:
                left.append((text, key_name))
        return self.spread(left, right)
