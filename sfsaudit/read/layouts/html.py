"""A web page, rendered as a browser would copy it: tabs between cells, a row a line.

No tag's class or level means anything here. A table that holds tables or headings is only layout.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser
from itertools import accumulate

from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.detection import blank_odd_spaces, text_layout
from sfsaudit.read.draft import Draft, raised
from sfsaudit.read.layouts.raw_text import settle
from sfsaudit.read.layouts.tabbed import read_rows
from sfsaudit.read.page import Page
from sfsaudit.read.vocabulary import word_set

__all__ = ["draft_of", "read_rows", "render"]

_HIDDEN = word_set("nav select button template svg")
_HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | word_set(
    "p div li ul ol dl dt dd pre hr blockquote section article header footer main aside center "
    "caption address form fieldset legend figure figcaption body"
)
_PARTING = _BLOCKS | word_set("table tr td th br")
_NESTING = word_set("table div ul ol blockquote section")
_ENTITY = re.compile(r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[A-Za-z]\w{1,31});?")
_TEXT = re.compile(r"\S+(?: \S+)*|\s+")


@dataclass(slots=True)
class _Break:
    """What stands between two texts: `inside` a data cell, and anywhere else."""

    outside: str
    inside: str
    row: "_Row | None"


@dataclass(slots=True)
class _Row:
    cells: int = 0
    is_layout: bool = False
    owed: int = 0


_SPACE = _Break(" ", " ", None)


class _Renderer(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__(convert_charrefs=True)
        self.events: list[_Break | tuple[str, Span, bool]] = []
        self._source = source
        self._markup, self._literal = settle(source)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._markup.split("\n"))]
        self._tables: list[_Row | None] = []
        self._hidden: list[str] = []
        self._depth = 0
        self._in_heading = self._in_pre = self._is_raised = False
        self.feed(self._markup)
        self.close()

    @property
    def _row(self) -> _Row | None:
        return self._tables[-1] if self._tables else None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HIDDEN:
            self._hidden.append(tag)
        elif tag == "body":
            self._hidden.clear()
        if tag in _NESTING:
            self._depth += 1
            limits.enforce(self._depth, limits.HTML_DEPTH, "levels of HTML nesting")
        if self._hidden:
            return
        self._is_raised = tag == "sup" or (self._is_raised and tag not in _PARTING)
        if tag in ("table", "tr", "td", "th"):
            self._open_table_part(tag, dict(attrs).get("colspan") or "")
        elif tag == "br":
            self.events.append(_Break("\n", " ", self._row))
        elif tag in _BLOCKS:
            self._in_heading, self._in_pre = tag in _HEADINGS, tag == "pre"
            if self._in_heading and self._row and self._row.cells < 2:
                self._row.is_layout = True
            self.events.append(_Break("\n\n", " ", self._row))

    def _open_table_part(self, tag: str, colspan: str) -> None:
        self._in_heading = False
        if tag == "table":
            if self._row:
                self._row.is_layout = True
            self._tables.append(None)
            self.events.append(_Break("\n\n", "", None))
            return
        if not self._tables:
            self._tables.append(None)
        row = self._row
        if tag == "tr" or row is None:
            row = self._tables[-1] = _Row()
            self.events.append(_Break("\r", "", None))
        if tag != "tr":
            if row.cells:
                self.events.append(_Break("\n\n", "\t" * (1 + row.owed), row))
            row.cells += 1
            row.owed = min(int(colspan), 20) - 1 if re.fullmatch("[1-9][0-9]?", colspan) else 0

    def handle_endtag(self, tag: str) -> None:
        self._is_raised &= tag != "sup" and tag not in _PARTING
        if tag in _NESTING:
            self._depth = max(self._depth - 1, 0)
        if self._hidden:
            if tag in self._hidden:
                del self._hidden[self._hidden.index(tag) :]
        elif tag == "table" and self._tables:
            self._tables.pop()
            self.events.append(_Break("\n\n", "", None))
        elif tag == "tr" and self._tables:
            self._tables[-1] = None
        elif tag in _BLOCKS:
            self._in_heading = self._in_pre = False
            self.events.append(_Break("\n\n", " ", self._row))

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        if data.isspace() and not self._in_pre:
            self.events.append(_SPACE)
            return
        line, column = self.getpos()
        start = self._line_starts[line - 1] + column
        end = start + len(data)
        if self._markup[start:end] != data or "&" in data:
            end = found if (found := self._markup.find("<", start + 1)) >= 0 else len(self._markup)
        before = bisect_right(self._literal, (start, len(self._markup)))
        is_literal = before > 0 and start < self._literal[before - 1].end
        for entity in () if is_literal else _ENTITY.finditer(self._source, start, end):
            self._add_text(start, entity.start())
            start = entity.end()
            text = blank_odd_spaces(unescape(entity[0])).replace("\xad", "")
            if text.isspace():
                self.events.append(_SPACE)
            elif text:
                self._add_words(text, Span(*entity.span()))
        self._add_text(start, end)

    def _add_text(self, start: int, end: int) -> None:
        text = blank_odd_spaces(self._source[start:end])
        if self._in_pre and not (self._row and self._row.cells > 1):
            self.events.append((text, Span(start, end), False))
            return
        for run in _TEXT.finditer(text):
            if run[0].isspace():
                self.events.append(_SPACE)
            else:
                self._add_words(run[0], Span(start + run.start(), start + run.end()))

    def _add_words(self, text: str, span: Span) -> None:
        self.events.append((raised(text) if self._is_raised else text, span, self._in_heading))


def render(source: str) -> Page:
    draft = draft_of(source)
    text = draft.text
    # A page may hold nothing but the text report, preformatted.
    layout = text_layout(text) if "\n====" in text and "\t" not in text else "html"
    return Page(text, layout, draft.origin, draft.headings)


def draft_of(source: str) -> Draft:
    limits.enforce(source.count("<"), limits.HTML_TAGS, "tags in a page")
    output, gap = Draft(), ""
    headings = output.headings
    for event in _Renderer(source).events:
        if isinstance(event, _Break):
            row = event.row
            is_data = row and row.cells > 1 and not row.is_layout
            gap = _widened(gap, event.inside if is_data else event.outside)
            continue
        text, span, is_heading = event
        output.add(gap)
        start = output.length
        output.add(text, span)
        if is_heading:
            if headings and "\n" not in gap and headings[-1].end == start - len(gap):
                start = headings.pop().start
            headings.append(Span(start, output.length))
        gap = ""
    return output


def _widened(gap: str, more: str) -> str:
    """Add to the blanks before the next text. A carriage return asks for a new row."""
    if more == " ":
        return gap or more
    if more == "\r":
        return gap.rstrip("\t ") or "\n"
    if "\n" in more:
        return (gap.strip("\t ") + more)[:2]
    return (gap.strip(" ") + more)[:64]
