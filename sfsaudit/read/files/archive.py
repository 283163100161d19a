"""A submission's zip, read in memory."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import PurePosixPath

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits
from sfsaudit.read.files.decoding import decode

_DAMAGE = (zipfile.BadZipFile, NotImplementedError, EOFError, OSError, ValueError)
_COMPRESSIONS = {9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "xz", 98: "PPMd"}
_TITLE = re.compile(r"SPEC[^\n]{0,40}_[\w.]+ Result")
_RESULT = re.compile(r"(?i)Overall(?:\s|&nbsp;)+Response(?:\s|&nbsp;)+Time")


@dataclass(frozen=True)
class Member:
    """A file in a zip."""

    name: str
    data: bytes


def open_package(data: bytes) -> tuple[Member, list[Member]]:
    """The report, and the run summaries."""
    # Counted before the directory is parsed, which is slow for a vast one.
    limits.enforce(data.count(b"PK\x01\x02"), limits.ZIP_MEMBERS, "members in a zip")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _package(archive)
    except _DAMAGE:
        raise UnreadableError("the zip is damaged or cut off") from None


def _package(archive: zipfile.ZipFile) -> tuple[Member, list[Member]]:
    entries = archive.infolist()
    unpacked = sum(entry.file_size for entry in entries)
    limits.enforce(unpacked, limits.ZIP_UNPACKED_BYTES, "bytes unpacked from a zip")
    texts = [entry for entry in entries if _name(entry).endswith(".txt")]
    pages = [entry for entry in entries if _name(entry).endswith((".html", ".htm"))]
    readable = [entry for entry in texts + pages if entry.file_size <= limits.REPORT_BYTES]
    to_read = sum(entry.file_size for entry in readable)
    limits.enforce(to_read, limits.ZIP_TEXT_BYTES, "bytes of text in a zip")
    reports = _reports(archive, texts) or _reports(archive, pages)
    if len(reports) > 1:
        names = ", ".join(member.name for member in reports[:3])
        raise UnreadableError(f"the zip holds {len(reports)} reports ({names}); give one of them")
    if not reports:
        for entry in texts + pages:
            limits.enforce(entry.file_size, limits.REPORT_BYTES, "bytes for a report")
        raise UnreadableError("the zip holds no text or HTML report", unrelated=True)
    summaries = [_read(archive, entry) for entry in texts if _name(entry).startswith("sfssum")]
    return reports[0], summaries


def _name(entry: zipfile.ZipInfo) -> str:
    """The base name in lower case; empty for the side files that macOS adds."""
    name = PurePosixPath(entry.filename.replace("\\", "/")).name.lower()
    return "" if name.startswith("._") or entry.is_dir() else name


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    if entry.flag_bits & 1:
        raise UnreadableError("the zip is encrypted; unpack it and give the report's .txt")
    limits.enforce(entry.file_size, limits.REPORT_BYTES, f"bytes for {entry.filename}")
    try:
        with archive.open(entry) as member:
            return Member(entry.filename, member.read(limits.REPORT_BYTES + 1))
    except RuntimeError:  # an unknown method, or one that this Python was built without
        method = _COMPRESSIONS.get(entry.compress_type, f"method {entry.compress_type}")
        raise UnreadableError(
            f"the zip is compressed with {method}, which this Python cannot unpack; "
            "unpack it and give the report's .txt"
        ) from None
    except Exception as error:  # each decompressor has errors of its own
        raise zipfile.BadZipFile from error


def _reports(archive: zipfile.ZipFile, entries: list[zipfile.ZipInfo]) -> list[Member]:
    """The members that state a result; identical copies count once."""
    found: dict[bytes, Member] = {}
    for entry in entries:
        if entry.file_size <= limits.REPORT_BYTES:
            member = _read(archive, entry)
            if _states_result(member.data):
                found.setdefault(member.data, member)
    return list(found.values())


def _states_result(data: bytes) -> bool:
    try:
        text = decode(data[:200_000])
    except UnreadableError:
        return False
    has_body = _RESULT.search(text) and "bill of" in text.lower()
    return bool(has_body or _TITLE.search(text, 0, 2000))
