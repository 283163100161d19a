"""The fold of a set of events: which of them count. The order of lines decides nothing."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from copy import copy
from functools import cached_property

from sfsaudit.review.log.events import Event

_NO_ACTIONS = ("undo", "revision")


class Journal:
    """An event is in effect unless undone, and live if in effect and not superseded."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.events: list[Event] = sorted(events, key=lambda event: event.order)
        self.undone: set[str] = set()
        superseded: set[str] = set()
        # An event only names earlier ones, so one pass from the end settles undos of undos.
        for event in reversed(self.events):
            if event.kind == "undo":
                if event.id not in self.undone:
                    self.undone.update(event.supersedes)
            elif event.id not in self.undone or event.id in superseded:
                superseded.update(event.supersedes)
        self._in_effect: dict[str, list[Event]] = defaultdict(list)
        self._live: dict[str, list[Event]] = defaultdict(list)
        for event in self.events:
            if event.id not in self.undone:
                self._in_effect[event.kind].append(event)
                if event.id not in superseded:
                    self._live[event.kind].append(event)

    def live(self, kind: str) -> list[Event]:
        return self._live.get(kind, [])

    def in_effect(self, kind: str) -> list[Event]:
        return self._in_effect.get(kind, [])

    def without(self, ids: Collection[str]) -> "Journal":
        """Return the same, but with some decisions and regrades not counted."""
        return self._counting(lambda event: event.id not in ids) if ids else self

    def only(self, ids: Collection[str]) -> "Journal":
        return self._counting(lambda event: event.id in ids)

    def _counting(self, counts: Callable[[Event], bool]) -> "Journal":
        narrowed = copy(self)
        narrowed.decisions, narrowed.regrades = (
            _by_fingerprint(event for events in said.values() for event in events if counts(event))
            for said in (self.decisions, self.regrades)
        )
        narrowed.remarks = self.remarks
        return narrowed

    @property
    def next_step(self) -> int:
        return self.events[-1].step + 1 if self.events else 1

    @cached_property
    def decisions(self) -> dict[str, list[Event]]:
        """Live decisions by fingerprint. A reopening counts while what it contests is live."""
        live = {event.id for event in self.live("decision")}
        return _by_fingerprint(
            event
            for event in self.live("decision")
            if event.data["action"] != "reopen" or live.intersection(event.data["contests"])
        )

    @cached_property
    def regrades(self) -> dict[str, list[Event]]:
        return _by_fingerprint(self.live("regrade"))

    @cached_property
    def remarks(self) -> dict[str, list[Event]]:
        """Notes, answers and questions by fingerprint; those on the whole report have none."""
        found = defaultdict(list)
        for kind in ("note", "private-note", "answer"):
            for event in self.in_effect(kind):
                found[event.data["fingerprint"]].append(event)
        for event in self.in_effect("decision"):
            if event.data["question"]:
                found[event.data["finding"]["fingerprint"]].append(event)
        return dict(found)

    def to_undo(self, reviewer: str) -> list[Event]:
        """Return the events of a reviewer's latest action that is still in effect."""
        mine = [
            event
            for event in self.events
            if event.reviewer == reviewer
            and event.kind not in _NO_ACTIONS
            and event.id not in self.undone
        ]
        return [event for event in mine if event.batch == mine[-1].batch]

    def to_redo(self, reviewer: str) -> Event | None:
        """Return a reviewer's latest undo, unless they have done something else since."""
        undos = {event.id for event in self.events if event.kind == "undo"}
        for event in self.events[::-1]:
            if event.reviewer != reviewer or event.kind == "revision":
                continue
            if event.kind != "undo":
                return None
            if event.id not in self.undone and not undos.intersection(event.supersedes):
                return event
        return None


def _by_fingerprint(events: Iterable[Event]) -> dict[str, list[Event]]:
    found = defaultdict(list)
    for event in events:
        found[event.data["finding"]["fingerprint"]].append(event)
    return dict(found)
