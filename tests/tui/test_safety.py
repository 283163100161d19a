"""Nothing typed is lost, and nothing in a report acts on the terminal."""

import pytest

from sfsaudit.review.actions.deciding import raise_finding
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.opening import open_review
from tests.support.reviews import (
    BAD_ROW,
    ROW,
    SENTENCE,
    A,
    faulty_review,
    review_of,
    state_of,
    write_report,
)
from tests.support.shared import PUBLISHED, published_path
from tests.support.workbench import LARGE, SMALL, piloted, workbench


def unsavable_review(folder):
    """Return a review whose log lies in a folder that is not there."""
    path = write_report(folder / "r.txt", BAD_ROW)
    return review_of(path, log=folder / "gone" / "log.jsonl")


@piloted
async def test_a_failed_save_is_shown_and_keeps_what_was_typed(tmp_path):
    review = unsavable_review(tmp_path)
    async with workbench(review) as user:
        await user.press("enter", "c")
        await user.sees("Not saved", "0/1 decided")
        await user.press("d", *"my reason", "enter")
        await user.sees("Not saved", "Reason my reason")
        await user.press("escape")
        await user.sees_no("my reason")
        review.log_path.parent.mkdir()
        await user.press("d", "enter")
        await user.sees("1/1 decided")
    reopened = review_of(review.path, log=review.log_path)
    assert state_of(reopened, ROW).decisions[0].reason == "my reason"
    assert not reopened.private_notes


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c"])
@piloted
async def test_quitting_in_a_dialog_keeps_the_words_as_a_private_note(tmp_path, key):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("enter", "n", *"given up", "escape", "d", *"half a thou")
        await user.pilot.press(key)
    reopened = review_of(review.path)
    (note,) = reopened.private_notes
    assert note.text.endswith("half a thou")
    assert "48 x 4" in note.text
    assert reopened.progress.decided == 0


@piloted
async def test_a_crash_keeps_the_words_too(tmp_path):
    review = faulty_review(tmp_path)

    async def crash():
        async with workbench(review) as user:
            await user.press("enter", "n", *"just then")
            user.app.call_later(lambda: 1 / 0)
            await user.until(lambda: user.app.return_code)

    with pytest.raises(ZeroDivisionError):
        await crash()
    assert review_of(review.path).private_notes[0].text.endswith("just then")


@piloted
async def test_words_that_no_file_takes_are_handed_back_at_exit(tmp_path):
    async with workbench(unsavable_review(tmp_path)) as user:
        await user.press("enter", "n", *"precious", "enter", "escape")
        await user.pilot.press("q")
    assert [draft.rpartition(": ")[2] for draft in user.app.unsaved] == ["precious"]


@piloted
async def test_a_report_that_vanishes_leaves_the_review_usable(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        review.path.unlink()
        await user.sees("Still showing what was last read")
        await user.press("enter", "c")
        await user.sees("1/2 decided")


@piloted
async def test_brackets_and_escape_sequences_show_as_text(tmp_path):
    nasty = "[/vol/a] [bold]x \\u001b[2J \\u202e [@click=app.quit]y"
    edits = [BAD_ROW, (SENTENCE, f"Mounted {nasty}."), ("Controller main memory", f"M {nasty}")]
    review = open_review(write_report(tmp_path / "[b]r.txt", *edits), reviewer="[/who] [i]A")
    raise_finding(review, "Mounted [/vol/a]", "[/oops] \x1b[31m", "error")
    add_note(review, review.findings[0], "[/note] \x1b]0;title\x07")
    add_note(review, None, "[/whole] \x1b[0m")
    async with workbench(review, LARGE) as user:
        steps = {
            ("1",): "[/oops] �[31m",
            ("2",): "[/note] �]0;title�",
            ("d",): "Reason",
            ("escape", "4"): "[/vol/a] [bold]x",
            ("3", "/", *"Mounted [", "enter"): "[/vol/a] [bold]x �[2J � [@click=app.quit]y",
            ("f",): "Raise a finding",
            ("escape", "r"): "raw text",
            ("6",): "[/whole] �[0m",
            ("ctrl+p", *"oops"): "reviewer.finding: [/oops] �[31m",
        }
        for keys, shown in steps.items():
            await user.press(*keys)
            await user.sees(shown, "[b]r.txt")
            assert not set("\x1b\x07\u202e") & set(user.screen)


@pytest.mark.parametrize("name", PUBLISHED)
@piloted
async def test_each_published_report_can_be_reviewed_to_the_end(tmp_path, name):
    review = open_review(published_path(name), reviewer=A, log=tmp_path / "log.jsonl")
    async with workbench(review, SMALL) as user:
        await user.press("4", *"lll", "3", "end", "5", "2")
        for state in review.findings:
            await user.sees(state.fingerprint[:8], " ".join(state.finding.message.split()[:3]))
            await user.press("j")
        await user.press("*", "d", *"ok", "enter", "6", "v", "enter")
        await user.sees("Accept by Reviewer A")
