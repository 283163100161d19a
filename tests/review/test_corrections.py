"""A correction must not take a figure away from a check."""

import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions import rechecking
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.actions.rechecking import correct_cell
from sfsaudit.review.places.cells import cells_of
from tests.support.reviews import (
    ROW,
    configure,
    faulty_review,
    review_of,
    run,
    state_of,
    write_report,
)


@pytest.mark.parametrize(
    ("address", "wrong", "right"),
    [
        ("memory/1/instances", "fourr", "2"),
        ("memory/1/instances", "", "n/a"),
        ("memory/1/nonvolatile", "perhaps", "NV"),
        ("memory/total/total", "lots", "100"),
        ("storage/1/usable", "big", "90 TB"),
        ("storage/filesystems", "twoo", "3"),
        ("performance/1/latency", "n/a", "0.1"),
        ("headline/response_time", "fast", "1.1"),
    ],
)
def test_a_typed_cell_takes_only_its_type(tmp_path, address, wrong, right):
    review = faulty_review(tmp_path)
    with pytest.raises(SfsauditError, match=f'the cell takes .*, not "{wrong}"'):
        correct_cell(review, address, wrong)
    assert not review.log_path.exists()
    correct_cell(review, address, right)
    assert [one.status for one in review.corrections] == ["applied"]


def test_a_mistyped_correction_in_a_log_is_not_applied_and_can_be_withdrawn(tmp_path, monkeypatch):
    configure(tmp_path)
    review = faulty_review(tmp_path)
    with monkeypatch.context() as unguarded:
        unguarded.setattr(rechecking, "flaw_in", lambda *_: "")
        correct_cell(review, "memory/1/instances", "fourr")
    review = review_of(review.path)
    assert state_of(review, ROW).state == "open"
    linted = run("lint", review.path, status=1)
    assert ROW in linted.stdout
    for told in (linted.stderr, *review.shared_problems):
        assert 'was not applied: the cell takes a number, not "fourr"' in told
    correct_cell(review, "memory/1/instances", "4")
    assert (review.corrections, review.problems) == ((), ())


@pytest.mark.parametrize("stand_in", ["n/a", "unknown", "-"])
def test_a_stand_in_removes_evidence_and_leaves_the_finding_to_decide(tmp_path, stand_in):
    review = faulty_review(tmp_path)
    told = run("correct", review.path, "memory/1/instances", stand_in).output
    assert "still to decide" in told
    review.refresh()
    row = state_of(review, ROW)
    assert (row.state, row.fate) == ("open", "evidence-removed")
    assert row.fingerprint in [blocker.fingerprint for blocker in review.blockers]
    assert "48 x 4" in run("lint", review.path, "--select", ROW, status=1).stdout
    decide(review, row, "dismiss", "The vendor gives no count.")
    run("lint", review.path, "--select", ROW)


def test_blanking_a_description_removes_evidence_too(tmp_path):
    stated = ("w/ 48GB RAM", "w/ 32GB RAM")
    review = review_of(write_report(tmp_path / "r.txt", stated), rules=["memory.stated"])
    (place,) = [place for place in cells_of(review.report) if stated[1] in place.cell.text]
    correct_cell(review, place.address, "")
    assert [state.fate for state in review.findings] == ["evidence-removed"]


def test_a_correction_that_makes_the_check_pass_mends_the_finding(tmp_path):
    review = faulty_review(tmp_path)
    correct_cell(review, "memory/1/instances", "2")
    assert ROW not in [state.finding.rule for state in review.findings]
