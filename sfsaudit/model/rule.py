"""A rule as its file describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from sfsaudit.model.finding import Severity
from sfsaudit.model.report import Generation


@dataclass(frozen=True)
class Rule:
    """`clauses` has an entry for each generation that the rule applies to."""

    id: str
    version: int
    title: str
    severity: Severity
    clauses: Mapping[Generation, str]
    checks: str
    why: str
    tolerance: str
    example: str
    fix: str
    thresholds: Mapping[str, Any] = field(default_factory=dict)

    @property
    def topic(self) -> str:
        return self.id.partition(".")[0]

    def citation(self, generation: Generation) -> str:
        """Return the clause where it is known to bind that generation, to put to a submitter."""
        clause = self.clauses.get(generation, "")
        is_unsure = any(
            word in clause.lower() for word in ("derived", "unconfirmed", "no run rule")
        )
        return "" if is_unsure else clause

    def number(self, name: str) -> Decimal:
        """Return a numeric threshold."""
        return Decimal(str(self.thresholds[name]))
