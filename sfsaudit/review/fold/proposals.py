"""What others put in the log or beside the report, and a reviewer has not yet taken as theirs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sfsaudit.engine import Settings
from sfsaudit.engine.configuration.settings import shown_path
from sfsaudit.engine.run import audit_system
from sfsaudit.model.finding import SEVERITIES, Finding
from sfsaudit.model.report import Report
from sfsaudit.review.audits.auditor import Audited
from sfsaudit.review.log.events import Event, digest
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.trust import Trust
from sfsaudit.review.places.cells import cells_of, flaw_in, identity
from sfsaudit.review.states import PAST_TENSE, Proposal, ProposalKind


@dataclass(frozen=True)
class HidingSetting:
    """A setting that nobody named, and the errors and warnings that it hides or lowers."""

    id: str
    told: str
    findings: list[Finding]


def on_finding(finding: Finding, journal: Journal, trust: Trust) -> Iterator[Proposal]:
    """A stranger's word never settles a finding, though it may question or dispute one.

    Deciding the finding afterwards declines what they proposed.
    """
    decisions = journal.decisions.get(finding.fingerprint, [])
    regrades = journal.regrades.get(finding.fingerprint, [])
    ours, about = list(filter(trust.covers, decisions)), (finding.message, finding.fingerprint)
    last = max((event.step for event in ours), default=0)
    for event in decisions:
        if not trust.covers(event) and not _stands(event, ours, last, trust):
            what = f"{PAST_TENSE[event.data['action']]} by {event.reviewer}"
            yield _proposal("decision", event, what, about, trust, bool(ours))
    last = max([last, *(event.step for event in regrades if trust.covers(event))])
    for event in regrades:
        if not trust.covers(event):
            what = f"regraded to {event.data['severity']} by {event.reviewer}"
            yield _proposal("regrade", event, what, about, trust, last > event.step)


def on_cells(report: Report, journal: Journal, trust: Trust) -> Iterator[Proposal]:
    """Yield strangers' corrections that would change the report as it is read now."""
    corrections = journal.live("correction")
    if not (theirs := [event for event in corrections if not trust.covers(event)]):
        return
    places = {identity(place.anchor): place for place in cells_of(report)}
    ours = {identity(event.data["cell"]): event for event in corrections if trust.covers(event)}
    for event in theirs:
        cell, text = identity(event.data["cell"]), event.data["text"]
        if (place := places.get(cell)) and not flaw_in(text, place, report):
            own = ours.get(cell)
            if text != (own.data["text"] if own else place.cell.text):
                what = f'"{place.cell.text}" corrected to "{text}" by {event.reviewer}'
                is_answered = own is not None and own.step > event.step
                about = (place.where, place.address)
                yield _proposal("correction", event, what, about, trust, is_answered)


def on_verdicts(sha256: str, journal: Journal, trust: Trust) -> Iterator[Proposal]:
    """A stranger's verdict stands under their own name. Declined, it leaves the sign-off."""
    for event in journal.live("verdict"):
        if event.report == sha256 and not trust.covers(event):
            what = f"{event.data['verdict']} by {event.reviewer}"
            yield _proposal("verdict", event, what, ("the verdict", "verdict"), trust, False)


def hidden_by(settings: Settings, audited: Audited) -> list[HidingSetting]:
    if not (settings.easings and settings.source):
        return []
    shown = {finding.fingerprint: finding.severity for finding in audited.audit.findings}
    found = []
    for easing in settings.easings:
        hidden = [
            finding
            for finding in audit_system(audited.system, Settings(rules=(easing.rule,))).findings
            if SEVERITIES.index(finding.severity)
            < SEVERITIES.index(shown.get(finding.fingerprint, "note"))
        ]
        if hidden:
            told = f"{shown_path(settings.source)} {easing.how}"
            found.append(HidingSetting(digest(easing.how)[:20], told, hidden))
    return found


def _stands(event: Event, ours: Sequence[Event], last: int, trust: Trust) -> bool:
    action = event.data["action"]
    if event.id in trust.declined:
        return False
    if action == "confirm":  # a confirmed error blocks, but a confirmed warning is settled
        return bool(ours) or event.data["finding"]["severity"] == "error"
    if action == "dismiss":
        agrees = all(own.data["action"] == "dismiss" for own in ours)
        return bool(ours) and (agrees or last <= event.step)
    return True


def _proposal(
    kind: ProposalKind,
    event: Event,
    what: str,
    about: tuple[str, str],
    trust: Trust,
    is_answered: bool,
) -> Proposal:
    told = f"{what}: {reason}" if (reason := event.data.get("reason")) else what
    is_declined = is_answered or event.id in trust.declined
    said = (event.reviewer, event.time, told, *about)
    return Proposal(event.id, kind, "declined" if is_declined else "pending", *said)
