"""How likely each link is, by weights that `make links` fits to consistent reports."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp
from pathlib import Path

from sfsaudit.ledger import traits
from sfsaudit.ledger.links import Link, Odds, links_of
from sfsaudit.ledger.traits import Traits
from sfsaudit.prose.figures import Figure
from sfsaudit.system.claims import Claim
from sfsaudit.system.model import System

WEIGHTS = Path(__file__).with_name("weights.json")
# How often a figure of each kind has one given value, whatever it is about.
_CHANCES = {"speed": 0.25, "raid": 0.4, "rpm": 0.4, "clock": 0.15, "layout": 0.1, "percent": 0.1}


def ranked(claim: Claim, system: System, odds: Odds) -> list[tuple[float, Link]]:
    """Return the links, likeliest first. What their likelihoods lack of 1 is that none is right."""
    links = sorted(links_of(claim, system, odds), key=lambda link: -link.odds)
    whole = odds(traits.of_nothing(claim)) + sum([link.odds for link in links]) if links else 1
    return [(link.odds / whole, link) for link in links]


def chance_of(figure: Figure) -> float:
    """How often a link that is wrong gives this very value. Twos are everywhere, 132s are not."""
    if figure.kind != "count" or not figure.amount:
        return _CHANCES.get(figure.kind, 0.04)
    value: float = max(figure.amount.value, 1)
    is_round = value < 4 or not value % 4
    return float(max(min(0.6 / value**0.85, 0.3) * (1 if is_round else 0.4), 0.004))


def odds_by(weights: Mapping[str, float]) -> Odds:
    @lru_cache(maxsize=32768)
    def odds(told: Traits) -> float:
        return exp(sum([weights.get(trait, 0) for trait in told]))

    return odds


@cache
def shipped_odds() -> Odds:
    return odds_by(json.loads(WEIGHTS.read_bytes()))
