"""Recovers cells whose borders are gone, by finding the likeliest table that prints this way."""

from collections.abc import Sequence

from sfsaudit.model.report import Cell
from sfsaudit.model.text import Span
from sfsaudit.read.headers import Header
from sfsaudit.read.layouts import Body
from sfsaudit.read.page import Line, Part
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.unwrap.scoring import Scores, load_weights
from sfsaudit.read.unwrap.search import Puzzle, Solution, solve
from sfsaudit.read.widths import cell_of_lines, ruler_widths


def recover(
    usage: Usage, header: Header, lines: Sequence[Line], *, wrapped: bool, lined: bool
) -> Body:
    """`wrapped`: the cells were wrapped into columns. `lined`: the line ends survive."""
    page = usage.page
    words = page.words(lines[0].start, lines[-1].end)
    starts = {line.start for line in lines}
    scores = Scores(usage, header.form.roles, [page[word] for word in words], load_weights())
    widths = ruler_widths(usage, header) if wrapped else None
    solution = solve(Puzzle(scores, widths, [w.start in starts for w in words] if lined else None))
    if solution is None:
        return Body([], lines)
    return Body(_rows(usage, header, words, solution))


def _rows(
    usage: Usage, header: Header, words: Sequence[Span], solution: Solution
) -> list[list[Cell]]:
    roles = header.form.roles
    rows: list[list[list[Span]]] = []
    doubted: set[tuple[int, int]] = set()
    ends = [step.word for step in solution.steps[1:]] + [len(words)]
    for step, end in zip(solution.steps, ends, strict=True):
        if step.starts_row:
            rows.append([[] for _ in roles])
        rows[-1][step.column].append(Span(words[step.word].start, words[end - 1].end))
        for word in range(step.word, end):
            for column in solution.doubts.get(word, ()):
                doubted |= {(len(rows) - 1, step.column), (len(rows) - 1, column)}

    def cell(lines: list[Span], row: int, column: int) -> Cell:
        guessed = (row, column) in doubted
        if solution.widths is None:
            return usage.page.cell((Part(*line) for line in lines), guessed)
        return cell_of_lines(usage, lines, roles[column], solution.widths[column], guessed)

    return [
        [cell(lines, row, column) for column, lines in enumerate(cells)]
        for row, cells in enumerate(rows)
    ]
