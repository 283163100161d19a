"""The ways in which other places of a report could give a figure. None looks at its value."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from operator import itemgetter
from typing import NamedTuple

from sfsaudit.ledger import traits
from sfsaudit.ledger.sources import Source, across_kinds, sources_for
from sfsaudit.ledger.traits import Traits
from sfsaudit.prose.amounts import Amount
from sfsaudit.system.claims import Claim
from sfsaudit.system.model import System
from sfsaudit.system.observations import Observation

Odds = Callable[[Traits], float]

_SHARED_OUT = ("count", "size", "speed", "rate")
_NOT_WHOLE = ("ops", "work")  # these need not divide evenly over their owners
_FAINT = 1e-3  # of the likeliest source; weaker ones are not followed up


class Way(NamedTuple):
    """How a source becomes the claim's figure: as `stated`, as the `total`, or `per` some parts."""

    how: str
    parts: Observation | None
    traits: Traits


class Link(NamedTuple):
    """`less` are the other parts of the claim's list, and `size` that of each thing it counts."""

    odds: float
    source: Observation
    way: Way
    amount: Amount
    traits: tuple[Traits, ...]
    less: Sequence[Observation] = ()
    size: Observation | None = None


def links_of(claim: Claim, system: System, odds: Odds) -> list[Link]:
    statement = claim.statement
    if not (sources := sources_for(claim, system) + across_kinds(claim, system)):
        return []
    ways = [(odds(way.traits), way) for way in _ways(claim, system)]
    others = [system.of[part] for part in statement.parts if part in system.of] if statement else []
    found = list(_links(claim, sources, ways, odds, others))
    if statement and statement.beside in system.of:
        found += _by_size(claim, system.of[statement.beside], system, ways, odds)
    return found


def _ways(claim: Claim, system: System) -> Iterator[Way]:
    yield Way("stated", None, traits.of_way("stated", claim))
    if claim.figure.kind not in _SHARED_OUT:
        return
    yield Way("total", None, traits.of_way("total", claim))
    cues: dict[Observation, list[str]] = {}
    for place, owner in enumerate(claim.owners):
        for rank, (fit, parts) in enumerate(system.counted(owner, claim)):
            cues.setdefault(parts, []).extend(traits.of_owner(claim, owner, place, rank, fit))
    row = system.rows.get(claim.part) if claim.part else None
    if row and claim.figure not in row.figures:
        cues.setdefault(row, []).extend(traits.of_row(claim))
    for parts, told in cues.items():
        if parts.count > 1:
            yield Way("per", parts, (*told, *traits.of_parts(claim, parts)))


def _links(
    claim: Claim,
    sources: Sequence[Source],
    ways: Sequence[tuple[float, Way]],
    odds: Odds,
    others: Sequence[Observation] = (),
) -> Iterator[Link]:
    weighed = [(prod(map(odds, source.traits)), source) for source in sources]
    least = _FAINT * max(weighed, key=itemgetter(0), default=(0,))[0]
    is_count = claim.figure.kind == "count" and claim.noun not in _NOT_WHOLE
    rest = sum([one.stated.value for one in others])
    for own, (source, told) in weighed:
        if own < least:
            continue
        is_whole = bool(others) and not any(one.figures[0] in source.figures for one in others)
        for more, way in ways if source.kind == claim.figure.kind else ways[:1]:
            amount = _amount(source, way, len(ways) > 1 and source.kind == claim.figure.kind)
            if amount is None or (is_count and way.parts and amount.readings[0] % 1):
                continue
            pairing = traits.of_pairing(claim, source, way.how, way.parts)
            link = Link(
                own * more * odds(pairing), source, way, amount, (*told, way.traits, pairing)
            )
            yield link
            if is_whole and amount.value > rest:
                remainder = traits.of_remainder(claim, source)
                yield _changed(link, amount.value - rest, remainder, odds)._replace(less=others)


def _amount(source: Observation, way: Way, has_total: bool) -> Amount | None:
    total, parts = source.total, way.parts
    if way.how == "stated":
        return None if has_total and total and not source.owner else source.stated
    if total is None or parts is None:
        return total
    is_as_stated = parts is source or (source.owner and parts.figures == source.figures[1:])
    return None if is_as_stated else total.shared_by(parts.count)


def _changed(link: Link, value: float, told: Traits, odds: Odds) -> Link:
    amount = Amount((float(value),))
    return link._replace(odds=link.odds * odds(told), amount=amount, traits=(*link.traits, told))


def _by_size(
    claim: Claim, size: Observation, system: System, ways: Sequence[tuple[float, Way]], odds: Odds
) -> Iterator[Link]:
    """The 12 of `12 x 16 GiB` is some memory or capacity over that size."""
    sources = [one for one in sources_for(size.claim, system) if claim.figure not in one[0].figures]
    for link in _links(size.claim, sources, ways, odds) if size.stated.value else ():
        count = round(link.amount.readings[-1] / size.stated.readings[-1])
        if count > 1 and size.stated.times(count).meets(link.amount):
            told = traits.of_size_quotient(claim, link.source)
            yield _changed(link, count, told, odds)._replace(size=size)
