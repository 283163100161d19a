"""Markdown's own characters, masked where they stand so that columns and offsets hold."""

import re
from html import unescape

from sfsaudit.read.pages.detection import blank_odd_spaces
from sfsaudit.read.pages.draft import DROPPED, raised

_INLINE = re.compile(
    r"""\\(?P<escaped>[!-/:-@\[-`{-~]) | \\(?=\s)
    | !?\[(?P<label>(?:[^\[\]\\]|\\.|\[[^\[\]]{0,200}\]){0,400}+)\]
        (?:\((?:[^()]|\([^()]{0,200}\)){0,600}+\)|(?=\{[#.a-z]))
    | \{(?:[#.][\w-]|[a-z-]+=")[^{}]{0,200}\}
    | (?P<pair>\*\*|(?<!\w)__|`|(?<![\w*])[*_](?=\w))
        (?P<stressed>\S.{0,400}?)(?<![\s\\])(?P=pair)(?!\w)
    | (?:\^|<sup>)(?P<raised>[^\s^<]{1,20})(?:\^|</sup>)
    | (?P<space><br\s*/?>) | </?(?:a|b|i|u|em|strong|span|div|img|sub|small|font)\b[^<>]{0,400}>
    | (?P<entity>&(?:\#\d{1,7}|\#x[\da-fA-F]{1,6}|[A-Za-z]{2,12});)
    | (?P<dash>(?<=\w)--(?=\d)|(?<=\w\ )--(?=\ \w))
    | ^(?::{3,}|`{3,}|~{3,})[^\n]*""",
    re.X | re.M | re.S,
)
_DEEPEST = 4


def masked(text: str, depth: int = 0) -> str:
    return _INLINE.sub(lambda markup: _shown(markup, depth), text) if depth < _DEEPEST else text


def _shown(markup: re.Match[str], depth: int) -> str:
    group = markup.lastgroup
    if group is None:
        return _dropped(markup[0])
    inner = markup[group]
    if group == "stressed" and re.search(r"\n\s*\n|\|", inner):
        return markup[0]
    if group in ("label", "stressed"):
        shown = masked(inner, depth + 1)
    elif group == "entity":
        shown = blank_odd_spaces(unescape(inner))
    else:
        shown = {"raised": raised(inner), "space": " ", "dash": "\u2013"}.get(group, inner)
    first, last = (at - markup.start() for at in markup.span(group))
    return (
        _dropped(markup[0][:first]) + shown.ljust(len(inner), DROPPED) + _dropped(markup[0][last:])
    )


def _dropped(text: str) -> str:
    return DROPPED * len(text)
