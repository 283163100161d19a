import pytest

from sfsaudit.review.actions.deciding import decide
from tests.support.reviews import (
    BAD_DISKS,
    BAD_ROW,
    DISKS,
    ROW,
    RULES,
    A,
    B,
    colleague_of,
    faulty_review,
    review_of,
    state_of,
    write_report,
)
from tests.support.workbench import LARGE, SMALL, piloted, workbench

ROW_MESSAGE = "48 x 4 instances is 192, but the row's total is 96"
DISKS_MESSAGE = "the rows add up to 268 disks, but the total row says 264"


def saved(review, rule):
    """Return a finding as another process would read it from the log."""
    return state_of(review_of(review.path), rule)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@piloted
async def test_the_overview_leads_to_list_detail_and_source_together(tmp_path, size):
    async with workbench(faulty_review(tmp_path), size) as user:
        await user.sees("96184 Ops/Sec", "1.34 ms", "March 2011", "1128 GiB")
        await user.sees("✖ 2 failed", "Latency (ms) by Ops/Sec")
        await user.until(lambda: user.screen.count("●") == 10, "a dot for each load point")
        await user.press("enter")
        await user.sees(f"✖ error {ROW_MESSAGE}", f"✖ error {DISKS_MESSAGE}")
        await user.sees("96 ← printed total 48 ← size", "Working 48 x 4 = 192, not 96")
        await user.sees("Clause Run rules 6.1", "Controller main memory 48 4 96 V")
    assert not list(tmp_path.glob("*.jsonl"))


@piloted
async def test_deciding_saves_moves_on_and_resumes(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("enter", "c")
        await user.sees("Finding 2 of 2", "1/2 decided", "confirmed")
        assert saved(review, ROW).state == "confirmed"
    async with workbench(review_of(review.path)) as user:
        await user.press("enter")
        await user.sees("Finding 2 of 2")
        await user.press("d", "enter")
        await user.sees("Reason is required")
        assert saved(review, DISKS).state == "open"
        # These letters are all keys of the list, and arrive before the dialog is drawn.
        await user.press("escape", "d", *"a cold unique spare", "enter")
        await user.sees("2/2 decided", "dismissed by Reviewer A: a cold unique spare")
        await user.sees("6 leads to the sign-off")
    assert saved(review, DISKS).decisions[0].reason == "a cold unique spare"


@piloted
async def test_undo_redo_and_reopen(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("enter", "u")
        await user.sees("nothing to undo")
        await user.press("c", "u")
        await user.sees("Undone: confirm", "Finding 1 of 2", "0/2 decided")
        assert saved(review, ROW).state == "open"
        await user.press("U")
        await user.sees("1/2 decided")
        assert saved(review, ROW).state == "confirmed"
        await user.press("o")
        await user.sees("0/2 decided")
        assert saved(review, ROW).state == "open"


@piloted
async def test_question_answer_notes_and_regrade(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review, LARGE) as user:
        await user.press("enter", "a", *"Which?", "enter", "k")
        await user.sees("asked RA-1 by Reviewer A: Which?")
        await user.press("A", *"Two.", "enter", "n", *"one", "ctrl+j", *"two", "enter")
        await user.press("N", *"hush", "enter", "s", "right", "tab", *"a slip", "enter")
        await user.sees("Answer RA-1: Two.", "Note Reviewer A: one", "Private hush", "answered")
        await user.sees("Regraded error to warning by Reviewer A: a slip", "Finding 2 of 2")
        await user.press("y")
    state = saved(review, ROW)
    assert (state.state, state.severity, state.question) == ("asked", "warning", "RA-1")
    remarks = (*state.answers, *state.notes, *state.private_notes)
    assert [remark.text for remark in remarks] == ["Two.", "one\ntwo", "hush"]
    assert "hush" not in review.log_path.read_text() + user.app.clipboard
    assert f"warning[{ROW}]: {ROW_MESSAGE}" in user.app.clipboard
    assert "Working: 48 x 4 = 192, not 96" in user.app.clipboard


@piloted
async def test_several_are_decided_at_once_and_undone_together(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("2", " ", " ")
        await user.sees("2 marked")
        await user.press("d", *"known", "enter")
        await user.sees("2/2 decided")
        assert review_of(review.path).progress.dismissed == 2
        await user.press("u", "*", "c")
        await user.until(lambda: review.progress.confirmed == 2)
        await user.sees_no("marked")


@piloted
async def test_filters_narrow_the_list_and_what_a_decision_touches(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("2", "f", "down", "right", "enter")
        await user.sees("Finding 1 of 1 · only disks", DISKS_MESSAGE)
        await user.press("*", "c")
        await user.sees("1/2 decided")
        assert [saved(review, rule).state for rule in (ROW, DISKS)] == ["open", "confirmed"]
        await user.press("escape", "f", "down", "down", "right", "enter")
        await user.sees("Finding 1 of 1 · only open", ROW_MESSAGE)
        await user.press("f", "left", "enter")
        await user.sees("No finding fits the filter")
        await user.press("c", "escape")
        await user.sees("Finding 1 of 2", "1/2 decided")


@piloted
async def test_stepping_through_evidence_moves_the_mark_in_the_source(tmp_path):
    async with workbench(faulty_review(tmp_path)) as user:
        mark = user.app.console.get_style("mark").bgcolor.triplet

        async def marked():
            _, y = await user.find("✖ Controller main memory")
            line = enumerate(user.lines[y])
            return "".join(c for x, c in line if user.style_at(x, y).bgcolor.triplet == mark)

        await user.press("enter")
        await user.sees("▸1/3", "Controller main memory 48 4 96 V")
        assert await marked() == "96"
        await user.press("l")
        await user.sees("▸2/3")
        assert await marked() == "48"
        await user.press("e")
        await user.sees("Size times instances", "Tolerance")
        await user.press("escape", "enter")
        await user.sees("Grand Total Memory", "Enter: 48 x 4")
        await user.press("escape")
        await user.sees("▸2/3")


@piloted
async def test_another_reviewers_decision_arrives_and_disagreement_shows(tmp_path):
    review = faulty_review(tmp_path)
    colleague = colleague_of(review)
    async with workbench(review) as user:
        await user.press("2")
        decide(colleague, state_of(review, ROW), "dismiss", "Per head.")
        await user.sees(f"dismissed by {B}: Per head.")
        await user.press("c")
        await user.sees("DISPUTED", f"confirmed by {A}", f"dismissed by {B}", "Finding 1 of 2")
    assert saved(review, ROW).disputed


@piloted
async def test_merging_a_log(tmp_path):
    review, theirs = faulty_review(tmp_path), faulty_review(tmp_path / "b", B)
    decide(theirs, theirs.findings, "confirm")
    async with workbench(review) as user:
        await user.press("m", *"nowhere", "enter")
        await user.sees("nowhere: no such file")
        await user.press("ctrl+a", *str(theirs.log_path), "enter")
        await user.sees("Merged", "2/2 decided")
    assert saved(review, ROW).decisions[0].reviewer == B


@piloted
async def test_mouse_palette_help_and_theme(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.click("Findings")
        await user.click("the rows add up")
        await user.sees("Finding 2 of 2")
        await user.click("Confirm")
        await user.sees("1/2 decided")
        assert saved(review, DISKS).state == "confirmed"
        await user.press("?")
        await user.sees("A Record the submitter's answer")
        await user.press("escape", "ctrl+p")
        await user.sees("Add a shared note")
        await user.press(*"give verdict")
        await user.sees("Give your verdict Sign-off: v")
        await user.sees_no("Add a shared note")
        await user.press("enter")
        await user.sees("accept-with-edits")
        await user.press("escape", "t")
        await user.until(lambda: user.style_at(70, 2).bgcolor.triplet.red > 200, "a light theme")
        assert user.app.console.get_style("muted").color.triplet.red < 140
        await user.press("ctrl+p", *"all themes")
        await user.sees("Choose among all themes")
        await user.press("enter")
        await user.sees("ansi-dark")
        await user.press("enter")
        await user.until(lambda: user.app.theme == "ansi-dark")
        await user.sees("Blocks accepting")


@piloted
async def test_everything_survives_a_resize(tmp_path):
    path = write_report(tmp_path / "r.txt", BAD_ROW, BAD_DISKS, layout="flat")
    async with workbench(review_of(path, rules=RULES), LARGE) as user:
        await user.press("enter", "j", *"34561")
        for size in ((20, 5), (60, 15), LARGE, SMALL):
            await user.pilot.resize_terminal(*size)
            for tab in "13456":
                await user.press(tab)
        await user.press("2")
        await user.sees("Finding 2 of 2", "Clause Run rules", "Total 264 91.6 TB", "? Help")


@piloted
async def test_a_report_without_findings_does_not_look_approved(tmp_path):
    review = review_of(write_report(tmp_path / "r.txt"))
    async with workbench(review) as user:
        await user.press("2", *"cdan* ye", "enter")
        await user.sees("No findings.", "That says nothing of what no rule could check")
    assert not review.log_path.exists()
