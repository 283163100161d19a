"""Passages, and positions in them. Neither depends on the width of the window."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.report import Cell, Section
from sfsaudit.model.text import Piece, Span, Text, printable

_BLANKS = re.compile(r"[\t\n\r\u2028\u2029]")


@dataclass(frozen=True, order=True)
class Position:
    passage: int
    offset: int


@dataclass(frozen=True, order=True)
class Stretch:
    """Characters `start` up to `end` of a passage."""

    passage: int
    start: int
    end: int

    @property
    def first(self) -> Position:
        return Position(self.passage, self.start)

    def holds(self, position: Position) -> bool:
        return position.passage == self.passage and self.start <= position.offset < self.end


@dataclass(frozen=True, eq=False)
class Passage:
    """A heading, a paragraph, a cell or a raw line. `style` names its look in the theme."""

    text: Text
    section: Section | None = None
    place: str = ""
    style: str = ""

    @cached_property
    def shown(self) -> str:
        """The text, made safe for a terminal character for character."""
        return printable(_BLANKS.sub(" ", self.text.text))

    @property
    def cell(self) -> Cell | None:
        return self.text if isinstance(self.text, Cell) and self.place else None

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.section.title if self.section else "", self.place)))


class Passages:
    """The passages of a report in reading order, with the way to and from the source."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.all = list(passages)
        self._pieces = sorted(
            ((n, piece) for n, passage in enumerate(self.all) for piece in passage.text.pieces),
            key=lambda placed: placed[1].end,
        )
        self._ends = [piece.end for _, piece in self._pieces]

    def __getitem__(self, number: int) -> Passage:
        return self.all[number]

    def __len__(self) -> int:
        return len(self.all)

    def covering(self, spans: Iterable[Span]) -> list[Stretch]:
        """Return what shows these characters of the source, in reading order."""
        joined: list[Stretch] = []
        for stretch in sorted(part for span in spans for part in self._parts(span)):
            last = joined[-1] if joined else None
            if last and last.passage == stretch.passage and stretch.start <= last.end + 1:
                joined[-1] = replace(last, end=max(last.end, stretch.end))
            else:
                joined.append(stretch)
        return joined

    def nearest(self, source_offset: int) -> Position:
        """Return where a character of the source is shown, or else the next one that is."""
        if not self._pieces:
            return Position(0, 0)
        index = min(bisect_right(self._ends, source_offset), len(self._pieces) - 1)
        number, piece = self._pieces[index]
        inside = min(max(source_offset - piece.start, 0), max(piece.length - 1, 0))
        return Position(number, piece.at + inside)

    def source_offset(self, position: Position) -> int:
        """Return where a position stands in the source, or else the next text that does."""
        offset = position.offset
        for passage in self.all[position.passage :]:
            for piece in passage.text.pieces:
                if offset < piece.at + piece.length:
                    last = max(piece.end - 1, piece.start)
                    return min(piece.start + max(offset - piece.at, 0), last)
            offset = 0
        return self._ends[-1] - 1 if self._ends else 0

    def search(self, query: str) -> list[Stretch]:
        """Find words whatever their case and the spaces between them."""
        if not query.strip():
            return []
        pattern = re.compile(r"\s+".join(map(re.escape, query.split())), re.IGNORECASE)
        return [
            Stretch(number, *match.span())
            for number, passage in enumerate(self.all)
            for match in pattern.finditer(passage.shown)
        ]

    def between(self, one: Position, other: Position) -> list[Stretch]:
        """Return all from one position to another, both included."""
        first, last = sorted((one, other))
        stretches = []
        for number in range(first.passage, last.passage + 1):
            length = len(self[number].shown)
            start = first.offset if number == first.passage else 0
            end = min(last.offset + 1, length) if number == last.passage else length
            if start < end:
                stretches.append(Stretch(number, start, end))
        return stretches

    def quote(self, stretches: list[Stretch]) -> Evidence | None:
        """Return stretches as one quote, or None if none of them stands in the source."""
        parts = [(self[s.passage], self[s.passage].text.slice(s.start, s.end)) for s in stretches]
        parts = [(passage, text) for passage, text in parts if text.pieces and text.text.strip()]
        if not parts:
            return None
        quote, first = _joined(text for _, text in parts), parts[0][0]
        return Evidence(
            section=first.section.title if first.section else "",
            quote=quote,
            marks=(Mark(0, len(quote.text)),),
            place=first.place,
            guessed=any(passage.cell and passage.cell.guessed for passage, _ in parts),
        )

    def _parts(self, span: Span) -> Iterator[Stretch]:
        for index in range(bisect_right(self._ends, span.start), len(self._pieces)):
            number, piece = self._pieces[index]
            if piece.start >= span.end:
                return
            if piece.length == piece.end - piece.start:
                first, last = max(span.start, piece.start), min(span.end, piece.end)
                shift = piece.at - piece.start
                yield Stretch(number, first + shift, last + shift)
            else:
                yield Stretch(number, piece.at, piece.at + piece.length)


def _joined(texts: Iterable[Text]) -> Text:
    words: list[str] = []
    pieces: list[Piece] = []
    at = 0
    for text in texts:
        indent = len(text.text) - len(text.text.lstrip())
        trimmed = text.slice(indent, len(text.text.rstrip()))
        words.append(trimmed.text)
        pieces += (Piece(at + one.at, one.length, one.start, one.end) for one in trimmed.pieces)
        at += len(trimmed.text) + 1
    return Text(" ".join(words), tuple(pieces))
