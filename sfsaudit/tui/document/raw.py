"""The file as it was saved."""

import re

from rich.cells import cell_len

from sfsaudit.model.report import Source
from sfsaudit.model.text import Piece, Text
from sfsaudit.tui.document.lines import Run, ScreenLine, Wrapped, wrap
from sfsaudit.tui.document.passages import Passage, Passages

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
# Lines up to this long are columns that wrapping would ruin, so they scroll sideways instead.
_LONGEST_UNWRAPPED = 132


class Raw:
    def __init__(self, source: Source) -> None:
        self.passages = Passages(
            Passage(Text(line[1], (Piece(0, len(line[1]), *line.span(1)),) if line[1] else ()))
            for line in _LINE.finditer(source.text)
            if line[0]
        )
        self._widest = max((cell_len(passage.shown) for passage in self.passages.all), default=0)

    def wrapped(self, width: int) -> Wrapped:
        if self._widest <= _LONGEST_UNWRAPPED:
            width = max(width, self._widest)
        lines = [
            ScreenLine([Run(0, number, start, end)])
            for number, passage in enumerate(self.passages.all)
            for start, end in wrap(passage.shown, width)
        ]
        return Wrapped(self.passages, lines, width)
