"""The report viewer with a cursor: moving, selecting and searching, by keyboard and mouse."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.geometry import Region, Spacing
from textual.message import Message

from sfsaudit.model.finding import Evidence
from sfsaudit.model.report import Report
from sfsaudit.prose.sentences import split_sentences
from sfsaudit.tui.document.passages import Passage, Position, Stretch
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.widgets.viewer import MARGIN, MIDDLE, Viewer

_WORD = re.compile(r"\S+")
_MOTIONS = {
    "down,j": "line(1)",
    "up,k": "line(-1)",
    "right,l": "character(1)",
    "left,h": "character(-1)",
    "w,ctrl+right": "word(1)",
    "b,ctrl+left": "word(-1)",
    "tab": "passage(1)",
    "shift+tab": "passage(-1)",
    "pagedown,ctrl+d,space": "page(1)",
    "pageup,ctrl+u": "page(-1)",
    "home,g": "edge(-1)",
    "end,G": "edge(1)",
    "shift+right": "extend('character', 1)",
    "shift+left": "extend('character', -1)",
    "shift+down": "extend('line', 1)",
    "shift+up": "extend('line', -1)",
}


class Reader(Viewer):
    BINDINGS: ClassVar[Keys] = [key(keys, action) for keys, action in _MOTIONS.items()]

    class Moved(Message):
        """The cursor or the selection changed."""

    def __init__(self, report: Report, *, id: str | None = None) -> None:
        super().__init__(report, id=id)
        self.cursor = Position(0, 0)
        self.selecting_from: Position | None = None
        self.figure: Stretch | None = None
        self.search_text = ""
        self.matches: list[Stretch] = []
        self._column: int | None = None  # kept while moving up and down past short lines
        self._pressed_at: Position | None = None

    @property
    def passage(self) -> Passage:
        return self.passages[self.cursor.passage]

    @property
    def source_offset(self) -> int:
        return self.passages.source_offset(self.cursor)

    def chosen_text(self) -> Evidence | None:
        """Return the selection, or else the cell or sentence at the cursor."""
        if self.selecting_from:
            return self.passages.quote(self.passages.between(self.selecting_from, self.cursor))
        return self.passages.quote([self._sentence_at(self.cursor)])

    def move_to(self, position: Position, *, height: float | None = None) -> None:
        self.cursor = self._subject = position
        self._column = None
        if height is not None:
            self.bring(position, height)
        else:
            x, y = self.wrapped.locate(position)
            around = Region(x, y - 1, MARGIN + 1, 3)
            self.scroll_to_region(
                around, spacing=Spacing(), animate=False, immediate=True, force=True
            )
            self._subject_height = MIDDLE
        self.refresh()
        self.post_message(self.Moved())

    def move_among(self, stops: Sequence[Position], step: int, height: float = MIDDLE) -> bool:
        """Go to the next or previous of some sorted positions, round the ends."""
        if stops:
            after, before = bisect_right(stops, self.cursor), bisect_left(stops, self.cursor) - 1
            self.move_to(stops[(after if step > 0 else before) % len(stops)], height=height)
        return bool(stops)

    def select_from(self, position: Position | None) -> None:
        self.selecting_from = position
        self.refresh()
        self.post_message(self.Moved())

    def search(self, text: str) -> None:
        self.search_text, self.matches = text, self.passages.search(text)
        self.refresh()
        self.post_message(self.Moved())

    def set_raw(self, raw: bool) -> None:
        self.selecting_from = None
        # The first heading is the viewer's own, so it has no place in the source to return to.
        self._subject = self.cursor if self.cursor != Position(0, 0) else None
        super().set_raw(raw)
        self.cursor = self._subject or Position(0, 0)
        self.search(self.search_text)

    def styles_of(self, passage: int) -> list[tuple[Stretch, str]]:
        whole = Stretch(passage, 0, max(len(self.passages[passage].shown), 1))
        is_here = passage == self.cursor.passage
        styles = [(whole, "cell")] if is_here and self.passage.cell else []
        styles += super().styles_of(passage)
        if self.figure and self.figure.passage == passage:
            styles.append((self.figure, "mark"))
        found = slice(
            *(bisect_left(self.matches, Stretch(n, 0, 0)) for n in (passage, passage + 1))
        )
        styles += [(match, "match") for match in self.matches[found]]
        if self.selecting_from:
            first, last = sorted((self.selecting_from, self.cursor))
            if first.passage <= passage <= last.passage:
                start = first.offset if passage == first.passage else 0
                end = last.offset + 1 if passage == last.passage else whole.end
                styles.append((Stretch(passage, start, end), "selection"))
        if is_here:
            styles.append((Stretch(passage, self.cursor.offset, self.cursor.offset + 1), "cursor"))
        return styles

    def action_line(self, step: int) -> None:
        x, y = self.wrapped.locate(self.cursor)
        column = x if self._column is None else self._column
        target = min(max(y + step, 0), len(self.wrapped.lines) - 1)
        self.move_to(self.wrapped.position_from(column, target, step) or self.cursor)
        self._column = column

    def action_page(self, step: int) -> None:
        lines = step * max(self.scrollable_content_region.height - 2, 1)
        self.scroll_to(y=self.scroll_y + lines, animate=False, immediate=True, force=True)
        self.action_line(lines)

    def action_edge(self, step: int) -> None:
        self.move_to(Position(len(self.passages) - 1 if step > 0 else 0, 0))

    def action_passage(self, step: int) -> None:
        number = min(max(self.cursor.passage + step, 0), len(self.passages) - 1)
        self.move_to(Position(number, 0))

    def action_character(self, step: int) -> None:
        number, offset = self.cursor.passage, self.cursor.offset
        if 0 <= offset + step < len(self.passage.shown):
            self.move_to(Position(number, offset + step))
        elif 0 <= number + step < len(self.passages):
            last = max(len(self.passages[number + step].shown) - 1, 0)
            self.move_to(Position(number + step, 0 if step > 0 else last))

    def action_word(self, step: int) -> None:
        """Move by words; a selection that grows forward takes each word to its end."""
        to_end = self.selecting_from is not None and step > 0 and self.cursor >= self.selecting_from
        for number in range(self.cursor.passage, len(self.passages) if step > 0 else -1, step):
            words = _WORD.finditer(self.passages[number].shown)
            offsets = [word.end() - 1 if to_end else word.start() for word in words] or [0]
            for stop in (Position(number, offset) for offset in offsets[::step]):
                if stop > self.cursor if step > 0 else stop < self.cursor:
                    self.move_to(stop)
                    return

    def action_extend(self, unit: str, step: int) -> None:
        self.selecting_from = self.selecting_from or self.cursor
        (self.action_line if unit == "line" else self.action_character)(step)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (position := self._pointed_at(event)):
            self.selecting_from = (self.selecting_from or self.cursor) if event.shift else None
            self._pressed_at = self.selecting_from or position
            self.cursor = self._subject = position
            self.capture_mouse()
            self.select_from(self.selecting_from)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        position = self._pointed_at(event) if self._pressed_at else None
        if position and position != self.cursor:
            self.selecting_from = self._pressed_at
            self.move_to(position)

    def on_mouse_up(self) -> None:
        self._pressed_at = None
        self.release_mouse()

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:
            sentence = self._sentence_at(self.cursor)
            self.selecting_from = sentence.first
            self.move_to(Position(sentence.passage, max(sentence.end - 1, sentence.start)))

    def _pointed_at(self, event: events.MouseEvent) -> Position | None:
        x, y = event.get_content_offset_capture(self) + self.scroll_offset
        return self.wrapped.position_from(x - MARGIN, max(y, 0), -1)

    def _sentence_at(self, position: Position) -> Stretch:
        passage, end = self.passages[position.passage], 0
        if not passage.cell:
            for sentence in split_sentences(passage.text):
                start = passage.text.text.index(sentence.text, end)
                end = start + len(sentence.text)
                if position.offset <= end:
                    return Stretch(position.passage, start, end)
        return Stretch(position.passage, 0, len(passage.shown))
