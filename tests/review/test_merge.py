import itertools
import random
import shutil
import subprocess

import pytest

from sfsaudit.export import render
from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.actions.merging import merge_logs
from sfsaudit.review.actions.notes import add_answer, add_note
from sfsaudit.review.actions.signing import give_verdict
from tests.support.cases import OF_2020
from tests.support.reviews import (
    BAD_ROW,
    DISKS,
    FAULTS,
    ROW,
    A,
    B,
    eventful_review,
    faulty_review,
    review_of,
    state_of,
    write_report,
)


def test_merging_is_independent_of_order_and_repeatable(tmp_path):
    logs = []
    for reviewer, action in ((A, "confirm"), (B, "dismiss"), ("Reviewer C", "ask")):
        review = faulty_review(tmp_path / reviewer, reviewer)
        decide(review, review.findings, action, "Because.")
        give_verdict(review, "hold")
        logs.append(review.log_path)
    exports = set()
    for number, order in enumerate(itertools.permutations(logs)):
        review = faulty_review(tmp_path / str(number))
        for log in order:
            assert merge_logs(review, [log]).warnings == ()
        merged = review.log_path.read_bytes()
        assert merge_logs(review, logs).added == 0
        assert review.log_path.read_bytes() == merged
        exports.add(render(review, "json"))
    assert len(exports) == 1
    assert (review.progress.disputed, review.reviewers) == (2, (A, B, "Reviewer C"))


def test_the_order_of_lines_and_repeats_decide_nothing(tmp_path):
    review = eventful_review(tmp_path)
    lines = review.log_path.read_bytes().splitlines(keepends=True) * 2
    for seed in range(5):
        random.Random(seed).shuffle(lines)
        review.log_path.write_bytes(b"".join(lines))
        assert render(review_of(review.path), "json") == render(review, "json")


def test_one_reviewer_on_two_machines_is_shown_both_decisions(tmp_path):
    here, there = faulty_review(tmp_path / "here"), faulty_review(tmp_path / "there")
    decide(here, state_of(here, ROW), "confirm")
    decide(there, state_of(there, ROW), "dismiss", "Fine.")
    merge_logs(here, [there.log_path])
    assert state_of(here, ROW).state == "disputed"
    decide(here, state_of(here, ROW), "confirm")
    assert state_of(here, ROW).state == "confirmed"


def test_equal_initials_keep_their_numbers_and_are_told_apart(tmp_path):
    one, other = faulty_review(tmp_path / "a"), faulty_review(tmp_path / "b", "Referee A")
    decide(one, state_of(one, ROW), "ask")
    decide(other, state_of(other, DISKS), "ask")
    assert "RA-1 numbers 2 questions" in merge_logs(one, [other.log_path]).warnings[0]
    assert f"RA-1 ({A})." in render(one, "questions")
    with pytest.raises(SfsauditError, match="fits 2 findings"):
        add_answer(one, "RA-1", "Which?")
    decide(one, state_of(one, DISKS), "ask")
    assert state_of(one, DISKS).question == "RA-1, RA-2"


def test_another_revision_is_merged_with_a_warning(tmp_path):
    earlier = faulty_review(tmp_path / "b", B)
    decide(earlier, earlier.findings, "confirm")
    review = review_of(write_report(tmp_path / "r.txt", BAD_ROW))
    assert "another revision" in merge_logs(review, [earlier.log_path]).warnings[0]
    assert [state.state for state in review.findings] == ["confirmed"]


@pytest.mark.parametrize("sibling", [True, False])
def test_another_report_is_refused_and_nothing_is_merged(tmp_path, sibling):
    product = ('"product": "KH7400 HA Pair', '"product": "KH9000 HA Pair')
    path = tmp_path / "other.txt"
    other = review_of(write_report(path, product) if sibling else write_report(path, case=OF_2020))
    good = faulty_review(tmp_path / "b", B)
    for one in (other, good):
        add_note(one, None, "A note.")
    review = faulty_review(tmp_path)
    with pytest.raises(SfsauditError, match="another report"):
        merge_logs(review, [good.log_path, other.log_path])
    assert not review.log_path.exists()


def test_private_notes_and_other_files_are_refused(tmp_path):
    review = eventful_review(tmp_path)
    renamed = shutil.copy(tmp_path / "r.txt.review.private.jsonl", tmp_path / "sent.jsonl")
    for path, why in (
        (renamed, "private"),
        (review.path, "not a review log"),
        (tmp_path / "x", "no such"),
    ):
        with pytest.raises(SfsauditError, match=why):
            merge_logs(review, [path])


def test_git_merges_logs_by_union(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(
            ["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True
        )

    def commit():
        git("add", ".")
        git("commit", "-m", "Review")

    path = write_report(tmp_path / "r.txt", *FAULTS)
    (tmp_path / ".gitattributes").write_text("*.review.jsonl merge=union\n")
    git("init", "-b", "trunk")
    commit()
    for reviewer, action, branch in ((A, "confirm", "a"), (B, "dismiss", "b")):
        git("switch", "-c", branch, "trunk")
        review = review_of(path, reviewer)
        decide(review, state_of(review, ROW), action, "Because.")
        commit()
    git("merge", "a", "-m", "Merge")
    review.refresh()
    assert (state_of(review, ROW).state, review.problems) == ("disputed", ())
