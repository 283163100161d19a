"""A correction must not take a figure away from a check."""

import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review import actions
from tests.support.reviews import ROW, configure, faulty_review, review_of, run, state_of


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
        review.correct(address, wrong)
    assert not review.log_path.exists()
    review.correct(address, right)
    assert [one.status for one in review.corrections] == ["applied"]


def test_a_mistyped_correction_in_a_log_is_not_applied_and_can_be_withdrawn(tmp_path, monkeypatch):
    configure(tmp_path)
    review = faulty_review(tmp_path)
    with monkeypatch.context() as unguarded:
        unguarded.setattr(actions, "flaw_in", lambda *_: "")
        review.correct("memory/1/instances", "fourr")
    review = review_of(review.path)
    assert state_of(review, ROW).state == "open"
    linted = run("lint", review.path, status=1)
    assert ROW in linted.stdout
    for told in (linted.stderr, *review.shared_problems):
        assert 'was not applied: the cell takes a number, not "fourr"' in told
    review.correct("memory/1/instances", "4")
    assert (review.corrections, review.problems) == ((), ())
