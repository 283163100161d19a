"""What the figures of a memory table stand for, in the unit of their column."""

from decimal import Decimal

from sfsaudit.checks.arithmetic import printed, printed_total
from sfsaudit.model.quantity import Base, Interval, Quantity
from sfsaudit.system.inventory.memory_cells import factor

FEW_TERABYTES = 10
TERABYTE_SLACK = Decimal("0.05")


def size_in(size: Quantity, unit: str, base: Base) -> Interval:
    scale = factor(size, unit, base)
    if not size.is_exact:
        return size.ends * scale
    # No size in decimal units comes to whole gibibytes.
    return (size.rounding if base is Base.DECIMAL and size.unit else printed(size.value)) * scale


def total_in(total: Quantity, unit: str, base: Base, computed: Decimal) -> Interval:
    """A total in another unit was rounded; but memory of a few terabytes only a little."""
    scale = factor(total, unit, base)
    if not total.is_exact:
        return total.ends * scale
    if is_few_terabytes(total):
        return Interval.exactly(total.value).widened(TERABYTE_SLACK) * scale
    return (printed_total(total.value, computed) if scale == 1 else total.rounding) * scale


def is_few_terabytes(size: Quantity) -> bool:
    return size.unit.startswith("T") and size.value < FEW_TERABYTES and "." not in f"{size.value:f}"


def may_be_rounded_far(total: Quantity, unit: str, computed: Decimal) -> bool:
    """Whether a whole number of terabytes is, after all, the nearest one."""
    return is_few_terabytes(total) and any(
        abs(computed / factor(total, unit, base) - total.value) < Decimal("0.5")
        for base in (Base.BINARY, Base.DECIMAL)
    )
