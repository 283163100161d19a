"""Takes out the headers and footers that printing puts on every page."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sfsaudit.model.text import Span

_COUNTER = r"(?im)(?:page |  ){}(?: ?/ ?| of )\d+ *\r?$"
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_EDGE_LINES, _MOST_PAGES = 3, 2_000


def unpaged(text: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The text at the same offsets; where each later page starts; and those after a lost one."""
    if text.count("\f") > _MOST_PAGES or len(cuts := _page_ends(text)) > _MOST_PAGES:
        return text, (), ()
    pages = [[Span(*m.span()) for m in _LINE.finditer(text, *page)] for page in pairwise(cuts)]
    pages = [lines for lines in pages if lines]
    if len(pages) < 2:
        return text, (), ()
    margins: set[Span] = set()
    skips: set[int] = set()
    for edge in (slice(_EDGE_LINES), slice(-_EDGE_LINES, None)):
        for lines, numbers in _repeated(text, [page[edge] for page in pages]):
            margins.update(lines.values())
            steps = pairwise(zip(lines, numbers, strict=False))
            skips.update(page for (before, a), (page, b) in steps if b - a > page - before)
    bodies = [[line for line in page if line not in margins] for page in pages]
    starts = {number: body[0].start for number, body in enumerate(bodies) if body}
    if margins:
        text = _closed_up(text, [body for body in bodies if body], margins)
    return (text, list(starts.values())[1:], [starts[n] for n in sorted(skips) if n in starts])


def _page_ends(text: str) -> list[int]:
    """Form feeds, or where a copy lost those, the lines that count the pages."""
    if "\f" in text:
        return [0, *(feed.end() for feed in re.finditer("\f", text)), len(text)]
    if re.search(r"1(?:/| / | of )\d+ *\r?\n", text) and re.search(_COUNTER.format(1), text):
        return [0, *(m.end() for m in re.finditer(_COUNTER.format(r"\d+"), text)), len(text)]
    return []


def _repeated(
    text: str, edges: Sequence[Sequence[Span]]
) -> Iterator[tuple[dict[int, Span], list[int]]]:
    """Lines that each page has at this edge, the same but for its number; and those numbers."""
    alike: dict[str, dict[int, Span]] = defaultdict(dict)
    for number, lines in enumerate(edges):
        for line in lines:
            shape = re.sub(r"\d+", "0", "".join(text[line.start : line.end].split()))
            alike[shape].setdefault(number, line)
    for shape, found in alike.items():
        # Without a date or number it could be the header of a long table, so all but the first
        # page must have it.
        is_on_most = "0" in shape and len(found) > max(len(edges) / 2, 2)
        if not is_on_most and len(found.keys() | ({0} if len(edges) > 3 else set())) < len(edges):
            continue
        # The clock may tick while the pages are printed.
        untimed = (re.sub(r"\d+(?::\d\d)+", "", text[start:end]) for start, end in found.values())
        figures = [re.findall(r"\d{1,9}", line) for line in untimed]
        varying = [list(map(int, one)) for one in zip(*figures, strict=False) if len(set(one)) > 1]
        if not varying and re.search(r"\w", shape):
            yield found, []
        elif len(varying) == 1 and all(0 < b - a < 9 for a, b in pairwise(varying[0])):
            yield found, varying[0]


def _closed_up(text: str, bodies: Sequence[Sequence[Span]], margins: set[Span]) -> str:
    """Let each page go on from the line before it. A paragraph ends only with a sentence."""
    chars = list(text)
    for start, end in margins:
        chars[start:end] = "\f" * (end - start)
    for above, below in pairwise(bodies):
        start, end = above[-1].end, below[0].start
        end = start + len(text[start:end].rstrip(" \t"))
        ends = "\n\n" if text[start - 1] == "." and end - start > 1 else "\n"
        chars[start:end] = ends.rjust(end - start, "\f")[: end - start]
    return "".join(chars)
