"""Gives every figure of a report its status."""

from collections.abc import Sequence
from functools import cached_property

from sfsaudit.ledger import measures
from sfsaudit.ledger.links import Odds
from sfsaudit.ledger.names import settle_names
from sfsaudit.ledger.ranking import shipped_odds
from sfsaudit.ledger.settled import Settled, aside
from sfsaudit.model.report import Report
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.sentences import Sentence
from sfsaudit.system.claims import Claim, claims_of
from sfsaudit.system.model import System

MOST_LINKED = 3_000  # figures, ten times the usual number
_ASIDE_KINDS = {"label": "it numbers a thing, and counts none", "date": "a date"}
_ASIDE_PLACES = {
    "license_number": "only its field states it",
    "licensee_locations": "an address",
    "bom_item": "an item number",
    **dict.fromkeys(("hardware_available", "software_available", "date_tested"), "a date"),
}
_NAMES = ("model", "version")
# The rules that add up their tables settle these.
_ADDED_UP = ("memory size", "memory total", "memory total sum", "disks qty sum", "disks usable sum")


class TieOut:
    def __init__(
        self, report: Report, sentences: Sequence[Sentence], odds: Odds | None = None
    ) -> None:
        self._report, self._sentences, self._odds = report, sentences, odds

    @cached_property
    def claims(self) -> list[Claim]:
        return claims_of(self._report, self._sentences)

    @cached_property
    def system(self) -> System:
        return System(self.claims)

    def everything(self) -> dict[Figure, Settled]:
        settled = {claim.figure: self._settle(claim) for claim in self.claims}
        if len(self.claims) <= MOST_LINKED:
            names = [c for c in self.claims if c.figure.kind in _NAMES and not why_aside(c)]
            settled.update(settle_names(names, self.system))
        _tie_sources(settled)
        return settled

    def _settle(self, claim: Claim) -> Settled:
        if reason := why_aside(claim):
            return aside(reason)
        if len(self.claims) > MOST_LINKED:
            return Settled("open", f"a report of over {MOST_LINKED:,} figures is not tied out")
        if not is_linked(claim, self.system):
            return Settled("open")
        return measures.settle(claim, self.system, self._odds or shipped_odds())


def is_linked(claim: Claim, system: System) -> bool:
    return claim.figure in system.of and claim.origin not in _ADDED_UP


def why_aside(claim: Claim) -> str:
    """Tell why nothing could bear on a figure. Its value has no say in that."""
    figure, sentence = claim.figure, claim.figure.sentence
    if sentence.section.key == "diagrams":
        return "the name of a diagram"
    if reason := _ASIDE_PLACES.get(sentence.key) or _ASIDE_KINDS.get(figure.kind):
        return reason
    is_marketing = sentence.section.key == "product" and sentence.origin == "prose"
    is_offer = "hedged" in claim.cues and claim.cues.isdisjoint(("tested", "far tested"))
    if is_marketing and is_offer and figure.amount:
        return "what the product line offers, not what was tested"
    return ""


def _tie_sources(settled: dict[Figure, Settled]) -> None:
    """A working that comes out right bears out the figures that go into it, too."""
    contested = {figure for outcome in settled.values() for figure in outcome.contested}
    for figure, outcome in list(settled.items()):
        for source in outcome.borne_out:
            if settled[source].status == "open" and source not in contested:
                others = (figure, *(one for one in outcome.sources if one is not source))
                working = f"{figure.sentence.section.title} gives {figure.text}"
                if len(others) > 1:
                    working = f"{outcome.working}, as {working}"
                settled[source] = Settled("tied", working, others)
