"""Goes through the page block by block, and writes each heading, table and line of text."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.pages.bordered.drawn import Drawn, DrawnCell, DrawnRow, Sheet
from sfsaudit.read.pages.bordered.grids import grid_at, underlined_at, with_blanks_for_underscores
from sfsaudit.read.pages.bordered.markdown import masked
from sfsaudit.read.pages.bordered.pipes import pipes_at
from sfsaudit.read.pages.bordered.rulers import ruled_at
from sfsaudit.read.pages.draft import DROPPED, Draft
from sfsaudit.read.pages.page import Page
from sfsaudit.read.words.line_ends import continues_word
from sfsaudit.read.words.rejoining import Usage

_HASHES = re.compile(r"#{1,6} +(?=\S)")
_UNDERLINE = re.compile(r"-{3,}|={3,}")
_HORIZONTAL_RULE = re.compile(r"-{3,}|(?:\* ?){3,}|_{3,}|[─━═]{3,}")
_SHOWING = re.compile(r"(?s)[^\s\0](?:.*[^\s\0])?")
_SURE_CUT = 6
_TABLE_TAG = re.compile(r"(?i)<(/?)table\b[^<>]*>")


def render(text: str, title_starts: Container[int]) -> Page:
    limits.enforce(text.count("|") + text.count("<"), limits.HTML_TAGS, "bars and tags in a page")
    return _Renderer(text, title_starts).page()


def _is_in_link(line: str) -> bool:
    """Whether wrapping ended this line inside a link."""
    return line.count("[") > line.count("]") or line.count("<a") > line.count("</a>")


class _Renderer:
    def __init__(self, text: str, title_starts: Container[int]) -> None:
        self._sheet = Sheet(text)
        self._title_starts = title_starts
        is_markdown = re.search(r"(?m)^\f*(?:#{1,6} \S|={3,}[ \f]*$)", text)
        self._shown = masked(text) if is_markdown else with_blanks_for_underscores(text)
        self._in_cells = re.sub(r"[\t\n]", " ", self._shown)
        words = Page(self._shown.replace(DROPPED, ""), "bordered")
        prose = re.finditer(r"(?m)^[^|+\n]+$", words.text)
        self._usage = Usage(words, "2020", [Span(*line.span()) for line in prose])
        self._cuts_words = False
        self._draft = Draft()

    def page(self) -> Page:
        index, sheet = 0, self._sheet
        while index < len(sheet.lines):
            index = self._block(index) if sheet.bare[index] else self._line(index)
        return Page(self._draft.text, "bordered", self._draft.origin, self._draft.headings)

    def _block(self, index: int) -> int:
        """Render what starts at a line, and return the line after it."""
        sheet = self._sheet
        line, (start, end) = sheet.bare[index], sheet.span(index)
        below = "" if sheet.is_blank(index + 1) else sheet.lines[index + 1].strip("\f")
        if hashes := _HASHES.match(line):
            if below and _is_in_link(line):
                index, end = index + 1, sheet.span(index + 1).end
            self._heading(start + hashes.end(), start + len(sheet.text[start:end].rstrip("# ")))
        elif start in self._title_starts:
            self._heading(start, end)
        elif _UNDERLINE.fullmatch(below.rstrip()) and len(below.rstrip()) == len(line):
            self._heading(start, end)
            return index + 2
        elif _TABLE_TAG.match(line):
            return self._html_table(index)
        elif table := self._table_at(index):
            self._rows(table.rows, table.widths)
            return table.last
        elif _HORIZONTAL_RULE.fullmatch(line):
            self._draft.add("\n")
        else:
            return self._line(index)
        return index + 1

    def _table_at(self, index: int) -> Drawn | None:
        finders = (grid_at, underlined_at, pipes_at, ruled_at)
        return next(filter(None, (find(self._sheet, index) for find in finders)), None)

    def _line(self, index: int) -> int:
        self._draft.copy(self._shown, *self._sheet.starts[index : index + 2])
        return index + 1

    def _heading(self, start: int, end: int) -> None:
        self._draft.add("\n")
        first = self._draft.length
        self._cell(self._runs([Span(start, end)]))
        self._draft.headings.append(Span(first, self._draft.length))
        self._draft.add("\n\n")

    def _html_table(self, index: int) -> int:
        """Markdown keeps as HTML the tables that it cannot draw."""
        from sfsaudit.read.pages.html import draft_of

        sheet, depth = self._sheet, 0
        start, end = sheet.starts[index], len(sheet.text)
        for tag in _TABLE_TAG.finditer(sheet.text, start):
            depth += -1 if tag[1] else 1
            if depth <= 0:
                end = tag.end()
                break
        last = index + sheet.text.count("\n", start, end) + 1
        table = draft_of(sheet.text[start : sheet.starts[last]])
        self._draft.add("\n")
        self._draft.include(table.text, table.origin, start)
        self._draft.add("\n\n")
        return last

    def _rows(self, rows: Sequence[DrawnRow], widths: Sequence[int]) -> None:
        self._draft.add("\n")
        cells = [[self._runs(cell) for cell in row] for row in rows]
        self._cuts_words = self._cuts_words or any(
            self._cut_odds(*pair, width) >= _SURE_CUT
            for row in cells
            for cell, width in zip(row, widths, strict=False)
            for pair in pairwise(cell)
        )
        for row in filter(any, cells):
            for column, cell in enumerate(row):
                self._draft.add("\t" if column else "")
                self._cell(cell, widths[column] if column < len(widths) else 0)
            self._draft.add("\n")
        self._draft.add("\n")

    def _runs(self, lines: DrawnCell) -> list[Span]:
        """The lines of a cell that show something, without their outer blanks."""
        found = (_SHOWING.search(self._shown, *line) for line in lines)
        return [Span(*run.span()) for run in found if run]

    def _text(self, span: Span) -> str:
        return self._shown[span.start : span.end].replace(DROPPED, "")

    def _cut_odds(self, above: Span, below: Span, width: int) -> float:
        """Pandoc cuts a word that is too long for a grid's column so that its end fills a line."""
        if below.end - below.start != width or " " in self._shown[below.start : below.end]:
            return 0.0
        return self._usage.cut_odds(self._text(above).split()[-1], self._text(below), width)

    def _cell(self, lines: Sequence[Span], width: int = 0) -> None:
        for above, line in zip([None, *lines], lines, strict=False):
            if above and not (self._cuts_words and self._cut_odds(above, line, width) > 0):
                left, right = self._text(above).split()[-1], self._text(line).split()[0]
                self._draft.add("" if continues_word(left, right, self._usage) else " ")
            self._draft.copy(self._in_cells, *line)
