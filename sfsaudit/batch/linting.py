"""Lint one file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TypeVar

from sfsaudit.batch.results import LintCheck, Linted, LintFinding, Locator, Refused
from sfsaudit.engine.configuration.settings import shown_path
from sfsaudit.engine.kin import bases_of
from sfsaudit.engine.run import describe_crash
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.audit import Check
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.finding import Unchecked
from sfsaudit.model.report import Report
from sfsaudit.model.text import Text
from sfsaudit.prose.tokens.phrases import forget_texts
from sfsaudit.read import read_path
from sfsaudit.read.likeness import (
    ascii_of,
    is_our_output,
    is_sign_off,
    start_of,
    why_perhaps_report,
)
from sfsaudit.review.waivers import Logged, audit_with_log

_Result = TypeVar("_Result")

STDIN = Path("-")


@dataclass(frozen=True)
class Options:
    summary: Path | None = None
    log: Path | None = None
    uses_log: bool = True
    published: date | None = None
    based_on: tuple[Path, ...] = ()


def lint_file(candidate: Candidate, options: Options) -> Linted | Refused:
    return or_refused(candidate, lambda: _plain(candidate, audit_file(candidate, options)))


def or_refused(candidate: Candidate, work: Callable[[], _Result]) -> _Result | Refused:
    """Do the work on one file. Whatever goes wrong, the batch goes on."""
    path = candidate.path.as_posix()
    try:
        return work()
    except UnreadableError as error:
        if not (candidate.walked and error.unrelated):
            return Refused(path, error.reason)
        could_be_one = bool(why_perhaps_report(start_of(candidate.path)))
        return Refused(path, error.reason, unrelated=True, could_be_report=could_be_one)
    except SfsauditError as error:
        return Refused(path, str(error))
    except Exception as error:
        return Refused(path, f"a fault in sfsaudit itself: {describe_crash(error)}")


def audit_file(candidate: Candidate, options: Options) -> Logged:
    """Read a file and audit it under its review log."""
    path = candidate.path
    forget_texts()
    report = _read_met(path, options) if candidate.walked else read_path(path, options.summary)
    if options.published and not report.published:
        report = replace(report, published=Text(options.published.isoformat()))
    if options.based_on:
        report = replace(report, bases=tuple(bases_of(report, options.based_on)))
    has_log = options.uses_log and path != STDIN
    return audit_with_log(path if has_log else None, report, candidate.settings, options.log)


def _read_met(path: Path, options: Options) -> Report:
    """What we write quotes a report, and could pass for a damaged one."""
    start = ascii_of(start_of(path, 1024))
    if not is_our_output(start):
        return read_path(path, options.summary)
    with suppress(UnreadableError):
        if not is_sign_off(start) and not (report := read_path(path, options.summary)).problems:
            return report
    raise UnreadableError("written by sfsaudit", unrelated=True)


def _plain(candidate: Candidate, logged: Logged) -> Linted:
    result = logged.audit
    report = result.report
    locator = Locator(report.source.text)
    rules = {check.rule.id: check.rule for check in result.checks}
    findings = tuple(
        LintFinding(
            rules[finding.rule],
            finding.severity,
            finding.message,
            finding.working,
            finding.key,
            finding.fingerprint,
            rules[finding.rule].clauses[report.generation],
            tuple(map(locator.place, finding.evidence)),
            logged.waived.get(finding.fingerprint),
        )
        for finding in result.findings
    )
    return Linted(
        candidate.path.as_posix(),
        report.source.sha256,
        report.source.member,
        report.benchmark,
        report.generation,
        report.layout,
        findings,
        tuple(map(_plain_check, result.checks)),
        result.counting(),
        shown_path(source) if (source := candidate.settings.source) else None,
        result.silenced,
        tuple(base.source.name for base in report.bases),
        candidate.settings.fail_on,
        logged.stale,
        logged.regraded,
        logged.corrected,
        logged.reviewers,
        logged.problems,
    )


def _plain_check(check: Check) -> LintCheck:
    reasons = (outcome.reason for outcome in check.outcomes if isinstance(outcome, Unchecked))
    return LintCheck(
        check.rule.id, check.status, check.detail, tuple(dict.fromkeys(reasons)), check.open
    )
