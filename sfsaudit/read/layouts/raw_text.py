"""Settles the markup that html.parser reads differently from one Python to the next.

Newer versions follow the HTML standard on comments, on odd attributes, and on elements whose
content is not markup, such as `<xmp>`. They are rewritten, at the same offsets, as all read alike.
"""

import re
from typing import NamedTuple

from sfsaudit.model.text import Span

_SHOWN = ("xmp", "plaintext", "textarea")
_UNSHOWN = ("script", "style", "title", "iframe", "noembed", "noframes")
_COLSPAN = re.compile(r"""(?i)\scolspan\s*=\s*["']?(\d{1,2})\b""", re.A)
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
            chunks.append(_plain_tag(found[0], found[1], name) if found[3] else _silenced(found[0]))
            continue
        is_empty = bool(found[1]) or found[0].endswith("/>")
        end = done if is_empty else _content_end(source, name, done, unclosed)
        if name in _UNSHOWN:
            chunks.append(_silenced(source[found.start() : end]))
        else:
            chunks.append(_plain_tag(found[0], found[1], "pre"))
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


def _plain_tag(tag: str, slash: str, name: str) -> str:
    """The tag with no attribute but the one that matters."""
    if not re.fullmatch(r"[a-z0-9]+", name, re.A):
        return _silenced(tag)
    span = None if slash else _COLSPAN.search(tag)
    start = f"<{slash}{name}" + (f" colspan={span[1]}" if span else "")
    end = "/>" if tag.endswith("/>") and not (span or slash) else ">"
    return start.ljust(len(tag) - len(end)) + end


def _silenced(markup: str) -> str:
    """A processing instruction of the same length."""
    return "<?".ljust(len(markup) - 1) + ">" if len(markup) > 2 else " " * len(markup)
