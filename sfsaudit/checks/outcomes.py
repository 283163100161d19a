"""Gathering the outcomes of many comparisons."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from sfsaudit.model.finding import Outcome, Passed, Unchecked

_Item = TypeVar("_Item")
# Each comparison may go through a whole table, so this keeps a check linear in the report's size.
_MOST_COMPARED = 250


def for_each(
    items: Sequence[_Item], compare: Callable[[_Item], Iterable[Outcome]]
) -> Iterator[Outcome]:
    """Compare each item, up to a number far beyond any real report's; say if some were left."""
    for item in items[:_MOST_COMPARED]:
        yield from compare(item)
    if len(items) > _MOST_COMPARED:
        yield Unchecked(f"only the first {_MOST_COMPARED} of {len(items)} figures were compared")


def or_unchecked(outcomes: Iterable[Outcome], reason: str) -> list[Outcome]:
    """Return the outcomes, equal passes as one with the evidence of all; or why there is none."""
    alike: dict[str | int, list[Outcome]] = {}
    for at, outcome in enumerate(outcomes):
        alike.setdefault(outcome.working if isinstance(outcome, Passed) else at, []).append(outcome)
    return [_joined(group) for group in alike.values()] or [Unchecked(reason)]


def _joined(group: list[Outcome]) -> Outcome:
    agreeing = [outcome for outcome in group if isinstance(outcome, Passed)]
    if not agreeing:
        return group[0]
    evidence = chain.from_iterable(outcome.evidence for outcome in agreeing)
    return Passed(agreeing[0].working, tuple(dict.fromkeys(evidence)))
