"""Recovers a table: sets the search its bounds, and runs it again where the result is in doubt."""

import re
from collections.abc import Sequence
from itertools import accumulate, compress, count, pairwise

from sfsaudit.model.report import Cell
from sfsaudit.read.forms import TYPED, Role, TableForm
from sfsaudit.read.layouts.rows import Body
from sfsaudit.read.pages.page import Line
from sfsaudit.read.tables.headers import Header
from sfsaudit.read.tables.widths import PAGE_WIDTH, Width, ruler_widths, usual_widths
from sfsaudit.read.typed import expectation
from sfsaudit.read.unwrap import prose_below
from sfsaudit.read.unwrap.cells import RecoveredCells
from sfsaudit.read.unwrap.search import Beam, Search, Solution
from sfsaudit.read.unwrap.table_words import TableWords
from sfsaudit.read.unwrap.weights import fitted_weights
from sfsaudit.read.words.rejoining import Usage

# By whether the widths are known. A row of parts has four columns of text to tell apart.
# The margins are wide because a figure taken for an item number leads for a while.
_BEAMS = {True: Beam(10, 13.0, 2), False: Beam(14, 13.0, 3)}
_BEAMS_FOR_PARTS = {True: Beam(32, 30.0, 2), False: Beam(60, 34.0, 8)}
_WIDE_BEAM, _WIDE_BEAM_FOR_PARTS = Beam(40, 24.0, 8), Beam(150, 44.0, 16)
_CELL_RUNS_ON, _UNTYPED_ROW_RUNS_ON, _ROW_RUNS_ON = -2.0, -12.0, -40.0
_MOST_WORDS_TWICE = 1500
# A reading at the usual widths is preferred unless it is this much worse.
_USUAL_WIDTHS = 6.0
_LAST_FIGURES = r"\d [\d.,]+ ?[KMGTP]i?B$"
_TOTAL_AND_PROSE = r"Total \d+ [\d., ]+[KMGTP]i?B (?:\d+ )?[A-Z]"


def recover(
    usage: Usage, header: Header, lines: Sequence[Line], *, is_wrapped: bool, has_lines: bool
) -> Body:
    """`is_wrapped`: the cells were wrapped into columns. `has_lines`: the line ends survive."""
    form, has_parts = header.form, "vendor" in header.form.roles
    words, starts = usage.page.split(lines[0].start, lines[-1].end)
    firsts = {line.start for line in lines}
    line_starts = [start in firsts for start in starts] if has_lines else ()
    table = TableWords(usage, form.roles, words, is_wrapped, line_starts)
    total_start = _total_start(words) if form.kind == "disks" else None
    run_ons = None if is_wrapped else _run_ons(table)
    search = Search(table, fitted_weights(form.roles), total_start, run_ons)
    widths = _widths(header, table) if is_wrapped else None
    are_widths_known = all(low == high for low, high in widths or ())
    beam = (_BEAMS_FOR_PARTS if has_parts else _BEAMS)[are_widths_known]
    solution, prose = _above_prose(search, widths, beam)
    if solution is None:
        return Body([], [Line(lines[0].start, lines[-1].end, False)])
    grid = RecoveredCells(table, solution)
    may_run_again = len(words) < _MOST_WORDS_TWICE
    # Even a misread table tells about how wide the formatter made its columns. With few widths
    # left to try, the beam also has room for more rivals.
    if may_run_again and widths and has_parts and not are_widths_known:
        usual = usual_widths(form, grid.lengths(), widths)
        other = search.run(usual, beam, prose) if usual != widths else None
        if other and not other.is_forced and other.score + _USUAL_WIDTHS > solution.score:
            grid = RecoveredCells(table, other)
    rows = grid.cells(starts)
    # What looks like a mistake of the report deserves a closer look before it is reported.
    is_odd = grid.solution.is_forced or not _is_regular(form, rows)
    if may_run_again and (is_odd or _may_hide_digits(grid, widths)):
        other = search.run(widths, _WIDE_BEAM_FOR_PARTS if has_parts else _WIDE_BEAM, prose)
        if other and other.score > grid.solution.score:
            grid = RecoveredCells(table, other)
            rows = grid.cells(starts)
    last = grid.solution.end - 1
    return Body(rows, end=starts[last] + len(words[last]))


def _widths(header: Header, table: TableWords) -> list[Width]:
    widths = ruler_widths(table.usage, header)
    if table.roles[0] == "parameter":
        low, high = widths[0]
        widths[0] = max(low, min(_least_name_width(table), high)), high
    if table.item_starts and table.roles[1] == "count":
        # No column is wider than its longest line, and these lines are known.
        low, high = widths[1]
        longest = max(len("".join(table.words[at + 1 : at + 2])) for at in table.item_starts)
        widths[1] = low, max(low, min(longest, high))
    return widths


def _above_prose(
    search: Search, widths: Sequence[Width] | None, beam: Beam
) -> tuple[Solution | None, dict[int, float]]:
    """The best reading that prose may end, and the scores of prose that it was found with."""
    table = search.table
    odds = prose_below.prose_odds(table, search.total_start) if table.is_wrapped else {}
    prose = prose_below.prose_scores(search, odds)
    solution = search.run(widths, beam, prose)
    if solution and prose_below.is_favoured(odds, solution.end):
        lowered = prose_below.prose_scores(search, prose_below.lowered(odds))
        whole = search.run(widths, beam, lowered)
        if whole and prose_below.is_mistaken(
            RecoveredCells(table, solution), RecoveredCells(table, whole)
        ):
            return whole, lowered
    return solution, prose


def _is_regular(form: TableForm, rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the items count up, each typed cell holds a plain value, and parts are named."""
    for role, column in zip(form.roles, zip(*rows, strict=True), strict=True):
        if role in ("part_type", "vendor") and not all(cell.text for cell in column):
            return False
        if role == "item" and any(cell.text != str(n) for n, cell in enumerate(column, 1)):
            return False
        if role in TYPED and not all(_is_plain(role, cell) for cell in column):
            return False
    return True


def _is_plain(role: Role, cell: Cell) -> bool:
    if not cell.text or expectation(role, cell.text):
        return False
    return role == "size" or (
        " " not in cell.text and (len(cell.pieces) < 2 or len(cell.spans) < 2)
    )


def _may_hide_digits(grid: RecoveredCells, widths: Sequence[Width] | None) -> bool:
    """Whether a figure seen nowhere else fills its column, with a lone digit a line further on."""
    table, steps = grid.table, grid.solution.steps
    if not widths or table.line_starts:
        return False
    words = table.words
    items = {at + offset for at, _, starts_row, _ in steps if starts_row for offset in (0, 1)}
    for at, column, _, _ in steps:
        is_full = table.roles[column] == "count" and len(words[at]) == widths[column][0]
        if is_full and table.usage.counts[words[at]] == 1:
            ahead = words[at : at + PAGE_WIDTH // 2]
            for later, distance in enumerate(accumulate(len(word) + 1 for word in ahead), at):
                is_digit = len(words[later]) == 1 and words[later].isdigit()
                if is_digit and later not in items and PAGE_WIDTH // 2 < distance <= PAGE_WIDTH:
                    return True
    return False


def _run_ons(table: TableWords) -> dict[int, float]:
    """A line that has a row's figures is a row, even if one of them is mistyped."""
    costs = {}
    for start, end in pairwise([*compress(count(), table.line_starts), len(table.words)]):
        line = table.words[start:end]
        if table.roles[0] == "item":
            is_row = line[0].isdigit() and len(line) > 1 and line[1] not in ("x", "X", "of")
        elif TYPED.intersection(table.roles):
            is_row = sum(word[0].isdigit() for word in line[-4:]) > 1
        else:
            costs[start] = _UNTYPED_ROW_RUNS_ON
            continue
        costs[start] = _ROW_RUNS_ON if is_row else _CELL_RUNS_ON
    return costs


def _least_name_width(table: TableWords) -> int:
    """Identifiers before a value are names. The longest one might still be in a description."""
    lengths = [len(table.words[at]) for at in table.identifiers()]
    return sorted(lengths)[-2] if len(lengths) > 1 else 0


def _total_start(words: Sequence[str]) -> int | None:
    """The total ends the table: only its figures follow, or else the capital of a sentence."""
    for at in range(len(words) - 2, 0, -1):
        if words[at] == "Total" and words[at + 1][0].isdigit():
            if at > len(words) - 9:
                return at
            rest = " ".join(words[at:])
            is_above_prose = re.match(_TOTAL_AND_PROSE, rest) and not re.search(_LAST_FIGURES, rest)
            return at if is_above_prose else None
    return None
