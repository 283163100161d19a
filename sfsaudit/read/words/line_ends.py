"""Whether a browser or converter ended a line inside a word."""

import re
from collections.abc import Iterable

from sfsaudit.read.pages.page import Part
from sfsaudit.read.words.rejoining import Usage, bare


def continues_word(left: str, right: str, usage: Usage) -> bool:
    """`left` ends a line and `right` starts the next."""
    whole = bare(left + right)
    if left[-1].isalnum() and right[0].isalnum():
        return False
    if whole not in (bare(left), bare(right)) and whole in usage.counts:
        return True
    if left[-1] == "-":
        return len(left) > 1 and right not in ("and", "or", "to", "-")
    if left[-1] == "/":
        is_path = left[0] == "/" and left[-2:] != ",/"
        return left.lower() != "w/" and not (
            is_path and (usage.is_word(right.lower()) or not right.islower())
        )
    if right[0] == "/":
        is_tail = ",/" in left or re.fullmatch(r"/(?:s|sec|O|\d[\d/]*)\W*", right)
        return left[-1].isalnum() and bool(is_tail)
    return (
        bool(re.search(r"\w[=?]$|://.*[&#]$", left)) and right[0].isalnum() and not right.istitle()
    )


def rejoined(usage: Usage, lines: Iterable[tuple[int, int]]) -> list[Part]:
    """The lines of a cell or paragraph, each marked if it continues a word."""
    parts, left = [], ""
    for start, end in lines:
        words = usage.page.text[start:end].split()
        parts.append((start, end, bool(left) and continues_word(left, words[0], usage)))
        left = words[-1]
    return parts
