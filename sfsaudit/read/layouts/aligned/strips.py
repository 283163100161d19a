"""A line of a table, cut into the columns."""

from dataclasses import dataclass

from sfsaudit.read.pages.placing import PrintedRun

Parts = tuple[PrintedRun | None, ...]


@dataclass(frozen=True)
class Cut:
    """What a line holds of each column. The `guessed` ones have an unsure border."""

    parts: Parts
    guessed: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Strip:
    """`parts` has what the line holds of each column. The `guessed` ones have an unsure border."""

    parts: Parts
    after_gap: bool = False
    starts_page: bool = False
    guessed: frozenset[int] = frozenset()
