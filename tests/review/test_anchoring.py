"""Own findings and corrections, which must follow the report through revisions and layouts."""

import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.text import Span
from sfsaudit.review.actions.deciding import decide, raise_finding
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.actions.rechecking import correct_cell
from sfsaudit.review.actions.resubmission import weigh_changes
from sfsaudit.review.actions.undoing import undo
from sfsaudit.review.places.cells import cells_of
from sfsaudit.review.states import OWN_RULE
from tests.support.layouts import LAYOUTS
from tests.support.reviews import (
    DISKS,
    FAULTS,
    ROW,
    SENTENCE,
    WORSE_ROW,
    A,
    colleague_of,
    faulty_review,
    review_of,
    state_of,
    write_report,
)

NEW_FIRST_ROW = (
    '[["Controller main memory"',
    '[["Spare", "0", "1", "0", "V"], ["Controller main memory"',
)


@pytest.fixture
def review(tmp_path):
    return faulty_review(tmp_path)


def quoted(review, state):
    return " ".join(review.report.excerpt(span) for span in state.finding.evidence[0].spans).split()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_own_finding_is_found_again_in_any_layout(review, layout):
    words = "drives in dual-parity RAID groups. All benchmark data lives here."
    raised = raise_finding(review, words, "which groups?")
    assert (raised.state, raised.raised_by, raised.severity) == ("confirmed", A, "warning")
    revised = review_of(write_report(review.path, layout=layout))
    state = revised.find(raised)
    assert (state.fate, state.state) == ("still-open", "confirmed")
    assert "".join(quoted(revised, state)) == "".join(words.split())


def test_a_selection_picks_its_own_occurrence(review):
    with pytest.raises(SfsauditError, match="occurrences"):
        raise_finding(review, "ShelfWatch", "which?")
    at = review.report.source.text.rindex("ShelfWatch")
    by_span = raise_finding(review, Span(at, at + 10), "by span")
    by_text = raise_finding(review, by_span.finding.evidence[0].quote, "by text")
    by_number = raise_finding(review, "ShelfWatch", "by number", occurrence=2)
    for state in (by_span, by_text, by_number):
        assert state.finding.evidence[0].spans == (Span(at, at + 10),)
    write_report(review.path, ("All shelves were at ShelfWatch 2.14. ", ""))
    review.refresh()
    assert review.find(by_span).fate == "evidence-removed"


def test_text_outside_the_recovered_report_can_be_quoted(review):
    state = raise_finding(review, "Instances", "the column is unclear")
    assert quoted(review, state) == ["Instances"]
    with pytest.raises(SfsauditError, match="does not say"):
        raise_finding(review, "no such words", "x")
    with pytest.raises(SfsauditError, match="already raised"):
        raise_finding(review, "Instances", "the column is unclear")


def test_an_own_error_blocks_after_its_text_is_gone_until_dismissed(review):
    raised = raise_finding(review, SENTENCE, "was compression?", "error")
    revised = review_of(write_report(review.path, (SENTENCE, "")))
    state = state_of(revised, OWN_RULE)
    assert (state.fate, state.finding.evidence[0].quote.text) == ("evidence-removed", SENTENCE)
    weigh_changes(revised, None, "accept")
    assert [blocker.fingerprint for blocker in revised.blockers] == [raised.fingerprint]
    decide(revised, raised, "dismiss", "The claim was withdrawn.")
    assert not revised.blockers


def test_undo_removes_an_own_finding_with_its_confirmation(review):
    raise_finding(review, SENTENCE, "was compression?")
    assert undo(review) == "own finding"
    assert (len(review.findings), review.lapsed) == (2, ())


def test_a_correction_reruns_the_checks_and_leaves_the_file(review):
    before = review.path.read_bytes()
    decide(review, state_of(review, ROW), "confirm")
    cell = next(review.report.rows("memory"))[1]["instances"]
    correct_cell(review, cell, "2", "Misread.")
    mended = next(review.report.rows("memory"))[1]["instances"]
    assert (mended.text, mended.corrected, mended.spans) == ("2", True, cell.spans)
    assert [state.finding.rule for state in review.findings] == [DISKS]
    assert [(state.finding.rule, state.state) for state in review.lapsed] == [(ROW, "confirmed")]
    assert review.path.read_bytes() == before
    correct_cell(review, "memory/1/instances", "4")
    assert (review.corrections, state_of(review, ROW).state) == ((), "confirmed")


def test_notes_follow_a_finding_that_a_correction_changes(review):
    add_note(review, state_of(review, ROW), "Look again.")
    correct_cell(review, "memory/1/instances", "3")
    assert [note.text for note in state_of(review, ROW).notes] == ["Look again."]


@pytest.mark.parametrize("layout", ["fixed", "html"])
def test_a_correction_follows_its_row(review, layout):
    correct_cell(review, "memory/1/instances", "2")
    revised = review_of(write_report(review.path, *FAULTS, NEW_FIRST_ROW, layout=layout))
    assert [(one.status, one.address) for one in revised.corrections] == [
        ("applied", "memory/2/instances")
    ]


def test_a_correction_lapses_when_its_row_changes(review):
    correct_cell(review, "memory/1/instances", "2")
    revised = review_of(write_report(review.path, WORSE_ROW))
    assert [one.status for one in revised.corrections] == ["lapsed"]
    assert "48 x 6" in state_of(revised, ROW).finding.working


def test_corrections_that_differ_apply_neither_and_block(review):
    correct_cell(review, "memory/1/instances", "2")
    second = colleague_of(review)
    correct_cell(second, "memory/1/instances", "3")
    assert "48 x 4" in state_of(second, ROW).finding.working
    assert "corrected a cell differently" in str(second.blockers[-1])


def test_addresses_are_unique_and_a_wrong_one_is_refused(review):
    addresses = [place.address for place in cells_of(review.report)]
    assert len(set(addresses)) == len(addresses)
    assert {"headline/value", "storage/total/qty", "storage/fileset"} <= set(addresses)
    with pytest.raises(SfsauditError, match="no cell"):
        correct_cell(review, "memory/9/total", "1")
    with pytest.raises(SfsauditError, match="already reads"):
        correct_cell(review, "memory/1/total", "96")
