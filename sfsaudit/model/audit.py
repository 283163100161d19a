"""The result of running the rules on one report."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from sfsaudit.model.finding import Finding, Outcome, Unchecked
from sfsaudit.model.ledger import FigureStatus, Ledger
from sfsaudit.model.report import Report
from sfsaudit.model.rule import Rule

Status = Literal["passed", "failed", "unchecked", "not-applicable", "crashed"]


@dataclass(frozen=True)
class Check:
    """How one rule fared. `detail` sums up `outcomes` in a line. `open` counts its open figures."""

    rule: Rule
    status: Status
    detail: str
    outcomes: tuple[Outcome, ...] = ()
    open: int = 0

    @property
    def unchecked(self) -> list[str]:
        """What it could not compare, apart from its open figures: a reviewer may tick those."""
        outcomes = self.outcomes[:-1] if self.open else self.outcomes
        return list(dict.fromkeys(one.reason for one in outcomes if isinstance(one, Unchecked)))

    @property
    def verdict(self) -> str:
        return verdict_of(self.status, self.open)


def verdict_of(status: Status, open_figures: int) -> str:
    """A rule that left figures open is never plainly `passed`."""
    return f"{status}, {open_figures} open" if open_figures and status == "passed" else status


@dataclass(frozen=True)
class Audit:
    """Findings stand worst first. `silenced` tells each setting that dropped or eased a rule."""

    report: Report
    findings: tuple[Finding, ...]
    checks: tuple[Check, ...]
    silenced: tuple[str, ...] = ()
    tying: Callable[[], Ledger] = field(default=Ledger, compare=False, repr=False)
    counting: Callable[[], Counter[FigureStatus]] = field(
        default=Counter, compare=False, repr=False
    )

    @cached_property
    def ledger(self) -> Ledger:
        """Lint needs only its totals, so it is drawn up when it is first asked for."""
        return self.tying()

    def check(self, rule_id: str) -> Check | None:
        return next((check for check in self.checks if check.rule.id == rule_id), None)
