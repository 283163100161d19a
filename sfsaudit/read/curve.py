"""The table of load points."""

import re
from collections.abc import Sequence

from sfsaudit.model.errors import UnreadableError
from sfsaudit.model.report import Block, Row, Table
from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.forms import Form, TableForm
from sfsaudit.read.headers import letters
from sfsaudit.read.page import Line, Page, Part
from sfsaudit.read.prose import paragraphs
from sfsaudit.read.refusals import USE_THE_TEXT
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.tables import Flaw, cell_flaws

_FIGURE = re.compile(r"[\d.,']*\d")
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
    furniture = _furniture(form, table)
    for line in lines:
        cells = _cells(page, line, count)
        figures = sum(bool(_FIGURE.fullmatch(page[cell].replace(" ", ""))) for cell in cells)
        if len(cells) == count and figures * 2 >= count:
            rows.append(Row(table.columns, tuple(page.cell([Part(*cell)]) for cell in cells)))
        elif figures * 2 > len(cells) or re.fullmatch(r"[\d.]+", page[line]):
            text = page.between(line.start, line.end)
            flaws.append(Flaw(f"a load point should have {count} figures", text))
        elif not _is_furniture(page[line], furniture):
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


def _cells(page: Page, line: Line, count: int) -> list[Span]:
    """Words, or where spaces group thousands, what tabs or wider gaps set apart."""
    words = page.words(line.start, line.end)
    if len(words) <= count:
        return words
    spaced = re.compile(r"\S+(?: \S+)*").finditer(page.text, line.start, line.end)
    groups = [Span(*match.span()) for match in spaced]
    return groups if len(groups) == count else words


def _flat_lines(page: Page, count: int, start: int, end: int) -> list[Line]:
    """Cut the figures into rows. Only the latency, second in each, has a decimal point."""
    ruler = _RULER.search(page.text, start, end)
    words = page.words(ruler.end() if ruler else start, end)
    figures = [index for index, word in enumerate(words) if re.search(r"\d", page[word])]
    if not figures:
        return page.lines(start, end)
    first, last = figures[0], figures[-1] + 1
    latencies = [index for index in figures if "." in page[words[index]]]
    if (last - first) % count == 0 or not latencies:
        cuts = list(range(first, last, count))
    else:
        cuts = sorted({first, *(max(index - 1, first) for index in latencies)})
    bounds = zip(cuts, [*cuts[1:], last], strict=True)
    rows = [Line(words[low].start, words[high - 1].end, False) for low, high in bounds]
    return [*page.lines(start, rows[0].start), *rows, *page.lines(rows[-1].end, end)]


def _furniture(form: Form, table: TableForm) -> set[str]:
    titles = " ".join([c.title for c in table.columns] + [s.title for s in form.sections])
    return {letters(word) for word in f"{titles} physical virtual -".split()}


def _is_furniture(text: str, furniture: set[str]) -> bool:
    """Column titles, rules, the graph's caption and a menu of the sections."""
    return all(letters(word) in furniture for word in _CAPTION.sub("", text).split())
