"""Settles the markup that html.parser reads differently from one Python to the next.

Newer versions follow the HTML standard on comments and on elements whose content is not markup,
such as `<title>` and `<xmp>`. Both are rewritten, at the same offsets, in what all read alike.
"""

import re
from typing import NamedTuple

from sfsaudit.model.text import Span

_SHOWN = ("xmp", "plaintext", "textarea")
_UNSHOWN = ("script", "style", "title", "iframe", "noembed", "noframes")
_MARKUP = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))|<(?:[!?]|/(?![A-Za-z]))[^>]*+>?"
    r"""|<(/?)([A-Za-z][^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+(>?)""",
    re.S | re.A,
)


class Settled(NamedTuple):
    """`markup` is for the parser. In the `literal` spans of the source, `&lt;` is no entity."""

    markup: str
    literal: list[Span]


def settle(source: str) -> Settled:
    chunks: list[str] = []
    literal: list[Span] = []
    unclosed: set[str] = set()
    done = 0
    while found := _MARKUP.search(source, done):
        chunks.append(source[done : found.start()])
        done, name = found.end(), (found[2] or "").lower()
        if not found[3] or name not in _SHOWN + _UNSHOWN:
            chunks.append(found[0] if found[3] else _silenced(found[0]))
            continue
        is_empty = bool(found[1]) or found[0].endswith("/>")
        end = done if is_empty else _content_end(source, name, done, unclosed)
        if name in _UNSHOWN:
            chunks.append(_silenced(source[found.start() : end]))
        else:
            opening = f"<{found[1]}pre"
            chunks.append(opening + _blank(found[0][len(opening) : -1]) + ">")
            chunks.append(source[done:end].replace("<", "_"))
            literal += [] if name == "textarea" else [Span(done, end)]
        done = end
    return Settled("".join(chunks) + source[done:], literal)


def _content_end(source: str, name: str, start: int, unclosed: set[str]) -> int:
    """Unclosed code runs to the end. Any other lone tag is likelier a slip, and hides nothing."""
    if name == "plaintext":
        return len(source)
    closing = re.compile(rf"</{name}[\s/>]", re.I | re.A)
    if name not in unclosed and (found := closing.search(source, start)):
        return found.start()
    unclosed.add(name)
    return len(source) if name in ("script", "style", "xmp") else start


def _silenced(markup: str) -> str:
    """A processing instruction of the same length and lines."""
    return f"<?{_blank(markup[2:-1])}>" if len(markup) > 2 else " " * len(markup)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)
