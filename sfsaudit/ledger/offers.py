"""What a reviewer is shown beside a figure: its likely sources, and where else it is stated."""

from collections.abc import Mapping

from sfsaudit.ledger.judging.chance import is_by_chance
from sfsaudit.ledger.judging.hearing import Heard, is_of_sibling
from sfsaudit.ledger.linking.links import DIFFERS, Link
from sfsaudit.ledger.settled import Settled
from sfsaudit.prose.figures import Figure

_MOST_OFFERED = 4
_LEAST_LIKELY, _ROUNDABOUT, _MOST_FIGURES = 0.03, 0.5, 4
_DIFFERING, _FARTHEST = 0.2, 8  # one that differs must be likelier, and most of all a far one
_SAME = 0.05  # how likely a restatement must be, now that both are seen to agree


def likely_sources(heard: Heard) -> list[tuple[str, list[Figure], bool]]:
    """Return each one's working, its figures and whether it fits, the likeliest first."""
    figure = heard.claim.figure
    own = [
        (link.likelihood / (1 if link.fit == DIFFERS else heard.chance), heard, link)
        for link in (*heard.fitting[:3], *(slot.links[0] for slot in heard.rivals[:3]))
    ]
    others = [(use.likelihood / 2, use.heard, use.link) for use in heard.backed[:2]]
    others += [
        (use.likelihood * (1 - use.heard.sureness) / 2, use.heard, use.link)
        for use in heard.opposed[:2]
    ]
    offers: dict[frozenset[Figure], tuple[str, list[Figure], bool]] = {}
    for likelihood, other, link in sorted((*own, *others), key=lambda one: -one[0]):
        if likelihood >= _LEAST_LIKELY and len(offers) < _MOST_OFFERED and _is_plain(other, link):
            fits = link.fit != DIFFERS
            settled = Settled("open", "" if fits else "differs from", other, link)
            sources = settled.sources(figure)
            working = settled.working(figure).removeprefix("differs from: ")
            offers.setdefault(frozenset(sources), (working, sources, fits))
    return list(offers.values())


def _is_plain(heard: Heard, link: Link) -> bool:
    """A long way round fits a small number by chance, and would only mislead."""
    is_roundabout = link.source.origin == "quotient" or len(link.figures) > _MOST_FIGURES
    least = _ROUNDABOUT if is_roundabout else _LEAST_LIKELY
    if link.fit == DIFFERS:
        amount = heard.claim.figure.amount
        is_far = (
            amount and not 1 / _FARTHEST <= link.value / (amount.readings[-1] or 1) <= _FARTHEST
        )
        least = max(least, _ROUNDABOUT if is_far or not amount else _DIFFERING)
    elif is_by_chance(heard, link):
        return False
    return link.likelihood >= least and not is_of_sibling(heard.claim, link)


def restatements(heard: Mapping[Figure, Heard]) -> dict[Figure, list[Figure]]:
    """Return for each figure all that state the same thing, itself among them, in order."""
    groups = {figure: [figure] for figure in heard}
    for figure, one in heard.items():
        for link in one.fitting:
            other = link.figures[0]
            if _restates(one, link) and (ours := groups[figure]) is not groups.setdefault(
                other, [other]
            ):
                ours += groups[other]
                groups.update(dict.fromkeys(groups[other], ours))
    return {figure: sorted(group, key=lambda one: one.offset) for figure, group in groups.items()}


def _restates(heard: Heard, link: Link) -> bool:
    is_plain = not link.working.sign and not link.working.partly
    share = link.likelihood / heard.ranking.bearing * heard.sureness
    return (
        is_plain and heard.sureness > 0.6 and share >= _SAME and link.likelihood >= heard.chance / 3
    )
