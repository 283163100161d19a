"""Recovers cells whose borders are gone, by finding the likeliest table that prints this way."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from sfsaudit.model.report import Cell
from sfsaudit.model.text import Span
from sfsaudit.read.forms import TYPED, TableForm
from sfsaudit.read.headers import Header
from sfsaudit.read.layouts import Body
from sfsaudit.read.page import Line, Part
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.typed import expectation
from sfsaudit.read.unwrap.scoring import Scores
from sfsaudit.read.unwrap.search import QUICK, THOROUGH, WIDER, Puzzle, Solution, solve
from sfsaudit.read.unwrap.weights import load_weights
from sfsaudit.read.widths import PAGE_WIDTH, Width, cell_of_lines, ruler_widths

_CELL_RUNS_ON, _UNTYPED_ROW_RUNS_ON, _ROW_RUNS_ON = -2.0, -12.0, -40.0
_MOST_WORDS_TWICE = 1500


def recover(
    usage: Usage, header: Header, lines: Sequence[Line], *, wrapped: bool, lined: bool
) -> Body:
    """`wrapped`: the cells were wrapped into columns. `lined`: the line ends survive."""
    page = usage.page
    words = page.words(lines[0].start, lines[-1].end)
    starts = {line.start for line in lines}
    texts = page.text[lines[0].start : lines[-1].end].split()
    scores = Scores(usage, header.form.roles, texts, load_weights())
    widths = ruler_widths(usage, header) if wrapped else None
    if widths and header.form.roles[0] == "parameter":
        low, high = widths[0]
        widths[0] = Width(max(low, min(_least_name_width(scores), high)), high)
    line_starts = [word.start in starts for word in words] if lined else None
    total = _total_start(scores.words) if header.form.kind == "disks" else None
    run_ons = {} if wrapped or not line_starts else _run_ons(scores, line_starts)
    puzzle = Puzzle(scores, widths, line_starts, total, run_ons)
    is_exact = all(low == high for low, high in widths or ())
    if (solution := solve(puzzle, QUICK if is_exact else WIDER)) is None:
        return Body([], [Line(lines[0].start, lines[-1].end, False)])
    rows = _rows(usage, header, words, solution)
    # What looks like a mistake of the report deserves a closer look before it is reported.
    efforts = (WIDER, THOROUGH) if is_exact else (THOROUGH,)
    for effort in efforts if len(words) < _MOST_WORDS_TWICE else ():
        is_odd = solution.is_forced or not _is_regular(header.form, rows)
        if not is_odd and not _may_hide_digits(puzzle, solution):
            break
        second = solve(puzzle, effort)
        if second and second.score > solution.score:
            solution, rows = second, _rows(usage, header, words, second)
    return Body(rows)


def _is_regular(form: TableForm, rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the items count up, and each typed cell holds a plain value of its type."""
    for number, row in enumerate(rows, 1):
        for role, cell in zip(form.roles, row, strict=True):
            if role in TYPED and (not cell.text or expectation(role, cell.text)):
                return False
            if role == "item" and cell.text != str(number):
                return False
            if role in TYPED and role != "size" and (" " in cell.text or len(cell.spans) > 1):
                return False
    return True


def _may_hide_digits(puzzle: Puzzle, solution: Solution) -> bool:
    """Whether a figure seen nowhere else fills its column, with a lone digit a line further on."""
    if not puzzle.widths or puzzle.line_starts:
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


def _least_name_width(scores: Scores) -> int:
    """Identifiers before a value are names. The longest one might still be in a description."""
    lengths = [
        len(word)
        for word, name, value in zip(scores.words, scores.traits, scores.traits[1:], strict=False)
        if name.shape in ("snake", "dotted", "camel")
        and not name.closing
        and (value.bare[:1].isdigit() or value.tag == "setting")
    ]
    return sorted(lengths)[-2] if len(lengths) > 1 else 0


def _total_start(words: Sequence[str]) -> int | None:
    last = range(len(words) - 2, max(len(words) - 9, 0), -1)
    return next((at for at in last if words[at] == "Total" and words[at + 1][0].isdigit()), None)


def _rows(
    usage: Usage, header: Header, words: Sequence[Span], solution: Solution
) -> list[list[Cell]]:
    roles = header.form.roles
    rows: list[list[list[Span]]] = []
    places: list[tuple[int, int]] = []
    ends = [step.word for step in solution.steps[1:]] + [len(words)]
    for step, end in zip(solution.steps, ends, strict=True):
        if step.starts_row:
            rows.append([[] for _ in roles])
        rows[-1][step.column].append(Span(words[step.word].start, words[end - 1].end))
        places += [(len(rows) - 1, step.column)] * (end - step.word)
    doubted = {places[word] for word, _ in solution.doubts}
    doubted |= {(places[word][0], rival) for word, rival in solution.doubts}

    def cell(lines: list[Span], row: int, column: int) -> Cell:
        # A figure put together from two lines is never certain.
        is_pieced = roles[column] in ("count", "ports") and len(lines) > 1
        guessed = is_pieced or (row, column) in doubted
        if solution.widths is None:
            return usage.page.cell((Part(*line) for line in lines), guessed)
        return cell_of_lines(usage, lines, roles[column], solution.widths[column], guessed)

    return [
        [cell(lines, row, column) for column, lines in enumerate(cells)]
        for row, cells in enumerate(rows)
    ]
