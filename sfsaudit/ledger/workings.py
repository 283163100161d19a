"""A link as a reviewer reads it: `24 shelves x 24 drives / 6 controllers = 96`."""

from sfsaudit.ledger.links import Link
from sfsaudit.prose.figures import Figure
from sfsaudit.system.claims import Claim
from sfsaudit.system.observations import bracketed, number

_NUMBERS = "0123456789.,' \u00a0\u202f"


def sources_of(link: Link) -> tuple[Figure, ...]:
    is_stated = link.way.how == "stated" and link.source.figures[1:] and link.source.owner
    own = (
        link.source.figures[:1]
        if is_stated and link.source.origin != "list"
        else link.source.figures
    )
    others = (link.way.parts, link.size)
    more = (
        figure for one in others if one for figure in one.figures[: 1 if one is link.size else None]
    )
    return tuple(dict.fromkeys((*own, *more, *(one.figures[0] for one in link.less))))


def working_of(claim: Claim, link: Link) -> str:
    source, parts = link.source, link.way.parts
    terms = source.said if link.way.how == "stated" else source.working
    if parts:
        divisor = f"({parts.working})" if " x " in parts.working else bracketed(parts.working)
        terms = f"{bracketed(terms)} / {divisor}"
    if link.size:
        terms = f"{bracketed(terms)} / {link.size.figures[0].text}"
    terms += "".join(f" - {number(one.stated.value)}" for one in link.less)
    where = source.figures[0].sentence.section.title
    if len(sources_of(link)) == 1:
        return f"{where} gives {terms}"
    return f"{terms} = {_expected_of(claim, link)}"


def _expected_of(claim: Claim, link: Link) -> str:
    """Write a link's amount in the figure's own unit, in the base that comes nearest to it."""
    figure = claim.figure
    assert figure.amount
    if figure.kind in ("raid", "layout", "rpm", "percent") or not figure.amount.value:
        return link.source.said
    if figure.kind == "count":
        return number(link.amount.value)
    printed = figure.printed
    ratios = (theirs / ours for theirs in link.amount.readings for ours in figure.amount.readings)
    ratio = min(ratios, key=lambda ratio: abs(ratio - 1))
    if not figure.amount.meets(link.amount):  # then no base is meant more than another
        ratio = link.amount.readings[-1] / figure.amount.readings[-1]
    return (
        f"{number(printed.value * ratio)} {printed.unit}".strip() if printed else link.source.said
    )
