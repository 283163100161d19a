import json
import shutil
import subprocess

import pytest

from sfsaudit import export
from sfsaudit.review.actions.deciding import decide, raise_finding
from sfsaudit.review.fold.signoff import fitting_verdict
from tests.support.cases import OF_2014
from tests.support.reviews import (
    BAD_DISKS,
    DISKS,
    ROW,
    SENTENCE,
    WORSE_ROW,
    B,
    eventful_review,
    faulty_review,
    review_of,
    write_report,
)
from tests.support.workbench import LARGE, piloted, workbench


@piloted
async def test_accepting_is_refused_until_overridden_and_goes_stale(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("6")
        await user.sees("Draft", "error is undecided: 48 x 4", "Diagrams")
        await user.press("v", "left", "left", "tab", *"Fine.", "enter")
        await user.sees("sign-off refused", "Comment Fine.")
        assert review_of(review.path).sign_off.status == "draft"
        await user.press("tab", *"Voted.", "enter")
        await user.sees("Accept by Reviewer A (with an override)")
        (given,) = review_of(review.path).sign_off.verdicts
        assert (given.verdict, given.comment, given.override) == ("accept", "Fine.", "Voted.")
        await user.press("j", "enter")
        await user.sees("Finding 2 of 2")
        await user.press("c", "6")
        await user.sees("Stale:", "error stands confirmed")


@piloted
async def test_preview_and_export_in_each_format(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    review = eventful_review(tmp_path)
    async with workbench(review, LARGE) as user:
        await user.press("6")
        await user.sees("Preview", review.sha256[:12], "KH-CH-6", "The chair decided.")
        await user.press("p")
        await user.sees("Preview: markdown")
        await user.press("escape")
        for number, name in enumerate(export.FORMATS):
            await user.press("x", *["right"] * number, "enter")
            path = export.default_path(review, name)
            await user.sees(path.name)
            assert path.read_bytes().decode() == export.render(review, name)
        await user.press("x", "tab", *str(review.path), "enter")
        await user.sees("will not write over")
        await user.press("ctrl+a", *write_report(tmp_path / "other.txt").name, "enter")
        await user.sees("other.txt: it is a report")
        await user.press("ctrl+a", *path.name, "enter")
        await user.sees("Enter again replaces it")
        await user.press("enter")
        await user.sees("Wrote")
    assert review_of(review.path).sha256 == review.sha256


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH's ssh-keygen")
@piloted
async def test_a_signed_export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", "key"], check=True)
    async with workbench(faulty_review(tmp_path)) as user:
        await user.press("6", "x", "right", "right", "tab", *"s.json", "tab", *"key", "enter")
        await user.sees("Wrote s.json and s.json.sig")
    assert json.loads((tmp_path / "s.json").read_text())["subject"]
    assert "SSH SIGNATURE" in (tmp_path / "s.json.sig").read_text()


@piloted
async def test_an_edit_on_disk_shows_each_fate_and_the_diff(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("enter", "c", "5")
        await user.sees("first revision")
        write_report(tmp_path / "new.txt", WORSE_ROW).replace(review.path)
        await user.sees("changed (1) ✖ 48 x 6", "fixed (1) ✔ the rows add up", "0/1 decided")
        await user.sees("- Total | 264", "+ Total | 268")
        await user.press("j", "enter")
        await user.sees("only fixed", "not in this revision")
        await user.press("5", "end", "enter")
        await user.sees("Controller main memory 48 6 96 V")


@piloted
async def test_an_earlier_revision_is_compared_from_the_app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = faulty_review(tmp_path)
    decide(old, old.findings, "dismiss", "Known.")
    review = review_of(write_report(tmp_path / "new.txt", BAD_DISKS))
    async with workbench(review) as user:
        await user.press("5", "s", *"r.txt", "enter")
        await user.sees("still open (1)", "fixed (1)", "1/1 decided")
    assert review_of(review.path).findings[0].waived


@piloted
async def test_the_verdict_that_fits_is_offered_and_only_accepting_is_ticked(tmp_path):
    review = review_of(write_report(tmp_path / "r.txt"))
    assert fitting_verdict(review.findings, review.blockers)[0] == "accept"
    decide(review, raise_finding(review, SENTENCE, "a remark", "note"), "ask")
    assert (review.blockers, fitting_verdict(review.findings, review.blockers)[0]) == ((), "hold")
    decide(review, "RA-1", "dismiss", "Explained.")
    raise_finding(review, SENTENCE, "a slip", "warning")
    async with workbench(review) as user:
        await user.press("6", "v", "enter")
        await user.sees("✔ Accept-with-edits by")
        await user.press("v", "right", "enter")
        await user.sees("▲ Hold by")
        await user.press("v", "right", "right", "enter")
        await user.sees("✖ Reject by")


@piloted
async def test_a_merge_tells_of_a_new_dispute_in_a_toast_that_fills_its_lines(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    review = faulty_review(tmp_path)
    decide(review, review.findings, "confirm")
    decide(review_of(review.path, B, log=tmp_path / "b.jsonl"), [ROW, DISKS], "dismiss", "No.")
    async with workbench(review) as user:
        await user.press("3", "m", *"c.jsonl", "enter")
        await user.sees("✖ c.jsonl: no such file")
        await user.press("ctrl+a", *"b.jsonl", "enter")
        await user.sees(f"known. Now disputed: {DISKS}, {ROW}.")
        region = user.app.screen.query_one("Toast").region
        assert (region.x, region.width, region.height) == (0, 80, 2)


@piloted
async def test_an_open_question_is_not_called_settled(tmp_path):
    review = review_of(write_report(tmp_path / "r.txt", BAD_DISKS))
    async with workbench(review) as user:
        await user.press("enter", "a", "enter")
        await user.sees("1 finding asked about, still to decide")
        await user.sees_no("u undoes it")
        await user.press("A", *"Yes.", "enter")
        await user.sees("answered")
        assert "answered asked" not in user.screen
        await user.press("1")
        await user.sees("sign-off: 1 finding asked about")


@piloted
async def test_the_overview_breaks_a_list_between_items(tmp_path):
    review = review_of(write_report(tmp_path / "r.txt", case=OF_2014))
    async with workbench(review) as user:
        _, line = await user.find("Network")
        assert "17 x 25GbE,  " in user.lines[line]
        assert "8 x 40GbE" in user.lines[line + 1]


@piloted
async def test_the_overview_tells_of_a_named_log_that_is_not_there(tmp_path):
    review = review_of(write_report(tmp_path / "r.txt"), log=tmp_path / "typo.jsonl")
    async with workbench(review) as user:
        await user.sees("Log there is no")
