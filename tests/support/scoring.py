"""How well the rules do on a case: its false alarms, and the planted faults that they miss."""

from dataclasses import replace

from sfsaudit.engine import Settings
from tests.support.auditing import audit_rendered
from tests.support.layouts import with_fault


def serious(case, layout="fixed", topic=""):
    """Return the warnings and errors of a case, by fingerprint."""
    settings = Settings()
    rules = tuple(rule for rule in settings.rules if rule.id.startswith(topic))
    findings = audit_rendered(case, layout, settings=replace(settings, rules=rules)).findings
    return {finding.fingerprint: finding for finding in findings if finding.severity != "note"}


def missed_faults(case, layout="fixed"):
    """Return the numbers of the faults that raise no new warning or error of their own topic."""
    before = serious(case, layout)
    missed = []
    for number, fault in enumerate(case["faults"]):
        topic = fault["rule"].partition(".")[0]
        found = serious(with_fault(case, fault), layout, topic)
        new = {finding.rule for key, finding in found.items() if key not in before}
        if not new - {"form.unreadable"}:
            missed.append(number)
    return missed
