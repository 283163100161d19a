"""The reports of one submission, and the work on one of them that holds for another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from zlib import crc32

from sfsaudit.engine.identity import normalised
from sfsaudit.engine.kin import vendor_of
from sfsaudit.model.finding import Finding
from sfsaudit.review.actions.deciding import decision_on
from sfsaudit.review.actions.recording import record
from sfsaudit.review.log.events import PlannedEvent
from sfsaudit.review.log.reviewer import QuestionNumbers
from sfsaudit.review.places.anchors import Anchors
from sfsaudit.review.states import Decision, FindingState
from sfsaudit.review.view import Review
from sfsaudit.system.model import System

_LEAST_SHARED = 0.5  # of the sentences of the shorter report


@dataclass(frozen=True)
class Kinship:
    """`sentences` are checksums of the prose without its figures."""

    vendor: str
    sentences: frozenset[int]

    def is_kin(self, other: "Kinship") -> bool:
        fewest = max(min(len(self.sentences), len(other.sentences)), 1)
        is_alike = len(self.sentences & other.sentences) >= _LEAST_SHARED * fewest
        return self.vendor == other.vendor and is_alike


def kinship_of(system: System) -> Kinship:
    prose = (sentence for sentence in system.sentences if sentence.origin == "prose")
    words = (" ".join(t.stem for t in one.tokens if t.kind == "word") for one in prose)
    return Kinship(vendor_of(system.report), frozenset(crc32(one.encode()) for one in words))


@dataclass(frozen=True)
class SharedWork:
    """What to record: the `planned` events, then the `decision` on the finding of a `state`."""

    told: str
    planned: Sequence[PlannedEvent] = ()
    state: FindingState | None = None
    decision: Decision | None = None


def shared_work(source: Review, other: Review) -> Iterator[SharedWork]:
    """Yield what the reviewer settled in one report, and is open with the same text in another."""
    open_there = {_text_of(one.finding): one for one in other.findings if not one.decisions}
    for state in source.findings:
        if (made := state.decision_of(source.reviewer)) and made.action != "reopen":
            told = f"{made.action} {state.finding.rule}: {state.finding.message}"
            if same := open_there.get(_text_of(state.finding)):
                yield SharedWork(told, (), same, made)
            elif state.raised_by and (planned := _own(state, source, other)):
                fresh = FindingState(state.finding, state.raised_as, "open", lineage=state.lineage)
                yield SharedWork(told, planned, fresh, made)
    for event in source.journal.live("tick"):
        there = other.figures.by_id.get(event.data["figure"])
        is_mine = event.reviewer == source.reviewer and source.figures.holds(event)
        if is_mine and there and there.mark == "open" and other.figures.holds(event):
            here = source.figures.by_id[there.entry.id].entry
            if normalised(here.place.in_context[0]) == normalised(there.entry.place.in_context[0]):
                yield SharedWork(
                    f"tick {here.text} in {here.place.where}", [PlannedEvent("tick", event.data)]
                )


def repeat_work(review: Review, source: Review) -> None:
    """Record here, as one action, what `shared_work` lists."""

    def plan() -> list[PlannedEvent]:
        numbers = QuestionNumbers(review.reviewer, review.journal.events)
        planned: list[PlannedEvent] = []
        for work in shared_work(source, review):
            planned += work.planned
            if work.state and (made := work.decision):
                planned.append(decision_on(review, work.state, made.action, made.reason, numbers))
        return planned

    record(review, plan)


def shared_lines(source: Review, other: Review) -> list[str]:
    return [f"{other.path.name}: {work.told}" for work in shared_work(source, other)]


def _text_of(finding: Finding) -> tuple[str, ...]:
    quotes = (piece.in_context[0] for piece in finding.evidence)
    return tuple(map(normalised, (finding.fingerprint, finding.message, finding.working, *quotes)))


def _own(state: FindingState, source: Review, other: Review) -> list[PlannedEvent]:
    """A reviewer's own finding is raised again where all that it quotes stands too."""
    if any(one.fingerprint == state.fingerprint for one in other.findings):
        return []
    events = source.journal.live("finding")
    data = next(e.data for e in events if e.data["finding"]["fingerprint"] == state.fingerprint)
    anchors, places = Anchors(other.report), (data["anchor"], *data.get("more", ()))
    figures = {one["figure"] for one in places if "figure" in one}
    is_same = all(map(anchors.locate, places)) and figures <= other.figures.by_id.keys()
    return [PlannedEvent("finding", data)] * is_same
