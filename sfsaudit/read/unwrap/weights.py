"""The weights that scripts/fit_unwrapping.py fitted.

Each belongs to a feature of a word, an event (the word opens, stands in, follows another in, or
closes a cell), and either a column's role or all roles of its family.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Protocol, TypeAlias

from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.unwrap._summing import weigh

WEIGHTS = Path(__file__).with_name("weights.json")
TEXTS = frozenset(("part_text", "remark", "drive_text", "chip_text", "function", "memory_text"))

Features: TypeAlias = tuple[str, ...]


class Weigher(Protocol):
    def __call__(
        self, features: Features, heads: Features = ..., tails: Features = ..., /
    ) -> list[float]:
        """Return the scores for the features, and for each head joined to its tail."""


class Weights:
    def __init__(self, by_scope: Mapping[str, dict[str, float]]) -> None:
        self._by_scope = by_scope
        self._weighers: dict[tuple[Sequence[str], Sequence[Role]], Weigher] = {}

    def weigher(self, events: tuple[str, ...], roles: tuple[Role, ...]) -> Weigher:
        """Its scores are those of the first event in each column, then of the second, and so on."""
        if (events, roles) not in self._weighers:
            tables = tuple(
                tuple(self._by_scope.get(scope, {}) for scope in scopes(event, role))
                for event in events
                for role in roles
            )
            self._weighers[events, roles] = partial(weigh, tables, {})
        return self._weighers[events, roles]


@cache
def load_weights() -> Weights:
    return Weights(json.loads(WEIGHTS.read_bytes()))


def scopes(event: str, role: Role) -> tuple[str, str]:
    family = "typed" if role in TYPED else "text" if role in TEXTS else "label"
    return f"{event} {role}", f"{event} any {family}"
