import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from jsonschema import Draft4Validator

from tests.support.linting import ERROR, WARNING, house_rule, run, write, write_report
from tests.support.shared import shared

AWKWARD = "100% {0} [/b](1) <a>&::"
PATH = "my reports/a,b:c.txt"


@pytest.fixture(autouse=True)
def reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_report(PATH, ERROR, WARNING, ("cron daemon", AWKWARD), layout="flat")
    write_report("twin.txt", ERROR)
    write("rules/r.toml", house_rule(f'kind = "forbid"\nphrases = ["{AWKWARD}"]', severity="note"))


def lint(name):
    chosen = "--select=memory,names.version,curve.op-rate,house"
    files = (Path(PATH).resolve(), "./twin.txt", "missing.txt")
    return run("lint", *files, "--rules=rules", chosen, "--format", name).stdout


def test_sarif_is_valid_by_the_official_schema():
    schema = json.loads(shared("sarif-schema-2.1.0.json").read_bytes())
    Draft4Validator(schema).validate(json.loads(lint("sarif")))


def test_sarif_meets_what_github_adds():
    (sarif,) = json.loads(lint("sarif"))["runs"]
    rules = {rule["id"]: rule for rule in sarif["tool"]["driver"]["rules"]}
    for rule in rules.values():
        assert rule["shortDescription"]["text"]
        assert rule["help"]["text"]
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
    error, warning, note, _ = results = sarif["results"]
    assert [result["level"] for result in results] == ["error", "warning", "note", "error"]
    assert {result["ruleId"] for result in results} <= set(rules)
    assert len({r["partialFingerprints"]["primaryLocationLineHash"] for r in results[:3]}) == 3
    place = error["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "my%20reports/a%2Cb%3Ac.txt"
    region = place["region"]
    assert Path(PATH).read_text()[region["startColumn"] - 1 : region["endColumn"] - 1] == "104"
    assert warning["relatedLocations"]
    assert all(
        f"]({one['id']})" in warning["message"]["text"] for one in warning["relatedLocations"]
    )
    assert r"{{0}} \[/b\](1)" in note["message"]["text"]
    assert sarif["invocations"][0]["executionSuccessful"] is False


def test_sarif_stops_at_the_limit_and_says_so(monkeypatch):
    monkeypatch.setattr("sfsaudit.output.lint.sarif._MOST_RESULTS", 3)
    (sarif,) = json.loads(lint("sarif"))["runs"]
    assert len(sarif["results"]) == 3
    assert (
        "left out" in sarif["invocations"][0]["toolExecutionNotifications"][-1]["message"]["text"]
    )


def test_junit_has_a_suite_a_report_and_a_case_a_rule():
    first, _, missing = ElementTree.fromstring(lint("junit"))
    cases = {case.get("name"): case[0] for case in first}
    assert {name: child.tag for name, child in cases.items()} == {
        "curve.op-rate": "skipped",
        "memory.grand-total": "failure",
        "memory.row-total": "system-out",
        "memory.stated": "system-out",
        "names.version": "failure",
        "house.rule": "failure",
    }
    assert [first.get(count) for count in ("tests", "failures", "skipped")] == ["6", "3", "1"]
    assert AWKWARD in cases["house.rule"].text
    assert missing.find("testcase/error").get("message") == "no such file"


def test_github_commands_are_escaped():
    error, warning, note, _, refusal = lint("github").splitlines()[:5]
    file = "file=my reports/a%2Cb%3Ac.txt"
    assert re.match(
        rf"::error {file},line=1,col=\d+,endColumn=\d+,title=memory.grand-total::", error
    )
    assert "%0A96 + 8 + 1024" in error
    assert warning.startswith("::warning ")
    assert re.match("::notice .*100%25 ", note)
    assert refusal == "::error file=missing.txt,title=No readable report::no such file"


def test_gitlab_tells_equal_findings_of_two_reports_apart():
    issues = json.loads(lint("gitlab"))
    assert len({issue["fingerprint"] for issue in issues}) == 5
    assert [issue["location"]["path"] for issue in issues] == [
        *[PATH] * 3,
        "twin.txt",
        "missing.txt",
    ]
    assert [i["severity"] for i in issues] == ["critical", "minor", "info", "critical", "blocker"]
    assert all(issue["description"].startswith(issue["check_name"]) for issue in issues)


def test_concise_has_a_finding_a_line():
    lines = lint("concise").splitlines()
    assert re.fullmatch(r"twin.txt:\d+:\d+: error\[memory.grand-total\]: .+ \[\w{8}\]", lines[3])
    assert lines[4] == "2 reports: 2 errors, 1 warning, 1 note"


def test_markup_in_a_report_stays_text_in_colour(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert f"the {AWKWARD} was stopped" in lint("text")
