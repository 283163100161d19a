"""The letter goes to the submitter under a reviewer's name."""

import re

import pytest

from sfsaudit import export
from sfsaudit.engine import builtin_rules
from sfsaudit.model.text import Span
from sfsaudit.review.actions.deciding import decide, raise_finding
from sfsaudit.review.actions.notes import add_answer
from sfsaudit.review.actions.rechecking import correct_cell
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.log.events import VERDICTS
from sfsaudit.review.places.cells import cells_of
from tests.support.reviews import (
    BAD_ROW,
    DISKS,
    ROW,
    SENTENCE,
    A,
    B,
    faulty_review,
    review_of,
    state_of,
    write_report,
)

USUAL = "Could you comment on this"


def letter_of(review):
    return " ".join(export.render(review, "questions").replace("    > ", "").split())


def test_the_usual_question_is_added_only_where_the_reviewer_wrote_none(tmp_path):
    review = faulty_review(tmp_path)
    decide(review, state_of(review, ROW), "ask", "Two or four?")
    decide(review, raise_finding(review, SENTENCE, "Was compression on?"), "ask")
    assert USUAL not in letter_of(review)
    decide(review, state_of(review, DISKS), "ask")
    decide(review, raise_finding(review, SENTENCE, "compression is not mentioned"), "ask")
    assert letter_of(review).count(USUAL) == 2
    assert "which is right" not in letter_of(review)


def test_a_quote_is_left_out_only_where_a_longer_one_has_that_very_place(tmp_path):
    notes = "Each shelf has a spare. No shelf is empty."
    path = write_report(tmp_path / "r.txt", ("What is left", f"{notes} What is left"))
    review, text = review_of(path), path.read_text()
    within, elsewhere = (
        Span(at := text.index(words) + words.index("shelf"), at + len("shelf"))
        for words in ("Each shelf has", "No shelf is")
    )
    raise_finding(review, ["Each shelf has a spare.", within], "Which?", is_question=True)
    assert '"shelf"' not in letter_of(review)
    raise_finding(review, ["Each shelf has a spare.", elsewhere], "And?", is_question=True)
    assert '"shelf"' in letter_of(review)


def test_an_answered_question_leaves_the_letter_until_it_is_asked_again(tmp_path):
    review = faulty_review(tmp_path)
    decide(review, state_of(review, ROW), "ask", "Two or four?")
    add_answer(review, "RA-1", "Three.")
    assert "no open questions on it. We have your answer to RA-1." in letter_of(review)
    assert "Two or four?" not in letter_of(review)
    assert "has an answer but no decision" in str(review.blockers)
    decide(review, "RA-1", "ask", "Three, really?")
    assert re.search(r'one question.*RA-1\. .*"Three\." Three, really\?', letter_of(review))


@pytest.mark.parametrize("verdict", VERDICTS)
def test_the_letter_is_the_same_under_any_verdict_and_signed_by_who_asked(tmp_path, verdict):
    review = faulty_review(tmp_path)
    decide(review, state_of(review, ROW), "ask")
    before = letter_of(review)
    other = review_of(review.path, B)
    give_verdict(other, verdict, override="Voted.")
    assert letter_of(other) == before
    assert f"With thanks, {A} --" in before
    assert not re.search("verdict|draft", before)


def test_working_is_shown_only_where_it_adds_to_the_message(tmp_path):
    review = faulty_review(tmp_path)
    decide(review, review.findings, "ask")
    assert re.findall(r"Our working: \S+ \S+", letter_of(review)) == ["Our working: 256 +"]


@pytest.mark.parametrize("format", export.FORMATS)
@pytest.mark.parametrize("layout", ["fixed", "html"])
def test_a_corrected_quote_never_passes_for_the_submitters(tmp_path, format, layout):
    review = review_of(write_report(tmp_path / "r.txt", BAD_ROW, layout=layout))
    correct_cell(review, "memory/1/instances", "3")
    decide(review, state_of(review, ROW), "ask")
    text = " ".join(export.render(review, format).replace("\n    > ", " ").split())
    assert len(re.findall(r'corrected by a reviewer from (?:\\?"+|&#34;)4', text)) == 1


def test_an_own_finding_on_a_corrected_cell_says_so(tmp_path):
    review = faulty_review(tmp_path)
    correct_cell(review, "bom/2/model", "ZZ-9")
    (piece,) = raise_finding(review, "ZZ-9", "no such model").finding.evidence
    assert "corrected by a reviewer" in piece.where


@pytest.mark.parametrize("format", ["letter", "questions", "csv", "markdown", "html"])
def test_a_guessed_border_has_its_caveat_for_reviewers_only(tmp_path, format):
    path = write_report(tmp_path / "r.txt", layout="flat")
    review = review_of(path, rules=[rule.id for rule in builtin_rules()])
    cell = next(one.cell for one in cells_of(review.report) if one.cell.guessed and one.cell.text)
    decide(review, raise_finding(review, cell, "this is unclear"), "ask")
    has_caveat = "guessed" in export.render(review, format)
    assert has_caveat == (format not in ("letter", "questions"))
