"""Recovered text that knows where each of its characters stands in the source."""

import re
from dataclasses import dataclass
from typing import NamedTuple

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    """Characters `start` up to `end` of the decoded source."""

    start: int
    end: int


class Piece(NamedTuple):
    """`length` characters at offset `at` of a Text, which came from source `start` up to `end`.

    Where the two lengths differ (an HTML entity, a corrected cell), the piece is indivisible.
    """

    at: int
    length: int
    start: int
    end: int


@dataclass(frozen=True)
class Text:
    """Text as its author wrote it: unwrapped, with single spaces.

    A character outside every piece, such as the space that stands for a line break, has no source.
    """

    text: str
    pieces: tuple[Piece, ...] = ()

    def slice(self, start: int, end: int) -> "Text":
        """Return characters `start` up to `end`, still tied to the source."""
        kept = []
        for at, length, source_start, source_end in self.pieces:
            if at >= end:
                break
            first, last = max(at, start), min(at + length, end)
            if first >= last:
                continue
            if length == source_end - source_start:
                source_start, source_end = source_start + first - at, source_start + last - at
            kept.append(Piece(first - start, last - first, source_start, source_end))
        return Text(self.text[start:end], tuple(kept))

    @property
    def spans(self) -> tuple[Span, ...]:
        """The source of the text, in reading order. Pieces one space apart are joined."""
        spans: list[Span] = []
        text_end = 0
        for at, length, start, end in self.pieces:
            if spans and start - spans[-1].end == at - text_end <= 1:
                spans[-1] = Span(spans[-1].start, end)
            else:
                spans.append(Span(start, end))
            text_end = at + length
        return tuple(spans)


def printable(text: str) -> str:
    """Replace what could drive a terminal or reorder a line, character for character."""
    return _CONTROL.sub("\ufffd", text)
