"""Telling the checks what they misread or could not know, which runs them again."""

from collections.abc import Sequence
from datetime import date

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.report import Cell, Report
from sfsaudit.review.actions.drafting import own_ids, typed
from sfsaudit.review.actions.recording import record
from sfsaudit.review.log import revisions
from sfsaudit.review.log.events import Event, PlannedEvent
from sfsaudit.review.places.anchors import Anchors, Quote
from sfsaudit.review.places.cells import address_of, cells_of, flaw_in, identity
from sfsaudit.review.view import Review


def correct_cell(review: Review, cell: Cell | str, text: str, reason: str = "") -> None:
    """Say what a misread cell really holds, and run the checks again.

    `cell` is one of the present `report`, or an address from `cells_of`. Correcting a cell to
    what was read withdraws your correction. A typed cell takes only a value of its type.
    """
    address = cell if isinstance(cell, str) else address_of(review.report, cell)
    if address is None:
        raise SfsauditError("the report changed meanwhile; pick the cell again")
    place = next((one for one in cells_of(review.as_read) if one.address == address), None)
    if place is None:
        raise SfsauditError(
            f'the report has no cell "{address}"; `sfsaudit cells` lists their addresses'
        )
    text = " ".join(typed(text).split())
    if flaw := flaw_in(text, place, review.as_read):
        raise SfsauditError(f"{place.where}: {flaw}")
    data = {"cell": place.anchor, "where": place.where, "text": text, "reason": typed(reason)}

    def plan() -> list[PlannedEvent]:
        live = review.journal.live("correction")
        earlier = [e for e in live if identity(e.data["cell"]) == identity(place.anchor)]
        if text == place.cell.text and not earlier:
            raise SfsauditError(f'{place.where} already reads "{text}"')
        return [PlannedEvent("correction", data, own_ids(review, earlier))]

    record(review, plan)


def point_out(review: Review, question: str, quote: Quote, occurrence: int | None = None) -> None:
    """Answer a question on stable storage, by its key, with a sentence of the report."""
    if question not in (keys := [one.key for one in review.unanswered]):
        raise SfsauditError(
            f'"{question}" is no open question on stable storage; '
            f"{'those are: ' + ', '.join(keys) if keys else 'there is none'}"
        )
    data = {"question": question, "anchor": Anchors(review.report).anchor(quote, occurrence)}
    record(review, lambda: [PlannedEvent("pointer", data)])


def publish_on(review: Review, day: date) -> None:
    """Give the publication date, for a report that prints none."""

    def plan() -> list[PlannedEvent]:
        earlier = _trusted(review, "publication")
        if earlier and earlier[-1].data["date"] == day.isoformat():
            return []
        return [
            PlannedEvent("publication", {"date": day.isoformat()}, [event.id for event in earlier])
        ]

    record(review, plan)


def base_on(review: Review, reports: Sequence[Report]) -> None:
    """Keep the reports that this one was edited from, and check it against them."""

    def plan() -> list[PlannedEvent]:
        known = {event.data["sha256"] for event in _trusted(review, "basis")}
        return [
            PlannedEvent("basis", {**revisions.snapshot_of(one), "sha256": one.source.sha256})
            for one in reports
            if one.source.sha256 not in known
        ]

    record(review, plan)


def _trusted(review: Review, kind: str) -> list[Event]:
    return list(filter(review.trust.covers, review.journal.live(kind)))
