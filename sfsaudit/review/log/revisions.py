"""Revisions of a report: the snapshot that the log keeps of each, and which follows which."""

import base64
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.report import Report
from sfsaudit.read import read_bytes, read_path
from sfsaudit.review.log.events import Event, PlannedEvent
from sfsaudit.review.log.journal import Journal

_LARGEST_SNAPSHOT = 64 * 2**20
_NAMES = ("benchmark", "vendor", "product")

ReportNames = Mapping[str, Any]


def read_named(path: Path) -> Report:
    """Read a report where there are two, so that a refusal must say which."""
    try:
        return read_path(path)
    except UnreadableError as error:
        raise SfsauditError(f"{path}: {error.reason}") from error


def names_of(report: Report) -> dict[str, str]:
    """Return what tells one report from another."""
    headline = report.headline
    names = (report.benchmark, headline.vendor.text, headline.product.text)
    return dict(zip(_NAMES, names, strict=True))


def title_of(names: ReportNames) -> str:
    return f"{names['vendor']} {names['product']} ({names['benchmark']})".strip()


def differences(ours: ReportNames, theirs: ReportNames) -> list[str]:
    """List the names that differ. One that a capture lost differs from none."""

    def bare(name: str) -> str:
        return "".join(filter(str.isalnum, name.casefold()))

    pairs = [(name, bare(ours[name]), bare(theirs[name])) for name in _NAMES]
    return [name for name, one, other in pairs if one and other and one != other]


def may_follow(ours: ReportNames, theirs: ReportNames) -> bool:
    """A resubmission may mend one name; with two or three changed it is another report."""
    return len(differences(ours, theirs)) <= 1


def foreign_title(report: Report, journal: Journal) -> str | None:
    """Return the title of the report that a log is about, if that is not this one."""
    revisions, names = journal.live("revision"), names_of(report)
    if not revisions or any(
        event.report == report.source.sha256 or may_follow(names, event.data) for event in revisions
    ):
        return None
    return title_of(revisions[-1].data)


def planned_revision(report: Report, predecessor: str) -> PlannedEvent:
    return PlannedEvent(
        "revision", {**snapshot_of(report), **names_of(report), "predecessor": predecessor}
    )


def snapshot_of(report: Report) -> dict[str, str]:
    packed = zlib.compress(report.source.text.encode("utf-8", "replace"), 9)
    return {
        "name": PurePath(report.source.name).name,
        "snapshot": base64.b64encode(packed).decode(),
    }


def restored(event: Event) -> Report:
    """Read the report that a revision or a basis event holds."""
    try:
        packed = base64.b64decode(event.data["snapshot"])
        text = zlib.decompressobj().decompress(packed, _LARGEST_SNAPSHOT)
    except (ValueError, zlib.error) as error:
        raise SfsauditError("its snapshot is damaged") from error
    # The mark overrules whatever encoding a page declares.
    report = read_bytes(b"\xef\xbb\xbf" + text, event.data["name"])
    sha256 = event.data["sha256"] if event.kind == "basis" else event.report
    return replace(report, source=replace(report.source, sha256=sha256))


def recorded(events: Iterable[Event]) -> dict[str, Event]:
    """Return the revision events by report hash; of several, the last that has a predecessor."""
    found: dict[str, Event] = {}
    for event in events:
        if event.kind == "revision" and (event.data["predecessor"] or event.report not in found):
            found[event.report] = event
    return found


def predecessor_of(sha256: str, journal: Journal) -> str:
    """A revision that the log has not met yet follows the one that was last worked on."""
    revisions = recorded(journal.live("revision"))
    if sha256 in revisions:
        return str(revisions[sha256].data["predecessor"])
    return next((e.report for e in reversed(journal.events) if e.report in revisions), "")


def ancestors(sha256: str, journal: Journal) -> list[Event]:
    """Return the revisions before one, oldest first."""
    revisions = recorded(journal.live("revision"))
    revisions.pop(sha256, None)
    line: list[Event] = []
    earlier = predecessor_of(sha256, journal)
    while event := revisions.pop(earlier, None):
        line.insert(0, event)
        earlier = event.data["predecessor"]
    return line
