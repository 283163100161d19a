"""Tables in a frame: Markdown's grid tables, and those that text browsers draw."""

import re
from itertools import pairwise

from sfsaudit.model.text import Span
from sfsaudit.read.pages.bordered.drawn import Drawn, DrawnRow, Sheet, stacked

_RULE = re.compile(r"[+|\u2500-\u257f][-=:+|\u2500-\u257f]*[-=─━═][-=:+|\u2500-\u257f]*")
_BAR = re.compile(r"(?<!\\)[|│┃║]")
_JUNCTION = re.compile(r"[^-=:─━═\s]")
_UNDERLINED = r"\|(?: ?[^\s|]*+\|)++"
_UNDERSCORES = re.compile(r"_{3,}")


def grid_at(sheet: Sheet, first: int) -> Drawn | None:
    if sheet.bare[first][0] == "|" or not _RULE.fullmatch(sheet.bare[first]):
        return None
    last = first + 1
    while not sheet.is_blank(last) and re.match(r"[+|\u2500-\u257f]", sheet.bare[last]):
        last += 1
    rules = [index for index in range(first, last) if _RULE.fullmatch(sheet.bare[index])]
    junctions = {m.start() for index in rules for m in _JUNCTION.finditer(sheet.bare[index])}
    rows = [
        stacked([_between_bars(sheet, index, junctions) for index in range(above + 1, below)])
        for above, below in pairwise([*rules, last])
    ]
    return Drawn(first, last, rows, [b - a - 3 for a, b in pairwise(sorted(junctions))])


def underlined_at(sheet: Sheet, first: int) -> Drawn | None:
    """html2text underlines the last line of each row, with underscores for its blanks."""
    if not _UNDERSCORES.fullmatch(sheet.bare[first]):
        return None
    rows: list[DrawnRow] = []
    lines: list[list[Span]] = []
    last = first + 1
    while not sheet.is_blank(last) and sheet.bare[last][0] == "|":
        lines.append(_between_bars(sheet, last, set()))
        if re.fullmatch(_UNDERLINED, sheet.bare[last]):
            rows.append(stacked(lines))
            lines = []
        last += 1
    return Drawn(first, last, [*rows, stacked(lines)]) if last > first + 1 else None


def with_blanks_for_underscores(text: str) -> str:
    """An underscore stays where the report has it elsewhere, or in what reads as a setting."""
    if not re.search(r"(?m)^[ \f]*_{3,}[ \f]*\n[ \f]*\|", text):
        return text
    underlined = re.compile(rf"(?m)^[ \f]*{_UNDERLINED}(?=[ \f]*$)")
    known = set(re.findall(r"(?=([^\W_]{3}_[^\W_]{2}))", underlined.sub("", text)))

    def blanked(cell: re.Match[str]) -> str:
        words = cell[0].rstrip("_")
        is_first = not cell.string[: cell.start()].strip(" \f|")
        if not re.fullmatch(
            r"[a-z][a-z\d./_]*"
            if is_first
            else r"/[a-z\d/,_]+(?<!_/)|[a-z]+(?:[,=][a-z\d][\w=]*)+",
            words,
        ):
            words = re.sub(
                "_", lambda m: "_" if words[m.start() - 3 : m.end() + 2] in known else " ", words
            )
        return words.ljust(len(cell[0]))

    return underlined.sub(lambda line: re.sub(r"[^|]+", blanked, line[0]), text)


def _between_bars(sheet: Sheet, index: int, junctions: set[int]) -> list[Span]:
    """A bar that meets no rule is text, unless the line is out of true."""
    line, start = sheet.bare[index], sheet.span(index).start
    bars = [bar.start() for bar in _BAR.finditer(line)]
    if len(line) - 1 in junctions and len(junctions) > 2:
        bars = [at for at in bars if at in junctions]
    if len(line) - 1 not in bars:
        bars.append(len(line))
    return [Span(start + left + 1, start + right) for left, right in pairwise(bars)]
