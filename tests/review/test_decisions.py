import unicodedata

import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.deciding import decide, raise_finding, regrade
from sfsaudit.review.actions.notes import add_answer, add_note
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.actions.undoing import redo, undo
from sfsaudit.review.log.reviewer import initials, reviewer_name
from tests.support.reviews import (
    DISKS,
    ROW,
    A,
    B,
    colleague_of,
    faulty_review,
    review_of,
    state_of,
    write_report,
)


@pytest.fixture
def review(tmp_path):
    return faulty_review(tmp_path)


def test_opening_and_refused_actions_write_nothing(review, tmp_path):
    for refused in (
        lambda: decide(review, review.findings[0], "dismiss", "  "),
        lambda: decide(review, "zzz", "confirm"),
        lambda: decide(review, "", "confirm"),
        lambda: decide(review, review.findings[0], "approve"),
        lambda: regrade(review, review.findings[0], "note", ""),
        lambda: add_note(review, None, "x" * 100_001),
        lambda: give_verdict(review, "accept"),
        lambda: undo(review),
        lambda: redo(review),
    ):
        with pytest.raises(SfsauditError):
            refused()
    assert [path.name for path in tmp_path.iterdir()] == ["r.txt"]


def test_a_review_resumes_and_a_later_decision_replaces_ones_own(review):
    row = state_of(review, ROW)
    decide(review, row.fingerprint[:6].upper(), "confirm")
    decide(review, row, "dismiss", "Per head.")
    resumed = review_of(review.path)
    assert list(map(str, resumed.find(row).decisions)) == [f"dismissed by {A}: Per head."]
    assert str(resumed.progress) == "1 of 2 decided (1 open, 1 dismissed)"
    assert resumed.next_undecided().finding.rule == DISKS
    assert resumed.next_undecided(after=state_of(resumed, DISKS)) is None


def test_an_ambiguous_prefix_names_the_candidates(review):
    for number in range(16):
        raise_finding(review, "Deduplication was not", f"remark {number}")
    starts = [state.fingerprint[0] for state in review.findings]
    with pytest.raises(SfsauditError, match=r"fits \d findings"):
        review.find(max(starts, key=starts.count))


def test_reviewers_who_differ_dispute_until_one_yields(review):
    row, second = state_of(review, ROW), review_of(review.path, B)
    decide(review, row, "confirm")
    decide(second, row, "dismiss", "Per head.")
    assert second.find(row).state == "disputed"
    assert review.is_behind()
    assert review.refresh()
    assert [made.reviewer for made in review.find(row).decisions] == [A, B]
    decide(second, row, "reopen")
    assert second.find(row).state == "confirmed"


def test_reopening_anothers_dismissal_disputes_it_until_they_look_again(review):
    row, second = state_of(review, ROW), colleague_of(review)
    decide(review, row, "dismiss", "Per head.")
    decide(second, row, "reopen")
    assert second.find(row).state == "disputed"
    decide(review, row, "confirm")
    assert review.find(row).state == "confirmed"
    decide(review, row, "reopen")
    assert review.find(row).state == "open"


def test_undo_walks_back_and_redo_forward(review):
    row = state_of(review, ROW)
    decide(review, row, "confirm")
    decide(review, row, "dismiss", "Per head.")
    states = []
    for step in (undo, undo, redo, redo, undo):
        step(review)
        states.append(review_of(review.path).find(row).state)
    assert states == ["confirmed", "open", "confirmed", "dismissed", "confirmed"]
    add_note(review, row, "Something else.")
    with pytest.raises(SfsauditError, match="nothing to redo"):
        redo(review)


def test_undo_takes_a_whole_batch_and_only_ones_own(review):
    decide(review, review.findings, "confirm")
    add_note(review_of(review.path, B), None, "Mine.")
    assert undo(review) == "confirm 2 findings"
    assert (review.progress.open, [note.text for note in review.notes]) == (2, ["Mine."])


def test_question_numbers_outlast_undo_and_asking_again(review):
    row, disks = state_of(review, ROW), state_of(review, DISKS)
    decide(review, row, "ask", "First?")
    undo(review)
    decide(review, disks, "ask")
    decide(review, row, "ask", "Reworded?")
    decide(review, row, "confirm")
    assert (review.find(row).question, review.find(disks).question) == ("RA-1", "RA-2")
    add_answer(review, "ra-2", "It is 268.")
    assert [(one.question, one.text) for one in review.find(disks).answers] == [
        ("RA-2", "It is 268.")
    ]
    assert review.find(disks).state == "asked"


def test_private_notes_stay_out_of_the_shared_log_and_other_eyes(review, tmp_path):
    row = state_of(review, ROW)
    add_note(review, row, "Shared.")
    shared = review.log_path.read_bytes()
    add_note(review, row, "Secret.", private=True)
    assert [note.text for note in review_of(review.path).find(row).private_notes] == ["Secret."]
    assert not review_of(review.path, B).find(row).private_notes
    assert undo(review) == "private note"
    assert review.log_path.read_bytes() == shared
    assert (tmp_path / "r.txt.review.private.jsonl").stat().st_mode & 0o077 == 0


def test_regrades_that_differ_leave_the_worst_and_a_dispute(review):
    row = state_of(review, ROW)
    regrade(review, row, "note", "Harmless.")
    assert review.findings[-1].fingerprint == row.fingerprint
    regrade(colleague_of(review), row, "warning", "Misleading.")
    review.refresh()
    state = review.find(row)
    assert (state.severity, state.raised_as, state.state) == ("warning", "error", "disputed")


def test_a_report_that_cannot_be_reread_leaves_the_review_usable(review):
    review.path.write_text("")
    with pytest.raises(SfsauditError, match="empty"):
        review.refresh()
    decide(review, state_of(review, ROW), "confirm")
    write_report(review.path)
    assert review.refresh()
    assert (review.findings, len(review.fixed), review.refresh()) == ((), 2, False)


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("Reviewer A", "RA"),
        ("root", "RO"),
        ("first.last@example.org", "FL"),
        ("First Last <x@example.org>", "FL"),
        ("\u00e9quipe \u00f8", "\u00c9\u00d8"),
        ("\u5be9\u67fb\u54e1", "\u5be9\u67fb"),
        ("One Two Three Four Five", "OTF"),
        ("42 !", "Q"),
    ],
)
def test_initials(name, letters):
    assert initials(name) == letters


def test_an_odd_name_is_one_reviewer_and_drives_no_terminal(review):
    name = 'R\u00e9 "[b]"\n\x1b[2J \udcff'
    decide(review_of(review.path, name), state_of(review, ROW), "confirm")
    again = review_of(review.path, unicodedata.normalize("NFD", name))
    decide(again, state_of(review, ROW), "ask")
    assert again.reviewers == ('R\u00e9 "[b]" \ufffd[2J \ufffd',)
    assert (state_of(again, ROW).state, again.problems) == ("asked", ())


def test_the_reviewer_comes_from_flag_environment_git_then_login(tmp_path, monkeypatch):
    settings = tmp_path / "gitconfig"
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("LOGNAME", "login")
    monkeypatch.setenv("SFSAUDIT_REVIEWER", "Environment")
    assert (reviewer_name("Flag"), reviewer_name()) == ("Flag", "Environment")
    monkeypatch.delenv("SFSAUDIT_REVIEWER")
    assert reviewer_name(near=tmp_path / "r.txt") == "login"
    settings.write_text("[user]\nname = From Git\n")
    (tmp_path / "other").mkdir()
    assert reviewer_name(near=tmp_path / "other" / "r.txt") == "From Git"
