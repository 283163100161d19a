"""The result of running the rules on one report."""

from collections.abc import Callable
from dataclasses import field
from functools import cached_property
from typing import Literal

from sfsaudit.model.finding import Finding, Outcome
from sfsaudit.model.frozen import frozen
from sfsaudit.model.ledger import Ledger
from sfsaudit.model.report import Report
from sfsaudit.model.rule import Rule

Status = Literal["passed", "failed", "unchecked", "not-applicable", "crashed"]


@frozen
class Check:
    """How one rule fared. `detail` sums up `outcomes` in a line."""

    rule: Rule
    status: Status
    detail: str
    outcomes: tuple[Outcome, ...] = ()


@frozen
class Audit:
    """Findings stand worst first. `silenced` tells each setting that dropped or eased a rule."""

    report: Report
    findings: tuple[Finding, ...]
    checks: tuple[Check, ...]
    silenced: tuple[str, ...] = ()
    tying: Callable[[], Ledger] = field(default=Ledger, compare=False, repr=False)

    @cached_property
    def ledger(self) -> Ledger:
        """It costs more than all the rules, so it is drawn up when it is first asked for."""
        return self.tying()

    def check(self, rule_id: str) -> Check | None:
        return next((check for check in self.checks if check.rule.id == rule_id), None)
