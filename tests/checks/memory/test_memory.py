import pytest

from tests.support.auditing import audit_case, findings_of, new_findings, new_statuses
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.edits import raised_by, raised_by_saying


@pytest.mark.parametrize("layout", ["fixed", "flat", "html"])
def test_a_wrong_row_total_is_one_error(layout):
    edit = ('"160", "24", "V", "3840"', '"160", "24", "V", "3480"')
    assert raised_by(OF_2020, edit, layout=layout) == {"memory.row-total": "error"}


@pytest.mark.parametrize("layout", ["fixed", "flat", "html"])
def test_a_wrong_grand_total_is_one_error(layout):
    [finding] = new_findings(OF_2014, ('["3168"]', '["3186"]'), layout=layout)
    assert (finding.rule, finding.severity) == ("memory.grand-total", "error")
    assert finding.working == "1536 + 64 + 1536 + 32 = 3168, not 3186"


def test_rounded_sizes_and_totals_are_quiet():
    row = (
        '["Prime client RAM", "32", "1", "V", "32"]',
        '["Prime client RAM", "32", "1", "V", "32"], ["Adapter buffers", "0.33", "4", "V", "1.3"]',
    )
    assert raised_by(OF_2014, row, ('["3168"]', '["3169"]')) == {}


def test_physical_and_virtual_tables_are_added_apart():
    check = audit_case(OF_2020).check("memory.grand-total")
    assert [outcome.working for outcome in check.outcomes] == [
        "3072 + 4608 = 7680",
        "3840 + 16 = 3856",
    ]


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        (OF_2008, ("module w/ 48GB RAM", "module w/ 32GB RAM")),
        (OF_2008, ("pair totals 1 TB", "pair totals 2 TB")),
        (OF_2014, ("12 x 32 GiB DIMMs", "12 x 16 GiB DIMMs")),
        (OF_2020, ("12 modules of 64 GiB", "12 modules of 32 GiB")),
    ],
)
def test_stated_memory_against_the_table(name, edit):
    assert raised_by(name, edit) == {"memory.stated": "warning"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Each node reserves 40 GiB of memory for the operating system.",
        "A node can hold up to 1536 GiB of memory.",
        "The cluster has 1.5 TiB of DRAM in total.",
        "Each node has 384 GB of RAM, of which 300 GB is read cache.",
        "Each processor has 25 MB of L3 cache.",
    ],
)
def test_parts_maxima_and_other_units_are_quiet(sentence):
    assert raised_by_saying(OF_2014, sentence, "Memory Notes") == set()


def test_modules_against_a_row_that_may_be_per_node_are_a_note():
    result = audit_case(
        OF_2008,
        (
            "The NVRAM in each head is",
            "Each controller has two NVRAM modules. The NVRAM in each head is",
        ),
    )
    assert [finding.severity for finding in findings_of(result, "memory.stated")] == ["note"]


def test_a_node_s_memory_given_for_a_pair_is_not_tied():
    assert new_statuses(OF_2014, ("768 GiB per HA pair", "384 GiB per HA pair")) == {"open"}


def test_one_wrong_instance_count_is_not_hidden_by_its_own_total():
    edits = ('"48", "2", "96"', '"48", "4", "192"'), ('["1128"]', '["1224"]')
    assert new_statuses(OF_2008, *edits) & {"open", "conflict"}
