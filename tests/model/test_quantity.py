from decimal import Decimal

import pytest

from sfsaudit.model.cell_figures import sizes_in
from sfsaudit.model.quantity import Base, Interval, Quantity


def size(text):
    return sizes_in(text)[0]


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
    ("text", "inside", "outside"),
    [
        ("48-96 GB", ["48", "96"], ["47", "97"]),
        ("under 100 GB", ["0", "99.9"], ["100"]),
        ("at most 100 GB", ["100"], ["101"]),
        ("more than 64 GB", ["64.1", "9999999"], ["64"]),
        ("at least 64 GB", ["64"], ["63"]),
    ],
)
def test_the_ends_of_ranges_and_bounds(text, inside, outside):
    held = [v for v in inside + outside if size(text).ends.meets(Interval.exactly(Decimal(v)))]
    assert held == inside


def test_a_range_still_has_a_value_and_a_unit():
    assert (size("48-96 GB").value, size("48-96 GB").unit) == (48, "GB")
