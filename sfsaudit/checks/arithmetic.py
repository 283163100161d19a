"""Sums of typed cells, and how to write them down."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from sfsaudit.model.quantity import Interval, Quantity

_MOST_ADDED = 8


def printed(value: Decimal) -> Interval:
    """What a typed number stands for: itself if whole, else all that rounds to it."""
    return Quantity(value).rounding if "." in f"{value:f}" else Interval.exactly(value)


def printed_total(total: Decimal, computed: Decimal) -> Interval:
    """What a typed total stands for. Even a whole one was rounded if its terms give decimals."""
    return Quantity(total).rounding if computed % 1 else printed(total)


def total_of(intervals: Iterable[Interval]) -> Interval:
    return sum(intervals, Interval.exactly(0))


def plain(value: Decimal | int, decimals: int = 2) -> str:
    """Write a computed number without exponent or trailing zeros."""
    written = f"{Decimal(value):.{decimals}f}"
    return written.rstrip("0").rstrip(".") if "." in written else written


def addition(terms: Iterable[Decimal | int]) -> str:
    """Write `1 + 2 = 3`, or a lone term as it is."""
    values = list(terms)
    written = " + ".join(plain(value, 6) for value in values)
    return f"{written} = {plain(sum(values), 6)}" if len(values) > 1 else written


def sums_of(counts: Sequence[int]) -> set[int]:
    """Return all that some of the counts add up to. It excuses a misfit, and proves nothing."""
    sums = {0}
    for count in counts[:_MOST_ADDED]:
        sums |= {total + count for total in sums}
    return sums - {0} | {sum(counts)}


def counted(number: Decimal | int, noun: str) -> str:
    """Write `1 drive` or `2 drives`."""
    return f"{plain(number)} {noun if number == 1 else _plural(noun)}"


def _plural(noun: str) -> str:
    if noun.endswith("lf"):
        return noun.removesuffix("f") + "ves"
    if noun.endswith(("ch", "ss", "x")):
        return noun + "es"
    return noun if noun.endswith("is") else noun + "s"
