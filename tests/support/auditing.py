"""Audit a text, an edited case or a published report. A crashed rule fails the test."""

from dataclasses import replace
from functools import cache

from sfsaudit.engine import Settings, audit, builtin_rules
from sfsaudit.engine.doubt import withholding
from sfsaudit.engine.rulebook import checker_of
from sfsaudit.read import read_bytes, read_path
from sfsaudit.system.model import System
from tests.support.cases import edited
from tests.support.layouts import render
from tests.support.shared import published_path


def audit_report(report, settings=None, only=None):
    """`only` is a rule id or a topic, or a tuple of them, to run nothing else.

    That is several times quicker if it leaves out all rules that need the ledger.
    """
    settings = settings or Settings()
    if only:
        names = {only} if isinstance(only, str) else set(only)
        rules = tuple(rule for rule in settings.rules if names & {rule.id, rule.topic})
        unknown = names.difference(*((rule.id, rule.topic) for rule in rules))
        assert not unknown, f"no rule is called {unknown}"
        settings = replace(settings, rules=rules)
    result = audit(report, settings)
    crashes = {check.rule.id: check.detail for check in result.checks if check.status == "crashed"}
    assert not crashes, crashes
    return result


def audit_text(text, **options):
    return audit_report(read_bytes(text.encode(), "report.txt"), **options)


def audit_rendered(case, layout="fixed", **options):
    """Audit a case that the test has loaded and changed as data."""
    return audit_text(render(case, layout), **options)


def audit_case(name, *edits, layout="fixed", **options):
    """Audit a case of tests/cases after (old, new) edits to its JSON text."""
    return audit_rendered(edited(name, *edits), layout, **options)


def audit_published(name, **options):
    return audit_report(read_path(published_path(name)), **options)


def outcomes_alone(text, rule_ids):
    """The kinds of outcome that some rules' own logic gives, without the cost of a ledger."""
    system = System(read_bytes(text.encode(), "report.txt"))
    return {
        type(outcome).__name__
        for rule in builtin_rules()
        if rule.id in rule_ids
        for outcome in withholding(system.report, rule, checker_of(rule)(system, rule))
    }


def findings_of(result, rule):
    """The findings of a rule id or a topic."""
    return [finding for finding in result.findings if rule in (finding.rule, finding.topic)]


def serious_rules(result):
    """The ids of the rules that raised a warning or an error."""
    return {finding.rule for finding in result.findings if finding.severity != "note"}


@cache
def _unedited(name, layout):
    return audit_case(name, layout=layout)


def new_findings(name, *edits, layout="fixed"):
    """The findings, notes too, that edits add to those of the unedited case."""
    before = {finding.fingerprint for finding in _unedited(name, layout).findings}
    after = audit_case(name, *edits, layout=layout).findings
    return [finding for finding in after if finding.fingerprint not in before]


def new_statuses(name, *edits):
    """The statuses of the figures that edits add to the unedited case."""
    before = {(entry.id, entry.text) for entry in _unedited(name, "fixed").ledger.entries}
    after = audit_case(name, *edits).ledger.entries
    return {entry.status for entry in after if (entry.id, entry.text) not in before}


def status_of(result, rule_id):
    return result.check(rule_id).status
