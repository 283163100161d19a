"""Lines of styled text. Rich paints them on a terminal; a pipe gets them plain, without Rich."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from sfsaudit.model.finding import Severity
from sfsaudit.model.text import printable

if TYPE_CHECKING:
    from rich.console import Console

Part = tuple[str, str]  # text, and a Rich style
Line = Sequence[Part]

SEVERITY_STYLES: dict[Severity, str] = {
    "error": "bold red",
    "warning": "bold yellow",
    "note": "bold cyan",
}
_PIPE_WIDTH = 100
_BREAKS = dict.fromkeys(map(ord, "\n\t\u2028\u2029"), " ")


def one_line(text: str) -> str:
    """Make text from a report or a file name safe to show, character for character."""
    return printable(text).translate(_BREAKS)


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class Painter:
    """Writes lines to a stream. Only the console gets colour, by NO_COLOR and FORCE_COLOR."""

    def __init__(self, stream: TextIO, *, to_console: bool) -> None:
        self._stream = stream
        self.is_terminal = to_console and stream.isatty()
        is_forced = to_console and bool(os.environ.get("FORCE_COLOR"))
        self._is_plain = bool(os.environ.get("NO_COLOR")) or not (self.is_terminal or is_forced)
        self.width = _terminal_width(stream) if self.is_terminal else _PIPE_WIDTH

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        return Console(file=self._stream)

    def write(self, lines: Iterable[Line]) -> None:
        if self._is_plain:
            plain = ("".join(text for text, _ in line) for line in lines)
            self._stream.write("".join(f"{one_line(line).rstrip()}\n" for line in plain))
            return
        from rich.text import Text

        for line in lines:
            parts = ((one_line(text), style) for text, style in line)
            self._console.print(Text.assemble(*parts), soft_wrap=True)


def _terminal_width(stream: TextIO) -> int:
    try:
        return max(os.get_terminal_size(stream.fileno()).columns or _PIPE_WIDTH, 40)
    except (OSError, ValueError):
        return _PIPE_WIDTH
