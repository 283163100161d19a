"""Figures in sentences, as people write them: a true one is quiet, and a false one is found."""

from itertools import zip_longest

import pytest

from tests.support.auditing import audit_case, serious_rules, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.edits import raised_by
from tests.support.prose_figures import FALSE, PLACES, TRUE, edit, is_handed_over, is_warned_of

HOLD_UP = "stable.retention"


def is_hold_up(place):
    return PLACES[place][3] == HOLD_UP


def true_reports():
    """Yield a case with a true figure in each of its places, until all figures have had a turn."""
    for name in (OF_2008, OF_2014, OF_2020):
        places = [place for place in PLACES if PLACES[place][0] == name and not is_hold_up(place)]
        turns = zip_longest(*([one for one in TRUE if one[0] == place] for place in places))
        for turn in turns:
            figures = list(filter(None, turn))
            yield pytest.param(name, figures, id=" | ".join(figure for _, figure in figures))


@pytest.mark.parametrize(("name", "figures"), list(true_reports()))
def test_true_figures_are_quiet(name, figures):
    assert raised_by(name, *(edit(*one)[1] for one in figures)) == {}


@pytest.mark.parametrize(("place", "figure"), [one for one in TRUE if is_hold_up(one[0])])
def test_a_hold_up_that_is_long_enough_is_quiet(place, figure):
    assert serious_rules(audit_case(*edit(place, figure), only="stable")) == set()


@pytest.mark.parametrize(("place", "figure"), [one for one in FALSE if is_hold_up(one[0])])
def test_a_hold_up_that_may_be_too_short_never_passes(place, figure):
    assert status_of(audit_case(*edit(place, figure), only=HOLD_UP), HOLD_UP) != "passed"


def test_most_false_figures_are_a_warning_and_the_rest_are_handed_over():
    """A sample of benchmarks/sweeps.py."""
    sample = FALSE[::8]
    quiet = [one for one in sample if not is_warned_of(*one)]
    assert [one for one in quiet if not is_handed_over(*one)] == []
    assert len(quiet) < len(sample) / 2


@pytest.mark.parametrize(
    ("place", "figure", "status", "said"),
    [
        ("battery", "96\u2013120 hours", "passed", "96\u2013120 hours >= 72 hours"),
        ("battery", "up to 96 hours", "unchecked", "does not say how long"),
        ("battery", "under a week", "unchecked", "does not say how long"),
        ("battery", "48-96 hours", "failed", "kept for 48-96 hours"),
        ("controller", "more than 64GB", "failed", "more than 64GB"),
        ("usable", "400-600 TiB", "passed", "not checked: the figure is 400 to 600 TiB"),
    ],
)
def test_the_check_says_what_it_made_of_the_figure(place, figure, status, said):
    check = audit_case(*edit(place, figure)).check(PLACES[place][3])
    assert (check.status, said in check.detail) == (status, True), check.detail


def test_the_words_of_a_bound_stay_out_of_a_hold_up_fingerprint():
    plain, bounded = (
        audit_case(*edit("battery", one)) for one in ("48 hours", "at least 48 hours")
    )
    assert [f.fingerprint for f in plain.findings] == [f.fingerprint for f in bounded.findings]


@pytest.mark.parametrize(
    ("name", "old", "sentence"),
    [
        (OF_2008, "Replay is", "If the charge is good for less than 72 hours, writes go to disk."),
        (OF_2008, "Replay is", "Battery under 72 hours of reserve: write-through."),
        (OF_2008, "What is left", "Each head has 8 RAID groups of more than 10 drives."),
        (OF_2008, "What is left", "A stripe is between 10 and 15 data and 2 parity blocks."),
        (OF_2014, "Holds OS,", "Main memory exceeds 256 GiB per node."),
        (OF_2014, "Holds OS,", "Each node uses up to 16 GiB of memory."),
        (OF_2014, "Holds OS,", "Each node uses under 200 GiB of memory."),
        (OF_2014, "Holds OS,", "Each node supports at least 768 GiB of memory."),
        (OF_2014, "The RAID group is the", "Data is striped over 96 SSDs."),
        (OF_2014, "The RAID group is the", "Nodes 1-2 use SSDs in the first shelves."),
    ],
)
def test_thresholds_uses_and_places_are_no_bounds_on_the_system(name, old, sentence):
    assert raised_by(name, (old, f"{sentence} {old}")) == {}


@pytest.mark.parametrize("layout", ["21\u00b9+2", "21\u2020+2"])
def test_a_footnote_mark_inside_a_layout_is_no_part_of_it(layout):
    assert raised_by(OF_2014, ("one 21+2 RAID", f"one {layout} RAID")) == {}
