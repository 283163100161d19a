"""The text that the layouts read, and the way back from it to the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from sfsaudit.model.report import Cell, Layout
from sfsaudit.model.text import Piece, Span, Text

_WORD = re.compile(r"\S+")
_RUN = re.compile(r"\S+(?: \S+)*")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
# Span(*pair) in half the time: every word of a table gets one.
_span = partial(tuple.__new__, Span)


class Line(NamedTuple):
    """A line without its outer blanks."""

    start: int
    end: int
    after_gap: bool


class Part(NamedTuple):
    """A stretch of the page. A glued one continues the word before it."""

    start: int
    end: int
    glued: bool = False


class Page:
    """Plain text with `\\n` for line ends, and form feeds for what takes no room.

    Offsets are those of the source, unless `origin` maps them, as it does for HTML.
    """

    def __init__(
        self,
        text: str,
        layout: Layout,
        origin: Sequence[Piece] | None = None,
        headings: Sequence[Span] = (),
    ) -> None:
        self.text = text
        self.layout = layout
        self.headings = headings
        self.is_ruled = layout in ("fixed", "squeezed", "flat")
        self.has_borders = layout in ("fixed", "html", "tabbed", "bordered")
        self.is_converted = layout in ("aligned", "bordered")
        # Where each printed page but the first starts, and those that follow a lost one.
        self.breaks: Sequence[int] = ()
        self.gaps: Sequence[int] = ()
        # How badly the tables read so far suit each way of setting a short cell in its row.
        self.misfits: dict[str, float] = {}
        self._origin = origin
        self._origin_starts = [piece.at for piece in origin or ()]
        self._line_step = 2 if origin is None and _is_double_spaced(text) else 1

    @cached_property
    def width(self) -> int:
        """The length of a full line."""
        lengths = sorted(len(line.strip("\f").rstrip()) for line in self.text.split("\n"))
        return lengths[len(lengths) * 9 // 10]

    def __getitem__(self, span: Span | Line | Part) -> str:
        return self.text[span.start : span.end]

    def plain(self, span: Span | Line | Part) -> str:
        return " ".join(self.text[span.start : span.end].split())

    def words(self, start: int, end: int) -> list[Span]:
        return [_span(match.span()) for match in _WORD.finditer(self.text, start, end)]

    def last_words(self, start: int, end: int, count: int) -> list[Span]:
        parts = self.text[start:end].rsplit(None, count)
        return self.words(start + len(parts[0]) if len(parts) > count else start, end)

    def lines(self, start: int, end: int) -> list[Line]:
        lines, previous = [], start
        for match in _LINE.finditer(self.text, start, end):
            first, last = match.span()
            lines.append(
                Line(first, last, self.text.count("\n", previous, first) > self._line_step)
            )
            previous = last
        return lines

    def tabbed_cells(self, line: Line) -> list[Part]:
        """The cells of a line, with the empty ones at either end."""
        start, end = self.line_start(line.start), self.text.find("\n", line.end)
        cells = []
        for text in self.text[start : end if end >= 0 else None].split("\t"):
            cells.append(Part(start, start + len(text)))
            start += len(text) + 1
        return cells

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def turns_between(self, start: int, end: int) -> bool:
        """Whether a printed page starts after `start`, and no later than `end`."""
        return bisect_right(self.breaks, start) < bisect_right(self.breaks, end)

    def leave_out(self, start: int, end: int) -> None:
        """Let a stretch take no room, line ends included."""
        self.text = self.text[:start] + "\f" * (end - start) + self.text[end:]

    def starts_line(self, offset: int) -> bool:
        while offset and self.text[offset - 1] in " \t\f":
            offset -= 1
        return not offset or self.text[offset - 1] == "\n"

    def compose(self, parts: Iterable[Part]) -> Text:
        """Join parts with single spaces, tied to the source."""
        return Text(*self._joined(parts))

    def _joined(self, parts: Iterable[Part]) -> tuple[str, tuple[Piece, ...]]:
        chunks: list[str] = []
        pieces: list[Piece] = []
        at = 0
        for start, end, glued in parts:
            for run in _RUN.finditer(self.text, start, end):
                if at and not glued:
                    chunks.append(" ")
                    at += 1
                glued = False
                first, last = run.span()
                chunks.append(run[0])
                if self._origin is None:
                    pieces.append(Piece(at, last - first, first, last))
                else:
                    pieces += self._traced(self._origin, at, first, last)
                at += last - first
        return "".join(chunks), tuple(pieces)

    def between(self, start: int, end: int) -> Text:
        return self.compose([Part(start, end)])

    def cell(self, parts: Iterable[Part], guessed: bool = False) -> Cell:
        return Cell(*self._joined(parts), guessed)

    def _traced(self, origin: Sequence[Piece], at: int, first: int, last: int) -> list[Piece]:
        pieces = []
        for index in range(max(bisect_right(self._origin_starts, first) - 1, 0), len(origin)):
            here, length, start, end = origin[index]
            if here >= last:
                break
            low, high = max(here, first), min(here + length, last)
            if low < high:
                if length == end - start:
                    start, end = start + low - here, start + high - here
                pieces.append(Piece(at + low - first, high - low, start, end))
        return pieces


def _is_double_spaced(text: str) -> bool:
    """Whether a transfer put a blank line after every line."""
    return text.count("\n") > 40 and not re.search(r"\S[^\S\n]*\n[^\S\n]*\S", text)
