"""Passages, and positions in them. Neither depends on the width of the window."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.report import Cell, Section
from sfsaudit.model.text import Piece, Span, Text, printable

_BLANKS = re.compile(r"[\t\n\r\u2028\u2029]")


class Position(NamedTuple):
    passage: int
    offset: int


class Stretch(NamedTuple):
    """Characters `start` up to `end` of a passage."""

    passage: int
    start: int
    end: int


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
            (piece.end, number, piece)
            for number, passage in enumerate(self.all)
            for piece in passage.text.pieces
        )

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
                joined[-1] = last._replace(end=max(last.end, stretch.end))
            else:
                joined.append(stretch)
        return joined

    def nearest(self, source_offset: int) -> Position:
        """Return where a character of the source is shown, or else the next one that is."""
        if not self._pieces:
            return Position(0, 0)
        index = min(bisect_left(self._pieces, (source_offset + 1,)), len(self._pieces) - 1)
        _, number, piece = self._pieces[index]
        inside = min(max(source_offset - piece.start, 0), max(piece.length - 1, 0))
        return Position(number, piece.at + inside)

    def source_offset(self, position: Position) -> int:
        """Return where a position stands in the source, or else the next text that does."""
        offset = position.offset
        for passage in self.all[position.passage :]:
            for at, length, start, end in passage.text.pieces:
                if offset < at + length:
                    return min(start + max(offset - at, 0), max(end - 1, start))
            offset = 0
        return self._pieces[-1][0] - 1 if self._pieces else 0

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
        parts = [(self[n], self[n].text.slice(start, end)) for n, start, end in stretches]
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
        for index in range(bisect_left(self._pieces, (span.start + 1,)), len(self._pieces)):
            _, number, (at, length, start, end) = self._pieces[index]
            if start >= span.end:
                return
            if length == end - start:
                first, last = max(span.start, start), min(span.end, end)
                yield Stretch(number, at + first - start, at + last - start)
            else:
                yield Stretch(number, at, at + length)


def _joined(texts: Iterable[Text]) -> Text:
    words: list[str] = []
    pieces: list[Piece] = []
    at = 0
    for text in texts:
        indent = len(text.text) - len(text.text.lstrip())
        trimmed = text.slice(indent, len(text.text.rstrip()))
        words.append(trimmed.text)
        pieces += (piece._replace(at=at + piece.at) for piece in trimmed.pieces)
        at += len(trimmed.text) + 1
    return Text(" ".join(words), tuple(pieces))
