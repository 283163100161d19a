"""Which decisions and regrades were given for other figures than their finding now rests on.

A fingerprint names the values in conflict. It cannot hold all that a finding rests on, since
layouts print some of that differently. So the text that a reviewer saw is audited again.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from functools import cache

from sfsaudit.engine.identity import is_same_basis
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Finding
from sfsaudit.review.audits.auditor import Auditor
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.trust import Trust


def outdated(
    findings: Iterable[Finding],
    gone: Collection[str],
    journal: Journal,
    auditor: Auditor,
    trust: Trust,
) -> set[str]:
    """Return those events' ids. `gone` has the fingerprints that only earlier revisions raise."""
    snapshots, history = revisions.recorded(journal.events), _of_corrections(journal.events)

    @cache
    def seen(sha256: str, known: int) -> dict[str, Finding]:
        corrections = list(filter(trust.covers, Journal(history[:known]).live("correction")))
        if sha256 != auditor.sha256 and sha256 not in snapshots:
            return {}
        try:
            then = auditor.audited(corrections, snapshots.get(sha256)).audit
        except SfsauditError:
            return {}
        return {finding.fingerprint: finding for finding in then.findings}

    def holds(event: Event, finding: Finding) -> bool:
        known = bisect_left(history, event.step, key=lambda earlier: earlier.step)
        if event.report == auditor.sha256 and known == len(history):
            return True
        if then := seen(event.report, known).get(finding.fingerprint):
            return is_same_basis(then.basis, finding.basis)
        return finding.fingerprint in gone

    return {
        event.id
        for finding in findings
        for said in (journal.decisions, journal.regrades)
        for event in said.get(finding.fingerprint, ())
        if not holds(event, finding)
    }


def _of_corrections(events: Sequence[Event]) -> list[Event]:
    """Return the corrections, with all that undid or redid one."""
    found: dict[str, Event] = {}
    for event in events:
        is_undo = event.kind == "undo" and not found.keys().isdisjoint(event.supersedes)
        if is_undo or event.kind == "correction":
            found[event.id] = event
    return list(found.values())
