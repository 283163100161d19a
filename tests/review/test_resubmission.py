import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.actions.resubmission import weigh_changes
from sfsaudit.review.comparison import diff_reports
from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case
from tests.support.covering import covering
from tests.support.layouts import LAYOUTS
from tests.support.mending import fates_once_mended
from tests.support.reviews import (
    BAD_DISKS,
    BAD_ROW,
    DISKS,
    FAULTS,
    GRAND,
    ROW,
    RULES,
    SENTENCE,
    WORSE_ROW,
    faulty_review,
    only,
    review_of,
    state_of,
    write_report,
)

NO_ROW = ('["Controller main memory", "48", "2", "96", "V"], ', "")
NO_FIGURE = ('"48", "2", "96", "V"', '"48", "n/a", "96", "V"')
NO_TOTAL = (', "total": ["268", "91.6 TB"]', "")
RENAMED = ('"Controller main memory"', '"Main memory of the controllers"')
BAD_NVRAM = ('"4", "2", "8", "NV"', '"4", "3", "8", "NV"')


@pytest.fixture
def review(tmp_path):
    review = faulty_review(tmp_path)
    decide(review, state_of(review, ROW), "ask", "Two or four?")
    decide(review, state_of(review, DISKS), "confirm")
    return review


def revised(review, *edits, layout="fixed", **options):
    return review_of(write_report(review.path, *edits, layout=layout), **options)


def diff_of(folder, *edits, case=OF_2008, layout="fixed"):
    old = write_report(folder / "old.txt", case=case)
    new = write_report(folder / "new.txt", *edits, case=case, layout=layout)
    return diff_reports(old, new, only(*RULES))


@pytest.mark.parametrize("layout", LAYOUTS[1:])
def test_decisions_survive_another_layout(review, layout):
    after = revised(review, *FAULTS, layout=layout)
    assert {(state.fate, state.state) for state in after.findings} == {
        ("still-open", "asked"),
        ("still-open", "confirmed"),
    }


@pytest.mark.parametrize(("case", "layout"), covering([OF_2008, OF_2014, OF_2020], LAYOUTS[1:]))
def test_a_layout_is_no_change(tmp_path, case, layout):
    diff = diff_of(tmp_path, case=case, layout=layout)
    assert (diff.changes, diff.callouts) == ((), ())


@pytest.mark.parametrize(
    ("edits", "rule", "fate", "reason"),
    [
        ((), ROW, "fixed", "48 x 2 = 96"),
        ((), DISKS, "fixed", "256 + 8 + 4 = 268"),
        ((RENAMED,), ROW, "fixed", "48 x 2 = 96"),
        ((WORSE_ROW,), ROW, "changed", "48 x 4"),
        ((BAD_ROW, RENAMED), ROW, "changed", "48 x 4"),
        ((NO_ROW,), ROW, "evidence-removed", "is gone"),
        ((NO_FIGURE,), ROW, "evidence-removed", "lacks a figure"),
        ((NO_TOTAL,), DISKS, "evidence-removed", "can no longer run"),
    ],
)
def test_fates(review, edits, rule, fate, reason):
    state = state_of(revised(review, *edits), rule)
    assert state.fate == fate
    assert reason in state.fate_reason


def test_a_whole_copy_fixes_what_was_cut_off(tmp_path):
    whole = write_report(tmp_path / "new.txt")
    text = whole.read_text()
    (cut := tmp_path / "old.txt").write_text(text[: text.index("Controller NVRAM")])
    diff = diff_reports(cut, whole, only("form.unreadable", "form.missing-section"))
    assert {one.fate for one in diff.fates} == {"fixed"}
    assert "hardware-same-curve" not in [callout.kind for callout in diff.callouts]


def test_swapped_figures_are_a_change_even_in_a_flattened_copy(tmp_path):
    diff = diff_of(tmp_path, ('"48", "2", "96"', '"2", "48", "96"'), layout="flat")
    assert [len(change.cells) for change in diff.changes] == [2]


def test_a_row_is_fixed_while_its_rule_fails_on_another(review):
    after = revised(review, BAD_NVRAM)
    assert [(state.finding.rule, state.fate) for state in after.findings] == [(ROW, "new")]
    assert {state.finding.rule for state in after.fixed} == {ROW, DISKS}


def test_a_changed_finding_reopens_but_keeps_its_question(review):
    after = revised(review, WORSE_ROW, RENAMED)
    state = state_of(after, ROW)
    assert (state.state, state.question, state.questions[0].live) == ("open", "RA-1", False)
    decide(after, "RA-1", "ask", "Now six?")
    assert state_of(after, ROW).question == "RA-1"


def test_a_note_stays_with_its_twin_when_the_other_is_mended(tmp_path):
    twin = ('"Controller NVRAM (battery-backed)"', '"Controller main memory"')
    review = review_of(write_report(tmp_path / "r.txt", twin, BAD_ROW, BAD_NVRAM))
    for state in review.findings:
        add_note(review, state, state.finding.working)
    after = revised(review, twin, BAD_ROW)
    assert (len(after.findings), len(after.fixed)) == (1, 1)
    for state in (*after.findings, *after.fixed):
        assert [note.text for note in state.notes] == [state.finding.working]


def test_removed_evidence_blocks_through_later_revisions_until_mended(review):
    second = revised(review, NO_TOTAL)
    add_note(second, None, "The total row is gone.")
    third = revised(review, NO_TOTAL, (SENTENCE, ""))
    assert "evidence was removed" in str(third.blockers[0])
    assert not state_of(third, DISKS).finding.evidence[0].spans
    add_note(third, None, "Still gone.")
    fourth = revised(review)
    weigh_changes(fourth, None, "accept")
    assert (state_of(fourth, DISKS).fate, fourth.blockers) == ("fixed", ())


@pytest.mark.parametrize("edits", [FAULTS, (BAD_ROW,)])
def test_switching_a_rule_off_fixes_nothing(review, edits):
    after = revised(review, *edits, rules=(ROW, GRAND))
    state = state_of(after, DISKS)
    assert (state.fate, state.state) == ("evidence-removed", "confirmed")
    assert "switched off" in state.fate_reason
    assert state.fingerprint in [blocker.fingerprint for blocker in after.blockers]
    decide(after, state, "dismiss", "We do not apply that rule.")
    assert state.fingerprint not in [blocker.fingerprint for blocker in after.blockers]


def test_since_carries_the_review_over_once_and_leaves_the_old_log(review, tmp_path):
    add_note(review, state_of(review, ROW), "Mine.", private=True)
    old_log = review.log_path.read_bytes()
    new = write_report(tmp_path / "new.html", BAD_ROW, layout="html")
    carried = review_of(new, since=review.path).log_path.read_bytes()
    assert review_of(new, since=review.path).log_path.read_bytes() == carried
    assert review.log_path.read_bytes() == old_log
    review.path.unlink()
    later = review_of(new)
    row = state_of(later, ROW)
    assert (row.state, row.private_notes[0].text) == ("asked", "Mine.")
    assert state_of(later, DISKS).fate == "fixed"
    with pytest.raises(SfsauditError, match="is fixed"):
        decide(later, state_of(later, DISKS), "confirm")


def test_since_needs_no_earlier_review_but_the_same_report(tmp_path):
    old, new = write_report(tmp_path / "old.txt", BAD_DISKS), write_report(tmp_path / "new.txt")
    with pytest.raises(SfsauditError, match="another report"):
        review_of(new, since=write_report(tmp_path / "other.txt", case=OF_2020))
    assert [state.fate for state in review_of(new, since=old).fixed] == ["fixed"]


def test_another_report_under_the_same_name_is_refused(review):
    with pytest.raises(SfsauditError, match="review of another report"):
        review_of(write_report(review.path, case=OF_2020))


def test_changes_name_fields_rows_and_sentences(tmp_path):
    diff = diff_of(
        tmp_path,
        ('"11250.0 GB"', '"11260.0 GB"'),
        BAD_ROW,
        (SENTENCE, "Nobody watched."),
        ("Mounts were over TCP.", "Mounts were over UDP."),
    )
    assert [(change.kind, change.how) for change in diff.changes] == [
        ("sentence", "removed"),
        ("sentence", "added"),
        ("field", "changed"),
        ("row", "changed"),
        ("sentence", "changed"),
    ]
    row, sentence = diff.changes[-2:]
    assert row.cells == (("Number of Instances", "2", "4"),)
    assert [sentence.new[start:end] for start, end in sentence.new_marks] == ["UDP."]
    assert diff.new.report.excerpt(sentence.spans[0]).startswith("Mounts")


def test_renumbered_rows_are_no_change(tmp_path):
    diff = diff_of(tmp_path, ('["8", "2", "Software License"', '["9", "2", "Software License"'))
    assert diff.changes == ()


@pytest.mark.parametrize(
    ("edits", "kinds"),
    [
        ([('["86655", "2.7"]', '["86655", "2.8"]')], ["curve"]),
        ([('"March 2011"', '"April 2011"')], ["test-date"]),
        ([('"10", "Disk Shelf"', '"9", "Disk Shelf"')], ["bom", "hardware-same-curve"]),
        ([('"10", "Disk Shelf"', '"9", "Disk Shelf"'), ('"9611"', '"9612"')], ["curve", "bom"]),
        ([(SENTENCE, "")], []),
    ],
)
def test_callouts(tmp_path, edits, kinds):
    assert [callout.kind for callout in diff_of(tmp_path, *edits).callouts] == kinds


@pytest.mark.parametrize("case", [OF_2008, OF_2014, OF_2020])
def test_mending_a_seeded_fault_is_called_fixed(tmp_path, case):
    """A sample of benchmarks/sweeps.py."""
    faults = load_case(case)["faults"][::5]
    fates = [one for fault in faults for one in fates_once_mended(case, fault, tmp_path)]
    unproven = [one.reason for one in fates if one.fate != "fixed"]
    # Without a pass to show, the cautious fate is allowed, but it must stay the exception.
    assert len(unproven) < len(fates) / 2, unproven
