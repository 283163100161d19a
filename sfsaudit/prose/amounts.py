"""A figure's value for arithmetic, in every way that its unit can be read."""

from math import inf, log
from typing import NamedTuple

from sfsaudit.model.quantity import Base, Quantity

# "1 TB" stands for 0.96 TB, but not for all that rounds to it.
_MOST_ROUNDING = 0.05
_MOST_BEYOND = 1.25  # "more than 30" is no way to say 60

_PAST = 1.005  # `more than 64` is not 64, however a source is rounded


class Amount(NamedTuple):
    """`readings` are in bytes, bits a second, seconds or the like: the decimal one first.

    The true value lies between `low` and `high` times one of them.
    """

    readings: tuple[float, ...]
    low: float = 1.0
    high: float = 1.0

    @property
    def value(self) -> float:
        return self.readings[0]

    def times(self, factor: float) -> "Amount":
        if factor == 1:
            return self
        return Amount(tuple([reading * factor for reading in self.readings]), self.low, self.high)

    def shared_by(self, count: float) -> "Amount":
        return Amount(tuple([reading / count for reading in self.readings]), self.low, self.high)

    def plus(self, other: "Amount", sign: int = 1) -> "Amount":
        ends = {
            self.value + sign * other.value: 0,
            self.readings[-1] + sign * other.readings[-1]: 0,
        }
        return Amount(tuple(ends), min(self.low, other.low), max(self.high, other.high))

    def widened(self, share: float) -> "Amount":
        return Amount(self.readings, min(self.low, 1 - share), max(self.high, 1 + share))

    def meets(self, other: "Amount") -> bool:
        low, high = self.low / other.high - 1e-9, self.high / other.low + 1e-9
        for mine in self.readings:
            for theirs in other.readings:
                if mine * low <= theirs <= mine * high:
                    return True
        return False

    @property
    def loosely(self) -> "Amount":
        """All that the words are true of, however far from the printed end of a bound."""
        low, high = self.low < 1 - _MOST_ROUNDING, self.high > 1 + _MOST_ROUNDING
        is_open = self.low == 1 / _MOST_BEYOND or self.high == _MOST_BEYOND
        return (
            Amount(self.readings, 0 if low else self.low, inf if high else self.high)
            if is_open
            else self
        )


def key_of(value: float) -> int:
    """Values that differ by a third of a percent or less mostly share a key."""
    return round(150 * log(value)) if value > 0 else -9999


def exactly(value: float) -> Amount:
    return Amount((float(value),))


def rounded(value: float, decimals: int, *scales: float) -> Amount:
    """Return a figure that was printed to so many decimals, in each scale that it may have."""
    slack = min(0.5 * 10**-decimals / value, _MOST_ROUNDING) if value else 0
    return Amount(tuple([value * scale for scale in scales]), 1 - slack, 1 + slack)


def amount_of(quantity: Quantity) -> Amount:
    value, decimals = float(quantity.value), -min(int(quantity.value.as_tuple().exponent), 0)
    if quantity.dimension == "size":
        bases = (Base.DECIMAL, Base.MIXED, Base.BINARY)
        amount = rounded(value, decimals, *dict.fromkeys(float(quantity.scale(b)) for b in bases))
    elif decimals:
        amount = rounded(value, decimals, float(quantity.scale()))
    else:
        amount = exactly(value * float(quantity.scale()))
    if quantity.is_exact or not value:
        return amount
    if quantity.other is not None:
        return amount._replace(high=float(quantity.other) / value)
    return bounded(amount, quantity.form)


def bounded(amount: Amount, bound: str) -> Amount:
    """Return all that `under` or `at least` an amount may stand for."""
    if bound in ("at least", "more than"):
        return amount._replace(low=_PAST if bound == "more than" else amount.low, high=_MOST_BEYOND)
    high = 1 / _PAST if bound == "under" else amount.high
    return amount._replace(low=1 / _MOST_BEYOND, high=high)


def shortened(amount: Amount) -> Amount:
    """As a source, a figure is what it says: 4 GB is not 4.2 GB when it is multiplied."""
    return Amount(amount.readings, max(amount.low, 0.996), min(amount.high, 1.004))
