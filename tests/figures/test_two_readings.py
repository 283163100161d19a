"""A figure such as 1,536 is settled by the report's other figures, or said to be unsettled."""

import pytest

from sfsaudit.read import read_bytes
from sfsaudit.system.model import System
from tests.support.auditing import audit_case, serious_rules
from tests.support.cases import OF_2008, OF_2014, report_text

MIXED = ("E5640 2.66GHz", "E5640 2,66GHz")


def read_as(sentence, *edits, name=OF_2014, before="Holds OS,"):
    text = report_text(name, (before, f"Note: {sentence}. {before}"), *edits)
    found = System(read_bytes(text.encode(), "report.txt")).sentences
    tokens = next(one for one in found if one.text.text.startswith("Note: ")).tokens
    return [str(token.quantity) for token in tokens if token.quantity]


@pytest.mark.parametrize(
    ("sentence", "figures"),
    [
        ("1,536 GiB", ["1536 GiB"]),
        ("1,536 TB", ["1.536 TB"]),
        ("1,999 GiB", ["1999 GiB"]),
        ("16,000 GiB", ["16000 GiB"]),
        ("1,999 GiB and 2,5 TB", ["1999 or 1.999 GiB", "2.5 TB"]),
        ("999,999 TB and 2,5 TB", ["999.999 TB", "2.5 TB"]),
        ("24 600 GB drives", ["24", "600 GB"]),
        ("1 480 GB boot SSD", ["1", "480 GB"]),
        ("96 x 3 840 GB SSDs", ["96", "3840 GB"]),
        ("the 3 840 GB SSDs", ["3840 GB"]),
        ("slot 1 512 GB", ["1", "512 GB"]),
        ("8 TB 7 200 RPM drives", ["8 TB"]),
        ("1 152 SSDs", ["1152"]),
        ("1 200 000 files", ["1200000"]),
        ("2 100 GbE ports", ["2", "100 Gb/s"]),
        ("4 - 600GB drives", ["4", "600 GB"]),
        ("8-16GB DIMMs", ["8", "16 GB"]),
        ("2-10 GbE ports", []),
        ("clients 1-6 mount shares", []),
        ("nodes 1/2", ["1", "2"]),
        ("16/32 GB", ["16", "32 GB"]),
        ("cut from 512 to 384 GiB", ["512", "384 GiB"]),
        ("striped over 8 groups", ["8"]),
        ("it adds up to 96 drives", ["96"]),
        ("client -> 2 switches", ["2"]),
    ],
)
def test_a_figure_is_read_by_what_stands_around_it(sentence, figures):
    assert read_as(sentence) == figures


def test_an_unsettled_figure_is_said_to_be_so_and_is_no_finding():
    result = audit_case(OF_2008, MIXED, ('"11250.0 GB"', '"11,250 GB"'))
    check = result.check("disks.fileset")
    assert (serious_rules(result), check.status) == (set(), "unchecked")
    assert "11250 or 11.250 GB" in check.detail


def test_a_figure_that_is_wrong_in_both_readings_is_a_finding():
    result = audit_case(OF_2008, MIXED, ("pair totals 1 TB", "pair totals 1,536 GB"))
    assert serious_rules(result) == {"memory.stated"}
