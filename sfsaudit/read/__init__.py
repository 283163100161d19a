"""Bytes to a Report, whatever the layout. Every failure is an UnreadableError."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from sfsaudit.model.errors import UnreadableError
from sfsaudit.model.report import Report, RunSummary
from sfsaudit.read import limits
from sfsaudit.read.files.containers import has_members, most_bytes, read_file

__all__ = ["has_members", "read_bytes", "read_path"]


def read_path(path: Path, summary: Path | None = None) -> Report:
    """Read a report, or a zip or mail that holds one; the path `-` is standard input.

    `summary` names the run's `sfssum` file, and takes the place of any in the zip.
    """
    data = _take(sys.stdin.buffer) if str(path) == "-" else _load(path)
    if summary is None:
        return read_bytes(data, str(path))
    run = _load_summary(summary)
    report = replace(read_file(data, str(path), seeks_summary=False), summary=run)
    if report.generation == "2008":
        raise UnreadableError(
            f"run summary {summary}: the report is of SPECsfs2008, "
            "and only the curves of 2014 and 2020 are compared with one"
        )
    return report


def read_bytes(data: bytes, name: str) -> Report:
    return read_file(data, name, seeks_summary=True)


def _load(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return _take(stream)
    except FileNotFoundError:
        raise UnreadableError("no such file") from None
    except IsADirectoryError:
        raise UnreadableError("a folder, not a file") from None
    except OSError as error:
        raise UnreadableError(f"cannot be read: {error.strerror or error}") from None


def _take(stream: BinaryIO) -> bytes:
    """Read no further than shows that a limit is passed."""
    data = stream.read(limits.REPORT_BYTES + 1)
    if len(data) > limits.REPORT_BYTES:
        data += stream.read(most_bytes(data) - limits.REPORT_BYTES)
    return data


def _load_summary(path: Path) -> RunSummary:
    from sfsaudit.read.files.summary import read_summary

    try:
        data = _load(path)
    except UnreadableError as error:
        raise UnreadableError(f"run summary {path}: {error.reason}") from None
    return read_summary(data, str(path))
