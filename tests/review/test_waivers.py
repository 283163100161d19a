import pytest

from sfsaudit.read import read_path
from sfsaudit.review.actions.deciding import decide, regrade, waive_all
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.actions.rechecking import correct_cell
from sfsaudit.review.waivers import audit_with_log
from tests.support.cases import OF_2020
from tests.support.reviews import (
    BAD_DISKS,
    DISKS,
    ROW,
    RULES,
    WORSE_ROW,
    A,
    B,
    faulty_review,
    only,
    review_of,
    state_of,
    write_report,
)


@pytest.fixture
def review(tmp_path):
    return faulty_review(tmp_path)


def linted(path, rules=RULES, **options):
    return audit_with_log(path, read_path(path), only(*rules), **options)


def test_a_finding_is_waived_only_while_everyone_dismisses_it(review):
    row = state_of(review, ROW)
    decide(review, row, "dismiss", "Per head.")
    assert linted(review.path).waived == {row.fingerprint: f"{A}: Per head."}
    decide(review_of(review.path, B), row, "ask")
    assert linted(review.path).waived == {}


def test_regrades_and_corrections_apply_and_are_counted(review):
    regrade(review, state_of(review, DISKS), "note", "A slip.")
    correct_cell(review, "memory/1/instances", "2")
    logged = linted(review.path)
    assert [(one.rule, one.severity) for one in logged.audit.findings] == [(DISKS, "note")]
    assert (logged.regraded, logged.corrected, logged.problems) == (1, 1, ())
    assert "lapsed" in linted(write_report(review.path, WORSE_ROW)).problems[0]


def test_waive_all_spares_what_was_decided(review):
    decide(review_of(review.path, B), state_of(review, ROW), "confirm")
    assert (waive_all(review, "Adopted."), waive_all(review, "Again.")) == (1, 0)
    assert list(linted(review.path).waived) == [state_of(review, DISKS).fingerprint]


def test_a_waiver_goes_stale_until_it_is_renewed_or_withdrawn(review):
    waive_all(review, "Adopted.")
    disks = state_of(review, DISKS)
    assert linted(review.path, rules=(ROW,)).stale == ()
    logged = linted(write_report(review.path, WORSE_ROW))
    assert logged.waived == {}
    assert {line.rpartition(": ")[2] for line in logged.stale} == {
        "its evidence changed",
        "it is no longer raised",
    }
    review.refresh()
    waive_all(review, "Still so.")
    decide(review, disks, "reopen")
    assert linted(review.path).stale == ()


def test_dismissing_removed_evidence_is_no_stale_waiver(review):
    add_note(review, None, "Begun.")
    revised = review_of(write_report(review.path, (', "total": ["268", "91.6 TB"]', "")))
    decide(revised, state_of(revised, DISKS), "dismiss", "The form allows it.")
    assert linted(review.path).stale == ()


def test_damage_is_named_and_a_foreign_log_is_not_applied(review):
    waive_all(review, "Adopted.")
    with review.log_path.open("a") as log:
        log.write("garbage\n")
    logged = linted(write_report(review.path, BAD_DISKS))
    assert (len(logged.waived), len(logged.problems)) == (1, 1)
    assert "another report" in linted(write_report(review.path, case=OF_2020)).problems[0]
