"""Tables rebuilt to fit the window."""

from dataclasses import dataclass

from rich.cells import cell_len

from sfsaudit.tui.document.lines import Decoration, Run, ScreenLine, wrap
from sfsaudit.tui.document.passages import Passages

GUESSED, CORRECTED = "≈", "✎"
_LONGEST_KEPT_WORD = 12
_INDENT = 1  # room for the sign of a guessed cell in the first column


@dataclass(frozen=True)
class Grid:
    """Rows of passages, by number. Label/value lines are a grid without titles."""

    titles: tuple[str, ...]
    right_aligned: tuple[bool, ...]
    rows: tuple[tuple[int, ...], ...]
    has_total: bool = False

    def lines(self, passages: Passages, width: int) -> list[ScreenLine]:
        widths, gap = self._fit(passages, width - _INDENT)
        starts = [_INDENT + sum(widths[:at]) + gap * at for at in range(len(widths))]
        columns = list(zip(starts, widths, self.right_aligned, strict=True))
        end = starts[-1] + widths[-1]
        rule = ScreenLine(decorations=[Decoration(0, "─" * end, "rule")])
        lines = [*self._header(columns), rule] if self.titles else []
        for number, row in enumerate(self.rows):
            is_total = self.has_total and number == len(self.rows) - 1
            if is_total:
                lines.append(rule)
            striped = bool(self.titles) and number % 2 == 1 and not is_total
            lines += _row_lines(passages, row, columns, end if striped else 0)
        return lines

    def _fit(self, passages: Passages, width: int) -> tuple[list[int], int]:
        """Give each column its longest word, then share what is left by need."""
        count = len(self.right_aligned)
        least, most = [], []
        for at in range(count):
            cells = [passages[row[at]].shown for row in self.rows]
            title = self.titles[at] if self.titles else ""
            words = [word for text in (*cells, title) for word in text.split()]
            longest_word = max(map(cell_len, words), default=1)
            least.append(min(longest_word, _LONGEST_KEPT_WORD))
            most.append(max([longest_word, *map(cell_len, cells)]))
        if not self.titles:
            least[0] = min(most[0], width // 2)
        gap = 2 if sum(least) + 2 * (count - 1) + 12 <= width else 1
        return _shared(least, most, width - gap * (count - 1)), gap

    def _header(self, columns: list[tuple[int, int, bool]]) -> list[ScreenLine]:
        wrapped = [
            [title[start:end] for start, end in wrap(title, width)]
            for title, (_, width, _) in zip(self.titles, columns, strict=True)
        ]
        lines = [ScreenLine() for _ in range(max(map(len, wrapped)))]
        for parts, (x, width, right) in zip(wrapped, columns, strict=True):
            for line, part in zip(lines[-len(parts) :], parts, strict=True):
                line.decorations.append(Decoration(x, part.rjust(width if right else 0), "column"))
        return lines


def _shared(least: list[int], most: list[int], room: int) -> list[int]:
    widths = list(least)
    while sum(widths) > room and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1
    for _ in range(room - sum(widths)):
        wanting = [at for at, width in enumerate(widths) if width < most[at]]
        if not wanting:
            break
        # The square root lets long prose grow without starving the short names beside it.
        widths[max(wanting, key=lambda at: most[at] ** 0.5 / widths[at])] += 1
    return widths


def _row_lines(
    passages: Passages, row: tuple[int, ...], columns: list[tuple[int, int, bool]], stripe: int
) -> list[ScreenLine]:
    wrapped = [
        wrap(passages[n].shown, width) for n, (_, width, _) in zip(row, columns, strict=True)
    ]
    lines = [ScreenLine(stripe=stripe) for _ in range(max(map(len, wrapped)))]
    for number, parts, (x, width, right) in zip(row, wrapped, columns, strict=True):
        passage = passages[number]
        for line, (start, end) in zip(lines, parts, strict=False):
            padding = width - max(cell_len(passage.shown[start:end]), 1) if right else 0
            line.runs.append(Run(x + padding, number, start, end))
        if (cell := passage.cell) and (cell.guessed or cell.corrected):
            sign, style = (CORRECTED, "passed") if cell.corrected else (GUESSED, "warning")
            lines[0].decorations.append(Decoration(lines[0].runs[-1].x - 1, sign, style))
    return lines
