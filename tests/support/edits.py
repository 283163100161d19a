"""Say what an edit to a fictional report brings about."""

from tests.support.auditing import audit_rendered, new_findings, serious_rules
from tests.support.wording import NOTES, reworded


def raised_by(name, *edits, layout="fixed"):
    """Return the severity of each rule that the edits make fail, leaving out notes."""
    findings = new_findings(name, *edits, layout=layout)
    return {finding.rule: finding.severity for finding in findings if finding.severity != "note"}


def raised_by_saying(name, sentence, heading=NOTES):
    """Return the rules that warn once a sentence replaces the prose under a heading."""
    return serious_rules(audit_rendered(reworded(name, {heading: sentence})))
