"""What stands in the way of accepting a report, and what a verdict is bound to."""

from collections.abc import Iterator, Sequence

from sfsaudit.model.audit import Audit
from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.fold.standing import worst
from sfsaudit.review.log.events import digest
from sfsaudit.review.states import (
    Blocker,
    Correction,
    FindingState,
    Proposal,
    VerdictName,
)

ACCEPTING = ("accept", "accept-with-edits")
_UNSETTLED = {
    "open": "is undecided",
    "asked": "has an open question",
    "disputed": "is disputed",
}


class SignOffRefusedError(SfsauditError):
    """Accepting needs an override while `blockers` stand."""

    def __init__(self, blockers: Sequence[Blocker]) -> None:
        self.blockers = tuple(blockers)
        count = "1 thing blocks" if len(blockers) == 1 else f"{len(blockers)} things block"
        super().__init__(f"sign-off refused: {count} accepting the report")


def blockers_of(
    findings: Sequence[FindingState],
    corrections: Sequence[Correction],
    proposals: Sequence[Proposal],
    audit: Audit,
) -> Iterator[Blocker]:
    for state in findings:
        if reason := _obstacle(state) or _proposed(state):
            removed = " (its evidence was removed)" * (state.fate == "evidence-removed")
            yield Blocker(reason + removed, state.fingerprint, state.finding.message)
    for proposal in (one for one in proposals if one.blocks):
        if proposal.kind == "correction":
            yield Blocker("a correction is only proposed", message=str(proposal))
        for finding in proposal.hides:
            reason = f"{finding.severity} is hidden by a setting that is not adopted"
            yield Blocker(reason, message=f"{finding.message} ({proposal.text})")
    disputed = [one.where for one in corrections if one.status == "disputed"]
    for where in dict.fromkeys(disputed):
        yield Blocker("reviewers corrected a cell differently", message=where)
    for check in audit.checks:
        if check.status == "crashed":
            yield Blocker("a rule crashed, so its findings are unknown", message=check.rule.id)


def _proposed(state: FindingState) -> str:
    names = dict.fromkeys(one.reviewer for one in state.proposals if one.blocks)
    return f"{state.severity} has a proposal by {' and '.join(names)}" if names else ""


def _obstacle(state: FindingState) -> str:
    """A lower grade neither spares a finding its decision nor undoes anyone's confirmation."""
    if state.state in _UNSETTLED:
        gravest = worst((state.severity, state.raised_as))
        regraded = f" (regraded from {gravest}, which lifts no block)" * (gravest != state.severity)
        stands = "has an answer but no decision" if state.answered else _UNSETTLED[state.state]
        if state.state == "open" and state.proposed:
            return _proposed(state)
        return f"{state.severity}{regraded} {stands}" if gravest != "note" else ""
    if state.state == "dismissed":
        return ""
    if state.severity == "error":
        return "error stands confirmed"
    if names := [made.reviewer for made in state.decisions if made.severity == "error"]:
        return (
            f"error stands confirmed by {', '.join(names)}, "
            f"who has not confirmed it as a {state.severity} (a regrade lifts no block)"
        )
    return ""


def fitting_verdict(
    findings: Sequence[FindingState], blockers: Sequence[Blocker]
) -> tuple[VerdictName, str]:
    """Return the verdict to offer first, and why. Rejecting is never offered."""
    if blockers:
        return "hold", "something still blocks accepting"
    if any(state.state == "asked" for state in findings):
        return "hold", "a question is still open"
    if any(one.state == "confirmed" and one.severity != "note" for one in findings):
        return "accept-with-edits", "nothing blocks, but a confirmed warning needs an edit"
    return "accept", "nothing blocks, and no error or warning is confirmed"


def digests_of(
    findings: Sequence[FindingState],
    corrections: Sequence[Correction],
    proposals: Sequence[Proposal] = (),
) -> dict[str, str]:
    """Return what a verdict is bound to, beside the report. Notes and answers are not."""
    raised = [(state.fingerprint, state.raised_as) for state in findings]
    raised_gone = [s.fingerprint for s in findings if s.fate == "evidence-removed"]
    decided = [
        *(
            (state.fingerprint, made.reviewer, made.action, made.reason)
            for state in findings
            for made in state.decisions
        ),
        *(
            (state.fingerprint, regrade.reviewer, regrade.severity, regrade.reason)
            for state in findings
            for regrade in state.regrades
        ),
        *((one.address, one.reviewer, one.was, one.text) for one in corrections if one.address),
        *(
            (one.target, one.reviewer, one.text, "")
            for one in proposals
            if one.blocks and one.reviewer
        ),
    ]
    return {
        "findings": digest([sorted(raised), sorted(raised_gone)]),
        "decisions": digest(sorted(decided)),
    }
