"""The weights that scripts/fit_unwrapping.py fitted.

Each belongs to a feature of a word, an event (the word opens, stands in, follows another in, or
closes a cell), and either a column's role or all roles of its family.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.unwrap import _beam

WEIGHTS = Path(__file__).with_name("weights.json")
TEXTS = frozenset(("part_text", "remark", "drive_text", "chip_text", "function", "memory_text"))


class Weights:
    """The weights for a table with these columns. `counts` scores so many words in each cell."""

    def __init__(self, by_scope: Mapping[str, dict[str, float]], roles: tuple[Role, ...]) -> None:
        def tables(*events: str) -> tuple[tuple[dict[str, float], ...], ...]:
            return tuple(
                tuple(by_scope.get(scope, {}) for scope in scopes(event, role))
                for event in events
                for role in roles
            )

        self.of_words = _beam.weigher(tables("opens", "holds", "closes"))
        self.of_pairs = _beam.weigher(tables("follows"))
        numbers = list(map(str, range(_beam.LONGEST_COUNT + 1)))
        self.counts = [
            [own.get(number, 0.0) + family.get(number, 0.0) for number in numbers]
            for own, family in tables("counts")
        ]


@cache
def fitted_weights(roles: tuple[Role, ...]) -> Weights:
    return Weights(_load(), roles)


@cache
def _load() -> dict[str, dict[str, float]]:
    by_scope: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return by_scope


def scopes(event: str, role: Role) -> tuple[str, str]:
    family = "typed" if role in TYPED else "text" if role in TEXTS else "label"
    return f"{event} {role}", f"{event} any {family}"
