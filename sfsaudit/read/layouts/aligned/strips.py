"""A line of a table, cut into the columns."""

from typing import NamedTuple

from sfsaudit.read.placing import Placed

Parts = tuple[Placed | None, ...]


class Cut(NamedTuple):
    parts: Parts
    guessed: frozenset[int] = frozenset()


class Strip(NamedTuple):
    """`parts` has what the line holds of each column. The `guessed` ones have an unsure border."""

    parts: Parts
    after_gap: bool = False
    starts_page: bool = False
    guessed: frozenset[int] = frozenset()
