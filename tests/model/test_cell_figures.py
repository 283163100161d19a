from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sfsaudit.model.cell_figures import parse_number, readings, sizes_in
from sfsaudit.model.numerals import values_of
from sfsaudit.model.report import Cell


@pytest.mark.parametrize(
    ("numeral", "values"),
    [
        ("7,68", "7.68"),
        ("0,784", "0.784"),
        ("1,536", "1536 1.536"),
        ("1.536", "1.536 1536"),
        ("1536,000", "1536.000"),
        ("1,234,567", "1234567"),
        ("1.234.567,5", "1234567.5"),
        ("1,234.50", "1234.50"),
        ("3\u2009072,5", "3072.5"),
        ("1\u2019024", "1024"),
        ("1\u00bd", "1.5"),
        ("\u00be", "0.75"),
        ("2 1/4", "2.25"),
        ("a hundred and thirty-two", "132"),
        ("two thousand and forty-eight", "2048"),
        ("fifteen hundred", "1500"),
        ("half a dozen", "6"),
        ("two and three quarters", "2.75"),
        ("three quarters of a", "0.75"),
        ("one and a half", "1.5"),
        *((text, "") for text in ("", "1,2,3", "24 60", "10/40", "11/2", "a", "9" * 14)),
    ],
)
def test_numerals(numeral, values):
    assert [str(value) for value in values_of(numeral)] == values.split()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,024", 1024),
        ("1\u00a0024", 1024),
        ("0.5", Decimal("0.5")),
        *((f"384{mark}", 384) for mark in ("*", "\\*", "\u00b9", "\u00b9,\u00b2", "\u1d43", "[1]")),
        *((f"384{mark}", 384) for mark in (" (1)", "^1^", "^(1)", "\u207d\u00b9\u207e", " ports")),
        ("twelve", 12),
        *((text, None) for text in ("dynamic", "8 GB", "", "[1]", "2*4", "2 x 4", "4 per node")),
        *((text, None) for text in ("2 pairs", "2-4", ">8", "8+", "8 (4 each)", "22+2")),
    ],
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value


def test_things_come_whole():
    assert [Cell(text).count for text in ("1.024", "1,024", "4.0", "2.5")] == [1024, 1024, 4, None]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("14TB", "14 TB"),
        ("512 GIB", "512 GiB"),
        ("1,200.5 GiB (all tiers)", "1200.5 GiB"),
        ("256 TiB - 8 filesystems", "256 TiB"),
        ("256 TiB max per node", "256 TiB"),
        ("256\u00b9 TiB", "256 TiB"),
        ("200\u2013256 TiB", "200 to 256 TiB"),
        ("between 512 GiB and 1 TiB", "512 to 1024 GiB"),
        ("\u2265 256 TiB", "at least 256 TiB"),
        ("256 TiB (minimum)", "at least 256 TiB"),
        ("256+ TiB", "at least 256 TiB"),
        ("N/A", ""),
    ],
)
def test_typed_sizes(text, read):
    assert "".join(map(str, sizes_in(text))) == read


SCRAPS = "1 024 0 , . - / ( ) [ ] ^ * \u00bd \u00b9 \u0663 \u017f GB to a half dozen under +"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*SCRAPS.split(), " "])).map("".join))
def test_any_cell_reads_as_rising_intervals(text):
    for figure in readings(text) + sizes_in(text):
        assert figure.rounding.low <= figure.rounding.high or figure.value == 0
