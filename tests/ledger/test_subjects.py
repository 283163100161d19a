"""What a term or a figure is said of decides what it is held against."""

import pytest

from tests.support.auditing import new_findings
from tests.support.cases import OF_2008, OF_2014, OF_2020

BEFORE = {OF_2008: "What is left", OF_2014: "No quotas,", OF_2020: "The mirrored boot SSDs"}


def warnings(name, *edits):
    return [(f.rule, f.message) for f in new_findings(name, *edits) if f.severity != "note"]


def saying(name, sentence):
    return warnings(name, (BEFORE[name], f"{sentence} {BEFORE[name]}"))


@pytest.mark.parametrize(
    ("name", "sentence", "rule", "words"),
    [
        (OF_2008, "Blocks end on the 450GB SSDs.", "disks.bom", "SSDs"),
        (OF_2008, "The data drives are in RAID1 pairs.", "disks.layout", "RAID1"),
        (OF_2014, "Blocks end on the NVMe drives.", "disks.bom", "NVMe"),
        (OF_2014, "No cache is enabled on the SATA drives.", "disks.bom", "SATA"),
        (OF_2014, "The pools are made of SATA drives, all alike.", "disks.bom", "SATA"),
        (OF_2014, "The nodes are uplinked to a pair of Halden QX directors.", "names.u", "Halden"),
        (OF_2020, "The clients mount it over NFSv3.", "access.statement", "NFSv3"),
    ],
)
def test_a_term_that_its_own_rows_rule_out_is_a_warning(name, sentence, rule, words):
    [(raised, message)] = saying(name, sentence)
    assert (raised.startswith(rule), words in message) == (True, True)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (OF_2008, "The system starts from the 100GB SSDs."),
        (OF_2008, "The shelves hold RAID-6 groups and one mirrored pair."),
        (OF_2020, "Replicas are available for hot data but were not turned on."),
        (OF_2014, "A Halden QX director can be added."),
    ],
)
def test_a_term_of_other_drives_or_of_an_option_is_quiet(name, sentence):
    assert saying(name, sentence) == []


def test_the_storage_table_is_held_against_the_drives_that_were_bought():
    [(rule, message)] = warnings(OF_2014, ("3.84TB SAS SSD in FS224", "3.84TB NVMe SSD in FS224"))
    assert (rule, "NVMe" in message, "SAS" in message) == ("disks.bom", True, True)


@pytest.mark.parametrize(("version", "rules"), [("3", []), ("4.1", ["names.version"])])
def test_a_mount_option_in_two_cells_gives_the_nfs_version(version, rules):
    option = (
        '"export.commit_mode"',
        f'"vers", "{version}", "Mount option"], ["export.commit_mode"',
    )
    found = warnings(OF_2014, ("KeelFS over NFSv3", "KeelFS"), ("vers=3,tcp", "tcp"), option)
    assert [rule for rule, _ in found] == rules


def test_mount_options_give_the_nfs_version():
    found = warnings(OF_2014, ("KeelFS over NFSv3", "KeelFS"), ("vers=3,tcp", "vers=4.1,tcp"))
    assert [rule for rule, _ in found] == ["names.version"]


@pytest.mark.parametrize(
    ("sentence", "rules"),
    [
        ("Thus a node has 384 GiB of DRAM.", []),
        ("Thus a node has 512 GiB of DRAM.", ["memory.stated"]),
        ("Each node has 384 GiBytes of DRAM.", []),
        ("Each node has 512 GiBytes of DRAM.", ["memory.stated"]),
        ("Each node has 2 CPUs, giving the cluster 144 cores.", []),
    ],
)
def test_a_figure_is_for_the_subject_of_its_own_clause(sentence, rules):
    assert [rule for rule, _ in saying(OF_2014, sentence)] == rules


def test_a_drive_may_be_named_in_two_units_and_bases():
    assert warnings(OF_2014, ("480GB SSD, client host boot", ".45 TB SSD, client host boot")) == []


def test_the_memory_of_all_is_not_that_of_each():
    [(rule, message)] = saying(OF_2014, "The nodes have 1536 GiB of DRAM each.")
    assert (rule, "384 GiB" in message) == ("memory.stated", True)
