"""Links that the words alone establish."""

import pytest

from tests.support.auditing import new_findings
from tests.support.cases import OF_2008, OF_2014, OF_2020

NOTE = "What is left"


@pytest.mark.parametrize(
    ("name", "edit", "rule", "wanted"),
    [
        (OF_2008, (NOTE, f"nfs.tcp.window was set to 65536. {NOTE}"), "names.setting", "262144"),
        (
            OF_2008,
            (NOTE, f"The heads have a total of 48 GB of memory. {NOTE}"),
            "memory.stated",
            "96",
        ),
        (OF_2008, ("has 48GB of main", "has 48MB of main"), "memory.stated", "48"),
        (OF_2020, ("737.28 TB, respectively 670.6 TiB", "737.28 TiB (670.6 TB)"), "disks", "670.6"),
        (OF_2020, ("737.28 TB, respectively 670.6 TiB", "937,28 TB"), "disks.capacity", "737.28"),
    ],
)
def test_a_figure_that_fails_one_is_one_warning_with_the_other_value(name, edit, rule, wanted):
    [finding] = new_findings(name, edit)
    assert (finding.severity, finding.rule.startswith(rule)) == ("warning", True)
    assert wanted in f"{finding.message} {finding.working}"


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        (OF_2008, (NOTE, f"nfs.tcp.window was set to 262144. {NOTE}")),
        (OF_2008, (NOTE, f"There are 120 disks per 5 shelves, as delivered. {NOTE}")),
        (OF_2008, ("server, 24GB RAM", "server, at least 16GB RAM")),
        (OF_2014, ("No quotas,", "No client was restricted to one file system. No quotas,")),
    ],
)
def test_what_may_be_right_on_both_sides_is_no_finding(name, edit):
    assert new_findings(name, edit) == []
