"""Gives every figure of a report its status, and finds the figures that disagree."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import isclose

from sfsaudit.ledger.judging import suspicion as judging
from sfsaudit.ledger.judging.certain import failing
from sfsaudit.ledger.judging.chance import is_by_chance
from sfsaudit.ledger.judging.conflicts import Conflict, conflicts_among, disputes_of
from sfsaudit.ledger.judging.excuses import is_bound, may_differ
from sfsaudit.ledger.judging.hearing import Heard, Slot, Use
from sfsaudit.ledger.settled import DIFFERS_FROM, Settled, aside
from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.prose.figures import Figure
from sfsaudit.system.model import System
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.survey import Survey

_SURE = 0.6  # that a link is the right one, now that the figure is seen to fit it
_WORTH_OFFERING, _WORTH_TELLING = 0.01, 0.4
_SLACK = 0.1  # a figure that could change by more within the rounding is not borne out
_SLIGHT, _CERTAIN = -0.1, 9.0  # as suspicions
_ALONE, _CODE_ALONE, _UNHEARD = 0.95, 0.9, 0.05
_ASIDE_KINDS = {"label": "it numbers a thing, and counts none", "date": "a date"}
_ASIDE_PLACES = {
    "license_number": "only its field states it",
    "licensee_locations": "an address",
    "bom_item": "an item number",
    **dict.fromkeys(("hardware_available", "software_available", "date_tested"), "a date"),
}
_ONLY_THERE = aside("only its table states it")


@dataclass(frozen=True, eq=False)
class TieOut:
    """No figure is settled as a conflict here: that takes a finding. `refusal` tells of a limit."""

    settled: dict[Figure, Settled]
    conflicts: list[Conflict]
    heard: Mapping[Figure, Heard]
    refusal: str = ""


def tie_out(system: System) -> TieOut:
    asides = {claim.figure: aside(why) for claim in system.claims if (why := _why_aside(claim))}
    try:
        survey = system.survey
    except BeyondLimitError as error:
        unread = Settled("open", str(error))
        return TieOut(
            {c.figure: asides.get(c.figure, unread) for c in system.claims}, [], {}, str(error)
        )
    weights = judging.shipped_weights()
    hearing = judging.hearing_of(survey, weights.network)
    asides |= _stated_once(system.claims, hearing.of)
    heard = [one for figure, one in hearing.of.items() if figure not in asides]
    suspicions = judging.suspicions(heard, hearing, weights.trees)
    suspects = _suspects(suspicions, survey, hearing.of)
    suspicions |= suspects
    settled = {claim.figure: asides.get(claim.figure, Settled("open")) for claim in system.claims}
    settled.update({one.claim.figure: _settle(one, suspicions) for one in heard})
    return TieOut(settled, conflicts_among(suspects), hearing.of)


def _suspects(
    suspicions: Mapping[Heard, float], survey: Survey, heard: Mapping[Figure, Heard]
) -> dict[Heard, float]:
    """Return the figures that are judged wrong, and those that fail a link which is certain."""
    found = {one: score for one, score in suspicions.items() if score >= judging.WRONG}
    found |= {one: _CERTAIN for one in suspicions if _has_wrong_prefix(one)}
    found = {one: score for one, score in found.items() if not may_differ(one, survey)}
    for failure in failing(survey):
        if (one := heard.get(failure.figure)) in suspicions and one:
            one.rivals.insert(0, Slot(1, [failure.link]))
            found[one] = found.get(one, _SLIGHT) if failure.is_slight else _CERTAIN
    return found


def _has_wrong_prefix(heard: Heard) -> bool:
    """Tell whether a figure is its likeliest source's but for the unit: `32MB` for `32GB`."""
    figure = heard.claim.figure
    if figure.kind not in ("size", "speed") or not figure.amount or heard.sureness >= _SURE:
        return False
    if "," in figure.text or not heard.rivals:  # 368,640 is a thousand times 368.640
        return False
    rival = heard.rivals[0]
    ratios = [rival.links[0].value / reading for reading in figure.amount.readings if reading]
    is_prefix = any(isclose(max(r, 1 / r), step) for r in ratios if r for step in (1000, 1024))
    return is_prefix and rival.likelihood >= _WORTH_TELLING / 2 and heard.claim.noun != "cache"


def _why_aside(claim: Claim) -> str:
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


def _stated_once(claims: list[Claim], heard: Mapping[Figure, Heard]) -> dict[Figure, Settled]:
    """Return the names, settings and odd measures in cells of which no other place speaks."""
    measures = [claim for claim in claims if claim.figure.kind == "measure" and claim.statement]
    units = Counter(_unit(claim) for claim in measures)
    found = {c.figure: _ONLY_THERE for c in measures if c.part and units[_unit(c)] == 1}
    for figure, one in heard.items():
        is_heard = any(use.link.likelihood >= _UNHEARD for use in (*one.backed, *one.opposed))
        is_order_code = one.spelling and figure.sentence.key == "model"
        if is_order_code and one.ranking.nothing >= _CODE_ALONE and not is_heard:
            found[figure] = _ONLY_THERE
        elif _is_shared_suffix(one):
            found[figure] = aside("the end of an order code")
        elif one.ranking.nothing >= _ALONE and not is_heard:
            if one.spelling and one.spelling.is_standard:
                found[figure] = aside("the name of a standard, not of a part")
            elif one.claim.noun == "setting" and one.claim.part:
                found[figure] = _ONLY_THERE
    return found


def _is_shared_suffix(heard: Heard) -> bool:
    """The `R5` of `A2068-R5` and of `A1119-R5` do not bear each other out."""
    fitting = [link.figures[0] for link in heard.fitting]
    return bool(fitting) and all(map(_ends_an_order_code, (heard.claim.figure, *fitting)))


def _ends_an_order_code(figure: Figure) -> bool:
    sentence = figure.sentence
    return sentence.key == "model" and sentence.text.text[: figure.start].endswith("-")


def _unit(claim: Claim) -> str:
    printed = claim.figure.printed
    return printed.unit.lower() if printed else ""


def _settle(heard: Heard, suspicions: Mapping[Heard, float]) -> Settled:
    """A figure's value can withhold a tie, but never choose what it is tied to."""
    if suspicions[heard] < judging.DOUBTFUL:
        likely = (one for one in heard.fitting if one.likelihood >= heard.fitting[0].likelihood / 3)
        link = next((one for one in likely if not is_by_chance(heard, one)), None)
        if link and heard.sureness >= _SURE:
            return Settled("tied", "", heard, link)
        for use in heard.backed:
            if _bears_out(use, heard) and suspicions.get(use.heard, 0) < judging.DOUBTFUL:
                return Settled("tied", "", use.heard, use.link)
    dispute = next(iter(disputes_of(heard)), None)
    fit = heard.fitting[0].likelihood if heard.fitting else 0
    if dispute and dispute.weight >= max(_WORTH_TELLING, 10 * fit) and not heard.ranking.allowing:
        return Settled("open", DIFFERS_FROM, dispute.heard, dispute.link)
    if fit >= _WORTH_OFFERING:
        return Settled("open", "may be", heard, heard.fitting[0])
    return Settled("open")


def _bears_out(use: Use, heard: Heard) -> bool:
    """A working that comes out right bears out each figure whose change would spoil it."""
    if use.heard.sureness < _SURE or use.likelihood < _SURE / 2 or is_bound(heard.claim.figure):
        return False
    if is_by_chance(use.heard, use.link):
        return False
    if heard.spelling and use.heard.spelling:
        return heard.spelling.exact in use.heard.spelling.forms
    figure, link = heard.claim.figure, use.link
    if figure.kind == "layout":  # by its width
        return (
            link.source.origin == "layout"
            and link.source.tags.isdisjoint(("parity", "usable"))
            and link.source.kind == "count"
        )
    amount = use.heard.claim.figure.amount
    spoiling = amount and link.working.needs(figure, link.value * amount.high * 1.0001)
    return spoiling is not None and abs(spoiling - 1) < _SLACK
