"""Cuts a table's lines into columns, at gutters or where they drift, and groups them in rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, groupby, pairwise

from sfsaudit.model.report import Cell
from sfsaudit.read.forms import TYPED, TableForm
from sfsaudit.read.layouts.aligned.cells import cell_of
from sfsaudit.read.layouts.aligned.drift import Drifting
from sfsaudit.read.layouts.aligned.flowed import unwrapped
from sfsaudit.read.layouts.aligned.gutters import cut_at_gutters
from sfsaudit.read.layouts.aligned.stacking import stack_rows
from sfsaudit.read.layouts.aligned.strips import Cut, Parts, Strip
from sfsaudit.read.layouts.aligned.titles import title_reaches
from sfsaudit.read.layouts.aligned.votes import voted_lefts
from sfsaudit.read.layouts.rows import Body, read_as
from sfsaudit.read.pages.page import Line, Page
from sfsaudit.read.pages.placing import PrintedRun, placed_words, runs_of
from sfsaudit.read.tables.headers import Header
from sfsaudit.read.typed import expectation
from sfsaudit.read.words.rejoining import Usage

# Past these, a table whose columns drift is not searched.
_MOST_WORDS, _MOST_IN_A_LINE = 2_500, 60


@dataclass(frozen=True)
class _Reading:
    """`holes` counts the empty cells, but for a last column of remarks."""

    cost: float
    holes: int
    body: Body
    misfits: dict[str, float]


def read_rows(usage: Usage, header: Header, lines: Sequence[Line]) -> Body:
    page, form = usage.page, header.form
    words = [placed_words(page.text, line.start, line.end) for line in lines]
    above = [placed_words(page.text, line.start, line.end) for line in page.lines(*header.titles)]
    if all(len(runs_of(line)) == 1 and line[0].left == words[0][0].left for line in above + words):
        return read_as("page-text", usage, header, unwrapped(usage, form, lines))
    titles = title_reaches(page, [column.title for column in form.columns], above)
    starts = [header.end, *(line.start for line in lines)]
    turns = [page.turns_between(*pair) for pair in pairwise(starts)]
    rows_of = partial(_reading, usage, form, lines, turns, dict(page.misfits))
    exact = cut_at_gutters(titles, words) if titles else None
    if exact and _is_sound(page, form, exact):
        reading = rows_of(0.0, [Cut(parts) for parts in exact])
        # Only pdftotext hides a cell in its neighbour, and it puts no blank line between rows.
        if not (reading.holes and page.breaks) or lines[0].after_gap:
            return reading.body
    if sum(map(len, words)) > _MOST_WORDS or max(map(len, words)) > _MOST_IN_A_LINE:
        return Body([], [Line(lines[0].start, lines[-1].end, False)])
    sheets = list(accumulate(map(int, turns)))
    readings = []
    for seeds in _seeds(page, form, words, sheets):
        cost, cuts = Drifting(usage, form.roles, titles, words, sheets).cut(seeds)
        readings.append(rows_of(cost, cuts))
        if not readings[-1].holes and not any(cut.guessed for cut in cuts):
            break
    best = min(readings, key=lambda one: one.cost)
    page.misfits = best.misfits
    return Body([_doubting_holes(row) for row in best.body.rows], best.body.unread)


def _seeds(
    page: Page, form: TableForm, words: Sequence[list[PrintedRun]], sheets: Sequence[int]
) -> list[dict[int, Sequence[int]]]:
    """The search may settle on a wrong start, so it is run from none and from a vote."""
    pages = groupby(zip(sheets, words, strict=True), key=lambda pair: pair[0])
    voted = {n: voted_lefts(page.text, form.roles, [w for _, w in group]) for n, group in pages}
    return [voted, {}] if any(voted.values()) else [{}]


def _reading(
    usage: Usage,
    form: TableForm,
    lines: Sequence[Line],
    turns: Sequence[bool],
    misfits: dict[str, float],
    cost: float,
    cuts: Sequence[Cut],
) -> _Reading:
    usage.page.misfits = dict(misfits)
    strips = [
        Strip(cut.parts, line.after_gap, turn, cut.guessed)
        for line, turn, cut in zip(lines, turns, cuts, strict=True)
    ]
    typed = [column for column, role in enumerate(form.roles) if role in TYPED]
    rows: list[list[Cell]] = []
    unread: list[Line] = []
    for stack in stack_rows(usage, strips, typed, typed[0] if typed else 0):
        cells = [cell_of(usage, strips, stack, c, c in typed) for c in range(len(form.roles))]
        cost += stack.cost
        if typed and not any(cells[column].text for column in typed):
            unread += lines[stack.first : stack.last]
        else:
            rows.append(cells)
    may_end_empty = form.roles[-1] not in TYPED
    holes = sum(not cell.text for row in rows for cell in row[: len(row) - may_end_empty])
    return _Reading(cost + 4 * (holes + len(unread)), holes, Body(rows, unread), usage.page.misfits)


def _doubting_holes(row: list[Cell]) -> list[Cell]:
    """Where columns drift, the text of an empty cell may be in another."""
    if all(cell.text for cell in row[:-1]):
        return row
    return [replace(cell, guessed=True) for cell in row]


def _is_sound(page: Page, form: TableForm, lines: Sequence[Parts]) -> bool:
    """Gutters may be chance, above all those of one blank on a printed page."""
    if page.breaks and any(
        right.left - left.right < 2
        for parts in lines
        for left, right in pairwise(filter(None, parts))
    ):
        return False
    for role, column in zip(form.roles, zip(*lines, strict=True), strict=True):
        parts = [part for part in column if part]
        texts = [page.text[part.start : part.end] for part in parts]
        is_flush = len({part.left for part in parts}) == 1
        if any("   " in text or (not is_flush and "  " in text) for text in texts):
            return False
        is_mistyped = not parts or any(expectation(role, text) for text in texts)
        if role in TYPED and is_mistyped and not is_flush:
            return False
    return True
