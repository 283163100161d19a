"""Tells the layout from the content, and blanks what saving or mailing added."""

import re

from sfsaudit.model.report import Layout
from sfsaudit.read.pages.page import Page
from sfsaudit.read.pages.printing import unpaged

# Most reports need none of these, so they are compiled on use.
_MARKUP = r"(?i)<(?:table|td|tr)[\s>]"
_DOCUMENT = r"(?i)<(?:!doctype html|html|body)[\s>]"
_MARKDOWN_HEADING = r"(?m)^#{1,6} \W{0,3}(?:SPEC|Performance|Product)"
_ODD_SPACE = "[\v\x1a\x1c-\x1f\x85\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]"
_NO_ROOM = "[\0\u200b\u2060\ufeff]"
_QUOTE = r"(?m)^[ \f]{0,3}>(?: ?>)* ?"

_UNDERLINE = re.compile(r"(?m)^[ \t\f]*={4,}[ \t\f]*$")
_INLINE_UNDERLINE = re.compile(r" =(?<=[A-Za-z] =)={5,59}(?!=)")
_PADDED_ROW = re.compile(r"(?m)^\f*[ \t]*\d[\d.,]*(?:  |\t| \t)[ \t]*\w")
_BARRED_POINT = re.compile(r"[|│┃║] *\d+\.\d+[ _\f]*[|│┃║\n]")
_TABBED_ROW = re.compile(r"\d *\t *\d")


def open_page(source: str) -> Page:
    if _is_html(source):
        from sfsaudit.read.pages.html import render

        return render(_unquoted(_with_newlines(source)))
    text, breaks, gaps = unpaged(source)
    text = _unquoted(blank_odd_spaces(_with_newlines(text)))
    layout = text_layout(text)
    page = Page(text, layout)
    page.breaks, page.gaps = breaks, gaps
    if layout == "flat" or (page.is_ruled and _is_text_report(text)):
        return page
    from sfsaudit.read.pages.converted import converted

    return converted(page)


def blank_odd_spaces(text: str) -> str:
    if text.isascii() and text.replace("\n", " ").isprintable():
        return text
    return re.sub(_NO_ROOM, "\f", re.sub(_ODD_SPACE, " ", text))


def _is_html(source: str) -> bool:
    if "<" not in source:
        return False
    if re.search(_DOCUMENT, source[:4096]):
        return True
    text = _unquoted(source.replace("\r", "\n")).replace("\f", "")
    is_text = _UNDERLINE.search(text) or re.search(_MARKDOWN_HEADING, text)
    return bool(re.search(_MARKUP, source)) and not is_text


def _with_newlines(text: str) -> str:
    """Make every line end a newline, keeping all offsets."""
    text = text.replace("\r\r\n", "\f\f\n").replace("\r\n", "\f\n").replace("\r", "\n")
    return text.replace("\u2028", "\n").replace("\u2029", "\n")


def _unquoted(text: str) -> str:
    """Blank the marks of a mail quotation, if it is the report that they quote."""
    if ">" not in text or not (result := re.search(r"(?i)Response\s+Time", text)):
        return text
    if not re.compile(_QUOTE).match(text, text.rfind("\n", 0, result.start()) + 1):
        return text
    return re.sub(_QUOTE, lambda quote: "\f" * len(quote[0]), text)


def text_layout(text: str) -> Layout:
    underlines = len(_UNDERLINE.findall(text))
    if len(_INLINE_UNDERLINE.findall(text)) > underlines:
        return "flat"
    if underlines and re.search(r"(?m)^[ \t\f]*-{3,}[ \t]+-{3,}", text):
        return "fixed" if _occurs_twice(_PADDED_ROW, text) else "squeezed"
    return "tabbed" if _occurs_twice(_TABBED_ROW, text) else "page-text"


def _occurs_twice(pattern: re.Pattern[str], text: str) -> bool:
    first = pattern.search(text)
    return bool(first and pattern.search(text, first.end()))


def _is_text_report(text: str) -> bool:
    """Markdown may underline a heading or two with `=`. If it does more, its tables have bars."""
    is_underlined = len(_UNDERLINE.findall(text)) > 2 or re.search(r"(?i)Performance\s+====", text)
    return bool(is_underlined) and not has_barred_rows(text)


def has_barred_rows(text: str) -> bool:
    return ("|" in text or not text.isascii()) and _occurs_twice(_BARRED_POINT, text)


def has_padded_rows(text: str) -> bool:
    return _occurs_twice(_PADDED_ROW, text)
