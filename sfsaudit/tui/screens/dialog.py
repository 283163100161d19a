"""The dialog behind every action that needs words or a choice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.log.file import SaveError
from sfsaudit.tui.content.text import plain
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.widgets.bars import Hints
from sfsaudit.tui.widgets.inputs import Choice, Writing

Values = Mapping[str, str]


@dataclass(frozen=True)
class Prompt:
    """With `options` it is a choice; without, text, which `required` forbids to be empty."""

    label: str
    value: str = ""
    options: Sequence[str] = ()
    hint: str = ""
    required: bool = False
    is_path: bool = False  # not worth rescuing, unlike a reviewer's own words


@dataclass
class Drafts:
    """Words typed but not saved, by dialog. Those `at_risk` were not given up on purpose."""

    typed: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)
    at_risk: dict[tuple[str, str], str] = field(default_factory=dict)


class Dialog(ModalScreen[None]):
    """It closes only once `save` has returned, so a failed save keeps what was typed."""

    BINDINGS: ClassVar[Keys] = [
        key("enter", "save", "OK"),
        key("escape", "cancel", "Cancel"),
        key("tab", "next_field", "Next field"),
        key("shift+tab", "app.focus_previous"),
        key("ctrl+j,shift+enter", "new_line", "New line"),
    ]

    def __init__(
        self,
        title: str,
        about: Text,
        prompts: Sequence[Prompt],
        save: Callable[[Values], object],
        drafts: Drafts | None = None,
    ) -> None:
        super().__init__()
        self._heading, self._about, self._prompts = title, about, prompts
        self._save, self._drafts = save, drafts or Drafts()
        self._key = (title, about.plain)
        self._has_failed = self._is_answered = False
        draft = self._drafts.typed.get(self._key, {})
        self._inputs = [_input(one, draft.get(one.label, one.value)) for one in prompts]

    @property
    def values(self) -> dict[str, str]:
        return {widget.name or "": widget.value for widget in self._inputs}

    def compose(self) -> ComposeResult:
        label_width = max((len(prompt.label) for prompt in self._prompts), default=0) + 1
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Content.from_rich_text(plain(self._heading))
            if self._about:
                with VerticalScroll(id="about", can_focus=False):
                    yield Static(self._about)
            for prompt, widget in zip(self._prompts, self._inputs, strict=True):
                with Horizontal(classes="prompt"):
                    label = Static(plain(prompt.label, "label"))
                    label.styles.width = label_width
                    yield label
                    yield widget
            yield Static(id="problem")
            yield Hints()

    def on_mount(self) -> None:
        self.set_focus(self._inputs[0])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_field":
            return len(self._inputs) > 1
        return action != "new_line" or isinstance(self.focused, Writing)

    def action_next_field(self) -> None:
        self.focus_next()

    def action_new_line(self) -> None:
        if isinstance(self.focused, Writing):
            self.focused.insert("\n")

    def action_save(self) -> None:
        if not self.is_current:
            return
        for prompt, widget in zip(self._prompts, self._inputs, strict=True):
            if prompt.required and not widget.value:
                self._show_problem(f"{prompt.label} is required.")
                self.set_focus(widget)
                return
        try:
            self._save(self.values)
        except (SfsauditError, OSError) as error:
            self._has_failed = True
            self._show_problem(failure(error))
            return
        self._drafts.typed.pop(self._key, None)
        self._drafts.at_risk.pop(self._key, None)
        self._is_answered = True
        self.dismiss()

    def action_cancel(self) -> None:
        if self.is_current:
            self._keep_draft(at_risk=self._has_failed)
            self._is_answered = True
            self.dismiss()

    def on_unmount(self) -> None:
        if not self._is_answered:  # the app is ending, whatever the cause
            self._keep_draft(at_risk=True)

    def _keep_draft(self, *, at_risk: bool) -> None:
        """Keep what was typed for the next time this dialog opens."""
        values = self.values
        edited = [
            one for one in self._prompts if not one.options and values[one.label] != one.value
        ]
        words = "\n".join(values[prompt.label] for prompt in edited if not prompt.is_path)
        self._drafts.typed[self._key] = {one.label: values[one.label] for one in edited}
        if at_risk and words.strip():
            self._drafts.at_risk[self._key] = words

    def _show_problem(self, message: str) -> None:
        problem = self.query_one("#problem", Static)
        problem.update(plain(f"✖ {message}", "error"))
        problem.display = True


def failure(error: SfsauditError | OSError) -> str:
    """Only a disk's refusal is a failed save; any other names its own cause."""
    if isinstance(error, SaveError | OSError):
        return f"Not saved: {str(error).removeprefix('not saved: ')}"
    return str(error)


def _input(prompt: Prompt, value: str) -> Choice | Writing:
    if prompt.options:
        return Choice(prompt.options, value, name=prompt.label)
    # Typing replaces what was offered, but adds to a draft.
    is_offer = value == prompt.value
    return Writing(value, name=prompt.label, placeholder=prompt.hint, selected=is_offer)
