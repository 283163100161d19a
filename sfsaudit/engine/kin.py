"""Finds the earlier reports that --based-on names; in a folder, the vendor's closest."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from sfsaudit.engine.configuration.settings import Settings
from sfsaudit.engine.walk import Walk
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.report import Report
from sfsaudit.read import read_path
from sfsaudit.read.likeness import ascii_of, is_our_output, start_of

_MOST_CHOSEN, _MOST_TRIED = 2, 6
_NEARLY_AS_CLOSE = 0.95
_SEPARATORS = bytes.maketrans(b"<>|,;()", b"       ")


def bases_of(report: Report, paths: Sequence[Path]) -> list[Report]:
    """A report is never its own basis."""
    found: dict[str, Report] = {}
    for path in paths:
        for base in _closest(report, path) if os.path.isdir(path) else [_named(path)]:  # noqa: PTH112
            found.setdefault(base.source.sha256, base)
    found.pop(report.source.sha256, None)
    return list(found.values())


def vendor_of(report: Report) -> str:
    """Return the word that a vendor keeps through `Inc.` and `Corporation`."""
    return "".join(filter(str.isalnum, report.headline.vendor.text.lower().partition(" ")[0]))


@lru_cache(maxsize=16)
def _read(path: Path, changed: int) -> Report:
    return read_path(path)


def _named(path: Path) -> Report:
    try:
        return _read(path, path.stat().st_mtime_ns)
    except UnreadableError as error:
        raise SfsauditError(f"--based-on {path}: {error.reason}") from error
    except OSError as error:
        raise SfsauditError(f"--based-on {path}: {error.strerror}") from error


def _closest(report: Report, folder: Path) -> Iterator[Report]:
    """Files are ranked by the words that they share, and only the best are read."""
    ours, vendor = _words(report.source.text.encode("ascii", "ignore")), vendor_of(report)
    name = (
        report.headline.vendor.text.lower().partition(" ")[0].strip(",").encode("ascii", "ignore")
    )
    ranked = []
    for candidate in Walk([folder], lambda _: Settings(), isolated=True).candidates:
        content = start_of(candidate.path).replace(b"\0", b"").lower()
        if name in content and not is_our_output(ascii_of(start_of(candidate.path, 1024))):
            ranked.append((len(ours & _words(content)), candidate.path))
    ranked.sort(key=lambda pair: -pair[0])
    shares: list[int] = []
    for shared, path in ranked[:_MOST_TRIED]:
        if len(shares) == _MOST_CHOSEN or (shares and shared < shares[0] * _NEARLY_AS_CLOSE):
            return
        with suppress(SfsauditError):
            base = _named(path)
            if vendor_of(base) == vendor and base.source.sha256 != report.source.sha256:
                shares.append(shared)
                yield base


def _words(content: bytes) -> set[bytes]:
    return set(content.lower().translate(_SEPARATORS).split())
