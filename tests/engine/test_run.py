from dataclasses import replace

import pytest

from sfsaudit.engine import Settings, audit, builtin_rules
from sfsaudit.model.finding import Evidence, Failed, NotApplicable, Passed, Unchecked
from sfsaudit.model.text import Piece, Text
from sfsaudit.read import read_bytes
from tests.support.cases import OF_2008, report_text

REPORT = read_bytes(report_text(OF_2008).encode(), "report.txt")


def failed(subject="row", *values, at=0, guessed=False, **options):
    evidence = Evidence("Memory", Text("96", (Piece(0, 2, at, at + 2),)), guessed=guessed)
    return Failed(subject, f"{subject} is wrong", "working", (evidence,), values, **options)


@pytest.fixture
def run(monkeypatch):
    """Audit with stand-in rules, each of which yields the outcomes given under its name."""

    def run(severity="error", clauses=None, **outcomes):
        monkeypatch.setattr(
            "sfsaudit.engine.run.checker_of", lambda rule: lambda *_: iter(outcomes[rule.title])
        )
        described = {"severity": severity, "clauses": clauses or {"2008": "1"}}
        rules = (replace(builtin_rules()[0], id=f"x.{n}", title=n, **described) for n in outcomes)
        return audit(REPORT, Settings(tuple(rules)))

    return run


@pytest.mark.parametrize(
    ("outcomes", "status", "detail"),
    [
        ([Passed("1 = 1"), failed()], "failed", "row is wrong"),
        ([Passed("1 = 1"), Unchecked("no total")], "passed", "1 = 1; not checked: no total"),
        ([NotApplicable("no NV")], "not-applicable", "no NV"),
        ([NotApplicable("no NV"), Unchecked("no total")], "unchecked", "no total"),
        ([], "unchecked", "the report states nothing to compare"),
    ],
)
def test_status_sums_up_the_outcomes(run, outcomes, status, detail):
    (check,) = run(a=outcomes).checks
    assert (check.status, check.detail) == (status, detail)


def test_a_rule_of_another_generation_does_not_run(run):
    result = run(clauses={"2020": "1"}, a=[failed()])
    assert (result.findings, result.checks[0].status) == ((), "not-applicable")


def test_a_crash_loses_only_its_own_rule(run):
    def crashing():
        yield failed()
        raise KeyError("size")

    result = run(a=crashing(), b=[failed()])
    assert [check.status for check in result.checks] == ["crashed", "failed"]
    assert "KeyError: 'size'" in result.checks[0].detail
    assert [finding.rule for finding in result.findings] == ["x.b"]


@pytest.mark.parametrize(
    ("severity", "options", "expected"),
    [
        ("error", {}, "error"),
        ("error", {"ceiling": "note"}, "note"),
        ("error", {"guessed": True}, "warning"),
        ("note", {"guessed": True, "ceiling": "warning"}, "note"),
    ],
)
def test_severity_is_the_mildest_limit(run, severity, options, expected):
    assert run(severity, a=[failed(**options)]).findings[0].severity == expected


def test_findings_stand_worst_first_then_by_rule(run):
    result = run(a=[failed(ceiling="note")], b=[failed()], c=[failed()])
    assert [finding.rule for finding in result.findings] == ["x.b", "x.c", "x.a"]


def test_one_cause_is_one_finding_with_every_place(run):
    result = run(
        a=[failed(cause="size", ceiling="warning", at=10)],
        b=[failed(cause="size", at=20)],
        c=[failed(cause="size", at=20), failed(cause="size", at=30, guessed=True)],
    )
    (finding,) = result.findings
    assert (finding.rule, finding.severity) == ("x.b", "error")
    assert [evidence.spans[0].start for evidence in finding.evidence] == [20, 10]
    assert {check.status for check in result.checks} == {"failed"}
    assert ["reported under x.b" in c.detail for c in result.checks] == [True, False, True]


def test_identity_ignores_space_case_separators_and_position(run):
    (one,) = run(a=[failed("Main memory", "1,024 GB", "SN-27")]).findings
    (other,) = run(a=[failed("MAIN\xa0 memory", "1024GB", "sn- 27", at=50)]).findings
    assert (one.key, one.fingerprint) == (other.key, other.fingerprint)


def test_a_fingerprint_never_changes_between_releases(run):
    (finding,) = run(a=[failed("Main memory", "96")]).findings
    assert (finding.key, finding.fingerprint) == ("x.a:mainmemory", "fac9856677b6f8e2")


@pytest.mark.parametrize("values", [("12", "4"), ("1", "2,4"), ("1", "2.4"), ("1", "25")])
def test_other_values_change_the_fingerprint_but_not_the_key(run, values):
    before, after = (run(a=[failed("row", *v)]).findings[0] for v in (("1", "24"), values))
    assert before.key == after.key
    assert before.fingerprint != after.fingerprint


def test_twins_differ_and_keep_their_fingerprints_when_one_is_mended(run):
    three = run(a=[failed("row", "2"), failed("row", "1"), failed("row", "1")]).findings
    assert [finding.key for finding in three] == ["x.a:row#3", "x.a:row", "x.a:row#2"]
    assert len({finding.fingerprint for finding in three}) == 3
    assert run(a=[failed("row", "2")]).findings[0].fingerprint == three[0].fingerprint
