import pytest

from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.phrasing import against, number_of
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.finding import Passed, Unchecked


@pytest.mark.parametrize(
    ("count", "noun", "written"),
    [
        (1, "lun", "1 LUN"),
        (40, "vcpu", "40 vCPUs"),
        (3, "storage vm", "3 storage VMs"),
        (2, "shelf", "2 shelves"),
        (2, "switch", "2 switches"),
        (2, "chassis", "2 chassis"),
    ],
)
def test_things_are_counted_as_people_write_them(count, noun, written):
    assert number_of(count, noun) == written


def test_two_counts_show_their_terms_and_their_difference():
    listed, tabled = Tally(12, "drive", terms=(8, 4)), Tally(10, "drive")
    assert against(listed, tabled) == "8 + 4 = 12 against 10, a difference of 2"


def test_figures_beyond_the_limit_are_said_to_be_unchecked():
    *compared, last = for_each(range(1000), lambda figure: [Passed(str(figure))])
    assert len(compared) == 250
    assert last == Unchecked("only the first 250 of 1000 figures were compared")


def test_equal_passes_are_one_and_no_outcome_is_unchecked():
    assert or_unchecked([Passed("2 x 4 = 8")] * 2, "nothing") == [Passed("2 x 4 = 8")]
    assert or_unchecked([], "nothing") == [Unchecked("nothing")]
