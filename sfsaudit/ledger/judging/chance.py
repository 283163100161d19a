"""Workings that come out right, and yet bear nothing out."""

from math import isclose

from sfsaudit.ledger.judging.hearing import Heard
from sfsaudit.ledger.linking.links import Link
from sfsaudit.ledger.linking.ways import PER
from sfsaudit.prose.figures import Figure
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.owners import KINDRED

_STRICT = ("more than", "under")
_BORROWED = ("", "again", "earlier", "subject", "topic")  # how a count came by its noun


def is_by_chance(heard: Heard, link: Link) -> bool:
    """A rough size meets some long working, and a 1 or a 2 some count of another thing."""
    claim = heard.claim
    if len(link.figures) == 1 and _passes_itself(claim.figure, link.figures[0]):
        return True
    if _is_at_its_end(claim.figure, link):
        return True
    if "about" in claim.cues or "fileset" in claim.tags:
        return len(link.figures) > 2
    is_small = claim.figure.kind == "count" and link.value <= 2
    return is_small and (
        _is_of_another_thing(claim, link) or _is_over_itself(link) or _is_an_article(heard)
    )


def _is_of_another_thing(claim: Claim, link: Link) -> bool:
    """The count in `2x Xeon, 1x ConnectX` names a thing of its own, whatever noun it borrowed."""
    source = link.source
    if claim.head in source.words and len(link.figures) == 1:
        return False
    if claim.how in _BORROWED and claim.head:
        return True
    is_akin = source.noun in (claim.noun, *KINDRED.get(claim.noun, ()))
    return claim.how in ("named", "earlier") and not is_akin


def _is_over_itself(link: Link) -> bool:
    """Twelve nodes over twelve nodes is one, whatever the report says."""
    way = link.way
    is_shared = way and way.step == PER and way.of and way.of.noun == link.source.noun
    return bool(is_shared) and link.value == 1


def _is_an_article(heard: Heard) -> bool:
    """`If one controller fails` counts nothing, so its likeliest working says nothing."""
    claim = heard.claim
    is_free = not (claim.owner or claim.is_typed)
    return is_free and any(map(_is_over_itself, heard.fitting[:1]))


def _is_at_its_end(figure: Figure, link: Link) -> bool:
    """A working that comes to 48 GB, in whatever base, does not bear out `more than 48GB`."""
    is_strict = figure.quantity is not None and figure.quantity.form in _STRICT
    readings = figure.amount.readings if figure.amount and is_strict else ()
    return any(isclose(reading, link.value) for reading in readings)


def _passes_itself(*pair: Figure) -> bool:
    """`more than 24GB` meets `24 GB` only if one is read as decimal and the other as binary."""
    one, other = (figure.sentence.tokens[figure.at].quantity for figure in pair)
    if not (one and other) or (one.value, one.scale()) != (other.value, other.scale()):
        return False
    return (one.form in _STRICT) != (other.form in _STRICT)
