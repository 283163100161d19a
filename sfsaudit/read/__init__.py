"""Bytes to a Report, whatever the layout. Every failure is an UnreadableError."""

import hashlib
import sys
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from sfsaudit.model.errors import UnreadableError
from sfsaudit.model.report import Report, RunSummary, Source
from sfsaudit.read import limits, refusals
from sfsaudit.read.assembly import assemble
from sfsaudit.read.decoding import decode

__all__ = ["read_bytes", "read_path"]

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


def read_path(path: Path, summary: Path | None = None) -> Report:
    """Read a report or a submission's zip; the path `-` is standard input.

    `summary` names the run's `sfssum` file, and takes the place of any in the zip.
    """
    data = _take(sys.stdin.buffer) if str(path) == "-" else _load(path)
    if summary is None:
        return read_bytes(data, str(path))
    report = _read(data, str(path), _load_summary(summary))
    if report.generation == "2008":
        raise UnreadableError(
            f"run summary {summary}: the report is of SPECsfs2008, "
            "and only the curves of 2014 and 2020 are compared with one"
        )
    return report


def read_bytes(data: bytes, name: str) -> Report:
    return _read(data, name, None)


def _read(data: bytes, name: str, summary: RunSummary | None) -> Report:
    if not data.startswith(_ZIP):
        report = _read_report(data, name, None)
        return replace(report, summary=summary) if summary else report
    from sfsaudit.read.archive import open_package
    from sfsaudit.read.summary import summary_of

    limits.enforce(len(data), limits.ZIP_BYTES, "bytes for a zip")
    member, summaries = open_package(data)
    report = _read_report(member.data, name, member.name)
    return replace(report, summary=summary or summary_of(report, summaries))


def _read_report(data: bytes, name: str, member: str | None) -> Report:
    refusals.refuse_by_signature(data)
    if len(data) > limits.REPORT_BYTES:
        raise refusals.oversized(decode(data[:100_000]))
    text = decode(data)
    if not text.strip():
        raise UnreadableError("the file is empty")
    refusals.refuse_xml(text)
    return assemble(Source(name, text, hashlib.sha256(data).hexdigest(), member))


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
    if data.startswith(_ZIP) and len(data) > limits.REPORT_BYTES:
        data += stream.read(limits.ZIP_BYTES - limits.REPORT_BYTES)
    return data


def _load_summary(path: Path) -> RunSummary:
    from sfsaudit.read.summary import read_summary

    try:
        data = _load(path)
    except UnreadableError as error:
        raise UnreadableError(f"run summary {path}: {error.reason}") from None
    return read_summary(data, str(path))
