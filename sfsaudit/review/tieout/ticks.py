"""The tie-out as reviewers have left it: which figures they ticked, and which are still open."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sfsaudit.engine.identity import normalised
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Finding
from sfsaudit.model.ledger import Entry, Ledger
from sfsaudit.review.log.events import Event, PlannedEvent, digest

FigureMark = Literal["open", "conflict", "ticked", "tied", "aside"]
_LONGEST_FIGURE = 40  # characters; a reviewer's longer quote is of no one figure


@dataclass(frozen=True)
class Tick:
    """`text` and `where` are the figure's when it was ticked."""

    reviewer: str
    time: str
    text: str
    where: str
    working: str
    reason: str


@dataclass(frozen=True)
class FigureState:
    """`finding` is the fingerprint of one that stands against it, a reviewer's own too."""

    entry: Entry
    ticks: tuple[Tick, ...] = ()
    finding: str = ""

    @property
    def mark(self) -> FigureMark:
        """A figure whose finding was dismissed is open again."""
        if self.finding:
            return "conflict"
        if self.ticks and self.entry.status != "tied":
            return "ticked"
        return "open" if self.entry.status == "conflict" else self.entry.status


class TickedFigures:
    """`all` stand in the order of the report. `lapsed` ticks lost their figure or a source."""

    def __init__(self, ledger: Ledger, ticks: Iterable[Event], standing: Sequence[Finding]) -> None:
        self._entries = {entry.id: entry for entry in ledger.entries}
        held: dict[str, list[Tick]] = {}
        lapsed = []
        for event in ticks:
            said = (event.data[name] for name in ("text", "where", "working", "reason"))
            tick = Tick(event.reviewer, event.time, *said)
            if self.holds(event):
                held.setdefault(event.data["figure"], []).append(tick)
            else:
                lapsed.append(tick)
        self.lapsed = tuple(lapsed)
        raised = {finding.fingerprint for finding in standing}
        quoted = {
            span.start: finding.fingerprint
            for finding in standing
            for piece in finding.evidence[:1]
            if finding.topic == "reviewer" and len(piece.focus.text) <= _LONGEST_FIGURE
            for span in piece.spans
        }
        self.all = tuple(
            FigureState(entry, tuple(held.get(entry.id, ())), _against(entry, raised, quoted))
            for entry in ledger.entries
        )

    @cached_property
    def by_id(self) -> dict[str, FigureState]:
        return {state.entry.id: state for state in self.all}

    @cached_property
    def totals(self) -> Counter[FigureMark]:
        return Counter(state.mark for state in self.all)

    @property
    def tickers(self) -> Counter[str]:
        ticked = (state for state in self.all if state.mark == "ticked")
        return Counter(name for one in ticked for name in {tick.reviewer for tick in one.ticks})

    def __str__(self) -> str:
        totals = self.totals
        names = ", ".join(f"{count} by {name}" for name, count in sorted(self.tickers.items()))
        ticked = f"{totals['ticked']} ticked" + f" ({names})" * bool(names)
        rest = f"{totals['conflict']} in conflict, {totals['open']} open"
        return f"{totals['tied']} tied by sfsaudit, {ticked}, {rest}"

    def find(self, name: str) -> FigureState:
        """Return the one figure whose id starts so."""
        wanted = name.strip().lower()
        found = [state for key, state in self.by_id.items() if wanted and key.startswith(wanted)]
        if len(found) != 1:
            how = "fits several figures" if found else "is no figure's id"
            raise SfsauditError(f'"{name}" {how}; `sfsaudit figures` lists them')
        return found[0]

    def sources_of(self, entry: Entry) -> list[Entry]:
        """Return the figures that an entry's working rests on, and then those on offer."""
        starts = (span.start for source in entry.sources for span in source.spans[:1])
        shown = [self._by_start[start].id for start in starts if start in self._by_start]
        offered = (name for offer in entry.offers for name in offer.figures)
        return [self._entries[one] for one in dict.fromkeys((*shown, *offered)) if one != entry.id]

    @cached_property
    def _by_start(self) -> dict[int, Entry]:
        return {span.start: entry for entry in self._entries.values() for span in entry.spans[:1]}

    def tick(
        self, entry: Entry, reason: str, worked: tuple[str, Sequence[Entry]] | None
    ) -> PlannedEvent:
        """Without a working of the reviewer's own, a tick rests on the likeliest, if it fits."""
        fitting = next((offer for offer in entry.offers[:1] if offer.fits), None)
        if worked:
            working, sources = worked[0], [one.id for one in worked[1]]
        elif fitting:
            # A sign-off prints it beside the reviewer's name, so it says whose it is.
            working, sources = f"sfsaudit offered {fitting.working}", list(fitting.figures)
        else:
            working, sources = "", [one.id for one in self.sources_of(entry)]
        data = {
            "figure": entry.id,
            "text": entry.text,
            "where": entry.place.where,
            "context": _context(entry),
            "sources": sorted(set(sources)),
            "working": working,
            "reason": reason,
        }
        return PlannedEvent("tick", data)

    def holds(self, event: Event) -> bool:
        entry = self._entries.get(event.data["figure"])
        is_same = entry is not None and _context(entry) == event.data["context"]
        return is_same and all(name in self._entries for name in event.data["sources"])


def _context(entry: Entry) -> str:
    """Twins pass an id on when one of them changes, but their rows and sentences differ."""
    words = "" if entry.place.row else "".join(filter(str.isalpha, entry.place.quote.text))
    return digest(normalised(entry.place.where + words))[:12]


def _against(entry: Entry, raised: set[str], quoted: dict[int, str]) -> str:
    own = next((quoted[span.start] for span in entry.spans if span.start in quoted), "")
    return own or (entry.finding if entry.finding in raised else "")
