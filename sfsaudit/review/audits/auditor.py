"""Audits of a report and of its earlier revisions, under reviewers' corrections."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sfsaudit.engine import Settings, audit
from sfsaudit.engine.run import audit_system
from sfsaudit.model.audit import Audit
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES, Finding
from sfsaudit.model.report import Report
from sfsaudit.read.typed import NO_FIGURE
from sfsaudit.review.audits.attribution import Attribution
from sfsaudit.review.audits.givens import givens_in, with_givens
from sfsaudit.review.audits.succession import StoredNames, renamed, stored_names
from sfsaudit.review.diff.fates import compare
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.trust import Trust
from sfsaudit.review.places.cells import cells_of, corrected, overlap
from sfsaudit.review.states import Correction
from sfsaudit.system.model import System

_MOST_KEPT = 32


@dataclass(frozen=True)
class Audited:
    """`removed` has, with the reason, each finding whose evidence a correction took away.

    Those stay among the findings of `audit`: a correction mends only what then passes.
    """

    audit: Audit
    system: System
    corrections: tuple[Correction, ...]
    attribution: Attribution
    removed: Mapping[str, str]


class Auditor:
    """Remembers its audits, since most actions change nothing that bears on them."""

    def __init__(self, as_read: Report, settings: Settings) -> None:
        self.as_read, self.settings = as_read, settings
        self.sha256 = as_read.source.sha256
        self.names: StoredNames = {}
        self.givens: list[Event] = []
        self._audits: dict[tuple[str, ...], Audited] = {}

    def follow(self, journal: Journal, trust: Trust, corrections: Sequence[Event]) -> None:
        """From now on, use what a log gives, and the fingerprints that it knows findings by."""
        self.givens = givens_in(journal, trust)
        snapshots = revisions.recorded(journal.events)

        def audit_of(sha256: str) -> Audit | None:
            with suppress(SfsauditError):
                if sha256 == self.sha256 or sha256 in snapshots:
                    return self._as_raised(corrections, snapshots.get(sha256)).audit
            return None

        self.names = stored_names(
            journal.events, self._as_raised(corrections, None).audit, audit_of
        )

    def audited(self, corrections: Sequence[Event], revision: Event | None = None) -> Audited:
        """Audit the report, or a revision's snapshot. Raises SfsauditError if that is damaged."""
        found = self._as_raised(corrections, revision)
        if not self.names:
            return found
        removed = {self.names.get(name, (name,))[0]: why for name, why in found.removed.items()}
        return replace(found, audit=renamed(found.audit, self.names), removed=removed)

    def _as_raised(self, corrections: Sequence[Event], revision: Event | None) -> Audited:
        sha256 = revision.report if revision else self.sha256
        inputs = (sha256, *(event.id for event in (*corrections, *self.givens)))
        if (known := self._audits.pop(inputs, None)) is None:
            report = self.as_read
            if revision and sha256 != self.sha256:
                earlier = revisions.restored(revision)
                report = replace(earlier, summary=report.summary, bases=report.bases)
            known = audited(with_givens(report, self.givens), corrections, self.settings)
        self._audits[inputs] = known
        if len(self._audits) > _MOST_KEPT:
            del self._audits[next(iter(self._audits))]
        return known

    def ancestry(
        self, journal: Journal, corrections: Sequence[Event]
    ) -> tuple[list[Audit], list[str]]:
        """Return the audits of earlier revisions, oldest first, and what could not be read."""
        audits, lost = [], []
        for event in revisions.ancestors(self.sha256, journal):
            try:
                audits.append(self.audited(corrections, event).audit)
            except SfsauditError as error:
                lost.append(f"revision {event.report[:12]} cannot be compared: {error}")
        return audits, lost


def audited(as_read: Report, events: Sequence[Event], settings: Settings) -> Audited:
    report, corrections = corrected(as_read, events)
    system, attribution = System(report), Attribution(report, corrections)
    result, removed = audit_system(system, settings), {}
    if any(one.status == "applied" for one in corrections):
        kept = list(_without_evidence(audit(as_read, settings), result))
        removed = {finding.fingerprint: reason for finding, reason in kept}
        findings = [*attribution.audit(result).findings, *(finding for finding, _ in kept)]
        findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
        result = replace(result, findings=tuple(findings))
    return Audited(result, system, corrections, attribution, removed)


def _without_evidence(before: Audit, after: Audit) -> Iterator[tuple[Finding, str]]:
    raised = {finding.fingerprint for finding in after.findings}
    if not (gone := {f.fingerprint: f for f in before.findings if f.fingerprint not in raised}):
        return
    pairs = zip(cells_of(before.report), cells_of(after.report), strict=True)
    blanked = [was.cell for was, now in pairs if now.cell.corrected and _is_blank(now.cell.text)]
    for fate in compare(before, after).fates:
        if not (finding := gone.get(fate.previous.fingerprint if fate.previous else "")):
            continue
        quotes = [piece.quote for piece in finding.evidence]
        if any(overlap(quote, cell) for quote in quotes for cell in blanked):
            yield finding, "a correction took away a value that it rests on"
        elif fate.fate == "evidence-removed":
            yield finding, f"after a correction, {fate.reason}"


def _is_blank(text: str) -> bool:
    return not text or bool(re.fullmatch(NO_FIGURE, text))
