import pytest

from sfsaudit.review.opening import open_review
from sfsaudit.review.places.cells import cells_of
from sfsaudit.review.states import OWN_RULE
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
from tests.support.workbench import LARGE, piloted, workbench


def own_quote(review):
    (piece,) = state_of(review_of(review.path), OWN_RULE).finding.evidence
    return piece


@piloted
async def test_a_one_line_file_reads_as_a_report_and_raw_keeps_the_place(tmp_path):
    review = review_of(write_report(tmp_path / "r.txt", BAD_ROW, layout="flat"))
    async with workbench(review) as user:
        await user.press("3", "]")
        await user.sees("✖ Controller main memory 48 4 96 V")
        await user.press("r")
        await user.sees("raw text", "48 4 96 V", "-----")
        await user.press("r", "enter")
        await user.sees("Finding 1 of 1")


@piloted
async def test_outline_search_and_colours(tmp_path):
    async with workbench(faulty_review(tmp_path)) as user:
        await user.press("3", "o", "j", "j", "j", "enter")
        await user.until(lambda: "Configuration Bill of Materials" in user.lines[1])
        size = user.app.console.get_style("figure-tied")
        shown = user.style_at(*await user.find("48GB"))
        assert (shown.color.triplet, shown.italic) == (size.color.triplet, True)
        await user.press("/", *"DEDUPLICATION  was", "enter")
        await user.sees(SENTENCE, "match 1 of 1")
        await user.press("/", *"keelos", "enter", "g", "n", "n")
        await user.sees("match 2 of")
        await user.press("g", "/", *"/vol/port")
        await user.sees("match 1 of", "Enter Done Esc Cancel")
        assert user.app.focused.value == "/vol/port"
        await user.press("escape", "/", *"[no such?]{~0", "enter")
        await user.sees("no match")


@piloted
async def test_the_outline_of_a_wide_window_takes_clicks(tmp_path):
    async with workbench(faulty_review(tmp_path), LARGE) as user:
        await user.press("3")
        await user.click("Stable Storage")
        await user.until(lambda: "Stable Storage" in user.lines[1][48:])


@pytest.mark.parametrize("form", ["", "r"], ids=["readable", "raw"])
@piloted
async def test_a_keyboard_selection_becomes_a_finding(tmp_path, form):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("3", *form, "/", *"Deduplication was", "enter", "v", "w", "w", "w", "y")
        assert user.app.clipboard == "Deduplication was not"
        await user.press("f", *"Why not?", "tab", "right", "enter")
        await user.sees("Raised and confirmed your note", "1/3 decided")
    (span,) = own_quote(review).spans[:1]
    assert own_quote(review).quote.text == "Deduplication was not"
    assert review.report.excerpt(span).startswith("Deduplication")
    assert state_of(review, OWN_RULE).raised_by == A


@piloted
async def test_a_mouse_selection_across_cells_becomes_a_finding(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("3", "/", *"Controller main", "enter")
        await user.sees("Memory, row", "match 1 of 1")
        x, y = await user.find("main memory  ")
        end = (user.lines[y].index("48") + 1, y)
        await user.pilot.mouse_down(offset=(x, y))
        await user.pilot.hover(offset=end)
        await user.pilot.mouse_up(offset=end)
        await user.sees("Selecting")
        await user.press("f", *"Odd size", "enter")
        await user.sees("1/3 decided")
    assert own_quote(review).quote.text == "main memory 48"


@piloted
async def test_without_a_selection_the_sentence_is_quoted(tmp_path):
    review = faulty_review(tmp_path)
    async with workbench(review) as user:
        await user.press("3", "/", *"not turned on", "enter", "f", *"And so?", "enter")
        await user.sees("1/3 decided")
    assert own_quote(review).quote.text == SENTENCE


@piloted
async def test_correcting_a_cell_runs_the_checks_again(tmp_path):
    review = faulty_review(tmp_path)
    before = review.path.read_bytes()
    async with workbench(review) as user:
        await user.press("3", "e")
        await user.sees("Only a cell")
        await user.press("/", *"Controller main memory", "enter", "tab", "tab", "e")
        await user.sees("Number of Instances", "It reads 4")
        await user.press(*"few", "enter")
        await user.sees('takes a number, not "few"')
        await user.press("ctrl+a", "2", "enter")
        await user.sees("Controller main memory 48 ✎2 96 V", "0/1 decided")
        assert ROW not in [state.finding.rule for state in review_of(review.path).findings]
        await user.press("u")
        await user.sees("Controller main memory 48 4 96 V", "0/2 decided")
    assert review.path.read_bytes() == before


@piloted
async def test_guessed_cells_are_marked_and_can_be_visited(tmp_path):
    review = review_of(write_report(tmp_path / "r.txt", layout="page-text"))
    guessed = next(place.cell for place in cells_of(review.report) if place.cell.guessed)
    async with workbench(review) as user:
        await user.press("3", "~")
        await user.sees("≈ guessed cell", f"≈{guessed.text.partition(' ')[0]}")
        await user.press("y")
        assert user.app.clipboard == guessed.text


@piloted
async def test_topics_show_working_statements_and_what_could_not_run(tmp_path):
    review = open_review(write_report(tmp_path / "r.txt", BAD_ROW), reviewer=A)
    answers = [o for o in review.audit.check("stable.answers").outcomes if hasattr(o, "question")]
    unchecked = next(check for check in review.audit.checks if check.status == "unchecked")
    async with workbench(review, LARGE) as user:
        await user.press("4")
        await user.sees("Memory✖", "48 x 4 = 192, not 96", "✔ 96 + 8 + 1024 = 1128")
        await user.sees("What the report says", "Controller module w/ 48GB RAM")
        await user.press("enter")
        await user.sees("Enter: 48 x 4")
        await user.press("escape", "l")
        assert "✔ 256 + 8 + 4 = 268" in user.app.focused.text
        await user.click("Stable storage")
        await user.sees("Checklist", *(answer.question for answer in answers))
        pages = []
        for _ in range(8):
            await user.press("l")
            pages += user.app.focused.text.split()
        assert f"not checked: {unchecked.detail.split(';')[0]}" in " ".join(pages)
        assert all(check.rule.id + "," in pages for check in review.audit.checks)
