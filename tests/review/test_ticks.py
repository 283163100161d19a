"""Ticks: in the log, in the record, across reviewers and revisions."""

import json
import shutil

import pytest

from sfsaudit import export
from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.actions.merging import merge_logs
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.actions.ticking import tick_figures, untick_figures
from sfsaudit.review.actions.undoing import undo
from sfsaudit.review.opening import open_review
from sfsaudit.review.tieout import sums
from tests.support.cases import OF_2020
from tests.support.reviews import A, B, run, validate, write_report

SSDS, SERVERS, DRIVES = ("12", "data SSDs"), ("8", "VD-2240S"), ("96", "KCMYXRUG7T68")
WAIT = ("20 ms", "only some")


def reviewed(folder, *edits, reviewer=A, layout="fixed"):
    path = write_report(folder / "r.txt", *edits, case=OF_2020, layout=layout)
    return open_review(path, reviewer=reviewer)


def figure(review, text, beside):
    states = review.figures.all
    return next(s for s in states if s.entry.text == text and beside in s.entry.place.in_context[0])


def test_a_tick_shows_in_figures_and_the_record_and_undo_takes_it_back(tmp_path):
    review = reviewed(tmp_path)
    name, left = figure(review, *WAIT).entry.id, review.figures.totals["open"]
    run("tick", review.path, name[:6], "--reason", "As in the <b>data sheet</b>.")
    review.refresh()
    assert (review.figures.by_id[name].mark, review.figures.totals["open"]) == ("ticked", left - 1)
    listed = json.loads(run("figures", review.path, "--format", "json").stdout)
    validate(listed, "figures")
    assert [f["ticked_by"] for f in listed["reports"][0]["figures"] if f["id"] == name] == [[A]]
    validate(record := json.loads(export.render(review, "json")), "signoff")
    figures = record["predicate"]["figures"]
    assert (figures["ticked_by"], len(figures["open"])) == ({A: 1}, left - 1)
    page = export.render(review, "html")
    assert '<span class="f-ticked" title="Reviewer A: As in the &lt;b&gt;data sheet' in page
    assert f"1 ticked (1 by {A})" in export.render(review, "markdown")
    assert undo(review) == "tick on 20 ms"
    assert review.figures.totals["open"] == left


def test_a_tick_survives_another_layout_and_lapses_with_its_figure(tmp_path):
    review = reviewed(tmp_path)
    tick_figures(review, [figure(review, *WAIT).entry.id])
    assert (
        figure(reviewed(tmp_path, ("12 data", "twelve data"), layout="html"), *WAIT).mark
        == "ticked"
    )
    changed = reviewed(tmp_path, ("only some 20 ms", "only some 30 ms"))
    assert figure(changed, "30 ms", "only some").mark == "open"
    assert [tick.text for tick in changed.figures.lapsed] == ["20 ms"]


def test_a_sum_is_kept_as_the_working_and_lapses_with_a_term(tmp_path):
    review = reviewed(tmp_path)
    each, drives, servers = (figure(review, *one).entry.id for one in (SSDS, DRIVES, SERVERS))
    assert (
        "= 96 / 8 = 12" in run("tick", review.path, each, "--sum", f"{drives} / {servers}").stdout
    )
    wrong = run("tick", review.path, each, "--sum", f"{drives} - 2 x {servers}", status=2)
    assert "96 - 2 x 8 = 80, not 12: nothing was ticked" in wrong.stderr
    review.refresh()
    assert figure(review, *SSDS).ticks
    review.path.write_text(review.path.read_text().replace(" 96 ", " 98 "))
    review.refresh()
    assert not figure(review, *SSDS).ticks


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2 +", "ends with a figure"),
        ("2 / 0", "divides by zero"),
        ("two", "no figure's id"),
        ("", "ends"),
    ],
)
def test_a_sum_that_is_none_is_refused(tmp_path, text, said):
    review = reviewed(tmp_path)
    with pytest.raises(SfsauditError, match=said):
        sums.worked_out(
            review.system, figure(review, *SSDS).entry, sums.parsed(text, review.figures)
        )


def test_anothers_tick_counts_once_their_log_is_merged(tmp_path):
    theirs = reviewed(tmp_path / "b", reviewer=B)
    tick_figures(theirs, [figure(theirs, *WAIT).entry.id])
    slipped_in = reviewed(tmp_path / "c")
    shutil.copy(theirs.log_path, slipped_in.log_path)
    slipped_in.refresh()
    assert figure(slipped_in, *WAIT).mark == "open"
    ours = reviewed(tmp_path / "a")
    merge_logs(ours, [theirs.log_path])
    assert ours.figures.tickers == {B: 1}


def test_a_figure_in_conflict_is_not_ticked_until_its_finding_is_dismissed(tmp_path):
    review = reviewed(tmp_path, ("contains 12 data SSDs", "contains 10 data SSDs"))
    state = figure(review, "10", "data SSDs")
    with pytest.raises(SfsauditError, match="dismiss finding"):
        tick_figures(review, [state.entry.id])
    decide(review, state.finding, "dismiss", "Two are spares.")
    assert figure(review, "10", "data SSDs").mark == "open"
    tick_figures(review, [state.entry.id])
    untick_figures(review, [state.entry.id])
    assert figure(review, "10", "data SSDs").mark == "open"


def test_ticks_and_open_figures_have_no_say_in_a_verdict(tmp_path):
    review = reviewed(tmp_path)
    give_verdict(review, "accept")
    tick_figures(review, [figure(review, *WAIT).entry.id])
    assert review.sign_off.verdict == "accept"


def test_every_place_that_states_the_same_is_listed(tmp_path):
    review = reviewed(tmp_path)
    name = figure(review, "4.2.3", "defaults of").entry.id
    listed = json.loads(run("figures", review.path, "--same-as", name, "--format", "json").stdout)
    places = listed["reports"][0]["figures"]
    assert {one["text"] for one in places} == {"4.2.3"}
    assert len({one["section"] for one in places}) > 1


def test_a_sum_of_sizes_is_written_in_the_base_that_was_meant(tmp_path):
    review = reviewed(tmp_path)
    each, cell = figure(review, "384 GiB", "Of the").entry, figure(review, "384", "3072").entry
    assert sums.worked_out(review.system, each, [cell, "x", 6.0]).working == "384 x 6 = 2304 GiB"
    with pytest.raises(SfsauditError, match="different kinds"):
        sums.worked_out(review.system, each, [cell, "+", figure(review, *SSDS).entry])
