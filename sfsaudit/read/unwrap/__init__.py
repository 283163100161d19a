"""Recovers cells whose borders are gone, by finding the likeliest table that prints this way."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sfsaudit.model.report import Cell
from sfsaudit.read.forms import TYPED, TableForm
from sfsaudit.read.headers import Header
from sfsaudit.read.layouts import Body
from sfsaudit.read.page import Line
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.typed import expectation
from sfsaudit.read.unwrap import below
from sfsaudit.read.unwrap.dealt import Dealt
from sfsaudit.read.unwrap.scoring import Scores
from sfsaudit.read.unwrap.search import (
    Effort,
    Puzzle,
    Solution,
    effort_for,
    solve,
    thorough_effort_for,
)
from sfsaudit.read.unwrap.setting import Setting
from sfsaudit.read.unwrap.weights import load_weights
from sfsaudit.read.widths import PAGE_WIDTH, Width, ruler_widths, usual_widths

_CELL_RUNS_ON, _UNTYPED_ROW_RUNS_ON, _ROW_RUNS_ON = -2.0, -12.0, -40.0
_MOST_WORDS_TWICE = 1500
# A reading at the usual widths is preferred unless it is this much worse.
_USUAL_WIDTHS = 6.0
_LAST_FIGURES = r"\d [\d.,]+ ?[KMGTP]i?B$"
_TOTAL_AND_PROSE = r"Total \d+ [\d., ]+[KMGTP]i?B (?:\d+ )?[A-Z]"


def recover(
    usage: Usage, header: Header, lines: Sequence[Line], *, wrapped: bool, lined: bool
) -> Body:
    """`wrapped`: the cells were wrapped into columns. `lined`: the line ends survive."""
    spans = usage.page.words(lines[0].start, lines[-1].end)
    starts = {line.start for line in lines}
    line_starts = [span.start in starts for span in spans] if lined else None
    words = usage.page.text[lines[0].start : lines[-1].end].split()
    setting = Setting(usage, header.form.roles, words, wrapped, line_starts)
    puzzle = _puzzle(header, Scores(setting, load_weights()))
    effort = effort_for(puzzle)
    puzzle, solution = _above_prose(puzzle, effort)
    if solution is None:
        return Body([], [Line(lines[0].start, lines[-1].end, False)])
    dealt = Dealt(setting, solution)
    if len(spans) < _MOST_WORDS_TWICE:
        dealt = _at_usual_widths(header.form, puzzle, effort, dealt)
    rows = dealt.cells(spans)
    # What looks like a mistake of the report deserves a closer look before it is reported.
    is_odd = dealt.solution.is_forced or not _is_regular(header.form, rows)
    if len(spans) < _MOST_WORDS_TWICE and (is_odd or _may_hide_digits(puzzle, dealt.solution)):
        second = solve(puzzle, thorough_effort_for(puzzle))
        if second and second.score > dealt.solution.score:
            dealt = Dealt(setting, second)
            rows = dealt.cells(spans)
    return Body(rows, end=spans[dealt.solution.end - 1].end)


def _puzzle(header: Header, scores: Scores) -> Puzzle:
    setting = scores.setting
    total = _total_start(scores.words) if header.form.kind == "disks" else None
    if not setting.is_wrapped:
        return Puzzle(scores, None, total, _run_ons(scores, setting.line_starts or ()))
    widths = ruler_widths(setting.usage, header)
    if header.form.roles[0] == "parameter":
        low, high = widths[0]
        widths[0] = Width(max(low, min(_least_name_width(setting), high)), high)
    if setting.item_starts and setting.roles[1] == "count":
        # No column is wider than its longest line, and these lines are known.
        low, high = widths[1]
        longest = max(len("".join(setting.words[at + 1 : at + 2])) for at in setting.item_starts)
        widths[1] = Width(low, max(low, min(longest, high)))
    return Puzzle(scores, widths, total)


def _above_prose(puzzle: Puzzle, effort: Effort) -> tuple[Puzzle, Solution | None]:
    """Solve the puzzle with the ways in which prose may end it, and return it with them."""
    scores, setting = puzzle.scores, puzzle.scores.setting
    if not setting.is_wrapped:
        return puzzle, solve(puzzle, effort)
    odds = below.prose_odds(setting, puzzle.total_start)
    puzzle = puzzle._replace(prose=below.prose_scores(scores, odds))
    solution = solve(puzzle, effort)
    if solution and below.is_favoured(odds, solution.end):
        wary = puzzle._replace(prose=below.prose_scores(scores, below.lowered(odds)))
        whole = solve(wary, effort)
        if whole and below.is_mistaken(Dealt(setting, solution), Dealt(setting, whole)):
            return wary, whole
    return puzzle, solution


def _at_usual_widths(form: TableForm, puzzle: Puzzle, effort: Effort, dealt: Dealt) -> Dealt:
    """Even a misread table tells about how wide the formatter made its columns.

    With few widths left to try, the beam also has room for more rivals.
    """
    if not puzzle.widths or "vendor" not in form.roles:
        return dealt
    widths = usual_widths(form, dealt.lengths(), puzzle.widths)
    if widths == puzzle.widths:
        return dealt
    usual = solve(puzzle._replace(widths=widths), effort)
    if usual and not usual.is_forced and usual.score + _USUAL_WIDTHS > dealt.solution.score:
        return Dealt(dealt.setting, usual)
    return dealt


def _is_regular(form: TableForm, rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the items count up, each typed cell holds a plain value, and parts are named."""
    for number, row in enumerate(rows, 1):
        for role, cell in zip(form.roles, row, strict=True):
            if role in TYPED and (not cell.text or expectation(role, cell.text)):
                return False
            if role in ("part_type", "vendor") and not cell.text:
                return False
            if role == "item" and cell.text != str(number):
                return False
            if role in TYPED and role != "size" and (" " in cell.text or len(cell.spans) > 1):
                return False
    return True


def _may_hide_digits(puzzle: Puzzle, solution: Solution) -> bool:
    """Whether a figure seen nowhere else fills its column, with a lone digit a line further on."""
    if not puzzle.widths or puzzle.scores.setting.line_starts:
        return False
    words, roles = puzzle.scores.words, puzzle.scores.roles
    items = {step.word + offset for step in solution.steps if step.starts_row for offset in (0, 1)}
    for at, column, _, _ in solution.steps:
        is_full = roles[column] == "count" and len(words[at]) == puzzle.widths[column].low
        if is_full and puzzle.scores.usage.counts[words[at]] == 1:
            ahead = words[at : at + PAGE_WIDTH // 2]
            for later, distance in enumerate(accumulate(len(word) + 1 for word in ahead), at):
                is_digit = len(words[later]) == 1 and words[later].isdigit()
                if is_digit and later not in items and PAGE_WIDTH // 2 < distance <= PAGE_WIDTH:
                    return True
    return False


def _run_ons(scores: Scores, line_starts: Sequence[bool]) -> dict[int, float]:
    """A line that has a row's figures is a row, even if one of them is mistyped."""
    starts = [at for at, starts_line in enumerate(line_starts) if starts_line]
    costs = {}
    for start, end in pairwise([*starts, len(line_starts)]):
        line = scores.words[start:end]
        if scores.roles[0] == "item":
            is_row = line[0].isdigit() and len(line) > 1 and line[1] not in ("x", "X", "of")
        elif any(scores.is_typed):
            is_row = sum(word[0].isdigit() for word in line[-4:]) > 1
        else:
            costs[start] = _UNTYPED_ROW_RUNS_ON
            continue
        costs[start] = _ROW_RUNS_ON if is_row else _CELL_RUNS_ON
    return costs


def _least_name_width(setting: Setting) -> int:
    """Identifiers before a value are names. The longest one might still be in a description."""
    lengths = [len(setting.words[at]) for at in setting.identifiers()]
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
