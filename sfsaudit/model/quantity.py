"""Printed figures as intervals: two figures conflict only when no reading makes them meet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from operator import attrgetter
from typing import Literal

from sfsaudit.model.bounds import Bound
from sfsaudit.model.numerals import LARGEST

Dimension = Literal["number", "size", "speed", "duration"]
Form = Literal["exact", "range", "either"] | Bound

_SIZE = re.compile(
    r"(?i)([kmgtpe])(i?)(?:b|bytes?)?|(kilo|mega|giga|tera|peta|[kmgtp][ei]bi)bytes?"
)
_SPEED = re.compile(r"(?i)([mgt])(?:ig(?:abit)?|egabit|b(?:it)?)?s?(?:e|ps|/s(?:ec)?)?")
# Takes the figure itself out of "under 100"; far below any printed digit.
_HAIR = Decimal("1e-9")
_VALUE = attrgetter("value")
_PREFIXES = "KMGTPE"
_SECONDS = {
    "us": Decimal("0.000001"),
    "ms": Decimal("0.001"),
    "s": Decimal(1),
    "min": Decimal(60),
    "h": Decimal(3600),
    "d": Decimal(86400),
    "week": Decimal(7 * 86400),
    "month": Decimal(30 * 86400),
    "year": Decimal(365 * 86400),
}


class Base(Enum):
    """What a report may mean by TB."""

    DECIMAL = "decimal"
    BINARY = "binary"
    MIXED = "GB/1024"


@dataclass(frozen=True)
class Interval:
    """All values from `low` to `high`. Arithmetic assumes that none is negative."""

    low: Decimal
    high: Decimal

    @classmethod
    def exactly(cls, value: Decimal | int) -> "Interval":
        return cls(Decimal(value), Decimal(value))

    def __add__(self, other: "Interval") -> "Interval":
        return Interval(self.low + other.low, self.high + other.high)

    def __mul__(self, factor: "Interval | Decimal | int") -> "Interval":
        if isinstance(factor, Interval):
            return Interval(self.low * factor.low, self.high * factor.high)
        return Interval(self.low * factor, self.high * factor)

    def meets(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high

    def widened(self, share: Decimal) -> "Interval":
        return Interval(self.low * (1 - share), self.high * (1 + share))


@dataclass(frozen=True)
class Quantity:
    """A figure as printed. `value` keeps its printed decimals, which set its rounding.

    `unit` is empty, a size (`GB`, `TiB`), a speed (`Gb/s`) or a duration (`h`). A range runs from
    `value` to `other`. Of a bound, `value` is the printed end. The form `either` is for a `1,536`
    that nothing in its report settles: it is `value` or `other`.
    """

    value: Decimal
    unit: str = ""
    form: Form = "exact"
    other: Decimal | None = None

    def __str__(self) -> str:
        if self.other is not None:
            figure = f"{self.value:f} {'to' if self.form == 'range' else 'or'} {self.other:f}"
        else:
            figure = f"{self.value:f}" if self.is_exact else f"{self.form} {self.value:f}"
        return f"{figure} {self.unit}".rstrip()

    def bounded(self, bound: Bound) -> "Quantity":
        return replace(self, form=bound, other=None)

    @property
    def is_exact(self) -> bool:
        return self.form == "exact"

    @property
    def least(self) -> "Quantity | None":
        """The lower end as an exact figure; "under 100" has none."""
        return None if self.form in ("under", "at most") else min(self._printed, key=_VALUE)

    @property
    def greatest(self) -> "Quantity | None":
        """The upper end as an exact figure; "at least 100" has none."""
        return None if self.form in ("at least", "more than") else max(self._printed, key=_VALUE)

    @property
    def alternatives(self) -> tuple["Quantity", ...]:
        """The figure itself, or each reading of one that is unsettled."""
        return self._printed if self.form == "either" else (self,)

    @property
    def _printed(self) -> tuple["Quantity", ...]:
        values = (self.value,) if self.other is None else (self.value, self.other)
        return tuple(Quantity(value, self.unit) for value in values)

    @property
    def ends(self) -> Interval:
        """All values that the words allow, with no room for rounding."""
        least, greatest = self.least, self.greatest
        return Interval(
            least.value + _HAIR * (self.form == "more than") if least else Decimal(0),
            greatest.value - _HAIR * (self.form == "under") if greatest else Decimal(LARGEST),
        )

    @property
    def dimension(self) -> Dimension:
        if not self.unit:
            return "number"
        if self.unit in _SECONDS:
            return "duration"
        return "speed" if self.unit.endswith("/s") else "size"

    @property
    def is_binary(self) -> bool:
        return self.unit.endswith("iB")

    @property
    def rounding(self) -> Interval:
        """All values that round to the printed one: 21.3 is 21.25 to 21.35."""
        if not self.is_exact:
            least, greatest, ends = self.least, self.greatest, self.ends
            return Interval(
                least.rounding.low if least and self.form != "more than" else ends.low,
                greatest.rounding.high if greatest and self.form != "under" else ends.high,
            )
        half = Decimal(5).scaleb(min(int(self.value.as_tuple().exponent), 0) - 1)
        return Interval(max(self.value - half, Decimal(0)), self.value + half)

    def scale(self, base: Base = Base.DECIMAL) -> Decimal:
        """One unit in bytes, bits a second or seconds."""
        if self.dimension in ("number", "duration"):
            return _SECONDS.get(self.unit, Decimal(1))
        power = _PREFIXES.index(self.unit[0]) + 1
        if self.dimension == "speed":
            return Decimal(1000**power)
        if self.is_binary or base is Base.BINARY:
            return Decimal(1024**power)
        above_giga = max(power - 3, 0) if base is Base.MIXED else 0
        return Decimal(1000 ** (power - above_giga) * 1024**above_giga)

    def amount(self, base: Base = Base.DECIMAL) -> Decimal:
        """The printed value in bytes, bits a second or seconds."""
        return self.value * self.scale(base)

    def reading(self, base: Base) -> Interval:
        return self.rounding * self.scale(base)

    @property
    def extent(self) -> Interval:
        """From the least that the figure can mean to the most."""
        return Interval(self.reading(Base.DECIMAL).low, self.reading(Base.BINARY).high)

    def meets(self, other: "Quantity") -> bool:
        """Whether some reading of this figure equals some reading of the other."""
        return self.dimension == other.dimension and any(
            self.reading(mine).meets(other.reading(theirs)) for mine in Base for theirs in Base
        )


def between(low: Quantity, high: Quantity) -> Quantity | None:
    """Return the range of two figures, in the first one's unit; None unless they rise."""
    if low.dimension != high.dimension:
        return None
    top = high.value if high.unit == low.unit else _converted(high, low)
    return Quantity(low.value, low.unit, "range", top) if low.value < top < LARGEST else None


def _converted(figure: Quantity, like: Quantity) -> Decimal:
    return round(figure.amount(Base.BINARY) / like.scale(Base.BINARY), 3).normalize() + 0


def apart(one: Decimal, other: Decimal) -> Decimal:
    """How many times the greater of two values is the lesser."""
    return max(one, other, _HAIR) / max(min(one, other), _HAIR)


def nearest(values: Iterable[Decimal], to: Decimal) -> Decimal:
    """Choose among the readings of a `1,536`. They lie too far apart for both to be near."""
    return min(values, key=lambda value: apart(value, to))


def size_unit(spelling: str) -> str | None:
    """Return `GiB` for `GIB` or `gibibytes`, and None for what is no unit of size."""
    if not _SIZE.fullmatch(spelling):
        return None
    lower = spelling.lower()
    is_binary = lower[1:3] in ("i", "ib") or lower[2:4] == "bi"
    return lower[0].upper() + ("iB" if is_binary else "B")


def speed_unit(spelling: str) -> str | None:
    """Return `Gb/s` for `GbE`, `Gbit/s` or `Gigabit`, and None for what is no link speed."""
    match = _SPEED.fullmatch(spelling)
    return f"{match[1].upper()}b/s" if match else None
