"""Lint one file."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from sfsaudit.batch.results import LintCheck, Linted, LintFinding, Locator, Refused
from sfsaudit.engine import audit
from sfsaudit.engine.run import describe_crash
from sfsaudit.engine.sources import read_source
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.audit import Audit, Check
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.finding import Unchecked

_Result = TypeVar("_Result")


class Options(NamedTuple):
    summary: Path | None = None
    log: Path | None = None
    waivers: bool = True


def lint_file(candidate: Candidate, options: Options) -> Linted | Refused:
    return or_refused(candidate, lambda: _lint(candidate, options))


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


def _lint(candidate: Candidate, options: Options) -> Linted:
    report = read_source(candidate.path, options.summary)
    return _plain(candidate, audit(report, candidate.settings))


def _plain(candidate: Candidate, result: Audit) -> Linted:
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
    )


def _plain_check(check: Check) -> LintCheck:
    reasons = (outcome.reason for outcome in check.outcomes if isinstance(outcome, Unchecked))
    return LintCheck(check.rule.id, check.status, check.detail, tuple(dict.fromkeys(reasons)))
