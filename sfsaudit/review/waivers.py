"""What lint takes from a review log. It never writes, and without a log it loads nothing more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sfsaudit.engine import Settings, audit
from sfsaudit.model.audit import Audit
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.model.report import Report
from sfsaudit.review.paths import log_path

if TYPE_CHECKING:
    from sfsaudit.review.log.events import Event


@dataclass(frozen=True)
class Logged:
    """An audit as the log leaves it.

    `audit` ran on the corrected report, and its findings have their regraded severities.
    `waived` gives, by fingerprint, who dismissed a finding and why; the finding stays in `audit`.
    `reviewers` names who `waived`, `regraded` and `corrected`. `stale` names waivers whose finding
    changed or is gone, and `problems` damaged lines and corrections that no longer apply, a
    sentence each.
    """

    audit: Audit
    waived: Mapping[str, str] = field(default_factory=dict)
    regraded: int = 0
    corrected: int = 0
    reviewers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    stale: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    ticks: Sequence["Event"] = ()


def audit_with_log(
    path: Path | None, report: Report, settings: Settings, log: Path | None = None
) -> Logged:
    """Audit a report under the log of `path`, or under none if that is None.

    Raises SfsauditError for a log that cannot be read or is of a newer format.
    """
    if path is None or not (found := log_path(path, log)).exists():
        return Logged(audit(report, settings))
    return _under_log(report, settings, found)


def _under_log(report: Report, settings: Settings, path: Path) -> Logged:
    from sfsaudit.review.audits.auditor import Auditor
    from sfsaudit.review.audits.outdating import outdated
    from sfsaudit.review.fold.standing import finding_state, stale_waivers
    from sfsaudit.review.log.file import Log
    from sfsaudit.review.log.journal import Journal
    from sfsaudit.review.log.revisions import foreign_title
    from sfsaudit.review.log.trust import trust_of

    log = Log(path)
    log.refresh()
    journal = Journal(log.events.values())
    if title := foreign_title(report, journal):
        problem = f"{path.name} was not applied: it is the review of another report, {title}"
        return Logged(audit(report, settings), problems=(problem,))
    auditor, trust = Auditor(report, settings), trust_of(None, journal)
    corrections = list(filter(trust.covers, journal.live("correction")))
    auditor.follow(journal, trust, corrections)
    audited = auditor.audited(corrections)
    journal = journal.without(trust.declined)
    stale = outdated(audited.audit.findings, (), journal, auditor, trust)
    counted = journal.without(stale)
    findings = [
        replace(one, working=f"{one.working} (still to decide: {why})") if why else one
        for one in audited.audit.findings
        for why in [audited.removed.get(one.fingerprint)]
    ]
    states = [finding_state(finding, counted) for finding in findings]
    states.sort(key=lambda state: SEVERITIES.index(state.severity))
    waived = [state for state in states if state.waived]
    regraded = [state for state in states if state.severity != state.raised_as]
    applied = [one for one in audited.corrections if one.status == "applied"]
    idle = [one.why_idle for one in audited.corrections if one.status != "applied"]
    return Logged(
        replace(audited.audit, findings=tuple(state.finding for state in states)),
        waived={
            state.fingerprint: "; ".join(f"{d.reviewer}: {d.reason}" for d in state.decisions)
            for state in waived
        },
        regraded=len(regraded),
        corrected=len({one.address for one in applied}),
        reviewers={
            "waived": [made.reviewer for state in waived for made in state.decisions],
            "regraded": [made.reviewer for state in regraded for made in state.regrades],
            "corrected": [one.reviewer for one in applied],
        },
        stale=tuple(stale_waivers(journal, audited.audit, stale)),
        problems=(*log.damage, *idle),
        ticks=list(filter(trust.covers, journal.live("tick"))),
    )
