"""Deciding and regrading findings, and raising one's own."""

from collections.abc import Iterable, Sequence

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES, Finding, Severity
from sfsaudit.review.actions.drafting import one_of, own_ids, summary_of, typed
from sfsaudit.review.actions.recording import record
from sfsaudit.review.log.events import ACTIONS, PlannedEvent, digest
from sfsaudit.review.log.reviewer import QuestionNumbers
from sfsaudit.review.places.anchors import NOWHERE, Anchors, Quote
from sfsaudit.review.states import OWN_RULE, Action, FindingState
from sfsaudit.review.view import FindingRef, Review

FindingRefs = FindingRef | Iterable[FindingRef]


def decide(review: Review, targets: FindingRefs, action: Action, reason: str = "") -> None:
    """Decide one finding or several; `undo` takes them back together.

    `dismiss` needs a reason. For `ask`, the reason is the question, and may be empty.
    `reopen` withdraws your decision. Another reviewer's cannot be withdrawn, so reopening
    it makes the finding disputed; in a dispute, reopening yields to them.
    """
    one_of(action, ACTIONS, "decision")
    reason = typed(reason, "a dismissal needs a reason" if action == "dismiss" else "")
    wanted = _listed(targets)

    def plan() -> list[PlannedEvent]:
        numbers = QuestionNumbers(review.reviewer, review.journal.events)
        states = _states(review, wanted, may_be_gone=action == "reopen")
        return [decision_on(review, state, action, reason, numbers) for state in states]

    record(review, plan)


def waive_all(review: Review, reason: str) -> int:
    """Dismiss every finding that nobody has decided, and count them."""
    review.catch_up()
    upheld = {
        fingerprint
        for fingerprint, events in review.journal.decisions.items()
        if any(event.data["action"] == "confirm" for event in events)
    }
    undecided = [
        state
        for state in review.findings
        if not (state.decisions or (state.proposed and state.fingerprint in upheld))
    ]
    decide(review, undecided, "dismiss", reason)
    return len(undecided)


def regrade(review: Review, targets: FindingRefs, severity: Severity, reason: str) -> None:
    """Give findings another severity. Whoever confirmed an error must confirm it again."""
    one_of(severity, SEVERITIES, "severity")
    data = {"severity": severity, "reason": typed(reason, "a regrade needs a reason")}
    wanted = _listed(targets)
    record(
        review,
        lambda: [
            PlannedEvent(
                "regrade",
                {"finding": summary_of(state.finding), **data},
                own_ids(review, review.journal.regrades.get(state.fingerprint, [])),
            )
            for state in _states(review, wanted)
        ],
    )


def raise_finding(
    review: Review,
    quote: Quote | Sequence[Quote],
    message: str,
    severity: Severity = "warning",
    *,
    occurrence: int | None = None,
    working: str = "",
    is_question: bool = False,
) -> FindingState:
    """Raise a finding of your own on any number of places, and confirm it or ask about it.

    A quote is a figure, a slice of a Text of `report`, a Span of the source, or words of the
    report. First words that stand more than once need an `occurrence`, from 1.
    """
    one_of(severity, SEVERITIES, "severity")
    message = " ".join(typed(message, "a finding needs a message").split())
    anchors = Anchors(review.report)
    quotes = [quote] if isinstance(quote, Quote) else quote
    placed = [anchors.anchor(one, None if at else occurrence) for at, one in enumerate(quotes)]
    anchor, *more = placed or [NOWHERE]
    evidence = anchors.locate(anchor)
    fingerprint = digest([anchor, *more, message])[:16]
    key = f"{OWN_RULE}:{fingerprint}"
    finding = Finding(OWN_RULE, severity, message, "", (), key, fingerprint)
    where = evidence.section if evidence else "Report text"
    places = {"where": where, "anchor": anchor, "more": more}
    data = {"finding": summary_of(finding), **places, "working": typed(working)}

    def plan() -> list[PlannedEvent]:
        if any(state.fingerprint == fingerprint for state in review.findings):
            raise SfsauditError(f"that finding was already raised, as {fingerprint[:8]}")
        state = FindingState(finding, severity, "open", lineage=(fingerprint,))
        numbers = QuestionNumbers(review.reviewer, review.journal.events)
        decision = decision_on(review, state, "ask" if is_question else "confirm", "", numbers)
        return [PlannedEvent("finding", data), decision]

    record(review, plan)
    return review.find(fingerprint)


def decision_on(
    review: Review, state: FindingState, action: Action, reason: str, numbers: QuestionNumbers
) -> PlannedEvent:
    live = [
        event
        for event in review.journal.live("decision")
        if event.data["finding"]["fingerprint"] == state.fingerprint
    ]
    theirs = [e.id for e in live if e.reviewer != review.reviewer and e.data["action"] != "reopen"]
    is_yielding = state.disputed and state.decision_of(review.reviewer) is not None
    data = {
        "finding": summary_of(state.finding),
        "raised": state.fate not in ("fixed", "evidence-removed"),
        "action": action,
        "reason": reason,
        "question": numbers.for_finding(state.lineage) if action == "ask" else "",
        "contests": sorted(theirs) if action == "reopen" and not is_yielding else [],
    }
    return PlannedEvent("decision", data, own_ids(review, live))


def _states(
    review: Review, targets: list[FindingRef], *, may_be_gone: bool = False
) -> list[FindingState]:
    states = {state.fingerprint: state for state in map(review.find, targets)}
    present = {state.fingerprint for state in review.findings}
    for fingerprint, state in states.items():
        if fingerprint not in present and not may_be_gone:
            why = "is fixed" if state.fate == "fixed" else "is no longer raised in that form"
            raise SfsauditError(f"finding {fingerprint[:8]} {why}: there is nothing to decide")
    return list(states.values())


def _listed(targets: FindingRefs) -> list[FindingRef]:
    return [targets] if isinstance(targets, str | FindingState) else list(targets)
