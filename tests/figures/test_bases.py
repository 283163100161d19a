"""A comparison of sizes that holds in only one base names it."""

import pytest

from tests.support.auditing import audit_case
from tests.support.cases import OF_2008, OF_2014


@pytest.mark.parametrize(
    ("name", "edit", "rule", "working"),
    [
        (
            OF_2008,
            ('"81920 GB"', '"93.0 TB"'),
            "disks.capacity",
            "93.0 TB is within the usable size of 91.6 TB, "
            "if 93.0 TB is decimal and 91.6 TB is binary (100.72 TB decimal)",
        ),
        (OF_2008, ('"81920 GB"', '"80 TB"'), "disks.capacity", "within the usable size of 91.6 TB"),
        (OF_2008, ('"81920 GB"', '"92 TB"'), "disks.capacity", "91.6 TB, allowing for rounding"),
        (OF_2008, ('"81920 GB"', '"85 TiB"'), "disks.capacity", "91.6 TB, if 91.6 TB is binary"),
        (OF_2014, ('"256 TiB"', '"320 TB"'), "disks.capacity", "TB, if 320 TB is decimal"),
        (OF_2014, ("768 GiB per", "824.6 GB per"), "memory.stated", ", if 824.6 GB is decimal"),
        (OF_2014, ('"3168"', '"3.40 TB"'), "memory.grand-total", "3.40 TB, if 3.40 TB is decimal"),
        (OF_2008, ('"91.4 TB"', '"93594 GB"'), "disks.total", "91.6 TB, in binary units"),
        (OF_2008, ("server, 24GB", "server, 24GiB"), "access.generators", "if 24 GB is binary"),
    ],
)
def test_the_working_ends_with_what_it_rests_on(name, edit, rule, working):
    outcomes = audit_case(name, edit).check(rule).outcomes
    workings = [one.working for one in outcomes if type(one).__name__ == "Passed"]
    assert any(said.endswith(working) for said in workings), workings


def test_the_working_of_a_figure_names_the_base_in_which_it_fits():
    entries = audit_case(OF_2014, ("raw 368.6", "raw 335.3")).ledger.entries
    [entry] = [one for one in entries if one.text == "335.3 TB"]
    assert entry.working.endswith("= 368.64 TB, if 335.3 TB is binary")
