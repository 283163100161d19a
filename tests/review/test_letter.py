"""The letter, the changes of a resubmission, and the reports of one family."""

import json
import re

import pytest

from sfsaudit import export
from sfsaudit.review.actions.deciding import decide, raise_finding
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.actions.resubmission import weigh_changes
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.actions.ticking import tick_figures
from sfsaudit.review.fold.signoff import SignOffRefusedError
from sfsaudit.review.opening import open_review
from tests.support.cases import OF_2014
from tests.support.reviews import (
    BAD_DISKS,
    BAD_ROW,
    DISKS,
    ROW,
    SENTENCE,
    A,
    colleague_of,
    configure,
    faulty_review,
    review_of,
    run,
    state_of,
    write_report,
)

TUNING = ('"262144"', '"65536"')


def letter(review, *family):
    return " ".join(export.render(review, "letter", family).replace("> ", "").split())


def test_the_letter_has_verdict_edits_suggestions_and_questions_and_nothing_else(tmp_path):
    review = faulty_review(tmp_path)
    decide(review, ROW, "confirm", "The pair has two heads.")
    add_note(review, ROW, "They always get this wrong.")
    decide(review, DISKS, "ask", "Which is right?")
    raise_finding(review, [], "the firmware is not given", "note")
    decide(review, raise_finding(review, SENTENCE, "a false alarm"), "dismiss", "Mine.")
    give_verdict(review, "hold", comment="Please answer by May.")
    text = letter(review)
    parts = [
        "The report is on hold.",
        "Please answer by May.",
        "Required edits",
        "RA-E1. (Error) 48 x 4 instances is 192",
        'Total GB): "Controller main memory | 48 | 4 | 96 | V" See',
        "The pair has two heads.",
        "Suggestions",
        "RA-E2. The firmware is not given.",
        "Open questions",
        "RA-1.",
        "Which is right?",
    ]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)
    assert not any(word in text for word in ("always get", "false alarm", "guessed"))
    assert max(map(len, export.render(review, "letter").splitlines()[1:])) <= 76


def test_numbers_last_and_the_next_letter_says_which_requests_are_met(tmp_path):
    first = faulty_review(tmp_path)
    decide(first, DISKS, "confirm")
    decide(first, ROW, "confirm")
    text = letter(review_of(write_report(first.path, BAD_ROW)))
    assert "RA-E2. (Error) 48 x 4 instances" in text
    assert "Requests that are met --------------------- RA-E1. Met:" in text


def test_a_rule_derived_from_another_generation_is_not_cited(tmp_path):
    path = write_report(tmp_path / "r.txt", ('"48", "2", "96", "V"', '"48", "2", "96", "NV"'))
    review = open_review(path, reviewer=A)
    decide(review, review.findings, "confirm")
    assert "derived" in review.audit.check(review.findings[0].finding.rule).rule.clauses["2008"]
    assert "RA-E1" in letter(review)
    assert "run rules" not in letter(review).lower()


def test_an_own_finding_quotes_several_places(tmp_path):
    review = faulty_review(tmp_path)
    configure(tmp_path)
    run("add-finding", review.path, "these differ", "--quote", SENTENCE, "--quote", "262144")
    review.refresh()
    [own] = [state.finding for state in review.findings if state.raised_by]
    assert [piece.quote.text for piece in own.evidence] == [SENTENCE, "262144"]


def test_the_record_keeps_a_dispute_that_was_settled(tmp_path):
    review = faulty_review(tmp_path)
    other = colleague_of(review)
    decide(review, ROW, "confirm")
    decide(other, ROW, "dismiss", "Counted per head.")
    decide(other, ROW, "confirm")
    review.refresh()
    assert state_of(review, ROW).state == "confirmed"
    assert "**Earlier dismissed** (Reviewer B" in export.render(review, "markdown")


def test_an_unrequested_change_blocks_until_it_is_accepted(tmp_path):
    first = faulty_review(tmp_path)
    decide(first, DISKS, "confirm")
    decide(first, ROW, "confirm")
    review = review_of(write_report(first.path, TUNING))
    assert [(one.change.section, one.told) for one in review.alterations] == [
        ("Server Tuning", "unrequested"),
        ("Disks and Filesystems", "answers RA-E1"),
        ("Memory", "answers RA-E2"),
    ]
    assert [one.kind for one in review.changes.callouts][-1] == "tuning-same-curve"
    with pytest.raises(SignOffRefusedError):
        give_verdict(review, "accept")
    weigh_changes(review, None, "question", "Was it so in the run?")
    assert '"nfs.tcp.window | 65536 | TCP receive window, bytes." Was it so' in letter(review)
    assert review.blockers
    configure(tmp_path)
    run("change", review.path, "accept", review.alterations[0].id)
    review.refresh()
    assert give_verdict(review, "accept").verdict == "accept"
    listed = json.loads(export.render(review, "json"))["predicate"]["previous_revision"]
    assert [one["stance"] for one in listed["alterations"]] == [
        "accepted",
        "requested",
        "requested",
    ]


def test_an_undecided_change_does_not_slip_through_in_the_next_round(tmp_path):
    first = faulty_review(tmp_path)
    decide(first, first.findings, "confirm")
    add_note(review_of(write_report(first.path, TUNING, BAD_DISKS)), None, "Seen.")
    third = review_of(write_report(first.path, TUNING))
    assert [blocker.reason for blocker in third.blockers] == ["an unrequested change is undecided"]


def test_a_change_beside_the_requested_cell_is_unrequested(tmp_path):
    first = faulty_review(tmp_path)
    decide(first, ROW, "confirm")
    review = review_of(write_report(first.path, BAD_DISKS, (BAD_ROW[0], '"48", "2", "96", "NV"')))
    assert [one.stance for one in review.alterations] == ["unrequested"]


def test_a_family_is_decided_once_after_showing_which_and_gets_one_letter(tmp_path):
    configure(tmp_path)
    review = faulty_review(tmp_path)
    twin = write_report(
        tmp_path / "twin.txt", BAD_ROW, ('["268", "91.6 TB"]', '["260", "91.6 TB"]')
    )
    stranger = write_report(tmp_path / "stranger.txt", case=OF_2014)
    decide(review, review.findings, "confirm")
    tick_figures(review, [next(one.entry.id for one in review.figures.all if one.mark == "open")])
    shown = run("share", review.path, tmp_path).stdout
    assert [line.split()[:2] for line in shown.splitlines()[:-1]] == [
        ["twin.txt:", "confirm"],
        ["twin.txt:", "tick"],
    ]
    assert not review_of(twin).log_path.exists()
    run("share", review.path, tmp_path, "--yes")
    other = review_of(twin)
    assert [state.state for state in other.findings] == ["confirmed", "open"]
    assert (other.figures.totals["ticked"], review_of(stranger).log_path.exists()) == (1, False)
    text = run("export", review.path, "--format", "letter", "--with", tmp_path).stdout
    assert re.search(r"RA-E1\. As RA-E\d of r\.txt\.", text)
    assert "stranger" not in text
