"""The table of load points."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, pairwise

from sfsaudit.model.cell_figures import parse_number, readings
from sfsaudit.model.errors import UnreadableError
from sfsaudit.model.quantity import nearest
from sfsaudit.model.report import Block, Row, Table
from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.forms import Form, TableForm
from sfsaudit.read.pages.page import Line, Page
from sfsaudit.read.refusals import USE_THE_TEXT
from sfsaudit.read.sections.prose import paragraphs
from sfsaudit.read.tables.headers import letters
from sfsaudit.read.tables.table import Flaw, cell_flaws
from sfsaudit.read.words.rejoining import Usage

_FIGURE = re.compile(r"[\d.,']*\d")
_DECIMALS = re.compile(r"\.|,\d\d?(?!\d)")
_has_digit = re.compile("[0-9]").search
_MOST_GROUPS = 3
_MOST_OPS_A_MEGABYTE = 1000
_CAPTION = re.compile(r"(?i)\[?(?:image: ?)?(?:performance|results?) (?:graph|chart)\]?")
_RULER = re.compile(r"-{3,}(?:\s+-{3,})+")


def read_curve(
    usage: Usage, form: Form, table: TableForm, start: int, end: int
) -> tuple[list[Block], list[Flaw]]:
    page, count = usage.page, len(table.columns)
    lines = (
        _flat_lines(page, count, start, end) if page.layout == "flat" else page.lines(start, end)
    )
    rows, flaws = [], []
    prose: list[Block] = []
    caption_words = _caption_words(form, table)
    for line in lines:
        cells = _cells(page, line, count)
        figures = sum(_is_figure(page[cell]) for cell in cells)
        if len(cells) == count and figures * 2 >= count:
            rows.append(Row(table.columns, tuple(page.cell_between(*cell) for cell in cells)))
        elif figures * 2 > len(cells) or re.fullmatch(r"[\d.]+", page[line]):
            text = page.between(line.start, line.end)
            flaws.append(Flaw(f"a load point should have {count} figures", text))
        elif not _is_caption(page[line], caption_words):
            prose += paragraphs(usage, line.start, line.end)
    limits.enforce(len(rows), limits.TABLE_ROWS, "rows in a table")
    if not rows:
        raise _refusal(page, flaws, end)
    return [Table(table.kind, table.columns, tuple(rows)), *prose], flaws + cell_flaws(table, rows)


def _refusal(page: Page, flaws: Sequence[Flaw], end: int) -> UnreadableError:
    glued = [flaw.text.text for flaw in flaws if flaw.text and " " not in flaw.text.text]
    if glued and any(len(text) > 6 and "." in text for text in glued):
        example = max(glued, key=len)[:30]
        return UnreadableError(f"table cells are glued together ({example}); {USE_THE_TEXT}")
    if not page.text[end:].strip():
        return UnreadableError("the report is cut off before its load table")
    if flaws:
        return UnreadableError(f"no row of the load table can be read; {USE_THE_TEXT}")
    return UnreadableError(f"the load table is missing; {USE_THE_TEXT}")


def _is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text.replace(" ", "")) or (_has_digit(text) and readings(text)))


def _words(page: Page, start: int, end: int) -> list[Span]:
    """Words, each with the unit or footnote mark that follows it."""
    words: list[Span] = []
    for word in page.words(start, end):
        is_suffix = words and not page[word][0].isdigit() and _has_digit(page[words[-1]])
        if is_suffix and readings(page[Span(words[-1].start, word.end)]):
            words[-1] = Span(words[-1].start, word.end)
        else:
            words.append(word)
    return words


def _cells(page: Page, line: Line, count: int) -> list[Span]:
    """Words; or where spaces group thousands, what wider gaps set apart, or else the groups."""
    words = _words(page, line.start, line.end)
    if len(words) <= count:
        return words
    spaced = re.compile(r"\S+(?: \S+)*").finditer(page.text, line.start, line.end)
    groups = [Span(*match.span()) for match in spaced]
    return groups if len(groups) == count else _regrouped(page, words, count)


def _regrouped(page: Page, words: list[Span], count: int) -> list[Span]:
    """Join the groups of thousands, if only one way to do so gives `count` figures."""
    if len(words) > _MOST_GROUPS * count:
        return words
    ways = []
    for cuts in combinations(range(1, len(words)), count - 1):
        bounds = pairwise((0, *cuts, len(words)))
        cells = [Span(words[first].start, words[stop - 1].end) for first, stop in bounds]
        if all(readings(page[cell]) for cell in cells):
            ways.append(cells)
    # A point has more operations than megabytes, or than units of load.
    if len(ways) > 1 and count > 2:
        ways = [cells for cells in ways if _has_most_ops(page, cells)]
    return ways[0] if len(ways) == 1 else words


def _has_most_ops(page: Page, cells: Sequence[Span]) -> bool:
    load, _, ops, megabytes = (readings(page[cell])[0].value for cell in cells)
    return max(load, megabytes) < ops < _MOST_OPS_A_MEGABYTE * megabytes


def _flat_lines(page: Page, count: int, start: int, end: int) -> list[Line]:
    """Cut the figures into rows. Only the latency, second in each, has decimals."""
    ruler = _RULER.search(page.text, start, end)
    words = _words(page, ruler.end() if ruler else start, end)
    figures = [index for index, word in enumerate(words) if _has_digit(page[word])]
    if not figures:
        return page.lines(start, end)
    first, last = figures[0], figures[-1] + 1
    latencies = [index for index in figures if _DECIMALS.search(page[words[index]])]
    is_grouped = any(re.match(r"0\d\d(?![\d.,])", page[words[index]]) for index in figures) or (
        len(latencies) > 1 and last - first >= len(latencies) * (count + 1) - 1
    )
    if is_grouped and latencies:
        cuts = _load_starts(page, words, first, latencies)
    elif (last - first) % count == 0 or not latencies:
        cuts = list(range(first, last, count))
    else:
        cuts = sorted({first, *(max(index - 1, first) for index in latencies)})
    bounds = zip(cuts, [*cuts[1:], last], strict=True)
    rows = [Line(words[low].start, words[high - 1].end, False) for low, high in bounds]
    return [*page.lines(start, rows[0].start), *rows, *page.lines(rows[-1].end, end)]


def _load_starts(page: Page, words: Sequence[Span], first: int, latencies: list[int]) -> list[int]:
    """Where spaces group thousands, a load is as many words as come nearest to the load before."""

    def load(start: int, stop: int) -> Decimal:
        text = page[Span(words[start].start, words[stop - 1].end)] if start < stop else ""
        return parse_number(text) or Decimal(0)

    starts, previous = [first], load(first, latencies[0])
    for before, latency in pairwise(latencies):
        ways = {load(at, latency): at for at in range(max(latency - _MOST_GROUPS, before), latency)}
        previous = nearest(filter(None, ways), previous) if any(ways) else previous
        starts.append(ways.get(previous, latency - 1))
    return sorted(set(starts))


def _caption_words(form: Form, table: TableForm) -> set[str]:
    titles = " ".join([c.title for c in table.columns] + [s.title for s in form.sections])
    return {letters(word) for word in f"{titles} physical virtual -".split()}


def _is_caption(text: str, caption_words: set[str]) -> bool:
    """Column titles, rules, the graph's caption and a menu of the sections."""
    return all(letters(word) in caption_words for word in _CAPTION.sub("", text).split())
