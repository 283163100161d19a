"""Bytes to text."""

import codecs
import re

from sfsaudit.model.errors import UnreadableError

_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_BINARY = re.compile("[\x00-\x06\x0e-\x19]")
_SAMPLE = 4096


def decode(data: bytes) -> str:
    """Return the text, without a byte order mark and with line ends as they are."""
    text = data.decode(_encoding(data), "replace")
    sample = text[:_SAMPLE].rstrip("\0")
    if (not sample and text) or len(_BINARY.findall(sample)) * 50 > len(sample):
        raise UnreadableError("a binary file, not a text or HTML report", unrelated=True)
    return text


def _encoding(data: bytes) -> str:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return encoding
    for marker, encoding in ((b"S\0P\0E\0C\0", "utf-16-le"), (b"\0S\0P\0E\0C", "utf-16-be")):
        if (at := data.find(marker)) >= 0 and at % 2 == 0:
            return encoding
    try:
        # Not final: a file cut off inside a character is still UTF-8.
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
