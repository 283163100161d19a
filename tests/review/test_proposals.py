"""A verdict rests on the signer's word, and on that of those whom they took on."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.reviews import DISKS, FAULTS, ROW, A, B, run, validate, write_report

SUBMITTER = "Submitter"
WARNING = ("Both heads ran KeelOS 8.3.1", "Both heads ran KeelOS 8.2.4")
CLEARINGS = {
    "dismissal": ("decide", "r.txt", ROW, "dismiss", "--reason=Ours."),
    "correction": ("correct", "r.txt", "memory/1/instances", "2"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_report(Path("r.txt"), *FAULTS)
    Path("sfsaudit.toml").write_text('ignore = ["disks.utilisation"]')  # a note, in every edit


def accept(status=0, *more, reviewer=A):
    return run("signoff", "r.txt", "--verdict=accept", *more, status=status, reviewer=reviewer)


def waive_all(reviewer, *more):
    run("waive-all", "r.txt", "--reason=Fine.", *more, reviewer=reviewer)


def status(reviewer=A):
    return run("status", "r.txt", reviewer=reviewer).output


def record(reviewer=A):
    statement = json.loads(run("export", "r.txt", "--format=json", reviewer=reviewer).stdout)
    validate(statement, "signoff")
    return statement["predicate"]


def test_a_submitters_waivers_block_until_they_are_adopted():
    waive_all(SUBMITTER)
    assert "error has a proposal by Submitter" in accept(1).stderr
    assert re.search(r"proposal \w{8}: dismissed by Submitter: Fine\.", status())
    assert "0 of 2 decided (2 open); 2 proposed by others" in status()
    run("adopt", "r.txt", ROW)
    assert "1 thing blocks" in accept(1).stderr
    run("adopt", "r.txt", "--all")
    accept()
    assert record()["adoptions"] == [{"reviewer": A, "took_on": [], "adopted": {SUBMITTER: 2}}]
    accept(1, reviewer=B)


def test_adopting_is_undone_like_any_action():
    waive_all(SUBMITTER)
    run("adopt", "r.txt", "--all")
    assert "Undid adopting 2 proposals" in run("undo", "r.txt").output
    accept(1)


def test_adopting_covers_nothing_later_but_taking_on_does():
    run(*CLEARINGS["dismissal"], reviewer=B)
    run("adopt", "r.txt", "--all")
    waive_all(B)
    accept(1)
    assert "no other reviewer called" in run("adopt", "r.txt", "--from=C", status=2).stderr
    run("adopt", "r.txt", "--from", B)
    run("decide", "r.txt", DISKS, "dismiss", "--reason=On second thoughts, too.", reviewer=B)
    accept()


def test_ones_own_decision_answers_a_proposal():
    write_report(Path("r.txt"), WARNING)
    waive_all(SUBMITTER)
    run("decide", "r.txt", "names.version", "confirm")
    run("signoff", "r.txt", "--verdict=accept-with-edits")
    assert [one["state"] for one in record()["findings"]] == ["confirmed"]
    assert [one["status"] for one in record()["proposals"]] == ["declined"]


def test_a_strangers_confirmation_settles_no_warning():
    write_report(Path("r.txt"), WARNING)
    run("decide", "r.txt", "names.version", "confirm", reviewer=SUBMITTER)
    assert "warning has a proposal by Submitter" in accept(1).stderr


def test_a_strangers_regrade_and_correction_are_not_applied():
    run("regrade", "r.txt", DISKS, "note", "--reason=A slip.", reviewer=SUBMITTER)
    run(*CLEARINGS["correction"], reviewer=SUBMITTER)
    assert [one["severity"] for one in record()["findings"]] == ["error", "error"]
    assert "a correction is only proposed" in accept(1).stderr
    run("adopt", "r.txt", "--all")
    assert [(one["rule"], one["severity"]) for one in record()["findings"]] == [(DISKS, "note")]


def test_a_declined_correction_blocks_no_more_and_lint_drops_it():
    run(*CLEARINGS["correction"], reviewer=SUBMITTER)
    waive_all(A)
    accept(1)
    run("decline", "r.txt", "memory/1/instances")
    accept()
    assert "2 errors waived by Reviewer A" in run("lint", "r.txt").output
    run("decide", "r.txt", ROW, "confirm")
    assert record()["sign_off"]["status"] == "stale"


def test_merging_takes_a_reviewer_on():
    waive_all(B, "--log=b.jsonl")
    assert f"You have taken on {B}" in run("merge", "r.txt", "b.jsonl").output
    accept()


@pytest.mark.parametrize("clearing", CLEARINGS)
def test_merging_does_not_take_on_whoever_else_is_in_that_log(clearing):
    run(*CLEARINGS[clearing], "--log=b.jsonl", reviewer=SUBMITTER)
    run("decide", "r.txt", DISKS, "dismiss", "--reason=Fine.", "--log=b.jsonl", reviewer=B)
    for _ in range(2):
        run("merge", "r.txt", "b.jsonl")
        assert SUBMITTER in accept(1).stderr
    run("adopt", "r.txt", "--all", "--log=b.jsonl", reviewer=B)
    run("merge", "r.txt", "b.jsonl")
    accept()


def test_carrying_a_review_over_takes_nobody_on():
    waive_all(SUBMITTER)
    Path("r.txt").rename("old.txt")
    Path("r.txt.review.jsonl").rename("old.txt.review.jsonl")
    Path("r.txt").write_text(Path("old.txt").read_text() + "\n")
    accept(1, "--since=old.txt")


def test_anyone_exports_the_record_that_was_signed():
    waive_all(B)
    run("adopt", "r.txt", "--from", B)
    accept()
    assert record("Chair") == record()
    assert "not taken on" in run("export", "r.txt", reviewer="Chair").stderr


def test_a_later_proposal_makes_a_verdict_stale():
    waive_all(A)
    accept()
    run("correct", "r.txt", "bom/2/model", "KH-CH-6", reviewer=SUBMITTER)
    assert "Sign-off: stale" in status()


def test_a_submitters_own_verdict_can_be_declined():
    waive_all(SUBMITTER)
    accept(reviewer=SUBMITTER)
    assert "disagree" in run("signoff", "r.txt", "--verdict=reject").output
    run("decline", "r.txt", "verdict")
    assert record()["sign_off"]["summary"] == f"reject by {A}"


@pytest.mark.parametrize(
    "setting",
    [
        'ignore = ["memory", "disks"]',
        'select = ["cpu"]',
        '[severity]\nmemory = "note"\ndisks = "note"',
    ],
)
def test_findings_that_a_found_setting_hides_block_and_are_listed(setting):
    Path("sfsaudit.toml").write_text(setting)
    refusal = accept(1).stderr
    assert "48 x 4 instances is 192" in refusal
    assert "hidden by a setting that is not adopted" in refusal
    assert "2 hidden by settings" in status()
    assert "hides error[disks.total]: the rows add up to 268" in status()
    assert "take it out of" in run("decline", "r.txt", DISKS, status=2).stderr
    assert "A setting cannot be declined" in run("decline", "r.txt", "--all").output
    run("adopt", "r.txt", "--all")
    accept()
    assert [len(one["hides"]) for one in record()["proposals"]] == [1, 1]


def test_a_named_configuration_is_the_signers_own():
    Path("sfsaudit.toml").write_text('ignore = ["memory", "disks"]')
    accept(0, "--config=sfsaudit.toml")


def test_a_threshold_is_adopted_at_its_value():
    shutil.copy(Path(__file__).parents[2] / "examples/reports/faulty-2014.txt", "r.txt")
    setting = Path("sfsaudit.toml")
    setting.write_text("[thresholds.curve.response-time]\nslack_ms = 5")
    waive_all(A)
    assert "sets slack_ms of curve.response-time to 5" in accept(1).stderr
    run("adopt", "r.txt", "curve.response-time")
    accept()
    setting.write_text("[thresholds.curve.response-time]\nslack_ms = 50")
    accept(1)


def test_a_setting_that_hides_nothing_blocks_nothing():
    Path("sfsaudit.toml").write_text('ignore = ["cpu"]')
    waive_all(A)
    accept()
