"""Rows that lynx found too wide to align: one space between cells, and wrapped like prose."""

import re
from collections.abc import Sequence

from sfsaudit.read.forms import TableForm
from sfsaudit.read.pages.page import Line
from sfsaudit.read.words.rejoining import Usage, bare

_ROW_END = re.compile(r"\d N?V(?: \S+)?$|\d [\d.,]+ ?[KMGTP]i?B$")


def unwrapped(usage: Usage, form: TableForm, lines: Sequence[Line]) -> list[Line]:
    """Join each row's lines, as far as item numbers, closing figures and short lines tell them."""
    page = usage.page
    width = max(page.width - 6, *(line.end - line.start for line in lines))
    rows, above = [lines[0]], lines[0]
    for line in lines[1:]:
        word, *others = page[line].split()
        is_full = above.end - above.start + 1 + len(word) > width
        if form.is_numbered:
            item = page[rows[-1]].split(None, 1)[0]
            is_number = word.isdecimal() and len(word) < 5
            goes_on = not is_number or (is_full and str(int(word) - 1) != item)
        elif form.kind in ("memory", "disks"):
            goes_on = is_full and not _ROW_END.search(page.plain(rows[-1])[-60:])
        else:
            is_prose = word.islower() and usage.is_word(bare(word)) and page[above][-1] != "."
            is_prose = is_prose and all(re.fullmatch("[a-z]+", one) for one in others[:1])
            goes_on = is_full and (is_prose or not others)
        if goes_on:
            rows[-1] = Line(rows[-1].start, line.end, rows[-1].after_gap)
        else:
            rows.append(line)
        above = line
    return rows
