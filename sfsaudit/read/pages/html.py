"""A web page, rendered as a browser would copy it: tabs between cells, a row a line.

No tag's class or level means anything here. A table that holds tables or headings is only layout.
"""

import re
from html import unescape

from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.pages.detection import blank_odd_spaces, text_layout
from sfsaudit.read.pages.draft import Draft, raised
from sfsaudit.read.pages.markup import columns_spanned, tokens
from sfsaudit.read.pages.page import Page, is_one_run
from sfsaudit.read.words.vocabulary import word_set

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


class _Row:
    """`owed` counts the further columns that its last cell spans."""

    def __init__(self) -> None:
        self.cells = self.owed = 0
        self.is_layout = False


# What stands between two texts: outside a data cell, and inside one of this row. Only the row's
# end shows whether it holds data.
_Break = tuple[str, str, _Row | None]
_SPACE: _Break = (" ", " ", None)
_BLANK_LINE: _Break = ("\n\n", "", None)


class _Renderer:
    """`texts` has for each: the breaks before it, itself, its source, and if it is a heading."""

    def __init__(self, source: str) -> None:
        self.texts: list[tuple[list[_Break], str, tuple[int, int], bool]] = []
        self._source, self._blanked = source, blank_odd_spaces(source)
        self._breaks: list[_Break] = []
        self._row: _Row | None = None
        self._outer_rows: list[_Row | None] = []  # one for each open table
        self._hidden: list[str] = []
        self._depth = 0
        self._in_heading = self._in_pre = self._is_raised = False
        for kind, tag, start, end in tokens(source):
            if kind == "open":
                self._open(tag, start, end)
            elif kind == "close":
                self._close(tag)
            elif self._hidden:
                continue
            elif kind == "text" and "&" in source[start:end]:
                self._add_escaped(start, end)
            else:
                self._add_text(start, end)

    def _open(self, tag: str, start: int, end: int) -> None:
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
        if tag in ("td", "th", "tr", "table"):
            self._open_table_part(tag, start, end)
        elif tag == "br":
            self._breaks.append(("\n", " ", self._row))
        elif tag in _BLOCKS:
            self._in_heading, self._in_pre = tag in _HEADINGS, tag == "pre"
            if self._in_heading and self._row and self._row.cells < 2:
                self._row.is_layout = True
            self._breaks.append(("\n\n", " ", self._row))

    def _open_table_part(self, tag: str, start: int, end: int) -> None:
        self._in_heading, row = False, self._row
        if tag == "table":
            if row:
                row.is_layout = True
            self._outer_rows.append(row)
            self._row = None
            self._breaks.append(_BLANK_LINE)
            return
        if not self._outer_rows:
            self._outer_rows.append(None)
        if tag == "tr" or row is None:
            row = self._row = _Row()
            self._breaks.append(("\r", "", None))
        if tag != "tr":
            if row.cells:
                self._breaks.append(("\n\n", "\t" * (1 + row.owed), row))
            row.cells += 1
            row.owed = min(columns_spanned(self._source, start, end), 20) - 1

    def _close(self, tag: str) -> None:
        self._is_raised = self._is_raised and tag != "sup" and tag not in _PARTING
        if tag in _NESTING:
            self._depth = max(self._depth - 1, 0)
        if self._hidden:
            if tag in self._hidden:
                del self._hidden[self._hidden.index(tag) :]
        elif tag == "table" and self._outer_rows:
            self._row = self._outer_rows.pop()
            self._breaks.append(_BLANK_LINE)
        elif tag == "tr":
            self._row = None
        elif tag in _BLOCKS:
            self._in_heading = self._in_pre = False
            self._breaks.append(("\n\n", " ", self._row))

    def _add_escaped(self, start: int, end: int) -> None:
        for entity in _ENTITY.finditer(self._source, start, end):
            self._add_text(start, entity.start())
            start = entity.end()
            text = blank_odd_spaces(unescape(entity[0])).replace("\xad", "")
            if text.isspace():
                self._breaks.append(_SPACE)
            elif text:
                self._add_words(text, entity.span())
        self._add_text(start, end)

    def _add_text(self, start: int, end: int) -> None:
        text = self._blanked[start:end]
        if self._in_pre and not (self._row and self._row.cells > 1):
            self.texts.append((self._breaks, text, (start, end), False))
            self._breaks = []
        elif text.isspace():
            self._breaks.append(_SPACE)
        elif is_one_run(text):
            self._add_words(text, (start, end))
        else:
            for run in _TEXT.finditer(self._blanked, start, end):
                if run[0].isspace():
                    self._breaks.append(_SPACE)
                else:
                    self._add_words(run[0], run.span())

    def _add_words(self, text: str, source: tuple[int, int]) -> None:
        shown = raised(text) if self._is_raised else text
        self.texts.append((self._breaks, shown, source, self._in_heading))
        self._breaks = []


def render(source: str) -> Page:
    draft = draft_of(source)
    text = draft.text
    # A page may hold nothing but the text report, preformatted.
    layout = text_layout(text) if "\n====" in text and "\t" not in text else "html"
    return Page(text, layout, draft.origin, draft.headings)


def draft_of(source: str) -> Draft:
    limits.enforce(source.count("<"), limits.HTML_TAGS, "tags in a page")
    output = Draft()
    headings = output.headings
    for breaks, text, span, is_heading in _Renderer(source).texts:
        gap = ""
        for outside, inside, row in breaks:
            gap = _widened(gap, inside if row and row.cells > 1 and not row.is_layout else outside)
        output.add(gap)
        start = output.length
        output.add(text, span)
        if is_heading:
            if headings and "\n" not in gap and headings[-1].end == start - len(gap):
                start = headings.pop().start
            headings.append(Span(start, output.length))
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
