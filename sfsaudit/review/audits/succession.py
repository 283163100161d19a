"""Gives a finding the fingerprint under which an earlier release raised it, where the log has one.

A release may word a disagreement otherwise, and so name it otherwise. The log keeps the old
message and the text that was reviewed, so that text is audited again and the two are paired.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sfsaudit.checks.belonging import RULES
from sfsaudit.model.audit import Audit
from sfsaudit.model.finding import Finding
from sfsaudit.prose.tokens.phrases import tokens
from sfsaudit.review.log.events import Event

StoredNames = Mapping[str, tuple[str, str]]  # by today's fingerprint: the stored one, and its key


def stored_names(
    events: Sequence[Event], now: Audit, audit_of: Callable[[str], Audit | None]
) -> StoredNames:
    """`audit_of` audits a revision, given its digest."""
    stored = {
        event.data["finding"]["fingerprint"]: event
        for event in reversed(events)
        if event.kind in ("decision", "regrade")
    }
    raised = {finding.fingerprint for finding in now.findings}
    names: dict[str, tuple[str, str]] = {}
    for fingerprint, event in stored.items():
        was = event.data["finding"]
        if (
            fingerprint in raised
            or was["rule"] not in RULES
            or not (then := audit_of(event.report))
        ):
            continue
        if any(finding.fingerprint == fingerprint for finding in then.findings):
            continue
        heirs = [f for f in then.findings if f.fingerprint not in stored and _is_heir(f, was)]
        if len(heirs) == 1:
            names.setdefault(heirs[0].fingerprint, (fingerprint, was["key"]))
    return names


def renamed(audit: Audit, names: StoredNames) -> Audit:
    findings = (
        replace(one, fingerprint=name[0], key=name[1]) if name else one
        for one in audit.findings
        for name in [names.get(one.fingerprint)]
    )
    return replace(audit, findings=tuple(findings)) if names else audit


def _is_heir(finding: Finding, was: Mapping[str, Any]) -> bool:
    """It has the same topic, sets out from a figure of the old message, and shares most others."""
    if finding.topic != was["rule"].partition(".")[0] or not finding.evidence:
        return False
    theirs = _figures(was["message"])
    marked = [_figures(piece.focus.text) for piece in finding.evidence]
    shared = theirs & _figures(f"{finding.message} {finding.working}").union(*marked)
    return bool(theirs & marked[0]) and len(shared) >= max(min(2, len(theirs)), len(theirs) / 2)


def _figures(text: str) -> set[object]:
    return {
        token.quantity.value if token.quantity else token.stem
        for token in tokens(text)
        if token.kind not in ("word", "sign")
    }
