"""Run every rule on a report."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from sfsaudit.engine.doubt import withholding
from sfsaudit.engine.findings import join_causes, raised_by
from sfsaudit.engine.rulebook import checker_of, in_order
from sfsaudit.engine.settings import Settings
from sfsaudit.facts import Facts, gather
from sfsaudit.model.audit import Audit, Check, Status
from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.model.finding import Failed, Finding, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.ledger import Ledger
from sfsaudit.model.report import Report
from sfsaudit.model.rule import Rule


def audit(report: Report, settings: Settings | None = None) -> Audit:
    """Check a report against the rules of `settings`, or else all built-in ones."""
    facts = gather(report)
    result = audit_facts(facts, settings or Settings())
    facts.forget()
    return result


def audit_facts(facts: Facts, settings: Settings) -> Audit:
    """As `audit`, for a caller that goes on to use the facts."""
    report = facts.report
    rules = in_order(settings.rules + settings.guards) if report.problems else settings.rules
    checks = [_run(rule, facts) for rule in rules]
    findings, reported_under = join_causes(
        [raised for check in checks for raised in raised_by(check.rule, check.outcomes)]
    )
    pointing = tuple(_pointing(check, reported_under.get(check.rule.id, ())) for check in checks)
    tying = partial(_ledger, report, checks, findings)
    return Audit(report, findings, pointing, settings.silenced, tying)


def _ledger(report: Report, checks: Sequence[Check], findings: Sequence[Finding]) -> Ledger:
    # Lint does not pay for importing the tie-out.
    from sfsaudit.engine.entries import ledger_of

    return ledger_of(report, checks, findings)


def _run(rule: Rule, facts: Facts) -> Check:
    if facts.report.generation not in rule.clauses:
        reason = f"applies to {' and '.join(rule.clauses)} reports only"
        return Check(rule, "not-applicable", reason, (NotApplicable(reason),))
    try:
        outcomes = tuple(withholding(facts.report, rule, checker_of(rule)(facts, rule)))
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
