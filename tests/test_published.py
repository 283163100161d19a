"""The five published reports: what a reviewer should be told, and no more."""

from functools import cache

import pytest

from tests.support.auditing import audit_published, findings_of
from tests.support.shared import PUBLISHED

WARNINGS = {
    "avere-2008": ["names.model:gs700", "names.version:avereos"],
    "e8-2014": [
        "network.stated:portinnetwork",
        "stable.answers:unansweredquestions",
        "stable.nv-memory:nonvrow",
    ],
    "emc-2008": [
        "cpu.undisclosed:engine",
        "disks.layout:luninstorage",
        "names.unlisted:cisco6509",
        "network.stated:fcportsbeyondthosefitted",
    ],
    "hp-2008": ["dates.order:usedaftertest", "names.unlisted:software"],
    "nutanix-2020": ["form.placeholder:-->", "names.model:dcs716032cqr"],
}

audited = cache(audit_published)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_exact_warnings(name):
    serious = [finding for finding in audited(name).findings if finding.severity != "note"]
    assert {finding.severity for finding in serious} <= {"warning"}
    assert sorted(finding.key for finding in serious) == WARNINGS[name]


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_arithmetic_passes_and_every_pass_shows_its_working(name):
    passed = {one.rule.id: one.detail for one in audited(name).checks if one.status == "passed"}
    assert {
        "curve.headline",
        "curve.response-time",
        "memory.row-total",
        "memory.grand-total",
    } <= passed.keys()
    assert all(passed.values())


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("avere-2008", "memory.stated"),
        ("emc-2008", "disks.utilisation"),
        ("nutanix-2020", "disks.capacity"),
    ],
)
def test_what_is_worth_only_a_glance(name, rule):
    assert [finding.severity for finding in findings_of(audited(name), rule)] == ["note"]


def test_a_battery_in_a_denial_raises_nothing():
    assert not findings_of(audited("nutanix-2020"), "stable")
