"""A table as it is drawn, and the lines that it is drawn on."""

from collections.abc import Sequence
from dataclasses import dataclass

from sfsaudit.model.text import Span

# A cell is the stretches of text in it, one a line.
DrawnCell = list[Span]
DrawnRow = list[DrawnCell]


@dataclass(frozen=True)
class Drawn:
    """The table takes lines `first` up to `last`. `widths` are those of a grid's columns."""

    first: int
    last: int
    rows: list[DrawnRow]
    widths: Sequence[int] = ()


class Sheet:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.bare = [line.strip() for line in self.lines]
        self.starts = [0]
        for line in self.lines:
            self.starts.append(self.starts[-1] + len(line) + 1)

    def span(self, index: int) -> Span:
        """A line without its outer blanks."""
        line = self.lines[index]
        start = self.starts[index] + len(line) - len(line.lstrip())
        return Span(start, start + len(self.bare[index]))

    def is_blank(self, index: int) -> bool:
        return not 0 <= index < len(self.bare) or not self.bare[index]

    def paragraph_end(self, index: int) -> int:
        while not self.is_blank(index):
            index += 1
        return index


def stacked(lines: list[list[Span]]) -> DrawnRow:
    """The row whose cells are wrapped over these lines."""
    count = max(map(len, lines), default=0)
    return [[line[column] for line in lines if column < len(line)] for column in range(count)]
