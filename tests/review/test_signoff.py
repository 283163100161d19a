import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.deciding import decide, raise_finding, regrade
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.actions.resubmission import weigh_changes
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.actions.undoing import undo
from sfsaudit.review.fold.signoff import SignOffRefusedError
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
    decide(review, raise_finding(review, SENTENCE, "unclear", severity), action, "Because.")
    assert bool(review.blockers) == blocks


@pytest.mark.parametrize("verdict", ["accept", "accept-with-edits"])
def test_accepting_needs_an_override_which_is_recorded(review, verdict):
    with pytest.raises(SignOffRefusedError) as refusal:
        give_verdict(review, verdict, override=" ")
    assert refusal.value.blockers == review.blockers
    give_verdict(review, verdict, override="The chair decided.")
    (given,) = review_of(review.path).sign_off.verdicts
    assert (given.verdict, given.override) == (verdict, "The chair decided.")
    assert "error is undecided" in given.overridden[0]


def test_holding_needs_none_and_a_new_verdict_replaces_it(review):
    give_verdict(review, "hold")
    assert str(give_verdict(review, "reject")) == f"reject by {A}"


def test_a_regrade_dodges_nothing(review):
    row, second = state_of(review, ROW), colleague_of(review)
    regrade(review, row, "note", "Harmless.")
    assert "from error, which lifts no block) is undecided" in str(review.blockers[0])
    undo(review)
    decide(second, row, "confirm")
    regrade(review, row, "warning", "Harmless.")
    decide(review, row, "confirm")
    assert f"error stands confirmed by {B}" in str(review.blockers[0])
    decide(second, row, "confirm")
    assert give_verdict(review, "accept").status == "signed"


def test_what_another_process_decided_counts_at_once(review):
    decide(review, review.findings, "dismiss", "Fine.")
    decide(review_of(review.path, B), review.findings, "confirm")
    with pytest.raises(SignOffRefusedError):
        give_verdict(review, "accept")


def test_a_verdict_goes_stale_with_decisions_but_not_with_notes(review):
    give_verdict(review, "hold")
    add_note(review, None, "Waiting.")
    assert review.sign_off.status == "signed"
    decide(review, review.findings, "confirm")
    assert str(review.sign_off) == f"stale: hold by {A}, but a decision or correction changed"
    assert review.sign_off.verdict is None
    undo(review)
    assert review.sign_off.status == "signed"


def test_a_verdict_goes_stale_with_the_findings_or_the_report(tmp_path):
    review = faulty_review(tmp_path)
    give_verdict(review, "hold")
    fewer = review_of(review.path, rules=(DISKS,))
    assert fewer.sign_off.verdicts[0].stale == ("the findings changed",)
    write_report(review.path, *FAULTS, (SENTENCE, ""))
    with pytest.raises(SfsauditError, match="changed on disk"):
        give_verdict(review, "reject")
    assert review_of(review.path).sign_off.verdicts[0].stale == ("the report changed",)


def test_signing_last_does_not_win(review):
    give_verdict(colleague_of(review), "reject")
    decide(review, review.findings, "dismiss", "Fine.")
    sign_off = give_verdict(review, "accept")
    assert (sign_off.status, sign_off.verdict) == ("split", None)
    assert str(sign_off) == f"reviewers disagree: reject by {B} (stale); accept by {A}"
    assert give_verdict(colleague_of(review), "accept").verdict == "accept"


def test_a_verdict_on_an_earlier_revision_is_no_dissent(review):
    give_verdict(review_of(review.path, B), "reject")
    mended = review_of(write_report(review.path))
    weigh_changes(mended, None, "accept")
    assert give_verdict(mended, "accept").verdict == "accept"
