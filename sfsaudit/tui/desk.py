"""An open review in the app: runs actions on it, tells how they went, and loses no typed word."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.view import Review
from sfsaudit.tui.screens.dialog import Dialog, Drafts, Prompt, Values, failure
from sfsaudit.tui.shell import Shell

Then = Callable[[], object]


class Desk:
    """`changed` is called whenever the review may look different."""

    def __init__(self, shell: Shell, review: Review, changed: Then) -> None:
        self.shell, self.review, self._changed = shell, review, changed
        self.drafts = Drafts()

    def attempt(self, action: Callable[[], str], then: Then | None = None) -> None:
        """Run an action that needs no dialog, and tell how it went."""
        try:
            self._perform(action, then)
        except (SfsauditError, OSError) as error:
            self.shell.tell(failure(error), is_bad=True)

    def rescue_drafts(self) -> None:
        """Keep words that were typed but never saved, as private notes on the report."""
        for (title, about), words in self.drafts.at_risk.items():
            draft = f'Unsaved draft of "{title}" ({" ".join(about.split())[:200]}): {words}'
            try:
                add_note(self.review, None, draft, private=True)
            except (SfsauditError, OSError):
                self.shell.unsaved.append(f"{self.review.path}: {draft}")
        self.drafts.at_risk.clear()

    def ask(
        self,
        title: str,
        about: Text,
        prompts: Sequence[Prompt],
        save: Callable[[Values], str],
        then: Then | None = None,
    ) -> None:
        def perform(values: Values) -> None:
            self._perform(lambda: save(values), then)

        self.shell.open(Dialog(title, about, prompts, perform, self.drafts))

    def _perform(self, action: Callable[[], str], then: Then | None) -> None:
        try:
            told = action()
        finally:
            self._changed()  # even a refused action takes in what others wrote
        if told:
            self.shell.tell(told)
        if then:
            then()


def typed_path(typed: str) -> Path:
    """Return a path as a shell would take it, or as a file manager pastes it."""
    if len(typed) > 1 and typed[0] == typed[-1] in "'\"":
        typed = typed[1:-1]
    try:
        return Path(typed).expanduser()
    except RuntimeError as error:
        raise SfsauditError(f"{typed}: no such home folder") from error
