"""Builds a page's text from stretches of the source, in another order or without their markup."""

import re
from collections.abc import Sequence

from sfsaudit.model.text import Span
from sfsaudit.read.pages.page import Origin

# Stands in the place of a character of markup, so that offsets and columns hold until it is copied.
DROPPED = "\0"
_KEPT = re.compile("[^\0]+")
_RAISED = str.maketrans(
    "0123456789+-=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
)


def raised(text: str) -> str:
    """A superscript in characters of its own, so that `384` and a footnote are never `3841`."""
    return (
        text
        if re.fullmatch(r"(?i)\s*(?:st|nd|rd|th|\((?:R|TM)\))\s*", text)
        else (text.translate(_RAISED))
    )


class Draft:
    def __init__(self) -> None:
        self.origin: list[Origin] = []
        self.headings: list[Span] = []
        self.length = 0
        self._chunks: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self._chunks)

    def add(self, text: str, source: tuple[int, int] | None = None) -> None:
        if source:
            self.origin.append((self.length, len(text), *source))
        self._chunks.append(text)
        self.length += len(text)

    def copy(self, source: str, start: int, end: int) -> None:
        for kept in _KEPT.finditer(source, start, end):
            self.add(kept[0], kept.span())

    def include(self, text: str, origin: Sequence[Origin], offset: int) -> None:
        """Add what was drafted from the part of the source that begins at `offset`."""
        self.origin += (
            (self.length + at, length, offset + start, offset + end)
            for at, length, start, end in origin
        )
        self.add(text)
