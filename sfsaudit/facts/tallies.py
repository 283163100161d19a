"""Counts that carry their evidence, and the sums that a report may mean by a total."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import frozen

_Item = TypeVar("_Item")
_MOST_TO_COMBINE = 6
_MOST_EVIDENCE = 6


@frozen
class Tally:
    """`count` things called `noun`, and where the report says so."""

    count: int
    noun: str
    evidence: tuple[Evidence, ...] = ()
    terms: tuple[int, ...] = ()
    factors: tuple["Tally", ...] = ()

    @property
    def working(self) -> str:
        added = " + ".join(map(str, self.terms))
        return f"{added} = {self.count}" if len(self.terms) > 1 else str(self.count)


ONCE = Tally(1, "")


def subsets(items: Sequence[_Item]) -> list[tuple[_Item, ...]]:
    """All of the items first, then fewer. Of many items, only all and each are tried."""
    if len(items) > _MOST_TO_COMBINE:
        return [tuple(items), *((item,) for item in items)]
    return [group for size in range(len(items), 0, -1) for group in combinations(items, size)]


def added(tallies: Sequence[Tally]) -> Tally:
    evidence = tuple(piece for tally in tallies[:_MOST_EVIDENCE] for piece in tally.evidence)
    counts = tuple(tally.count for tally in tallies)
    return Tally(sum(counts), tallies[0].noun, evidence, counts)


def sums(tallies: Sequence[Tally]) -> list[Tally]:
    """Every total that some of the tallies add up to, the whole first."""
    groups = {sum(tally.count for tally in group): group for group in reversed(subsets(tallies))}
    return [added(groups[count]) for count in sorted(groups, reverse=True)]


def distinct(tallies: Iterable[Tally]) -> list[Tally]:
    """Keep the first tally of each count."""
    firsts: dict[int, Tally] = {}
    for tally in tallies:
        if tally.count > 0:
            firsts.setdefault(tally.count, tally)
    return list(firsts.values())
