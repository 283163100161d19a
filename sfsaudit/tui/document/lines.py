"""Lines that are wrapped ahead of painting, so that a repaint costs only what is in view."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rich.cells import cell_len, chop_cells

from sfsaudit.tui.document.passages import Passages, Position

_WORD = re.compile(r"\S+")
_JOINT = re.compile(r"[^-/,_]*[-/,_]*")


@dataclass(frozen=True)
class Run:
    """Characters `start` up to `end` of a passage, shown from column `x`."""

    x: int
    passage: int
    start: int
    end: int


@dataclass(frozen=True)
class Decoration:
    """What the viewer adds to the report: a rule, a column's title, a sign."""

    x: int
    text: str
    style: str


@dataclass
class ScreenLine:
    runs: list[Run] = field(default_factory=list)
    decorations: list[Decoration] = field(default_factory=list)
    stripe: int = 0  # the width of the shade behind every other row of a table


class Wrapped:
    """Passages laid out at one width."""

    def __init__(self, passages: Passages, lines: list[ScreenLine], width: int) -> None:
        self.passages, self.lines, self.width = passages, lines, width
        self._runs: dict[int, list[tuple[int, Run]]] = defaultdict(list)
        for y, line in enumerate(lines):
            for run in line.runs:
                self._runs[run.passage].append((y, run))

    def locate(self, position: Position) -> tuple[int, int]:
        """Return the column and line of a position."""
        runs = self._runs[position.passage]
        if not runs:
            return 0, 0
        y, run = next(
            (pair for pair in reversed(runs) if pair[1].start <= position.offset), runs[0]
        )
        return run.x + cell_len(self.passages[run.passage].shown[run.start : position.offset]), y

    def position_at(self, x: int, y: int) -> Position | None:
        """Return the character of a line that is nearest to a column."""
        runs = self.lines[y].runs if 0 <= y < len(self.lines) else []
        if not runs:
            return None
        run = min(runs, key=lambda run: max(run.x - x, x - self._last_column(run), 0))
        shown, offset, column = self.passages[run.passage].shown, run.start, run.x
        while offset < run.end - 1 and (column := column + cell_len(shown[offset])) <= x:
            offset += 1
        return Position(run.passage, offset)

    def position_from(self, x: int, y: int, step: int) -> Position | None:
        """Like `position_at`, but pass over blank lines and rules, upward or downward."""
        rows = range(y, len(self.lines)) if step > 0 else range(min(y, len(self.lines) - 1), -1, -1)
        return next(filter(None, (self.position_at(x, row) for row in rows)), None)

    def _last_column(self, run: Run) -> int:
        return run.x + max(cell_len(self.passages[run.passage].shown[run.start : run.end]) - 1, 0)


def wrap(text: str, width: int) -> list[tuple[int, int]]:
    """Return the start and end of each line. Even empty text has one."""
    if cell_len(text) <= width:
        return [(0, len(text))]
    lines: list[tuple[int, int]] = []
    for start, end in _unbroken(text, max(width, 2)):
        if lines and cell_len(text[lines[-1][0] : end]) <= width:
            lines[-1] = (lines[-1][0], end)
        else:
            lines.append((start, end))
    return lines or [(0, 0)]


def _unbroken(text: str, width: int) -> Iterator[tuple[int, int]]:
    """Yield the words. One wider than a line breaks at its hyphens and slashes, or anywhere."""
    for word in _WORD.finditer(text):
        if cell_len(word[0]) <= width:
            yield word.span()
            continue
        at = word.start()
        for joint in filter(None, _JOINT.findall(word[0])):
            for part in chop_cells(joint, width):
                yield at, at + len(part)
                at += len(part)
