"""Puts the cells of the headline in reading order, where wrapping interleaved them."""

import re
from collections.abc import Sequence

from sfsaudit.model.text import Span
from sfsaudit.read.layouts.aligned.stacking import stack_rows
from sfsaudit.read.layouts.aligned.strips import Strip
from sfsaudit.read.pages.page import Line, Page
from sfsaudit.read.pages.placing import PrintedRun, joined, placed_words, runs_of
from sfsaudit.read.words.rejoining import Usage

_BLOCK = re.compile(
    r"(?s)\sResult[ \f]*\n(?P<cells>(?:(?!\sResult[ \f]*\n).){40,4000}?)\n[ \f]*Performance[ \f]*\n"
)
# The words of the result, in the order in which they come.
_RESULT_2014 = r"SPEC.{0,30}_\S+ = [\d,. ]+ \S+ Overall Response Time = \S+ msec"
_RESULT_2008 = r"(?:^| )[\d,.]+ \S+ \(Overall Response Time = \S+ msec\)$"


def headline_cells(page: Page) -> tuple[Span, list[list[list[Span]]]] | None:
    """Where the headline stands, and the lines of each cell of its two rows."""
    if not (block := _BLOCK.search(page.text, 0, 20_000)):
        return None
    lines = page.lines(*block.span("cells"))
    words = [placed_words(page.text, line.start, line.end) for line in lines]
    if len(lines) < 3 or not (
        strips := _by_signs(page, lines, words) or _by_result(page, lines, words)
    ):
        return None
    owners = _owners(page, strips)
    stacks = stack_rows(Usage(page, "2020", ()), strips, (), len(strips[0].parts) - 1, owners)
    rows = [
        [
            [Span(part.start, part.end) for part in column if part]
            for column in zip(
                *(strip.parts for strip in strips[stack.first : stack.last]), strict=True
            )
        ]
        for stack in stacks
    ]
    return (Span(lines[0].start, lines[-1].end), rows) if len(rows) == 2 else None


def _text(page: Page, word: PrintedRun) -> str:
    return page.text[word.start : word.end]


def _part(words: Sequence[PrintedRun]) -> PrintedRun | None:
    return joined(words[0], words[-1]) if words else None


def _by_result(page: Page, lines: Sequence[Line], words: Sequence[list[PrintedRun]]) -> list[Strip]:
    """2014 and 2020: names on the left, and the result on the right."""
    lefts = {w.left for line in words for w in line if re.match("SPEC|Overall$", _text(page, w))}
    margin = min(line[0].left for line in words)
    for edge in sorted((left for left in lefts if left > margin), reverse=True):
        right = [[word for word in line if word.left >= edge] for line in words]
        if re.fullmatch(_RESULT_2014, " ".join(_text(page, w) for line in right for w in line)):
            return [
                Strip((_part(whole[: len(whole) - len(part)]), _part(part)), line.after_gap)
                for line, whole, part in zip(lines, words, right, strict=True)
            ]
    return []


def _by_signs(page: Page, lines: Sequence[Line], words: Sequence[list[PrintedRun]]) -> list[Strip]:
    """2008: a column of signs, `:` and `=`, between the names and what they stand for."""
    every = [word for line in words for word in line]
    colon = next((word for word in every if _text(page, word) == ":"), None)
    name = next((word for word in every if _text(page, word).startswith("SPECsfs")), None)
    sign = name and next((w for w in every if w.start > name.start and _text(page, w) == "="), None)
    is_flowed = all(len(runs_of(line)) == 1 and line[0].left == every[0].left for line in words)
    if is_flowed or not (colon and name and sign):
        return []
    strips = []
    for line, whole in zip(lines, words, strict=True):
        middle = [word for word in whole if word in (colon, sign)]
        edge = middle[0].left if middle else min(colon.left, sign.left)
        left = [word for word in whole if word.left < edge]
        right = whole[len(left) + len(middle) :]
        if left and not middle and left[-1].right > edge:
            return []
        strips.append(Strip((_part(left), _part(middle), _part(right)), line.after_gap))
    said = " ".join(_text(page, part) for strip in strips if (part := strip.parts[2]))
    return strips if re.search(_RESULT_2008, said) else []


def _owners(page: Page, strips: Sequence[Strip]) -> list[int | None]:
    """The row of each line that has some of the last column. The result's words tell it."""
    texts = [_text(page, part) if (part := strip.parts[-1]) else "" for strip in strips]
    opens = "Overall" if len(strips[0].parts) == 2 else r"[\d,.]+ \S+ \(Overall"
    rests = [" ".join(filter(None, texts[at:])) for at in range(len(texts))]
    second = max((at for at, rest in enumerate(rests) if re.match(opens, rest)), default=0)
    return [int(at >= second) if text else None for at, text in enumerate(texts)]
