"""Lint says what it left out, so that a clean result can be trusted."""

import json
import multiprocessing
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from sfsaudit.batch.pool import in_order
from sfsaudit.output.lint.writer import FORMATS
from tests.support.cases import OF_2008, OF_2020, report_text
from tests.support.linting import ERROR, WARNING, lint_json, run, write, write_report

SPAWNING = multiprocessing.get_context("spawn")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SFSAUDIT_REVIEWER", "Submitter")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    write_report("s/r.txt", ERROR, WARNING)


def test_waived_findings_are_counted_by_severity_with_who_waived_them():
    run("waive-all", "s", "--reason=Ours.")
    for name in ("text", "concise", "github"):
        done = run("lint", "s", "--format", name)
        assert done.stdout.startswith(
            "1 report: 1 error, 1 warning and 1 note waived by Submitter\n"
        )
    summary = lint_json("s")[1]["summary"]
    assert summary["waived_findings"] == {"error": 1, "warning": 1, "note": 1}
    assert summary["waived_by"] == ["Submitter"]


def test_a_crashed_rule_gives_no_clean_result(monkeypatch):
    monkeypatch.setattr("sfsaudit.checks.curve.headline.check", lambda *_: 1 / 0)
    assert "1 report: incomplete (1 check crashed)" in run("lint", "s", "--select=curve").stdout


@pytest.mark.parametrize("flag", ["--no-waivers", "--isolated"])
@pytest.mark.parametrize(
    ("action", "told"),
    [
        (("regrade", "s/r.txt", "memory.grand-total", "note", "--reason=Small."), "1 regraded"),
        (("correct", "s/r.txt", "memory/total/total", "1128"), "1 corrected cell"),
    ],
)
def test_the_whole_log_can_be_ignored(action, told, flag):
    run(*action)
    assert f"Review log: {told} by Submitter" in run("lint", "s").stdout
    assert [run("lint", "s", *flags).exit_code for flags in ((), (flag,))] == [0, 1]


def test_isolated_reads_no_configuration_but_a_named_one():
    write("s/sfsaudit.toml", 'ignore = ["memory"]'), write("s/r.txt.review.jsonl", "no log")
    assert run("lint", "s", "--isolated").exit_code == 1
    assert run("lint", "s", "--isolated", "--config=s/sfsaudit.toml").exit_code == 0
    write("s/sfsaudit.toml", "broken")
    assert run("lint", "s", "--isolated").exit_code == 1


def test_each_configuration_is_named_by_its_path():
    write("s/sfsaudit.toml", 'ignore = ["memory"]')
    write("t/sfsaudit.toml", 'fail-on = "note"'), write_report("t/r.txt")
    told = run("lint", ".").stdout.splitlines()[-2:]
    assert told == ["Settings: t/sfsaudit.toml", "Settings: s/sfsaudit.toml ignores memory"]
    reports = lint_json(".")[1]["reports"]
    assert [one["configuration"] for one in reports] == ["s/sfsaudit.toml", "t/sfsaudit.toml"]


def test_every_file_passed_over_that_could_be_a_report_is_named():
    write("s/sfsaudit.toml", 'exclude = ["old/"]')
    for name in ("old/a.txt", ".b.txt", "c.csv", ".hidden/d.txt"):
        write_report(f"s/{name}", ERROR)
    write("s/e.rtf", r"{\rtf1 text}"), write("s/notes.txt", "Dear all,"), write("s/old/x", "Hello")
    run("note", "s/r.txt", "A log."), run("export", "s/r.txt", "-o", "s/signoff.md")
    doubts = {one["path"]: one["reason"] for one in lint_json("s")[1]["passed_over"]}
    assert sorted(doubts) == ["s/.b.txt", "s/.hidden/d.txt", "s/c.csv", "s/e.rtf", "s/old/a.txt"]
    assert doubts["s/old/a.txt"].startswith("excluded by s/sfsaudit.toml")
    told = run("lint", "s").stdout
    assert all(f"Passed over: {path}: {reason}" in told for path, reason in doubts.items())
    assert "excluded by" in run("lint", "--skip-unrelated", "s/old/a.txt").stdout


def test_a_line_of_lint_above_a_report_does_not_hide_it():
    write("s/r.txt", "error[a.b]: c\n" + report_text(OF_2008, ERROR))
    assert run("lint", "s").exit_code == 1


@pytest.mark.parametrize("name", FORMATS)
def test_a_stale_waiver_shows_in_every_format(name):
    run("waive-all", "s", "--reason=Ours.")
    write_report("s/r.txt", WARNING)
    assert (
        "dismissed by Submitter: it is no longer raised"
        in run("lint", "s", f"--format={name}").stdout
    )


def test_ci_formats_name_the_target_of_a_link():
    Path("link.txt").symlink_to("s/r.txt")
    result = json.loads(run("lint", "link.txt", "--format=sarif").stdout)["runs"][0]["results"][0]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "s/r.txt"


def test_jenkins_shows_the_report_as_the_class():
    case = ElementTree.fromstring(run("lint", "s", "--format=junit").stdout).find(".//testcase")
    assert (case.get("classname").rpartition(".")[2], case.get("file")) == ("s/r_txt", "s/r.txt")


def test_the_hook_passes_empty_files_and_takes_a_name_with_a_dash():
    (
        write("requirements-dev.txt", ""),
        write("index.html", "\n"),
        write_report("-v2.txt", case=OF_2020),
    )
    files = ("-v2.txt", "index.html", "requirements-dev.txt")
    done = run("lint", "--skip-unrelated", "--fail-on", "warning", *files)
    assert (done.exit_code, done.stdout.splitlines()[0]) == (0, "1 report: no findings")


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
@pytest.mark.parametrize("command", ["lint", "compare"])
def test_a_piped_input_is_read_where_workers_start_afresh(monkeypatch, command):
    monkeypatch.setattr("multiprocessing.get_context", lambda *_: SPAWNING)
    files = [write_report(f"many/{number}.txt") for number in range(8)]
    reading, writing = os.pipe()
    os.write(writing, report_text(OF_2008).encode())
    os.close(writing)
    done = run(command, "--jobs=2", *files, f"/dev/fd/{reading}")
    os.close(reading)
    assert (done.exit_code, done.stderr) == (0, "")


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    def refuse(workers, **_):
        raise OverflowError(workers)

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", refuse)
    monkeypatch.setattr("sfsaudit.batch.pool.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(OverflowError, match=r"^61$"):
        list(in_order(str, range(1000), jobs=128))
