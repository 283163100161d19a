"""Tells what a converter made of the web page, and takes out what it added."""

import re
from collections.abc import Sequence

from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.pages.browser_marks import without_decoration, without_marks, without_stars
from sfsaudit.read.pages.detection import has_barred_rows, has_padded_rows
from sfsaudit.read.pages.draft import DROPPED, Draft
from sfsaudit.read.pages.page import Page
from sfsaudit.read.refusals import names_the_benchmark, without_headline

_DRAWING = re.compile(r"(?m)^[ \f]*(?:-{3,}[ \t]+-{3,}|<table\b|#{1,6} \W{0,3}Performance)")
_PADDED_CELL = re.compile(r"[A-Za-z\d] {3,}[A-Za-z\d]")


def converted(page: Page) -> Page:
    """The page itself, if it is a browser's plain copy."""
    if page.layout == "tabbed" and not _is_padded(page.text) and not _DRAWING.search(page.text):
        return page
    text, title_starts = without_stars(without_marks(page.text))
    if has_barred_rows(text.replace(DROPPED, "")) or _DRAWING.search(text):
        from sfsaudit.read.pages.bordered.rendering import render

        _bound(text)
        return render(text, set(title_starts))
    if not (title_starts or _is_padded(text) or (page.layout != "tabbed" and _is_indented(text))):
        return page
    _bound(text)
    return _aligned(page, without_decoration(text), title_starts)


def _bound(text: str) -> None:
    """A long text that is no report is refused as that, so that a walk passes over it."""
    if not (names_the_benchmark(text) and re.search(r"(?i)Response", text)):
        raise without_headline(text)
    limits.enforce(text.count("\n"), limits.CONVERTED_LINES, "lines in a converted page")
    limits.enforce(len(text), limits.CONVERTED_CHARACTERS, "characters in a converted page")


def _is_padded(text: str) -> bool:
    return has_padded_rows(text) and len(_PADDED_CELL.findall(text, 0, 50_000)) > 3


def _is_indented(text: str) -> bool:
    """lynx sets a page's text further in than its headings."""
    lines = re.search(r"(?m)^\f*( *)Product and Test Information\s*\n\f*( *)\S", text)
    return bool(lines and len(lines[2]) > len(lines[1]))


def _aligned(source: Page, text: str, title_starts: Sequence[int]) -> Page:
    from sfsaudit.read.layouts.aligned.headline import headline_cells

    draft, done = Draft(), 0
    if found := headline_cells(Page(text, "aligned")):
        (start, done), rows = found
        draft.copy(text, 0, start)
        for row in rows:
            for line in (line for cell in row for line in cell):
                draft.copy(text, *line)
                draft.add("" if re.search(r"\S-$", text[line.start : line.end]) else " ")
            draft.add("\n")
    draft.copy(text, done, len(text))

    def moved(offset: int) -> int:
        return draft.length - (len(text) - offset - text.count(DROPPED, offset))

    ends = (re.compile(r"[^\n\f]*").match(text, start) for start in title_starts[: limits.SECTIONS])
    headings = [Span(*map(moved, line.span())) for line in ends if line and line.start() >= done]
    page = Page(draft.text, "aligned", draft.origin, headings)
    page.breaks, page.gaps = (list(map(moved, offsets)) for offsets in (source.breaks, source.gaps))
    return page
