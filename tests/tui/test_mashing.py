"""No order of keys ends the app, however fast they come."""

import os
import random

import pytest

from sfsaudit.review.actions.deciding import waive_all
from tests.support.reviews import ROW, B, faulty_review, review_of, state_of
from tests.support.workbench import piloted, workbench

# All but the keys that quit.
KEYS = [
    *"123456cdanofsyeCANJKruUmtvxplwb.*/[]{}~?+- hjk",
    *["enter", "escape", "ctrl+p"] * 6,
    *("up", "down", "left", "right", "tab", "shift+tab", "home", "end", "pagedown", "backspace"),
]
SEEDS = range(int(os.environ.get("SFSAUDIT_PROPERTY_SEEDS", "2")))


@pytest.mark.parametrize("seed", SEEDS)
@piloted
async def test_bursts_of_random_keys(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)  # a dialog may be given a file name
    waive_all(faulty_review(tmp_path, B), "Fine.")
    chance = random.Random(seed)
    async with workbench(review_of(tmp_path / "r.txt")) as user:
        for _ in range(30):
            await user.press(*chance.choices(KEYS, k=chance.randint(1, 6)))
        await user.pilot.pause()
        assert user.app.is_running
    assert review_of(tmp_path / "r.txt").problems == ()


@piloted
async def test_two_enters_in_the_palette_run_its_command_once(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("enter", "ctrl+p", *"confirm the", "enter", "enter")
        await user.sees("1/2 decided")
        await user.press("2")
        await user.sees("Finding 2 of 2")
    assert (state_of(review, ROW).state, review.progress.decided) == ("confirmed", 1)


@piloted
async def test_enter_after_a_search_starts_no_correction(tmp_path):
    async with workbench(faulty_review(tmp_path)) as user:
        await user.press("3", "/", *"KH-CH6", "enter", "enter", "?")
        await user.sees("Keys")
        assert "Correct a cell" not in user.screen
