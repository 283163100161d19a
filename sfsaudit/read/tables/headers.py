"""Finds where a table begins: its box, its column titles and its ruler."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from sfsaudit.model.text import Span
from sfsaudit.read.forms import TableForm
from sfsaudit.read.pages.page import Line, Page, Part, apart

_RULER = re.compile(r"-(?<!\S-)-+(?:[ \t]+-{2,})+(?!\S)")
_FLAT_RULER = re.compile(r"-(?<!\S-)-+(?:\s+-{2,})+(?!\S)")
_BOX_EDGE = re.compile(r"\+-{8,}\+")
_NOT_LETTER = re.compile(r"[\W_]+")
_REACH = 2000
_NOWHERE = Span(0, 0)
_FIRST_ROWS = {
    "tuning": r".*\t|\S*[_.=]\w\S*\s|.{1,40}?\s\d+\s+[A-Z]",
    "disks": r".*\d\s+[\d.,]+\s*[KMGTP]i?B",
    "memory": r".*\d\s+N?V\b",
    "testbed": r"\d",
}


@dataclass(frozen=True)
class Header:
    """From `start`, box included, to `end`. `form` has the columns in their printed order."""

    start: int
    end: int
    form: TableForm
    is_titled: bool = True
    ruler: tuple[Span, ...] = ()
    caption: tuple[Part, ...] = ()
    titles: Span = _NOWHERE


@lru_cache(maxsize=512)
def letters(text: str) -> str:
    """What stays of a title whatever its case, spacing and punctuation."""
    return _NOT_LETTER.sub("", text.lower())


def find_headers(page: Page, form: TableForm, start: int, end: int) -> list[Header]:
    headers: list[Header] = []
    for header in (_ruled if page.is_ruled else _titled)(page, form, start, end):
        if _has_boxes(form):
            box, caption = find_caption(page, start, header.start)
            header = replace(header, start=box, caption=caption)
        if headers and _is_repeat(page, headers[-1], header):
            first = header.titles.start if _is_row(page, header.caption) else header.start
            below = page.lines(header.end, min(header.end + _REACH, end))[:1]
            page.leave_out(
                page.line_start(first), page.line_start(below[0].start) if below else header.end
            )
            continue
        headers.append(header)
        start = header.end
    return headers


def _is_repeat(page: Page, last: Header, header: Header) -> bool:
    """Whether printing repeated the header of a table that goes on over the page."""
    if not page.turns_between(header.start - 1, header.titles.start):
        return False
    boxes = [page.compose(one.caption).text for one in (last, header)]
    is_at_top = page.turns_between(header.start - 1, header.start)
    return (boxes[0] == boxes[1] and is_at_top) or _is_row(page, header.caption)


def _is_row(page: Page, caption: Sequence[Part]) -> bool:
    texts = (page.text[start:end] for start, end, _ in caption)
    return any("  " in text or text.endswith(".") for text in texts)


def untitled_headers(page: Page, form: TableForm, start: int, end: int) -> list[Header]:
    """Rows whose titles were lost are still rows. Each header here is empty, but for its box."""
    lines = page.lines(start, end)
    if _has_boxes(form) and not page.is_ruled:
        return [
            Header(box.start, page.line_start(row.start), form, False, (), tuple(apart([box])))
            for box, row in pairwise(lines)
            if row.after_gap
            and (box.after_gap or box is lines[0])
            and _is_box(page[box], page[row])
        ]
    row = r"\d{1,3}\s+\S+\s" if form.is_numbered else _FIRST_ROWS[form.kind]
    for line in lines[:12]:
        if re.match(row, page[line][:_REACH]):
            first = line.start if page.layout == "flat" else max(page.line_start(line.start), start)
            return [Header(first, first, form, is_titled=False)]
    return []


def _has_boxes(form: TableForm) -> bool:
    return form.columns[0].title == "Parameter Name"


def _is_box(line: str, below: str) -> bool:
    return "\t" not in line and not line.endswith(".") and len(line) < 80 and len(below.split()) > 1


def find_caption(page: Page, start: int, end: int) -> tuple[int, tuple[Part, ...]]:
    """The start and text of the box that ends at `end`."""
    start = max(start, end - _REACH)
    if not page.is_ruled:
        lines = page.lines(start, end)
        if not lines or (len(lines) > 1 and not lines[-1].after_gap and "\t" in page[lines[-1]]):
            return end, ()
        box = _wrapped_box(page, lines) if page.layout == "aligned" else lines[-1:]
        return box[0].start, tuple(apart(box))
    edges = list(_BOX_EDGE.finditer(page.text, start, end))
    if len(edges) < 2 or page.text[edges[-1].end() : end].strip():
        return end, ()
    inside = re.compile(r"\|\s*(\S.*?)\s*\|(?=\s|$)", re.S)
    lines_in_box = inside.finditer(page.text, edges[-2].end(), edges[-1].start())
    parts: list[Part] = []
    for line in lines_in_box:
        is_broken = bool(parts and re.search(r"\w-$", page.text[parts[-1][0] : parts[-1][1]]))
        parts.append((*line.span(1), is_broken))
    return edges[-2].start(), tuple(parts)


def _wrapped_box(page: Page, lines: Sequence[Line]) -> Sequence[Line]:
    first = max(at for at, line in enumerate(lines) if line.after_gap or not at)
    box = lines[first:]
    is_text = len(box) < 4 and not any(_is_row(page, apart([line])) for line in box[:-1])
    return box if is_text else lines[-1:]


def _title_letters(form: TableForm) -> list[str]:
    return sorted(letters("".join(column.title for column in form.columns)))


def _ruled(page: Page, form: TableForm, start: int, end: int) -> Iterator[Header]:
    """Wrapping interleaves the titles, so they are known by their letters alone."""
    wanted = _title_letters(form)
    pattern = _FLAT_RULER if page.layout == "flat" else _RULER
    for ruler in pattern.finditer(page.text, start, end):
        dashes = tuple(page.words(*ruler.span()))
        if len(dashes) != len(form.columns):
            continue
        above = page.words(max(start, ruler.start() - _REACH), ruler.start())
        seen, first = "", ruler.start()
        while above and len(seen) < len(wanted):
            seen += letters(page[above[-1]])
            first = above.pop().start
        is_titled = sorted(seen) == wanted
        if not is_titled and len(seen) > len(wanted) + 12:
            first = ruler.start()
        printed = _in_ruled_order(page, form, first, dashes) if is_titled else form
        yield Header(first, ruler.end(), printed, is_titled, dashes, (), Span(first, ruler.end()))
        start = ruler.end()


def _in_ruled_order(page: Page, form: TableForm, start: int, ruler: Sequence[Span]) -> TableForm:
    """Order the columns by the last words of their titles, which stand just above the ruler."""
    words = [letters(page[word]) for word in page.words(start, ruler[0].start)]
    ends = [letters(column.title.split()[-1]) for column in form.columns]
    if form.kind == "tuning" or any(words.count(end) < ends.count(end) for end in ends):
        return form
    places = [
        [at for at, word in enumerate(words) if word == end][-ends[index:].count(end)]
        for index, end in enumerate(ends)
    ]
    return _reordered(form, sorted(range(len(ends)), key=places.__getitem__))


def _titled(page: Page, form: TableForm, start: int, end: int) -> Iterator[Header]:
    wanted = _title_letters(form)
    lines = page.lines(start, end)
    index = 0
    while index < len(lines):
        count = _header_lines(page, lines[index : index + 2 * len(form.columns) + 2], wanted)
        if count:
            first, last = lines[index].start, lines[index + count - 1].end
            printed = _in_titled_order(form, letters(page.text[first:last]))
            yield Header(first, last, printed, titles=Span(first, last))
        index += count or 1


def _header_lines(page: Page, lines: Sequence[Line], wanted: list[str]) -> int:
    """How many of these lines make up the titles, or 0."""
    seen = ""
    for count, line in enumerate(lines, 1):
        if line.end - line.start > _REACH or page.text[line.start].isdigit():
            return 0
        seen += letters(page[line])
        if len(seen) >= len(wanted):
            return count if len(seen) == len(wanted) and sorted(seen) == wanted else 0
    return 0


def _in_titled_order(form: TableForm, printed: str) -> TableForm:
    places = [printed.find(letters(column.title)) for column in form.columns]
    if -1 in places:
        return form
    return _reordered(form, sorted(range(len(places)), key=places.__getitem__))


def _reordered(form: TableForm, order: Sequence[int]) -> TableForm:
    columns = tuple(form.columns[index] for index in order)
    return TableForm(form.kind, columns, tuple(form.roles[index] for index in order))
