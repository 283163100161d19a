from decimal import Decimal

import pytest

from sfsaudit.model.quantity import Base, Quantity, parse_number, parse_size


def size(text):
    return parse_size(text)


def test_a_printed_figure_stands_for_all_that_rounds_to_it():
    rounding = Quantity(Decimal("21.3"), "TB").rounding
    assert (rounding.low, rounding.high) == (Decimal("21.25"), Decimal("21.35"))


@pytest.mark.parametrize(
    ("base", "amount"),
    [(Base.DECIMAL, 10**12), (Base.BINARY, 2**40), (Base.MIXED, 1024 * 10**9)],
)
def test_a_terabyte_has_three_readings(base, amount):
    assert size("1 TB").amount(base) == amount
    assert size("1 TiB").amount(base) == 2**40


@pytest.mark.parametrize(
    ("left", "right", "meet"),
    [
        ("21.3 TB", "23400 GB", True),
        ("18.8 TB", "19234 GB", True),
        ("181.9 TiB", "186310 GiB", True),
        ("181.9 TiB", "181900 GiB", False),
        ("21.3 TB", "24000 GB", False),
    ],
)
def test_figures_conflict_only_when_no_reading_meets(left, right, meet):
    assert size(left).meets(size(right)) is meet


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,024", 1024),
        ("1\u00a0024", 1024),
        ("0.5", Decimal("0.5")),
        ("dynamic", None),
        ("8 GB", None),
        ("", None),
    ],
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("14TB", "14 TB"),
        ("512 GIB", "512 GiB"),
        ("1,200.5 GiB (all tiers)", "1200.5 GiB"),
        ("N/A", "None"),
    ],
)
def test_typed_sizes(text, read):
    assert str(parse_size(text)) == read
