"""Cuts HTML into tags and text.

html.parser would do, but it reads comments, odd attributes and elements such as `<xmp>` differently
from one Python to the next. This follows the HTML standard on those.
"""

import re
from collections.abc import Iterator
from typing import Literal

# A tag has its name, and a text has none. In `literal` text, `&lt;` is no entity.
Kind = Literal["open", "close", "text", "literal"]
Token = tuple[Kind, str, int, int]

_SHOWN = ("xmp", "plaintext", "textarea")
_UNSHOWN = ("script", "style", "title", "iframe", "noembed", "noframes")
_WITHOUT_MARKUP = frozenset(_SHOWN + _UNSHOWN)
_MARKUP = re.compile(
    r"<(?:!--(?:-?>|.*?(?:--!?>|\Z))|(?:[!?]|/(?![A-Za-z]))[^>]*+>?"
    r"""|(/?)([A-Za-z][^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+(>?)|)""",
    re.S | re.A,
)
_COLSPAN = re.compile(r"""(?i)\scolspan\s*=\s*["']?(\d{1,2})\b""", re.A)


def tokens(source: str) -> Iterator[Token]:
    """Each with its start and end. Comments, and elements that show nothing, are left out."""
    unclosed: set[str] = set()
    done = 0
    while found := _MARKUP.search(source, done):
        start, end = found.span()
        if done < start:
            yield "text", "", done, start
        slash, name, is_tag = found.groups()
        done = end
        if not is_tag:
            if end - start == 1:
                yield "text", "", start, end
        elif (name := name.lower()) in _WITHOUT_MARKUP:
            is_empty = bool(slash) or source[end - 2] == "/"
            done = end if is_empty else _content_end(source, name, end, unclosed)
            if name in _SHOWN:
                yield from _preformatted(found, done)
        else:
            yield "close" if slash else "open", name, start, end
            if source[end - 2] == "/" and not slash and not _COLSPAN.search(found[0]):
                yield "close", name, end, end
    if done < len(source):
        yield "text", "", done, len(source)


def columns_spanned(source: str, start: int, end: int) -> int:
    """By the cell that this tag opens."""
    found = _COLSPAN.search(source, start, end)
    return int(found[1]) if found and found[1][0] != "0" else 1


def _preformatted(tag: re.Match[str], content_end: int) -> Iterator[Token]:
    start, end = tag.span()
    if not tag[1]:
        yield "open", "pre", start, end
    if tag[1] or tag[0].endswith("/>"):
        yield "close", "pre", start, end
    elif end < content_end:
        yield "text" if tag[2].lower() == "textarea" else "literal", "", end, content_end


def _content_end(source: str, name: str, start: int, unclosed: set[str]) -> int:
    """Unclosed code runs to the end. Any other lone tag is likelier a slip, and hides nothing."""
    if name == "plaintext":
        return len(source)
    closing = re.compile(rf"</{name}[\s/>]", re.I | re.A)
    if name not in unclosed and (found := closing.search(source, start)):
        return found.start()
    unclosed.add(name)
    return len(source) if name in ("script", "style", "xmp") else start
