"""Lint one file."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from sfsaudit.batch.results import LintCheck, Linted, LintFinding, Locator, Refused
from sfsaudit.engine.run import describe_crash
from sfsaudit.engine.walk import Candidate
from sfsaudit.facts.phrases import forget_texts
from sfsaudit.model.audit import Check
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.finding import Unchecked
from sfsaudit.read import read_path
from sfsaudit.review.waivers import Logged, audit_with_log

_Result = TypeVar("_Result")

STDIN = Path("-")
_OUR_OUTPUT = re.compile(
    rb'sfsaudit review record|\ASubject: Questions on|<testsuites name="sfsaudit"'
    rb"|\A(?:error|warning|note)\[[\w.-]+\]: "
)


class Options(NamedTuple):
    summary: Path | None = None
    log: Path | None = None
    waivers: bool = True


def lint_file(candidate: Candidate, options: Options) -> Linted | Refused:
    return or_refused(candidate, lambda: _plain(candidate, audit_file(candidate, options)))


def or_refused(candidate: Candidate, work: Callable[[], _Result]) -> _Result | Refused:
    """Do the work on one file. Whatever goes wrong, the batch goes on."""
    path = candidate.path.as_posix()
    try:
        return work()
    except UnreadableError as error:
        return Refused(path, error.reason, candidate.walked and error.unrelated)
    except SfsauditError as error:
        return Refused(path, str(error))
    except Exception as error:
        return Refused(path, f"a fault in sfsaudit itself: {describe_crash(error)}")


def audit_file(candidate: Candidate, options: Options) -> Logged:
    """Read a file and audit it under its review log."""
    path = candidate.path
    if candidate.walked and _is_our_output(path):
        raise UnreadableError("written by sfsaudit", unrelated=True)
    forget_texts()
    report = read_path(path, options.summary)
    return audit_with_log(
        None if path == STDIN else path,
        report,
        candidate.settings,
        options.log,
        waivers=options.waivers,
    )


def _is_our_output(path: Path) -> bool:
    """Exports and saved diagnostics quote a report, and could pass for a damaged one."""
    try:
        with path.open("rb") as file:
            return bool(_OUR_OUTPUT.search(file.read(1024)))
    except OSError:
        return False  # reading it as a report will give the reason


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
        result.silenced,
        candidate.settings.fail_on,
        logged.stale,
        logged.regraded,
        logged.corrected,
        logged.problems,
    )


def _plain_check(check: Check) -> LintCheck:
    reasons = (outcome.reason for outcome in check.outcomes if isinstance(outcome, Unchecked))
    return LintCheck(check.rule.id, check.status, check.detail, tuple(dict.fromkeys(reasons)))
