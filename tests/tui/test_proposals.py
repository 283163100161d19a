from pathlib import Path

from sfsaudit.engine.walk import Walk
from sfsaudit.review.actions.deciding import waive_all
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.opening import open_review
from tests.support.reviews import (
    DISKS,
    FAULTS,
    ROW,
    A,
    faulty_review,
    review_of,
    state_of,
    write_report,
)
from tests.support.workbench import piloted, workbench


def as_submitted(folder):
    submitted = faulty_review(folder, "Submitter")
    waive_all(submitted, "Ours.")
    return submitted


@piloted
async def test_proposals_are_adopted_and_declined_one_at_a_time(tmp_path):
    review = review_of(as_submitted(tmp_path).path)
    async with workbench(review) as user:
        await user.sees("0/2 decided", "2 proposals by others")
        await user.press("enter")
        await user.sees("Proposal dismissed by Submitter: Ours.", "+ Adopt - Decline")
        await user.press("+", "-")
        await user.sees("1/2 decided", "Declined dismissed by Submitter")
    assert [state_of(review, rule).state for rule in (ROW, DISKS)] == ["dismissed", "open"]


@piloted
async def test_a_reviewer_is_taken_on_from_the_sign_off(tmp_path):
    review = review_of(as_submitted(tmp_path).path)
    async with workbench(review) as user:
        await user.press("6", "A")
        await user.sees("2 proposals from Submitter", "● decline all")
        await user.press("left", "enter")
        await user.sees("2/2 decided")
    assert review.blockers == ()


@piloted
async def test_what_settings_hide_is_listed_and_adopted(tmp_path):
    Path(tmp_path, "sfsaudit.toml").write_text('select = ["cpu"]')
    review = open_review(write_report(tmp_path / "r.txt", *FAULTS), reviewer=A)
    async with workbench(review) as user:
        await user.sees("0/2 decided", "2 findings hidden by settings")
        await user.press("enter")
        await user.sees("switches off memory.row-total hides the error: 48 x 4")
        await user.press("A", "enter")
        await user.sees("Blocks accepting", "Nothing.")


@piloted
async def test_the_queue_does_not_pass_a_strangers_verdict_for_ours(tmp_path):
    give_verdict(as_submitted(tmp_path), "accept")
    async with workbench((Walk([tmp_path]).candidates, lambda one: review_of(one.path))) as user:
        await user.sees("r.txt 96184 Ops/Sec ✖ 2 another's")
