"""The text that the layouts read, and the way back from it to the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from sfsaudit.model.report import Cell, Layout
from sfsaudit.model.text import Piece, Span, Text

_WORD = re.compile(r"\S+")
_RUN = re.compile(r"\S+(?: \S+)*")
# Span(*pair) in half the time: every word of a table gets one.
_span = partial(tuple.__new__, Span)


@dataclass(frozen=True)
class Line:
    """A line without its outer blanks."""

    start: int
    end: int
    after_gap: bool


# A stretch of the page, and whether it is glued: whether it continues the word before it.
Part = tuple[int, int, bool]
# The place and length of a stretch of the page, and its start and end in the source.
Origin = tuple[int, int, int, int]


def is_one_run(text: str) -> bool:
    """Whether the text is words with single spaces between them, and no blanks round them."""
    return text.isprintable() and "  " not in text and text[:1] not in " " and text[-1] != " "


def apart(spans: Iterable[Span | Line]) -> list[Part]:
    return [(span.start, span.end, False) for span in spans]


class Page:
    """Plain text with `\\n` for line ends, and form feeds for what takes no room.

    Offsets are those of the source, unless `origin` maps them, as it does for HTML.
    """

    def __init__(
        self,
        text: str,
        layout: Layout,
        origin: Sequence[Origin] | None = None,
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
        self._origin_starts = [stretch[0] for stretch in origin or ()]
        self._line_step = 2 if origin is None and _is_double_spaced(text) else 1

    @cached_property
    def width(self) -> int:
        """The length of a full line."""
        lengths = sorted(len(line.strip("\f").rstrip()) for line in self.text.split("\n"))
        return lengths[len(lengths) * 9 // 10]

    def __getitem__(self, span: Span | Line) -> str:
        return self.text[span.start : span.end]

    def plain(self, span: Span | Line) -> str:
        return " ".join(self.text[span.start : span.end].split())

    def words(self, start: int, end: int) -> list[Span]:
        return [_span(match.span()) for match in _WORD.finditer(self.text, start, end)]

    def split(self, start: int, end: int) -> tuple[list[str], list[int]]:
        """The words of a stretch, and where each starts."""
        words, starts = self.text[start:end].split(), []
        find = self.text.find
        for word in words:
            start = find(word, start)
            starts.append(start)
            start += len(word)
        return words, starts

    def last_words(self, start: int, end: int, count: int) -> list[Span]:
        parts = self.text[start:end].rsplit(None, count)
        return self.words(start + len(parts[0]) if len(parts) > count else start, end)

    def lines(self, start: int, end: int) -> list[Line]:
        lines, breaks = [], 0
        for line in self.text[start:end].split("\n"):
            if kept := line.strip():
                first = start + line.find(kept[0])
                lines.append(Line(first, first + len(kept), breaks > self._line_step))
                breaks = 0
            breaks += 1
            start += len(line) + 1
        return lines

    def tabbed_cells(self, line: Line) -> list[Span]:
        """The cells of a line, with the empty ones at either end."""
        start, end = self.line_start(line.start), self.text.find("\n", line.end)
        cells = []
        for text in self.text[start : end if end >= 0 else None].split("\t"):
            cells.append(_span((start, start + len(text))))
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
            if is_one_run(run := self.text[start:end]):
                runs = [(start, run)]
            else:
                runs = [(one.start(), one[0]) for one in _RUN.finditer(self.text, start, end)]
            for first, run in runs:
                if at and not glued:
                    chunks.append(" ")
                    at += 1
                glued, length = False, len(run)
                chunks.append(run)
                if self._origin is None:
                    pieces.append(Piece(at, length, first, first + length))
                else:
                    pieces += self._traced(self._origin, at, first, first + length)
                at += length
        return "".join(chunks), tuple(pieces)

    def between(self, start: int, end: int) -> Text:
        return Text(*self._joined([(start, end, False)]))

    def cell(self, parts: Iterable[Part], guessed: bool = False) -> Cell:
        return Cell(*self._joined(parts), guessed)

    def cell_between(self, start: int, end: int) -> Cell:
        return Cell(*self._joined([(start, end, False)]))

    def _traced(self, origin: Sequence[Origin], at: int, first: int, last: int) -> list[Piece]:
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
