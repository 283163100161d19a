"""What lint takes from a review log. It never writes, and without a log it loads nothing more."""

from collections.abc import Mapping
from dataclasses import field, replace
from pathlib import Path

from sfsaudit.engine import Settings, audit
from sfsaudit.model.audit import Audit
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.model.frozen import frozen
from sfsaudit.model.report import Report
from sfsaudit.review.paths import log_path


@frozen
class Logged:
    """An audit as the log leaves it.

    `audit` ran on the corrected report, and its findings have their regraded severities.
    `waived` gives, by fingerprint, who dismissed a finding and why; the finding stays in `audit`.
    `stale` names waivers whose finding changed or is gone, and `problems` damaged lines and
    corrections that no longer apply, a sentence each.
    """

    audit: Audit
    waived: Mapping[str, str] = field(default_factory=dict)
    regraded: int = 0
    corrected: int = 0
    stale: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()


def audit_with_log(
    path: Path | None,
    report: Report,
    settings: Settings,
    log: Path | None = None,
    *,
    waivers: bool = True,
) -> Logged:
    """Audit a report under its log. `path` is None for standard input, which has none.

    `waivers=False` ignores dismissals. Raises SfsauditError for a log that cannot be read or is
    of a newer format.
    """
    if path is None or not (found := log_path(path, log)).exists():
        return Logged(audit(report, settings))
    return _under_log(report, settings, found, waivers)


def _under_log(report: Report, settings: Settings, path: Path, waivers: bool) -> Logged:
    from sfsaudit.review.attribution import Attribution
    from sfsaudit.review.cells import corrected
    from sfsaudit.review.ledger import Ledger
    from sfsaudit.review.log import Log
    from sfsaudit.review.revisions import foreign_title
    from sfsaudit.review.standing import finding_state, stale_waivers

    log = Log(path)
    log.refresh()
    ledger = Ledger(log.events.values())
    if title := foreign_title(report, ledger):
        problem = f"{path.name} was not applied: it is the review of another report, {title}"
        return Logged(audit(report, settings), problems=(problem,))
    report, corrections = corrected(report, ledger.live("correction"))
    plain = Attribution(report, corrections).audit(audit(report, settings))
    states = [finding_state(finding, ledger) for finding in plain.findings]
    states.sort(key=lambda state: SEVERITIES.index(state.severity))
    idle = [one.why_idle for one in corrections if one.status != "applied"]
    return Logged(
        replace(plain, findings=tuple(state.finding for state in states)),
        waived={
            state.fingerprint: "; ".join(f"{d.reviewer}: {d.reason}" for d in state.decisions)
            for state in states
            if state.waived and waivers
        },
        regraded=sum(state.severity != state.raised_as for state in states),
        corrected=len({one.address for one in corrections if one.status == "applied"}),
        stale=tuple(stale_waivers(ledger, plain)) if waivers else (),
        problems=(*log.damage, *idle),
    )
