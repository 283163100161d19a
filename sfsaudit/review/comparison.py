"""Compares two report files without recording anything."""

from pathlib import Path

from sfsaudit.engine import Settings
from sfsaudit.review.audits.auditor import Auditor, audited
from sfsaudit.review.audits.outdating import outdated
from sfsaudit.review.diff.fates import Diff, compare
from sfsaudit.review.fold import history
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.file import Log
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.revisions import read_named
from sfsaudit.review.log.trust import Trust
from sfsaudit.review.paths import log_path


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
