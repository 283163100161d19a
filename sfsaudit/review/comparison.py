"""Compares two report files without recording anything."""

from pathlib import Path

from sfsaudit.engine import Settings
from sfsaudit.review import history
from sfsaudit.review.attribution import corrected_audit
from sfsaudit.review.events import Event
from sfsaudit.review.fates import Diff, compare
from sfsaudit.review.ledger import Ledger
from sfsaudit.review.log import Log
from sfsaudit.review.paths import log_path
from sfsaudit.review.revisions import read_named


def diff_reports(old: Path, new: Path, settings: Settings, log: Path | None = None) -> Diff:
    """Compare two revisions, under the corrections and decisions of both their logs."""
    reports = read_named(old), read_named(new)
    events: dict[str, Event] = {}
    for one in (Log(log_path(old)), Log(log_path(new, log))):
        one.refresh()
        events |= one.events
    ledger = Ledger(events.values())
    before, after = (corrected_audit(r, ledger.live("correction"), settings) for r in reports)
    own = list(history.own_findings(ledger, after, is_revised=True))
    return history.under_log(compare(before, after), own, ledger)
