"""A report and its log, folded into what stands for one reviewer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sfsaudit.model.finding import SEVERITIES
from sfsaudit.review import history, proposals, revisions
from sfsaudit.review.alterations import Alteration, alterations
from sfsaudit.review.auditing import Audited, Auditor
from sfsaudit.review.fates import Diff
from sfsaudit.review.journal import Journal
from sfsaudit.review.outdating import outdated
from sfsaudit.review.requests import RequestNumbers
from sfsaudit.review.standing import finding_state
from sfsaudit.review.states import FindingState, Proposal
from sfsaudit.review.trust import Trust

_GONE = ("fixed", "evidence-removed")


@dataclass(frozen=True, slots=True)
class Folded:
    """ReviewView describes the fields."""

    audited: Audited
    findings: tuple[FindingState, ...]
    fixed: tuple[FindingState, ...]
    lapsed: tuple[FindingState, ...]
    changes: Diff | None
    proposals: tuple[Proposal, ...]
    lost_revisions: tuple[str, ...]
    alterations: tuple[Alteration, ...]


class Folder:
    """Remembers the costly steps of a fold, which only a correction or a revision changes."""

    def __init__(self, auditor: Auditor) -> None:
        self.auditor = auditor
        self._traces: dict[object, tuple[list[history.Traced], list[Diff], list[str]]] = {}
        self._hidden: dict[object, list[proposals.Hiding]] = {}

    def fold(self, journal: Journal, trust: Trust, viewer: str) -> Folded:
        corrections = list(filter(trust.covers, journal.live("correction")))
        self.auditor.follow(journal, trust, corrections)
        audited = self.auditor.audited(corrections)
        earlier = revisions.ancestors(self.auditor.sha256, journal)
        inputs = (
            *(event.id for event in (*corrections, *self.auditor.givens)),
            *(event.report for event in earlier),
            *self.auditor.names,
        )
        if inputs not in self._traces:
            audits, lost = self.auditor.ancestry(journal, corrections)
            self._traces[inputs] = (*history.trace([*audits, audited.audit]), lost)
            self._hidden[inputs] = proposals.hidden_by(self.auditor.settings, audited)
        raised, diffs, lost = self._traces[inputs]
        diff = diffs[-1] if diffs else None

        gone = {one.finding.fingerprint for one in raised if one.fate in _GONE}
        stale = outdated((one.finding for one in raised), gone, journal, self.auditor, trust)
        own = [
            replace(one, finding=audited.attribution.finding(one.finding))
            for one in history.own_findings(journal, audited.audit, bool(diff))
        ]
        traced = [*(_with_removal(one, audited) for one in raised), *own]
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
        lapsed += [
            _state(one, journal.only(stale), viewer) for one in history.named_by(journal, stale)
        ]
        weighed = list(filter(trust.covers, journal.live("change")))
        changed = alterations(diffs, states, RequestNumbers(journal), weighed) if diffs else []
        return Folded(
            audited,
            tuple(state for state in states if state.fate != "fixed"),
            tuple(state for state in states if state.fate == "fixed"),
            tuple(lapsed),
            diff and history.under_log(diff, own, counted),
            (
                *proposed,
                *proposals.on_cells(self.auditor.as_read, journal, trust),
                *_settings(self._hidden[inputs], states, trust),
                *proposals.on_verdicts(self.auditor.sha256, journal, trust),
            ),
            tuple(lost),
            tuple(changed),
        )


def _with_removal(traced: history.Traced, audited: Audited) -> history.Traced:
    reason = audited.removed.get(traced.finding.fingerprint)
    return replace(traced, fate="evidence-removed", reason=reason) if reason else traced


def _state(
    traced: history.Traced, journal: Journal, viewer: str, proposed: Sequence[Proposal] = ()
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
    hidden: Sequence[proposals.Hiding], states: Sequence[FindingState], trust: Trust
) -> Iterator[Proposal]:
    """A finding that was lowered, and then dismissed all the same, rests on no setting."""
    dismissed = {state.fingerprint for state in states if state.waived}
    for name, told, findings in hidden:
        if left := tuple(one for one in findings if one.fingerprint not in dismissed):
            proposal = Proposal(name, "setting", "pending", "", "", told, "", left[0].rule, left)
            yield replace(proposal, status="adopted") if name in trust.adopted else proposal
