"""Settles a count, size, speed or the like. The link is chosen first, and only then compared."""

from typing import NamedTuple

from sfsaudit.ledger.links import Link, Odds
from sfsaudit.ledger.ranking import chance_of, ranked
from sfsaudit.ledger.settled import Settled, aside
from sfsaudit.ledger.sources import FABRICS
from sfsaudit.ledger.workings import sources_of, working_of
from sfsaudit.prose.figures import Figure
from sfsaudit.system.claims import Claim
from sfsaudit.system.model import System

Likely = tuple[float, Link]

_SURE_TIE = 0.8  # that the link is right, now that the figure is seen to fit it
_SURE_DIFFERENCE = 0.5
_SURE_SOURCE = 0.45  # of one link alone, since the values decide which links stand together
_PARTLY_READ = ("jumbo", "layout", "quotient", "points")  # other values would give the same
_NEGLIGIBLE, _WORTH_OFFERING = 0.002, 0.01
_DOUBTS = frozenset(("hedged", "denied", "some", "supposed", "far supposed"))
# Tables need not list such ports.
_OFF_THE_TABLES = frozenset(("onboard", "unused", "admin", "split", "trunk", "virtual"))


class Slot(NamedTuple):
    """Links that give one value, the likeliest first, with their likelihood together."""

    likelihood: float
    links: list[Likely]


def settle(claim: Claim, system: System, odds: Odds) -> Settled:
    links = ranked(claim, system, odds)
    if not links:
        return aside("only its table states it") if claim.noun == "setting" else Settled("open")
    best = likeliest_slot(links)
    own, link = best.links[0]
    # From here on the figure's value counts. It can withhold a tie, but never choose another.
    amount, chance = claim.figure.amount, chance_of(claim.figure)
    assert amount
    if amount.meets(link.amount):
        sureness = best.likelihood / (best.likelihood + (1 - best.likelihood) * chance)
        if sureness >= _SURE_TIE:
            borne_out = _resting_on(link) if own >= _SURE_SOURCE else ()
            return Settled("tied", working_of(claim, link), sources_of(link), borne_out)
    fitting = [pair for pair in links if amount.meets(pair[1].amount)]
    if fitting and fitting[0][0] > _WORTH_OFFERING:
        settled = _offering("may be", claim, fitting[0][1])
    elif not fitting and best.likelihood >= _SURE_DIFFERENCE and _is_at_odds(claim, link):
        settled = _offering("differs from", claim, link)
    else:
        settled = Settled("open")
    top, first = links[0]
    if top >= _SURE_SOURCE and not amount.meets(first.amount):
        return settled._replace(contested=(claim.figure, *_resting_on(first)))
    return settled


def likeliest_slot(links: list[Likely]) -> Slot:
    groups: list[list[Likely]] = []
    for pair in links:
        if groups and pair[0] < _NEGLIGIBLE * links[0][0]:
            break
        for group in groups:
            if group[0][1].amount.meets(pair[1].amount):
                group.append(pair)
                break
        else:
            groups.append([pair])
    slots = (Slot(sum([likelihood for likelihood, _ in group]), group) for group in groups)
    return max(slots, key=lambda slot: slot.likelihood)


def _resting_on(link: Link) -> tuple[Figure, ...]:
    """Return the figures that could not change without the working coming out otherwise."""
    parts = link.way.parts
    if link.size or link.source.origin in _PARTLY_READ or (parts and parts.origin in _PARTLY_READ):
        return ()
    cancelled = set(link.source.figures) & set(parts.figures if parts else ())
    return tuple(figure for figure in sources_of(link) if figure not in cancelled)


def _offering(verb: str, claim: Claim, link: Link) -> Settled:
    return Settled("open", f"{verb}: {working_of(claim, link)}", sources_of(link))


def _is_at_odds(claim: Claim, link: Link) -> bool:
    assert claim.figure.amount
    if claim.figure.amount.allows(link.amount) or (claim.cues | link.source.claim.cues) & _DOUBTS:
        return False
    is_of_fabric = bool(claim.tags & link.source.tags & FABRICS)
    return claim.figure.kind != "speed" or (is_of_fabric and not claim.mentions & _OFF_THE_TABLES)
