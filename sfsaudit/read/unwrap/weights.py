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
        """Return each column's score for the features, and for each head joined to its tail."""


class Weights:
    def __init__(self, by_scope: Mapping[str, Mapping[str, float]]) -> None:
        self._by_scope = by_scope
        self._tables: dict[tuple[str, Role], dict[str, float]] = {}
        self._rows: dict[tuple[str, ...], dict[str, object]] = {}

    def weigher(self, event: str, roles: Sequence[Role]) -> Weigher:
        tables = tuple(self._table(event, role) for role in roles)
        return partial(weigh, tables, self._rows.setdefault((event, *roles), {}))

    def _table(self, event: str, role: Role) -> dict[str, float]:
        """The weight of each feature: the role's own plus its family's."""
        if (table := self._tables.get((event, role))) is None:
            own, shared = (self._by_scope.get(scope, {}) for scope in scopes(event, role))
            table = self._tables[event, role] = {**shared, **own}
            for feature in own.keys() & shared.keys():
                table[feature] += shared[feature]
        return table


@cache
def load_weights() -> Weights:
    return Weights(json.loads(WEIGHTS.read_bytes()))


def scopes(event: str, role: Role) -> tuple[str, str]:
    family = "typed" if role in TYPED else "text" if role in TEXTS else "label"
    return f"{event} {role}", f"{event} any {family}"
