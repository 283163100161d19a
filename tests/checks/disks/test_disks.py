import pytest

from tests.support.auditing import audit_case, findings_of, new_findings, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.edits import raised_by, raised_by_saying

STORAGE_NOTES = "Storage and Filesystem Notes"


@pytest.mark.parametrize("layout", ["fixed", "flat"])
@pytest.mark.parametrize("total", ['["264", "91.6 TB"]', '["268", "96.1 TB"]'])
def test_a_wrong_total_row_is_one_error(total, layout):
    assert raised_by(OF_2008, ('["268", "91.6 TB"]', total), layout=layout) == {
        "disks.total": "error"
    }


@pytest.mark.parametrize("total", ["91.5 TB", "93800.0 GB"])
def test_a_cut_off_digit_or_another_unit_is_quiet(total):
    assert raised_by(OF_2008, ('"91.6 TB"', f'"{total}"')) == {}


@pytest.mark.parametrize(
    ("name", "edit", "rule"),
    [
        (OF_2014, ('"96", "SSD"', '"48", "SSD"'), "disks.bom"),
        (OF_2008, ("w/ 24 x 450GB", "w/ 20 x 450GB"), "disks.bom"),
        (OF_2020, ("contains 12 data SSDs", "contains 10 data SSDs"), "disks.bom"),
        (OF_2020, ("remain 502.9 TiB", "remain 402.9 TiB"), "disks.capacity"),
        (OF_2008, ("pool of 8 RAID groups", "pool of 7 RAID groups"), "disks.layout"),
        (OF_2008, ("to 12 disk shelves", "to 14 disk shelves"), "disks.layout"),
        (OF_2008, ("(14 data + 2 parity)", "(12 data + 2 parity)"), "disks.layout"),
        (OF_2014, ("one 21+2 RAID group", "one 22+2 RAID group"), "disks.layout"),
        (OF_2014, ("2 per HA pair", "3 per HA pair"), "disks.layout"),
        (OF_2008, ('"81920 GB"', '"163840 GB"'), "disks.capacity"),
        (OF_2020, ("remain 502.9 TiB", "remain 592.9 TiB"), "disks.capacity"),
        (OF_2014, ("raw 368.6 TB", "raw 460.8 TB"), "disks.capacity"),
        (OF_2014, ("32 TiB each", "24 TiB each"), "disks.capacity"),
        (OF_2008, ('"11250.0 GB"', '"5625.0 GB"'), "disks.fileset"),
        (OF_2020, ('"450 TiB"', '"494.8 TB"'), "disks.units"),
    ],
)
def test_one_edit_fails_one_rule(name, edit, rule):
    assert raised_by(name, edit) == {rule: "warning"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Each HA pair owns 48 SSDs.",
        "92 SSDs are in RAID groups and 4 SSDs are spares.",
        "The cluster scales to 1152 SSDs.",
        "Each shelf has bays for 30 drives.",
        "It tolerates the loss of two SSDs in each group.",
        "The boot devices form a RAID 1 pair.",
        "Each node has 92.2 TB of raw capacity.",
    ],
)
def test_what_reconciles_is_quiet(sentence):
    assert raised_by_saying(OF_2014, sentence, STORAGE_NOTES) == set()


def test_luns_counted_two_ways_are_one_finding():
    said = "Each RAID group has 4 LUNs. The LUNs are thick. Each RAID group has 6 LUNs."
    findings = new_findings(OF_2014, ("The RAID group is the pool.", said))
    assert [(finding.rule, len(finding.evidence)) for finding in findings] == [("disks.layout", 2)]


def test_a_count_of_unknown_owners_is_unchecked():
    result = audit_case(OF_2014, ("The RAID group is the pool.", "Each canister bank has 5 SSDs."))
    assert status_of(result, "disks.bom") != "failed"


def test_short_stroking_is_a_note_for_spinning_disks_only():
    assert [f.severity for f in findings_of(audit_case(OF_2008), "disks.utilisation")] == ["note"]
    assert not findings_of(audit_case(OF_2014), "disks.utilisation")


@pytest.mark.parametrize("wrong", ["18", "24", "16 to 20"])
def test_drives_that_a_bill_lists_twice_count_once(wrong):
    edit = ("contains 12 data SSDs", f"contains {wrong} data SSDs")
    assert raised_by(OF_2020, edit) == {"disks.bom": "warning"}
