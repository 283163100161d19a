"""What a reviewer is shown beside a figure: its likely sources, and where else it is stated."""

from collections.abc import Mapping

from sfsaudit.ledger.hearing import Heard
from sfsaudit.ledger.links import DIFFERS, Link
from sfsaudit.ledger.settled import Settled
from sfsaudit.prose.figures import Figure

_MOST_OFFERED = 4
_LEAST_LIKELY = 0.03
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
        if likelihood >= _LEAST_LIKELY and len(offers) < _MOST_OFFERED:
            fits = link.fit != DIFFERS
            settled = Settled("open", "" if fits else "differs from", other, link)
            sources = settled.sources(figure)
            working = settled.working(figure).removeprefix("differs from: ")
            offers.setdefault(frozenset(sources), (working, sources, fits))
    return list(offers.values())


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
