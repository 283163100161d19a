"""A terminal that may vanish: a closed window, or a dropped SSH link."""

import io
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Forgiving(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def ignore_failed_writes() -> None:
    """A failed write kills Textual's output thread, and the app then waits for it for ever."""
    if os.name == "posix":
        raw = _Forgiving(sys.stderr.fileno(), "w", closefd=False)
        stream = io.TextIOWrapper(io.BufferedWriter(raw), sys.stderr.encoding, "backslashreplace")
        sys.__stderr__ = stream  # type: ignore[misc]


def is_gone() -> bool:
    return not os.isatty(0)
