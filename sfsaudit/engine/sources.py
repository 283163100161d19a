"""Read what a path on the command line stands for."""

import sys
from pathlib import Path

from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.report import Report
from sfsaudit.read import read_bytes, read_path

STDIN = Path("-")


def read_source(path: Path, summary: Path | None = None) -> Report:
    if path != STDIN:
        return read_path(path, summary)
    if summary:
        raise SfsauditError("--summary needs the report as a file, not on standard input")
    if sys.stdin is None or sys.stdin.isatty():
        raise UnreadableError("nothing is piped to standard input")
    return read_bytes(sys.stdin.buffer.read(64_000_000), "-")
