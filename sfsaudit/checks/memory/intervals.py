"""The part of memory.stated for a range or a bound, as in `each client has under 100 GiB`."""

from collections.abc import Sequence
from decimal import Decimal

from sfsaudit.checks.arithmetic import plain
from sfsaudit.checks.bases import Fit, fit
from sfsaudit.checks.phrasing import number_of
from sfsaudit.facts.amounts import Amount
from sfsaudit.facts.memory import Bank
from sfsaudit.facts.memory_cells import factor
from sfsaudit.facts.tallies import Tally, subsets
from sfsaudit.model.finding import Passed, Unchecked
from sfsaudit.model.quantity import Base, Interval, Quantity, apart

_NEAR = 2  # a figure further than this from the printed end is not what the author had in mind


def within_interval(
    amount: Amount, rows: Sequence[Bank], multipliers: Sequence[Tally], unit: str
) -> Passed | Unchecked | None:
    """Only the likeliest row and multiplier can pass: a bound holds of some row by chance."""
    row, by = rows[0], multipliers[0]
    if found := _fit(amount, by.count, row.total, unit):
        owners = f" in each of {number_of(by.count, by.noun)}" if by.count > 1 else ""
        table = f"{plain(row.size)} x {row.instances} = {plain(row.total)} {unit}"
        evidence = (amount.evidence, row.evidence("total", "total"), *by.evidence)
        return Passed(f"{amount}{owners} holds of the table's {table}{found.proviso}", evidence)
    alike = [other for other in rows if other.sorts == row.sorts or amount.sort in other.sorts]
    totals = [sum((one.total for one in group), Decimal(0)) for group in subsets(alike)]
    readings = [(other.count, total) for other in multipliers for total in totals]
    end = amount.size.value * factor(amount.size, unit, Base.BINARY) * amount.modules
    if any(
        _fit(amount, times, figure, unit)
        and (amount.size.form == "range" or apart(end * times, figure) < _NEAR)
        for times, figure in [*readings, *((1, one.size) for one in alike)]
    ):
        return Unchecked(f"{amount} holds only on a doubtful reading", (amount.evidence,))
    return None


def near_its_ends(size: Quantity) -> Interval:
    """The values of a bound that its author can have had in mind; it holds of others by chance."""
    ends = size.ends
    return Interval(
        ends.low if size.least else size.value / _NEAR,
        ends.high if size.greatest else size.value * _NEAR,
    )


def _fit(amount: Amount, times: int, figure: Decimal, unit: str) -> Fit | None:
    size = amount.size
    is_rounded = "." in str(size)
    stated = (size.rounding if is_rounded else size.ends) * (amount.modules * times)
    # Memory in GB is binary, so "more than 48 GB" does not hold of 48 GiB.
    is_alike = size.unit[0] == unit[0]

    def holds(base: Base) -> bool:
        scale = factor(size, unit, Base.BINARY if is_alike else base)
        return (stated * scale).meets(Interval.exactly(figure))

    return fit(holds, size)
