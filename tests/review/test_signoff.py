import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review import SignOffRefusedError
from tests.support.reviews import (
    BAD_ROW,
    DISKS,
    FAULTS,
    ROW,
    SENTENCE,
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
    return review_of(write_report(tmp_path / "r.txt", BAD_ROW))


@pytest.mark.parametrize(
    ("severity", "action", "blocks"),
    [
        ("error", "reopen", True),
        ("error", "ask", True),
        ("error", "confirm", True),
        ("error", "dismiss", False),
        ("warning", "reopen", True),
        ("warning", "confirm", False),
        ("note", "reopen", False),
    ],
)
def test_what_blocks_acceptance(tmp_path, severity, action, blocks):
    review = review_of(write_report(tmp_path / "r.txt"))
    review.decide(review.raise_finding(SENTENCE, "unclear", severity), action, "Because.")
    assert bool(review.blockers) == blocks


@pytest.mark.parametrize("verdict", ["accept", "accept-with-edits"])
def test_accepting_needs_an_override_which_is_recorded(review, verdict):
    with pytest.raises(SignOffRefusedError) as refusal:
        review.sign(verdict, override=" ")
    assert refusal.value.blockers == review.blockers
    review.sign(verdict, override="The chair decided.")
    (given,) = review_of(review.path).sign_off.verdicts
    assert (given.verdict, given.override) == (verdict, "The chair decided.")
    assert "error is undecided" in given.overridden[0]


def test_holding_needs_none_and_a_new_verdict_replaces_it(review):
    review.sign("hold")
    assert str(review.sign("reject")) == f"reject by {A}"


def test_a_regrade_dodges_nothing(review):
    row, second = state_of(review, ROW), colleague_of(review)
    review.regrade(row, "note", "Harmless.")
    assert "from error, which lifts no block) is undecided" in str(review.blockers[0])
    review.undo()
    second.decide(row, "confirm")
    review.regrade(row, "warning", "Harmless.")
    review.decide(row, "confirm")
    assert f"error stands confirmed by {B}" in str(review.blockers[0])
    second.decide(row, "confirm")
    assert review.sign("accept").status == "signed"


def test_what_another_process_decided_counts_at_once(review):
    review.decide(review.findings, "dismiss", "Fine.")
    review_of(review.path, B).decide(review.findings, "confirm")
    with pytest.raises(SignOffRefusedError):
        review.sign("accept")


def test_a_verdict_goes_stale_with_decisions_but_not_with_notes(review):
    review.sign("hold")
    review.note(None, "Waiting.")
    assert review.sign_off.status == "signed"
    review.decide(review.findings, "confirm")
    assert str(review.sign_off) == f"stale: hold by {A}, but a decision or correction changed"
    assert review.sign_off.verdict is None
    review.undo()
    assert review.sign_off.status == "signed"


def test_a_verdict_goes_stale_with_the_findings_or_the_report(tmp_path):
    review = faulty_review(tmp_path)
    review.sign("hold")
    fewer = review_of(review.path, rules=(DISKS,))
    assert fewer.sign_off.verdicts[0].stale == ("the findings changed",)
    write_report(review.path, *FAULTS, (SENTENCE, ""))
    with pytest.raises(SfsauditError, match="changed on disk"):
        review.sign("reject")
    assert review_of(review.path).sign_off.verdicts[0].stale == ("the report changed",)


def test_signing_last_does_not_win(review):
    colleague_of(review).sign("reject")
    review.decide(review.findings, "dismiss", "Fine.")
    sign_off = review.sign("accept")
    assert (sign_off.status, sign_off.verdict) == ("split", None)
    assert str(sign_off) == f"reviewers disagree: reject by {B} (stale); accept by {A}"
    assert colleague_of(review).sign("accept").verdict == "accept"


def test_a_verdict_on_an_earlier_revision_is_no_dissent(review):
    review_of(review.path, B).sign("reject")
    mended = review_of(write_report(review.path))
    mended.weigh_changes(None, "accept")
    assert mended.sign("accept").verdict == "accept"
