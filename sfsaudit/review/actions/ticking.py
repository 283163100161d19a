"""Ticking figures, and taking ticks back."""

from collections.abc import Iterable
from dataclasses import replace

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.drafting import own_ids, typed
from sfsaudit.review.actions.recording import record
from sfsaudit.review.log.events import PlannedEvent
from sfsaudit.review.tieout.sums import Sum
from sfsaudit.review.view import Review


def tick_figures(
    review: Review, names: Iterable[str], reason: str = "", worked: Sum | None = None
) -> None:
    """Record that you have checked figures, named by id; `undo` takes them back together."""
    reason, wanted = typed(reason), list(names)
    if worked and not worked.fits:
        raise SfsauditError(f"{worked.working}, not {worked.figure.text}: nothing was ticked")

    def plan() -> list[PlannedEvent]:
        states = {state.entry.id: state for state in map(review.figures.find, wanted)}
        for state in (state for state in states.values() if state.finding):
            raise SfsauditError(
                f"{state.entry.text} ({state.entry.id}) is in conflict; "
                f"dismiss finding {state.finding[:8]} before you tick it"
            )
        mine = [one for one in review.journal.live("tick") if one.reviewer == review.reviewer]
        own = (worked.working, worked.terms) if worked else None
        return [
            replace(
                review.figures.tick(state.entry, reason, own),
                supersedes=[one.id for one in mine if one.data["figure"] == name],
            )
            for name, state in states.items()
        ]

    record(review, plan)


def untick_figures(review: Review, names: Iterable[str]) -> None:
    """Take back your ticks on some figures, however long ago you gave them."""
    wanted = {review.figures.find(name).entry.id for name in names}

    def plan() -> list[PlannedEvent]:
        ticks = [one for one in review.journal.in_effect("tick") if one.data["figure"] in wanted]
        if not (mine := own_ids(review, ticks)):
            raise SfsauditError(f"{review.reviewer} has no tick there")
        return [PlannedEvent("undo", {}, mine)]

    record(review, plan)
