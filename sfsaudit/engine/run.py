"""Run every rule on a report."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from sfsaudit.checks.arithmetic import counted
from sfsaudit.checks.belonging import RULES
from sfsaudit.engine.configuration.settings import Settings
from sfsaudit.engine.doubt import withholding
from sfsaudit.engine.findings import join_causes, raised_by
from sfsaudit.engine.rulebook import checker_of, in_order
from sfsaudit.engine.standing import Standing
from sfsaudit.model.audit import Audit, Check, Status
from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.model.finding import Failed, Finding, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.ledger import FigureStatus, Ledger
from sfsaudit.model.report import Report
from sfsaudit.model.rule import Rule
from sfsaudit.prose.figures import Figure
from sfsaudit.system.model import System


def audit(report: Report, settings: Settings | None = None) -> Audit:
    """Check a report against the rules of `settings`, or else all built-in ones."""
    return audit_system(System(report), settings or Settings())


def audit_system(system: System, settings: Settings) -> Audit:
    """As `audit`, for a caller that goes on to use the system."""
    report = system.report
    rules = in_order(settings.rules + settings.guards) if report.problems else settings.rules
    checks = [_run(rule, system) for rule in rules]
    findings, reported_under = join_causes(
        [raised for check in checks for raised in raised_by(check.rule, check.outcomes)]
    )
    tied = _Tied(system, checks, findings)
    is_of_figures = any(check.rule.id in RULES for check in checks)
    left = tied.standing.open_by_rule() if is_of_figures and tied.standing else {}
    told = tuple(
        _pointing(
            _leaving(check, left.get(check.rule.id, ())), reported_under.get(check.rule.id, ())
        )
        for check in checks
    )
    return Audit(report, findings, told, settings.silenced, tied.ledger, tied.totals)


class _Tied:
    """The figures' side of an audit, worked out when it is first needed."""

    def __init__(
        self, system: System, checks: Sequence[Check], findings: Sequence[Finding]
    ) -> None:
        self._audited = system, checks, findings

    @cached_property
    def standing(self) -> Standing | None:
        try:
            return Standing(*self._audited)
        except Exception:
            if any(check.status == "crashed" for check in self._audited[1]):
                return None  # the same fault, which that check reports
            raise

    def totals(self) -> Counter[FigureStatus]:
        return self.standing.totals if self.standing else Counter()

    def ledger(self) -> Ledger:
        return self._ledger

    @cached_property
    def _ledger(self) -> Ledger:
        from sfsaudit.engine.entries import ledger_of  # lint does not pay for importing it

        return ledger_of(self.standing) if self.standing else Ledger()


def _leaving(check: Check, figures: Sequence[Figure]) -> Check:
    if not figures or check.status in ("crashed", "not-applicable"):
        return check
    reason = f"{counted(len(figures), 'open figure')}"
    left = Unchecked(reason, tuple(figure.evidence("open") for figure in figures))
    outcomes = (*check.outcomes, left)
    return Check(check.rule, *_summary(outcomes), outcomes, len(figures))


def _run(rule: Rule, system: System) -> Check:
    if system.report.generation not in rule.clauses:
        reason = f"applies to {' and '.join(rule.clauses)} reports only"
        return Check(rule, "not-applicable", reason, (NotApplicable(reason),))
    try:
        outcomes = tuple(withholding(system.report, rule, checker_of(rule)(system, rule)))
    except BeyondLimitError as error:
        outcomes = (Unchecked(str(error)),)
    except Exception as error:  # one rule's bug must not hide what the others find
        return Check(rule, "crashed", describe_crash(error))
    return Check(rule, *_summary(outcomes), outcomes)


def _summary(outcomes: Sequence[Outcome]) -> tuple[Status, str]:
    unchecked = _joined(o.reason for o in outcomes if isinstance(o, Unchecked))
    remainder = f"; not checked: {unchecked}" if unchecked else ""
    if failed := [o.message for o in outcomes if isinstance(o, Failed)]:
        return "failed", _joined(failed) + remainder
    if passed := [o.working for o in outcomes if isinstance(o, Passed)]:
        return "passed", _joined(passed) + remainder
    exempt = [o.reason for o in outcomes if isinstance(o, NotApplicable)]
    if exempt and not any(isinstance(o, Unchecked) for o in outcomes):
        return "not-applicable", _joined(exempt)
    return "unchecked", unchecked or "the report states nothing to compare"


def _pointing(check: Check, other_rules: Sequence[str]) -> Check:
    if not other_rules:
        return check
    return replace(check, detail=f"{check.detail} (reported under {_joined(other_rules)})")


def _joined(parts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(parts))


def describe_crash(error: Exception) -> str:
    """Name a bug in one line, with the place that a bug report needs."""
    import traceback

    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    return f"{type(error).__name__}: {error} (in {frame.f_globals.get('__name__')}, line {line})"
