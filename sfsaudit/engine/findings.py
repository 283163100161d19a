"""Failures to findings: how severe each is, and which of them are one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sfsaudit.engine.identity import basis_of, identify
from sfsaudit.model.finding import SEVERITIES, Failed, Finding, Outcome, Severity
from sfsaudit.model.rule import Rule


class Raised(NamedTuple):
    """A finding before those of one cause are joined."""

    finding: Finding
    cause: str


def raised_by(rule: Rule, outcomes: Iterable[Outcome]) -> list[Raised]:
    failures = [outcome for outcome in outcomes if isinstance(outcome, Failed)]
    return [
        Raised(_finding(rule, failure, *identity), failure.cause)
        for failure, identity in zip(failures, identify(rule.id, failures), strict=True)
    ]


def _finding(rule: Rule, failure: Failed, key: str, fingerprint: str) -> Finding:
    told = (failure.message, failure.working, failure.evidence)
    return Finding(rule.id, _severity(rule, failure), *told, key, fingerprint, basis_of(failure))


def join_causes(raised: Sequence[Raised]) -> tuple[tuple[Finding, ...], dict[str, list[str]]]:
    """Return the findings, worst first, and for each rule the others that report its failures."""
    groups: dict[str | int, list[Finding]] = {}
    for index, (finding, cause) in enumerate(raised):
        groups.setdefault(cause or index, []).append(finding)
    findings = []
    reported_under: dict[str, list[str]] = {}
    for group in groups.values():
        worst = min(group, key=_rank)
        findings.append(_with_evidence_of(worst, group) if len(group) > 1 else worst)
        for rule_id in {finding.rule for finding in group} - {worst.rule}:
            reported_under.setdefault(rule_id, []).append(worst.rule)
    # The sort is stable, so equals keep the order of the rules: the same in every layout.
    return tuple(sorted(findings, key=_rank)), reported_under


def _rank(finding: Finding) -> int:
    return SEVERITIES.index(finding.severity)


def _severity(rule: Rule, failure: Failed) -> Severity:
    limits = [rule.severity, failure.ceiling]
    if any(evidence.guessed for evidence in failure.evidence):
        limits.append("warning")
    return max(limits, key=SEVERITIES.index)


def _with_evidence_of(worst: Finding, group: Sequence[Finding]) -> Finding:
    """Add the other places that the cause touches, so that all of them get mended."""
    evidence = list(worst.evidence)
    shown = {piece.spans for piece in evidence}
    for piece in (piece for finding in group for piece in finding.evidence):
        if piece.spans not in shown and not (piece.guessed and worst.severity == "error"):
            shown.add(piece.spans)
            evidence.append(piece)
    basis = tuple(figure for finding in group for figure in finding.basis)
    return replace(worst, evidence=tuple(evidence), basis=basis)
