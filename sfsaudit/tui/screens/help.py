"""The help page, made of the keys' own declarations."""

from collections.abc import Iterable, Iterator, Mapping

from textual.binding import Binding, BindingType
from textual.keys import format_key

from sfsaudit.tui.content.figures import MARKS, marked
from sfsaudit.tui.content.text import BLANK, SIGNS, heading, joined, labelled, plain, sign
from sfsaudit.tui.document.grid import CORRECTED, GUESSED
from sfsaudit.tui.widgets.pager import PagerPart

_MOVING = {
    "↑↓ j k": "Move; PgUp, PgDn, Home and End go further",
    "Tab": "Next panel or field; in the report, the next cell or paragraph",
    "h l w b": "In the report: by character and by word",
    "Mouse": "Click to pick, click twice to open, drag to select in the report",
    "Ctrl+P": "Command palette: every action, finding and section by name",
}
_KEY_WIDTH = 8
_THE_JOB = (
    "A review has three steps: decide the findings (2), walk the open figures (. and D), "
    "then give your verdict and send the letter (6). sfsaudit reads figures and terms; "
    "what a sentence means is yours to read."
)


def told_keys(bindings: Iterable[BindingType]) -> Iterator[tuple[str, Binding]]:
    """Yield the keys that have a description, with their names."""
    for binding in bindings:
        if isinstance(binding, Binding) and binding.tooltip:
            yield binding.key_display or format_key(binding.key.partition(",")[0]), binding


def help_page(groups: Mapping[str, Iterable[BindingType]], width: int) -> Iterator[PagerPart]:
    sections = {
        title: {name: binding.tooltip for name, binding in told_keys(bindings)}
        for title, bindings in groups.items()
    }
    yield plain(_THE_JOB)
    yield BLANK
    for title, keys in {**sections, "Moving": _MOVING}.items():
        yield heading(title, width)
        yield labelled(
            (plain(name.rjust(_KEY_WIDTH) + " ", "key"), told) for name, told in keys.items()
        )
        yield BLANK
    yield heading("Signs", width)
    yield joined((sign(name, name.replace("-", " ")) for name in SIGNS), "  ")
    yield plain("Figures: ") + joined((marked(mark) for mark in MARKS), "  ")
    yield plain(f"{GUESSED} guessed cell  {CORRECTED} corrected cell, or a finding with notes")
    yield BLANK
    yield plain("Every action is on disk before it shows, so you can quit at any moment.")
