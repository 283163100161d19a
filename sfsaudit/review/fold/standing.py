"""Sums up what the log says of one finding."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from sfsaudit.model.audit import Audit
from sfsaudit.model.finding import SEVERITIES, Finding, Severity
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.states import Decision, FindingState, Note, Question, Regrade, Reply, State

_STATE_AFTER: dict[str, State] = {"confirm": "confirmed", "dismiss": "dismissed", "ask": "asked"}


def worst(severities: Iterable[Severity]) -> Severity:
    return min(severities, key=SEVERITIES.index)


def finding_state(
    finding: Finding, journal: Journal, lineage: Sequence[str] = (), viewer: str = ""
) -> FindingState:
    """Where regrades differ, the worst stands and the finding is disputed."""
    live = journal.decisions.get(finding.fingerprint, [])
    decisions = tuple(map(_decision, live))
    regrades = tuple(
        Regrade(event.reviewer, event.time, event.data["severity"], event.data["reason"])
        for event in journal.regrades.get(finding.fingerprint, [])
    )
    grades = {regrade.severity for regrade in regrades}
    remarks = sorted(
        (e for one in lineage for e in journal.remarks.get(one, [])), key=lambda e: e.order
    )
    questions = _questions(remarks, {event.id for event in live})
    return FindingState(
        finding=replace(finding, severity=worst(grades)) if grades else finding,
        raised_as=finding.severity,
        state=_state({decision.action for decision in decisions}, len(grades)),
        decisions=decisions,
        regrades=regrades,
        notes=shared_notes(remarks),
        private_notes=private_notes(remarks, viewer),
        questions=questions,
        answers=tuple(
            Reply(event.reviewer, event.time, event.data["text"], event.data["question"])
            for event in remarks
            if event.kind == "answer"
        ),
        lineage=tuple(lineage),
        unanswered=tuple(one for one in questions if one.live and _is_unanswered(one, remarks)),
    )


def stale_waivers(journal: Journal, audit: Audit, outdated: Collection[str]) -> Iterator[str]:
    """Name dismissals that match no finding, unless their rule did not run or they were renewed."""
    fingerprints = {finding.fingerprint for finding in audit.findings}
    by_key = {finding.key: finding.fingerprint for finding in audit.findings}
    counted = journal.without(outdated).decisions
    for fingerprint, events in journal.decisions.items():
        was = events[-1].data["finding"]
        if (fingerprint in fingerprints and fingerprint in counted) or audit.check(
            was["rule"]
        ) is None:
            continue
        # Dismissing a finding that had already left the report waived nothing.
        is_waiver = all(e.data["action"] == "dismiss" and e.data["raised"] for e in events)
        if is_waiver and by_key.get(was["key"]) not in counted:
            why = "its evidence changed" if was["key"] in by_key else "it is no longer raised"
            who = ", ".join(event.reviewer for event in events)
            yield f"{fingerprint[:8]} ({was['rule']}), dismissed by {who}: {why}"


def shared_notes(events: Iterable[Event]) -> tuple[Note, ...]:
    return tuple(Note(e.reviewer, e.time, e.data["text"]) for e in events if e.kind == "note")


def private_notes(events: Iterable[Event], viewer: str) -> tuple[Note, ...]:
    return tuple(
        Note(event.reviewer, event.time, event.data["text"], private=True)
        for event in events
        if event.kind == "private-note" and event.reviewer == viewer
    )


def _state(actions: set[str], grades: int) -> State:
    if len(actions) > 1 or (grades > 1 and actions != {"dismiss"}):
        return "disputed"
    return _STATE_AFTER.get(min(actions, default=""), "open")


def _decision(event: Event) -> Decision:
    data = event.data
    severity = data["finding"]["severity"]
    return Decision(
        event.reviewer, event.time, data["action"], data["reason"], severity, data["question"]
    )


def _questions(remarks: Iterable[Event], live: set[str]) -> tuple[Question, ...]:
    """A question that was asked again has its latest wording."""
    latest = {(e.reviewer, e.data["question"]): e for e in remarks if e.kind == "decision"}
    return tuple(
        Question(number, reviewer, event.time, event.data["reason"], event.id in live)
        for (reviewer, number), event in latest.items()
    )


def _is_unanswered(question: Question, remarks: Sequence[Event]) -> bool:
    """Asking again after an answer opens the question anew."""
    about = [
        event.kind
        for event in remarks
        if event.data.get("question") == question.number
        and (event.kind == "answer" or event.reviewer == question.reviewer)
    ]
    return about[-1] != "answer"
