"""The commands of the review record."""

import json
from pathlib import Path

import pytest

from sfsaudit.cli.reviewing import decide
from sfsaudit.cli.signing import export, signoff
from sfsaudit.export import FORMATS
from sfsaudit.review.log.events import ACTIONS, VERDICTS
from tests.support.cases import OF_2014
from tests.support.reviews import (
    BAD_ROW,
    DISKS,
    FAULTS,
    ROW,
    SENTENCE,
    WORSE_ROW,
    B,
    configure,
    faulty_review,
    run,
    state_of,
    validate,
    write_report,
)


@pytest.fixture
def row(tmp_path, monkeypatch):
    """Work in a folder with a faulty r.txt, and return the fingerprint of its memory finding."""
    monkeypatch.chdir(tmp_path)
    configure(tmp_path)
    return state_of(faulty_review(tmp_path), ROW).fingerprint


def test_the_choices_spelled_out_for_a_quick_start_are_the_real_ones():
    for module, name, real in (
        (decide, "action", ACTIONS),
        (export, "format", FORMATS),
        (signoff, "verdict", VERDICTS),
    ):
        assert next(p.type.choices for p in module.command.params if p.name == name) == real


def test_status_shows_what_the_other_commands_recorded(row):
    assert "asked  RA-1" in run("decide", "r.txt", row[:5], "ask", "--reason", "Four?").output
    run("answer", "r.txt", "RA-1", "Two.")
    run("note", "r.txt", row, "Hm \x1b[2J", "--private")
    run("regrade", "r.txt", row, "warning", "--reason", "A slip.")
    assert "disputed" in run("decide", "r.txt", row, "confirm", "--reviewer", B).output
    detail = run("status", "r.txt", "RA-1").output
    for expected in (
        "Four?",
        "Two.",
        "private note",
        "Hm \ufffd[2J",
        "A slip.",
        f"confirmed by {B}",
    ):
        assert expected in detail
    assert "Undid regrade" in run("undo", "r.txt").output
    assert "Redid regrade" in run("redo", "r.txt").output
    assert f"{row}  warning[{ROW}]  disputed" in run("status", "r.txt").output


def test_a_refused_sign_off_exits_1_and_names_what_blocks(row):
    assert row[:8] in run("signoff", "r.txt", "--verdict", "accept", status=1).stderr
    run("signoff", "r.txt", "--verdict", "accept", "--override", "The chair decided.")
    assert "The chair decided." in run("export", "r.txt").stdout


def test_a_correction_says_what_it_changed(row):
    assert "memory/1/instances    4" in run("cells", "r.txt", "memory/1").output
    assert f"no longer raised: {row}" in run("correct", "r.txt", "memory/1/instances", "2").output


def test_wrong_input_is_one_line_and_exit_2(row):
    Path("empty.txt").touch()
    for arguments, cause in (
        (("decide", "r.txt", row, "dismiss"), "--reason"),
        (("decide", "r.txt", "nope", "confirm"), "no finding"),
        (("decide", "absent.txt", row, "confirm"), "absent.txt: no such file"),
        (("status", "empty.txt"), "empty"),
        (("status", "-"), "standard input"),
        (("status", "."), "a folder"),
        (("status", "r.txt", "--since", "absent.txt"), "absent.txt: no such file"),
        (("note", "r.txt", "text", "--log", "absent/log.jsonl"), "no folder absent"),
        (("status", "r.txt", "--log", "absent/log.jsonl"), "no folder absent"),
        (("diff", "r.txt", "r.txt", "--log", "absent/log.jsonl"), "no folder absent"),
        (("add-finding", "r.txt", "x", "--quote", "not there"), "does not say"),
        (("signoff", "r.txt", "--verdict", "accept", "--override", ""), "needs a reason"),
        (("export", "r.txt", "-o", "r.txt"), "is the report"),
        (("export", "r.txt", "-o", "absent/x.md"), "cannot write"),
        (("export", "r.txt", "-o", "."), "cannot write"),
        (("diff", "r.txt"), "no earlier revision"),
        (("diff", "r.txt", "empty.txt"), "empty.txt: "),
        (("cells", "r.txt", "nope"), "the sections are"),
    ):
        (line,) = run(*arguments, status=2).stderr.splitlines()
        assert cause in line
    assert not list(Path().glob("*.jsonl"))


def test_a_script_can_carry_a_review_into_a_resubmission(row, tmp_path):
    run("decide", "r.txt", row, "ask")
    write_report(tmp_path / "new.txt", BAD_ROW)
    run("decide", "new.txt", "RA-1", "dismiss", "--reason", "Explained.", "--since", "r.txt")
    assert f"error[{DISKS}]  (fixed)" in run("status", "new.txt").output
    run("signoff", "new.txt", "--verdict", "accept", status=1)
    run("change", "new.txt", "accept", "--all")
    run("signoff", "new.txt", "--verdict", "accept")


def test_diff_in_every_format_writes_nothing(row, tmp_path):
    run("decide", "r.txt", row, "confirm")
    write_report(tmp_path / "new.txt", WORSE_ROW, (SENTENCE, "A | <b> here."))
    document = json.loads(run("diff", "r.txt", "new.txt", "--format", "json").stdout)
    validate(document, "diff")
    fates = [(one["rule"], one["fate"], one["state"]) for one in document["findings"]]
    assert fates == [(ROW, "changed", "open"), (DISKS, "fixed", "open")]
    assert "Number of Instances: 4 -> 6" in run("diff", "r.txt", "new.txt").stdout
    assert r"A \| \<b\> here." in run("diff", "r.txt", "new.txt", "--format", "markdown").stdout
    assert not Path("new.txt.review.jsonl").exists()
    Path("new.txt").replace("r.txt")
    assert "1 changed, 1 fixed" in run("diff", "r.txt").stdout


def test_waive_all_walks_a_folder_past_exports_and_lint_then_passes(row, tmp_path):
    write_report(tmp_path / "more" / "s.txt", *FAULTS)
    run("decide", "r.txt", row, "ask")
    for format in FORMATS:
        run("export", "r.txt", "--format", format, "-o", f"out.{format}.txt")
    run("undo", "r.txt")
    run("lint", ".", status=1)
    assert run("waive-all", ".", "--reason", "Adopted.").stdout.count("2 waived") == 2
    run("lint", ".")
    run("lint", ".", "--no-waivers", status=1)


def test_a_log_that_is_not_there_yet_is_mentioned(row):
    assert "no review log typo.jsonl yet" in run("status", "r.txt", "--log", "typo.jsonl").stderr
    run("note", "r.txt", "Begun.", "--log", "typo.jsonl")
    assert not run("status", "r.txt", "--log", "typo.jsonl").stderr


def test_a_findings_name_alone_is_no_note(row):
    run("decide", "r.txt", row, "ask")
    for name in (row, row[:3], row[:6].upper(), "RA-1", "RA-7", ROW, "0a1b"):
        assert "text is missing" in run("note", "r.txt", name, status=2).stderr
    assert "added to r.txt" in run("note", "r.txt", "Begun").output


def test_a_rule_names_its_only_finding_or_lists_them(row):
    assert f"{row}  error[{ROW}]  confirmed" in run("decide", "r.txt", ROW, "confirm").output
    for message in ("one thing", "another thing"):
        run("add-finding", "r.txt", message, "--quote", SENTENCE)
    told = run("decide", "r.txt", "reviewer.finding", "confirm", status=2).stderr
    assert all(words in told for words in ("fits 2 findings", "one thing", "another thing"))


def test_a_refusal_says_that_a_regrade_lifts_no_block(row):
    run("regrade", "r.txt", row, "note", "--reason", "A slip.")
    told = run("signoff", "r.txt", "--verdict", "accept", status=1).stderr
    assert "note (regraded from error, which lifts no block) is undecided" in told


def test_diff_says_first_that_two_reports_are_unrelated(row, tmp_path):
    write_report(tmp_path / "other.txt", case=OF_2014)
    first = run("diff", "r.txt", "other.txt").stdout.splitlines()[1]
    assert first.startswith("! These look like two different reports")
    assert all(f"the {name} from" in first for name in ("benchmark", "vendor", "product"))
    validate(json.loads(run("diff", "r.txt", "other.txt", "--format", "json").stdout), "diff")
