"""Compares two report files without recording anything."""

from pathlib import Path

from sfsaudit.engine import Settings
from sfsaudit.review import history
from sfsaudit.review.auditing import Auditor, audited
from sfsaudit.review.events import Event
from sfsaudit.review.fates import Diff, compare
from sfsaudit.review.journal import Journal
from sfsaudit.review.log import Log
from sfsaudit.review.outdating import outdated
from sfsaudit.review.paths import log_path
from sfsaudit.review.revisions import read_named
from sfsaudit.review.trust import Trust


def diff_reports(old: Path, new: Path, settings: Settings, log: Path | None = None) -> Diff:
    """Compare two revisions, under the corrections and decisions of both their logs."""
    earlier, auditor = read_named(old), Auditor(read_named(new), settings)
    events: dict[str, Event] = {}
    for one in (Log(log_path(old)), Log(log_path(new, log))):
        one.refresh()
        events |= one.events
    journal = Journal(events.values())
    corrections = journal.live("correction")
    before, after = (
        audited(earlier, corrections, settings).audit,
        auditor.audited(corrections).audit,
    )
    own = list(history.own_findings(journal, after, is_revised=True))
    stale = outdated(after.findings, (), journal, auditor, Trust())
    return history.under_log(compare(before, after), own, journal.without(stale))
