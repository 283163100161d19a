"""A report and its log, folded into what stands for one reviewer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sfsaudit.model.finding import SEVERITIES
from sfsaudit.review.audits.auditor import Audited, Auditor
from sfsaudit.review.audits.outdating import outdated
from sfsaudit.review.diff.fates import Diff
from sfsaudit.review.fold import history, proposals
from sfsaudit.review.fold.alterations import Alteration, alterations, blockers_among
from sfsaudit.review.fold.requests import RequestNumbers
from sfsaudit.review.fold.signoff import blockers_of
from sfsaudit.review.fold.standing import finding_state
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.trust import Trust
from sfsaudit.review.states import Blocker, FindingState, Proposal

_GONE = ("fixed", "evidence-removed")


@dataclass(frozen=True)
class Folded:
    """Review describes the fields."""

    audited: Audited
    findings: tuple[FindingState, ...]
    fixed: tuple[FindingState, ...]
    lapsed: tuple[FindingState, ...]
    changes: Diff | None
    proposals: tuple[Proposal, ...]
    lost_revisions: tuple[str, ...]
    alterations: tuple[Alteration, ...]
    blockers: tuple[Blocker, ...]


@dataclass(frozen=True)
class _Past:
    """What auditing the earlier revisions, and the report without its found settings, showed."""

    raised: list[history.TracedFinding]
    diffs: list[Diff]
    lost: list[str]
    hidden: list[proposals.HidingSetting]


class FoldCache:
    """Remembers the costly steps of a fold, which only a correction or a revision changes."""

    def __init__(self, auditor: Auditor) -> None:
        self.auditor = auditor
        self._pasts: dict[tuple[str, ...], _Past] = {}

    def look_back(self, journal: Journal, corrections: Sequence[Event], audited: Audited) -> _Past:
        auditor = self.auditor
        inputs = (
            *(event.id for event in (*corrections, *auditor.givens)),
            *(event.report for event in revisions.ancestors(auditor.sha256, journal)),
            *auditor.names,
        )
        if inputs not in self._pasts:
            audits, lost = auditor.ancestry(journal, corrections)
            raised, diffs = history.trace([*audits, audited.audit])
            hidden = proposals.hidden_by(auditor.settings, audited)
            self._pasts[inputs] = _Past(raised, diffs, lost, hidden)
        return self._pasts[inputs]


def fold_events(cache: FoldCache, journal: Journal, viewer: str, trust: Trust) -> Folded:
    """Return what stands on the word of those in `trust`, with the `viewer`'s private notes."""
    auditor = cache.auditor
    corrections = list(filter(trust.covers, journal.live("correction")))
    auditor.follow(journal, trust, corrections)
    audited = auditor.audited(corrections)
    past = cache.look_back(journal, corrections, audited)
    diff = past.diffs[-1] if past.diffs else None

    gone = {one.finding.fingerprint for one in past.raised if one.fate in _GONE}
    stale = outdated((one.finding for one in past.raised), gone, journal, auditor, trust)
    own = [
        replace(one, finding=audited.attribution.finding(one.finding))
        for one in history.own_findings(journal, audited.audit, bool(diff))
    ]
    traced = [*(_with_removal(one, audited) for one in past.raised), *own]
    unraised = list(history.unraised(journal, audited.audit, traced))
    traced = history.with_strays(traced + [one for one in unraised if one.fate], journal)

    current = journal.without(stale)
    proposed = [
        proposal
        for one in traced
        if one.fate != "fixed"
        for proposal in proposals.on_finding(one.finding, current, trust)
    ]
    counted = current.without({proposal.id for proposal in proposed})
    states = [_state(one, counted, viewer, proposed) for one in traced]
    states.sort(key=lambda state: SEVERITIES.index(state.severity))
    lapsed = [_state(one, journal, viewer) for one in unraised if not one.fate]
    lapsed += [_state(one, journal.only(stale), viewer) for one in history.named_by(journal, stale)]
    weighed = list(filter(trust.covers, journal.live("change")))
    changed = alterations(past.diffs, states, RequestNumbers(journal), weighed) if diff else []
    findings = tuple(state for state in states if state.fate != "fixed")
    offered = (
        *proposed,
        *proposals.on_cells(auditor.as_read, journal, trust),
        *_settings(past.hidden, states, trust),
        *proposals.on_verdicts(auditor.sha256, journal, trust),
    )
    blockers = blockers_of(findings, audited.corrections, offered, audited.audit)
    return Folded(
        audited=audited,
        findings=findings,
        fixed=tuple(state for state in states if state.fate == "fixed"),
        lapsed=tuple(lapsed),
        changes=diff and history.under_log(diff, own, counted),
        proposals=offered,
        lost_revisions=tuple(past.lost),
        alterations=tuple(changed),
        blockers=(*blockers, *blockers_among(changed)),
    )


def _with_removal(traced: history.TracedFinding, audited: Audited) -> history.TracedFinding:
    reason = audited.removed.get(traced.finding.fingerprint)
    return replace(traced, fate="evidence-removed", reason=reason) if reason else traced


def _state(
    traced: history.TracedFinding, journal: Journal, viewer: str, proposed: Sequence[Proposal] = ()
) -> FindingState:
    return replace(
        finding_state(traced.finding, journal, traced.lineage, viewer),
        raised_by=traced.raised_by,
        fate=traced.fate,
        fate_reason=traced.reason,
        previous=traced.previous,
        proposals=tuple(one for one in proposed if one.target == traced.finding.fingerprint),
    )


def _settings(
    hidden: Sequence[proposals.HidingSetting], states: Sequence[FindingState], trust: Trust
) -> Iterator[Proposal]:
    """A finding that was lowered, and then dismissed all the same, rests on no setting."""
    dismissed = {state.fingerprint for state in states if state.waived}
    for setting in hidden:
        name, told = setting.id, setting.told
        if left := tuple(one for one in setting.findings if one.fingerprint not in dismissed):
            proposal = Proposal(name, "setting", "pending", "", "", told, "", left[0].rule, left)
            yield replace(proposal, status="adopted") if name in trust.adopted else proposal
