"""The text layer of a PDF, as runs of text with their places."""

import ctypes
import math
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from unicodedata import normalize

import pypdfium2
from pypdfium2 import raw

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits
from sfsaudit.read.files.typesetting import Glyph, typeset
from sfsaudit.read.refusals import USE_THE_TEXT, names_the_benchmark

# The library is not safe in threads, and the app reads in several.
_LOCK = threading.Lock()
_OPENING_PAGES = 3


def text_of_pdf(data: bytes) -> str:
    """Plain text in columns, with a form feed after each page."""
    with _LOCK:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                return typeset(_pages(document))
        except pypdfium2.PdfiumError as error:
            raise _refusal(data, str(error)) from None


def _refusal(data: bytes, cause: str) -> UnreadableError:
    if "password" in cause.lower() or "security" in cause.lower():
        reason = f"an encrypted PDF; save it without its password, or {USE_THE_TEXT}"
        return UnreadableError(reason, unrelated=True)
    is_report = names_the_benchmark(data[:4096].replace(b"\0", b"").decode("latin-1"))
    return UnreadableError("the PDF is damaged or cut off", unrelated=not is_report)


def _pages(document: Any) -> list[list[Glyph]]:
    """The first pages show whether the rest is worth reading."""
    count = len(document)
    pages = [_glyphs(document, number) for number in range(min(count, _OPENING_PAGES))]
    opening = "".join(glyph.text for page in pages for glyph in page)
    if not opening.strip():
        title = document.get_metadata_dict().get("Title", "")
        reason = f"a PDF without a text layer, such as a scan or a drawing; {USE_THE_TEXT}"
        raise UnreadableError(reason, unrelated=not names_the_benchmark(title))
    if not names_the_benchmark(opening):
        raise UnreadableError("a PDF that holds no SPEC SFS or SPECstorage report", unrelated=True)
    is_report = "responsetime=" in "".join(opening.lower().split())
    for number in range(len(pages), count if is_report else 0):
        limits.enforce(count, limits.PDF_PAGES, "pages in a PDF")
        pages.append(_glyphs(document, number))
        limits.enforce(sum(map(len, pages)), limits.PDF_CHARACTERS, "characters in a PDF")
    return pages


def _glyphs(document: Any, number: int) -> list[Glyph]:
    """Those that run the way that most do. The others are a watermark or a graph's axis."""
    with closing(document[number]) as page, closing(page.get_textpage()) as layer:
        limits.enforce(layer.count_chars(), limits.PDF_CHARACTERS, "characters in a PDF")
        turned = list(_turned(layer.raw, layer.count_chars()))
    usual = Counter(degrees for degrees, _ in turned).most_common(1)
    return [glyph for degrees, glyph in turned if degrees == usual[0][0]]


def _turned(layer: Any, count: int) -> Iterator[tuple[int, Glyph]]:
    """Each glyph, after the angle in degrees at which it is printed."""
    x, y, box, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
    for index in range(count):
        if raw.FPDFText_IsGenerated(layer, index):
            continue
        raw.FPDFText_GetCharOrigin(layer, index, x, y)
        raw.FPDFText_GetLooseCharBox(layer, index, box)
        raw.FPDFText_GetMatrix(layer, index, matrix)
        size = round(raw.FPDFText_GetFontSize(layer, index) * math.hypot(matrix.c, matrix.d), 1)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        left, down = x.value * cos + y.value * sin, x.value * sin - y.value * cos
        right = max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin)
        if size > 0.1 and all(abs(one) < 1e5 for one in (left, right, down, size)):
            text = _character(raw.FPDFText_GetUnicode(layer, index))
            yield (round(math.degrees(angle)), Glyph(text, left, max(right, left), down, size))


def _character(code: int) -> str:
    if code in (0x02, 0xAD, 0xFFFE):  # how the library marks a hyphen at the end of a line
        return "-"
    if 0xFB00 <= code <= 0xFB06:
        return normalize("NFKC", chr(code))
    if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    return " " if chr(code).isspace() else chr(code) if code >= 0x20 else "\ufffd"
