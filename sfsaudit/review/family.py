"""The reports of one submission, and the work on one of them that holds for another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from sfsaudit.engine.identity import normalised
from sfsaudit.engine.kin import vendor_of
from sfsaudit.model.finding import Finding
from sfsaudit.review.anchors import Anchors
from sfsaudit.review.events import Draft
from sfsaudit.review.states import Decision, FindingState
from sfsaudit.review.view import ReviewView
from sfsaudit.system.model import System

_LEAST_SHARED = 0.5  # of the sentences of the shorter report


class Likeness(NamedTuple):
    """`sentences` are checksums of the prose without its figures."""

    vendor: str
    sentences: frozenset[int]

    def is_kin(self, other: "Likeness") -> bool:
        fewest = max(min(len(self.sentences), len(other.sentences)), 1)
        is_alike = len(self.sentences & other.sentences) >= _LEAST_SHARED * fewest
        return self.vendor == other.vendor and is_alike


def likeness_of(system: System) -> Likeness:
    prose = (sentence for sentence in system.sentences if sentence.origin == "prose")
    words = (" ".join(t.stem for t in one.tokens if t.kind == "word") for one in prose)
    return Likeness(vendor_of(system.report), frozenset(crc32(one.encode()) for one in words))


class Work(NamedTuple):
    """What to record: some `drafts`, and then the `decision` on the finding of a `state`."""

    told: str
    drafts: Sequence[Draft] = ()
    state: FindingState | None = None
    decision: Decision | None = None


def shared_work(source: ReviewView, other: ReviewView) -> Iterator[Work]:
    """Yield what the reviewer settled in one report, and is open with the same text in another."""
    open_there = {_text_of(one.finding): one for one in other.findings if not one.decisions}
    for state in source.findings:
        if (made := state.decision_of(source.reviewer)) and made.action != "reopen":
            told = f"{made.action} {state.finding.rule}: {state.finding.message}"
            if same := open_there.get(_text_of(state.finding)):
                yield Work(told, (), same, made)
            elif state.raised_by and (drafts := _own(state, source, other)):
                fresh = FindingState(state.finding, state.raised_as, "open", lineage=state.lineage)
                yield Work(told, drafts, fresh, made)
    for event in source.journal.live("tick"):
        there = other.figures.by_id.get(event.data["figure"])
        is_mine = event.reviewer == source.reviewer and source.figures.holds(event)
        if is_mine and there and there.mark == "open" and other.figures.holds(event):
            here = source.figures.by_id[there.entry.id].entry
            if normalised(here.place.in_context[0]) == normalised(there.entry.place.in_context[0]):
                yield Work(f"tick {here.text} in {here.place.where}", [Draft("tick", event.data)])


def shared_lines(source: ReviewView, other: ReviewView) -> list[str]:
    return [f"{other.path.name}: {work.told}" for work in shared_work(source, other)]


def _text_of(finding: Finding) -> tuple[str, ...]:
    quotes = (piece.in_context[0] for piece in finding.evidence)
    return tuple(map(normalised, (finding.fingerprint, finding.message, finding.working, *quotes)))


def _own(state: FindingState, source: ReviewView, other: ReviewView) -> list[Draft]:
    """A reviewer's own finding is raised again where all that it quotes stands too."""
    if any(one.fingerprint == state.fingerprint for one in other.findings):
        return []
    events = source.journal.live("finding")
    data = next(e.data for e in events if e.data["finding"]["fingerprint"] == state.fingerprint)
    anchors, places = Anchors(other.report), (data["anchor"], *data.get("more", ()))
    figures = {one["figure"] for one in places if "figure" in one}
    is_same = all(map(anchors.locate, places)) and figures <= other.figures.by_id.keys()
    return [Draft("finding", data)] * is_same
