"""Walking the open figures, the system view, a family, and comparing results."""

import pytest

from sfsaudit.engine.walk import Walk
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.opening import open_review
from sfsaudit.tui.content.findings import what_is_left
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.reviews import (
    BAD_ROW,
    A,
    faulty_review,
    review_of,
    state_of,
    write_report,
)
from tests.support.workbench import piloted, workbench


def whole_review(folder):
    return open_review(write_report(folder / "r.txt", case=OF_2020), reviewer=A)


def search(words):
    return "/", *words, "enter"


@piloted
async def test_one_key_goes_to_the_next_open_figure_and_one_ticks_it(tmp_path):
    review = whole_review(tmp_path)
    first, second, *rest = [one.entry for one in review.figures.all if one.mark == "open"]
    async with workbench(review) as user:
        await user.press(".")
        await user.sees(f"? open · {first.text} · {len(rest) + 2} still open")
        await user.press("x")
        await user.sees(f"? open · {second.text} · {len(rest) + 1} still open")
        assert review.figures.by_id[first.id].mark == "ticked"
        await user.press("u")
        await user.sees(f"{len(rest) + 2} still open")
        await user.press("Z", *"Read it.", "enter")
        await user.until(lambda: review.figures.totals["ticked"])
        ticked = [one for one in review.figures.all if one.ticks]
        assert {(one.entry.place.section, one.ticks[0].reason) for one in ticked} == {
            (second.place.section, "Read it.")
        }
        await user.press("6", "v")
        await user.sees("accept is offered, since nothing blocks", "figures still open: no block")


@piloted
async def test_a_figure_leads_to_its_sources_and_back(tmp_path):
    async with workbench(whole_review(tmp_path)) as user:
        await user.press("3", *search("12 data SSDs"), "escape")
        await user.sees("= tied · 12", "96 drives / 8 servers = 12")
        await user.press("s")
        await user.sees("Sources")
        await user.press("enter")
        await user.sees("= tied · 96")
        await user.press("escape")
        await user.sees("= tied · 12")


@piloted
async def test_a_sum_that_fails_becomes_a_finding_with_its_working(tmp_path):
    review = whole_review(tmp_path)
    async with workbench(review) as user:
        await user.press("3", *search("12 data SSDs"), "+", *search("48 cores"), "enter", "/", "#")
        await user.sees("A number")
        await user.press("2", "enter")
        await user.sees("12 = 48 / 2")
        await user.press("=")
        await user.sees("48 / 2 = 24, not 12")
        await user.press("enter")
        await user.sees("✖ in conflict · 12")
    [own] = [state.finding for state in review.findings if state.raised_by]
    assert (own.working, [piece.focus.text for piece in own.evidence]) == (
        "48 / 2 = 24",
        ["12", "48"],
    )


@piloted
async def test_a_question_on_a_figure_goes_into_the_letter(tmp_path):
    async with workbench(whole_review(tmp_path)) as user:
        await user.press("3", *search("only some"), "a", *"Measured how?", "enter")
        await user.sees("It goes into the letter.")
        await user.press("6", "l")
        await user.sees("Open questions", "RA-1. Measured how?")


@piloted
async def test_the_system_view_leads_to_the_source(tmp_path):
    review = open_review(write_report(tmp_path / "r.txt", case=OF_2014), reviewer=A)
    async with workbench(review) as user:
        await user.press("S")
        await user.sees("The tested system", "Storage", "4 in all")
        await user.press("j", "enter")
        await user.sees("Bill of Materials, item 1, Qty")


@piloted
async def test_a_change_is_accepted_in_its_tab(tmp_path):
    add_note(faulty_review(tmp_path), None, "Seen.")
    review = review_of(write_report(tmp_path / "r.txt", BAD_ROW))
    async with workbench(review) as user:
        await user.press("5", "end")
        await user.sees("? unrequested")
        await user.press("c")
        await user.sees(f"✔ accepted by {A}")


def queue_of(folder):
    write_report(folder / "a.txt", BAD_ROW)
    write_report(folder / "b.txt", case=OF_2014)
    write_report(folder / "c.txt", BAD_ROW, ('"81920 GB"', '"40960 GB"'), case=OF_2008)
    return Walk([folder]).candidates, lambda one: review_of(one.path)


@piloted
async def test_the_queue_groups_a_family_whose_findings_are_decided_once(tmp_path):
    async with workbench(queue_of(tmp_path)) as user:
        await user.sees("3 reports", "┌ a.txt", "└ c.txt")
        await user.press("enter")
        await user.sees("Latency")
        await user.press("2", "c", "ctrl+g")
        await user.sees("c.txt: confirm memory.row-total")
        await user.press("enter")
        await user.sees("Recorded in each")
        await user.press("0")
        await user.sees("3 reports")
        await user.press("l")
        await user.sees("Letter on 2 reports")
    assert state_of(review_of(tmp_path / "c.txt"), "memory.row-total").state == "confirmed"


@piloted
async def test_results_are_filtered_overlaid_and_set_side_by_side(tmp_path):
    async with workbench(queue_of(tmp_path)) as user:
        await user.sees("3 reports")
        await user.press("c")
        await user.sees("3 of 3 results", "by Result")
        await user.press("o")
        await user.sees("● a ▲ c")
        await user.press("space", "j", "b")
        await user.sees("≠ Capacity 81920 GB 40960 GB")
        await user.press("escape")
        await user.sees_no("Side by side")
        await user.press("f", *"capacity_tib<50", "enter")
        await user.sees("1 of 3 results")
        await user.press("enter")
        await user.sees("1 Overview", "40960 GB")


@pytest.mark.parametrize("keys", [(), ("tab", "right")], ids=["left out", "chosen"])
@piloted
async def test_a_guessed_source_goes_with_a_finding_only_if_chosen(tmp_path, keys):
    review = whole_review(tmp_path)
    figure = next(o.entry for o in review.figures.all if o.mark == "open" and o.entry.differs)
    async with workbench(review) as user:
        await user.press("D")
        await user.sees(f"? open · {figure.text} ·", "differs")
        await user.press("f", *"Too many.")
        await user.sees("Likeliest source:")
        await user.press(*keys, "enter")
        await user.sees("Raised and confirmed")
    [own] = [state.finding for state in review.findings if state.raised_by]
    sent = (figure.offers[0].working, True) if keys else ("", False)
    assert (own.working, len(own.evidence) > 1) == sent


@piloted
async def test_the_walk_says_when_it_starts_again(tmp_path):
    async with workbench(whole_review(tmp_path)) as user:
        await user.press("3", ",", ".")
        await user.sees("That was the last")


def test_open_figures_are_not_called_nothing(tmp_path):
    review = whole_review(tmp_path)
    assert what_is_left(review).startswith(f"{review.figures.totals['open']} figures still open")
