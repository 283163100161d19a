"""A page over the screen: help, a rule's explanation, a preview, a list to pick from."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content as Title
from textual.screen import ModalScreen

from sfsaudit.tui.content.text import plain
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.widgets.bars import Hints
from sfsaudit.tui.widgets.pager import Content, Pager


class Popup(ModalScreen[None]):
    BINDINGS: ClassVar[Keys] = [
        key("enter", "choose", "Choose"),
        key("escape,q,question_mark", "close", "Close"),
    ]

    def __init__(
        self,
        title: str,
        content: Content,
        choose: Callable[[Any], object] | None = None,
        index: int = 0,
        *,
        is_wide: bool = False,
    ) -> None:
        """With `choose`, the page is a list, and the target of the chosen entry goes there."""
        super().__init__(classes="list" if choose and not is_wide else "")
        self._heading, self._content, self._choose = title, content, choose
        self.page = Pager(is_list=choose is not None)
        self._index = index

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Title.from_rich_text(plain(self._heading))
            yield self.page
            yield Hints()

    def on_mount(self) -> None:
        self.page.show(self._content)
        self.page.index = self._index
        self.set_focus(self.page)

    def on_resize(self) -> None:
        self.page.styles.max_height = max(self.size.height - 3, 1)  # less the frame and the hints

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or self._choose is not None

    def on_pager_opened(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self._choose and self.is_current:
            self.dismiss()
            self._choose(self.page.target)

    def action_close(self) -> None:
        if self.is_current:
            self.dismiss()
