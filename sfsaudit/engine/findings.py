"""Failures to findings: how severe each is, and which of them are one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sfsaudit.engine.identity import basis_of, identify
from sfsaudit.model.finding import CARRIED, SEVERITIES, Failed, Finding, Outcome, Severity
from sfsaudit.model.rule import Rule

_LONGEST_FIGURE = 32  # characters; a longer mark is a phrase


@dataclass(frozen=True)
class Raised:
    """A finding before those of one cause are joined."""

    finding: Finding
    cause: str
    yields: int


def raised_by(rule: Rule, outcomes: Iterable[Outcome]) -> list[Raised]:
    failures = [outcome for outcome in outcomes if isinstance(outcome, Failed)]
    return [
        Raised(_finding(rule, failure, *identity), failure.cause, failure.yields)
        for failure, identity in zip(failures, identify(rule.id, failures), strict=True)
    ]


def _finding(rule: Rule, failure: Failed, key: str, fingerprint: str) -> Finding:
    told = (failure.message, failure.working, failure.evidence)
    return Finding(rule.id, _severity(rule, failure), *told, key, fingerprint, basis_of(failure))


def join_causes(raised: Sequence[Raised]) -> tuple[tuple[Finding, ...], dict[str, list[str]]]:
    """Return the findings, worst first, and for each rule the others that report its failures."""
    groups: dict[str | int, list[Finding]] = {}
    marking: dict[int, str | int] = {}
    leftovers: dict[int, str | int] = {}
    in_turn = sorted(
        enumerate(raised), key=lambda one: (not _is_leftover(one[1]), bool(one[1].yields))
    )
    for index, one in in_turn:
        finding, cause, yields = one.finding, one.cause, one.yields
        starts = [span.start for piece in finding.evidence[: yields or 1] for span in piece.spans]
        name = cause or index
        if _is_leftover(one):
            carried = [piece for piece in finding.evidence if piece.marks[0].label == CARRIED]
            leftovers.update(
                dict.fromkeys(_marked(replace(finding, evidence=tuple(carried))), name)
            )
        elif finding.severity == "warning" and not leftovers.keys().isdisjoint(starts):
            name = next(leftovers[start] for start in starts if start in leftovers)
        elif yields:
            name = next((marking[start] for start in starts if start in marking), name)
        elif finding.topic != "form":
            marking.update(dict.fromkeys(_marked(finding), name))
        groups.setdefault(name, []).append(finding)
    findings = []
    reported_under: dict[str, list[str]] = {}
    for group in groups.values():
        worst = min(group, key=_rank)
        # A leftover shows its cause; the places that merely differ from it need no mending.
        is_whole = len(group) == 1 or worst.topic == "based-on"
        findings.append(worst if is_whole else _with_evidence_of(worst, group))
        for rule_id in {finding.rule for finding in group} - {worst.rule}:
            reported_under.setdefault(rule_id, []).append(worst.rule)
    # Equals keep the order of the rules: the same in every layout.
    order = {id(one.finding.key): index for index, one in enumerate(raised)}
    findings.sort(key=lambda finding: (_rank(finding), order[id(finding.key)]))
    return tuple(findings), reported_under


def _is_leftover(raised: Raised) -> bool:
    return any(
        piece.marks and piece.marks[0].label == CARRIED for piece in raised.finding.evidence[:1]
    )


def _marked(finding: Finding) -> Iterator[int]:
    """Yield the offsets in the source that a finding's figures cover."""
    for piece in finding.evidence:
        for mark in piece.marks:
            if mark.end - mark.start <= _LONGEST_FIGURE:
                for span in piece.quote.slice(mark.start, mark.end).spans:
                    yield from range(*span)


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
