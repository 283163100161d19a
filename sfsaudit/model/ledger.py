"""The tie-out of a report: an entry for each of its figures."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from sfsaudit.model.finding import Evidence
from sfsaudit.model.text import Span

FigureStatus = Literal["open", "conflict", "tied", "aside"]
FIGURE_STATUSES: tuple[FigureStatus, ...] = ("open", "conflict", "tied", "aside")  # as listed


@dataclass(frozen=True)
class Offer:
    """A way in which other figures, by id, may give one. It `fits` if it gives that value."""

    working: str
    figures: tuple[str, ...]
    fits: bool


@dataclass(frozen=True)
class Entry:
    """`working` shows the tie or the conflict, what is on offer, or why the figure is aside.

    `place` marks the figure in its sentence or cell, and each of `sources` one that bears on it.
    It belongs to `rule`; `finding` is the fingerprint of one that marks it. `offers` are its likely
    sources, the best first, and `same` the ids of the other figures that state the same thing.
    """

    id: str
    kind: str
    status: FigureStatus
    place: Evidence
    working: str = ""
    sources: tuple[Evidence, ...] = ()
    rule: str = ""
    finding: str = ""
    offers: tuple[Offer, ...] = ()
    same: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        mark = self.place.marks[0]
        return self.place.quote.text[mark.start : mark.end]

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.place.spans

    @property
    def differs(self) -> bool:
        """Whether its likeliest source gives another value."""
        return bool(self.offers) and not self.offers[0].fits


@dataclass(frozen=True)
class Ledger:
    """`entries` stand in the order of the report."""

    entries: tuple[Entry, ...] = ()

    @property
    def totals(self) -> Counter[FigureStatus]:
        return Counter(entry.status for entry in self.entries)

    def __str__(self) -> str:
        return told(self.totals)


def told(totals: Counter[FigureStatus]) -> str:
    return f"{totals['tied']} tied, {totals['conflict']} in conflict, {totals['open']} open"
