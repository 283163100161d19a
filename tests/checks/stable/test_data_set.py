import pytest

from tests.support.auditing import audit_case, findings_of, serious_rules, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020

BOOT = "480 GB M.2 SSD for operating system and VM images, contains no benchmark data"


def severities(name, *edits):
    result = audit_case(name, *edits, only="stable.data-set")
    return [finding.severity for finding in findings_of(result, "stable.data-set")]


def test_no_stable_row_is_an_error_only_where_the_clause_is_confirmed():
    assert severities(OF_2020, ('"Yes", "96"', '"No", "96"')) == ["error"]
    edits = ('"Yes", "96"', '"No", "96"'), ('"Yes", "4"', '"No", "4"')
    assert severities(OF_2014, *edits) == ["warning"]


def test_a_stable_boot_row_does_not_excuse_the_data_row():
    result = audit_case(OF_2014, ('"Yes", "96"', '"No", "96"'))
    assert serious_rules(result) == {"stable.data-set"}


@pytest.mark.parametrize(
    "description",
    [
        "480 GB SSD for the OS",
        "480 GB SSD, read cache for data and metadata",
        "480 GB SSD in the load generators",
        "480 GB SSD, not used for benchmark data",
        "480 GB SSD, hot spares",
        "480 GB SSD boot pair. Benchmark data is never stored here.",
        "480 GB SSD for OS and logs; holds no file system data or metadata",
    ],
)
def test_storage_beside_the_data_may_be_unstable(description):
    assert severities(OF_2020, (BOOT, description)) == []


@pytest.mark.parametrize(
    "description",
    [
        "480 GB SSD for file system metadata",
        "480 GB SSD for the video, with 2 hot spares",
        "480 GB SSD for the OS and the write log",
        "480 GB SSD",
    ],
)
def test_storage_with_data_may_not(description):
    assert severities(OF_2020, (BOOT, description)) == ["warning"]


def test_unprotected_ephemeral_storage_is_not_stable():
    edits = (
        ("7.68 TB NVMe SSD in", "7.68 TB ephemeral SSD in"),
        (
            "Erasure coding 6+2 across servers",
            "None",
        ),
    )
    assert severities(OF_2020, edits[0]) == []
    assert severities(OF_2020, *edits) == ["warning"]


def test_2008_has_no_such_column():
    assert status_of(audit_case(OF_2008), "stable.data-set") == "not-applicable"
