"""Paragraphs, with the words rejoined that the formatter broke."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sfsaudit.model.report import Paragraph
from sfsaudit.read.pages.page import Line, Part, apart
from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.line_ends import rejoined
from sfsaudit.read.words.rejoining import Usage, bare
from sfsaudit.read.words.vocabulary import word_set

_WIDTH_2008 = 80
_RULE = re.compile(r"(?<!\S)[=_─━-]{60,}(?!\S)")
_LOOSE_END = re.compile(r"(?<=/)\s+(?=\S)|(?<=\S)\s+(?=/)")
_SLASHED = word_set("i/o tcp/ip nfs/cifs read/write and/or n/a active/active r/w")
_DIAGRAM = re.compile(r"(?<!\S)\d{1,2}\) (?=\S+\.\w{3,4}\s)")


def paragraphs(usage: Usage, start: int, end: int) -> list[Paragraph]:
    page = usage.page
    found = []
    for first, last in _between_rules(page.text, start, end):
        for lines in _groups(usage, first, last):
            if page.is_ruled and usage.generation == "2008":
                rejoin = _rejoin_flat if page.layout == "flat" else _rejoin_lines
                parts = rejoin(usage, lines)
            elif page.is_converted:
                parts = rejoined(usage, ((line.start, line.end) for line in lines))
            else:
                parts = [(lines[0].start, lines[-1].end, False)]
            found.append(Paragraph(page.compose(parts)))
    return found


def _between_rules(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for rule in _RULE.finditer(text, start, end):
        yield start, rule.start()
        start = rule.end()
    yield start, end


def _groups(usage: Usage, start: int, end: int) -> list[list[Line]]:
    page = usage.page
    if page.layout == "flat":
        cuts = [start, *(entry.start() for entry in _DIAGRAM.finditer(page.text, start, end)), end]
        return [lines for bounds in pairwise(cuts) if (lines := page.lines(*bounds))]
    groups: list[list[Line]] = []
    for line in page.lines(start, end):
        if line.after_gap or not groups:
            groups.append([])
        groups[-1].append(line)
    return groups


def _rejoin_lines(usage: Usage, lines: Sequence[Line]) -> list[Part]:
    """SPECsfs2008 breaks prose on either side of a slash, and inside a word longer than a line."""
    parts = apart(lines[:1])
    for above, line in pairwise(lines):
        text = usage.page[above]
        left, right = text.rsplit(None, 1)[-1], usage.page[line].split(None, 1)[0]
        is_full = len(text) == _WIDTH_2008
        if left.endswith("/"):
            fitted = len(text) + 1 + len(right.split("/")[0]) <= _WIDTH_2008 - 4
            glued = not fitted and usage.joins_softly(left, right)
        elif right.startswith("/"):
            glued = is_full and _slash_continues(usage, left, right)
        else:
            glued = is_full and _is_cut(left, right)
        parts.append((line.start, line.end, glued))
    return parts


def _rejoin_flat(usage: Usage, lines: Sequence[Line]) -> list[Part]:
    """The line ends are gone, so only the words themselves can tell."""
    text = usage.page.text
    start, end = lines[0].start, lines[-1].end
    parts, glued = [], False
    for gap in _LOOSE_END.finditer(text, start, end):
        left = text[max(gap.start() - 200, start) : gap.start()].rsplit(None, 1)[-1]
        right = text[gap.end() : min(gap.end() + 200, end)].split(None, 1)[0]
        is_deep = gap.start() - lines[0].start > _WIDTH_2008 // 2
        if left.endswith("/"):
            joins = usage.joins_softly(left, right)
        else:
            joins = _slash_continues(usage, left, right)
        if joins and is_deep:
            parts.append((start, gap.start(), glued))
            start, glued = gap.end(), True
    return [*parts, (start, end, glued)]


def _slash_continues(usage: Usage, left: str, right: str) -> bool:
    """Whether `/O` ends the word before it, where `/etc` would start a path."""
    joined, after = bare(left + right), bare(right[1:])
    if joined in _SLASHED or (joined in usage.counts and after):
        return True
    if not after or not left[-1].isalnum() or after.split("/")[0] in vocabulary.DIRECTORIES:
        return False
    if left.startswith("/"):
        return usage.counts[bare(right)] < 2 and left[:3] != right[:3]
    if vocabulary.GROUP_OF.get(bare(left)) in ("link", "article", "helper", "participle"):
        return False
    return (
        after in ("s", "sec")
        or (right[1].isupper() and left[0].isupper())
        or (left[-1].isdigit() and right[1].isdigit())
    )


def _is_cut(left: str, right: str) -> bool:
    return len(left.rsplit("/", 1)[-1] + right.split("/")[0]) > _WIDTH_2008
