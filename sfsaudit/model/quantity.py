"""Printed figures as intervals: two figures conflict only when no reading makes them meet."""

import re
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from typing import Literal

from sfsaudit.model.frozen import frozen

Dimension = Literal["number", "size", "speed", "duration"]

_NUMBER = r"\d{1,3}(?:[,' \u00a0\u202f]\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+"
_FIGURE = re.compile(rf"({_NUMBER})(?![\d,]\d|\d)\s?([A-Za-z/]*)")
_SIZE = re.compile(r"(?i)([kmgtpe])(i?)b?|(kilo|mega|giga|tera|peta|[kmgtp][ei]bi)bytes?")
_SPEED = re.compile(r"(?i)([mgt])(?:ig(?:abit)?|egabit|b(?:it)?)?s?(?:e|ps|/s(?:ec)?)?")
LARGEST = 10**13  # more is an id or noise, and products of it would outgrow Decimal
_PREFIXES = "KMGTPE"
_SECONDS = {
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


@frozen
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


@frozen
class Quantity:
    """A figure as printed. `value` keeps its printed decimals, which set its rounding.

    `unit` is empty, a size (`GB`, `TiB`), a speed (`Gb/s`) or a duration (`h`).
    """

    value: Decimal
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.value:f} {self.unit}".rstrip()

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


def size_unit(spelling: str) -> str | None:
    """Return `GiB` for `GIB` or `gibibytes`, and None for what is no unit of size."""
    if not _SIZE.fullmatch(spelling):
        return None
    lower = spelling.lower()
    is_binary = lower[1:] in ("i", "ib") or lower[2:4] == "bi"
    return lower[0].upper() + ("iB" if is_binary else "B")


def speed_unit(spelling: str) -> str | None:
    """Return `Gb/s` for `GbE`, `Gbit/s` or `Gigabit`, and None for what is no link speed."""
    match = _SPEED.fullmatch(spelling)
    return f"{match[1].upper()}b/s" if match else None


@lru_cache(maxsize=1024)
def parse_number(text: str) -> Decimal | None:
    """Return the value of a typed cell that holds one number and nothing else."""
    match = _FIGURE.fullmatch(text.strip())
    return _decimal(match[1]) if match and not match[2] and _decimal(match[1]) < LARGEST else None


def parse_size(text: str) -> Quantity | None:
    """Return the size that a typed cell starts with; a remark may follow it."""
    match = _FIGURE.match(text.strip())
    if match and (unit := size_unit(match[2])) and _decimal(match[1]) < LARGEST:
        return Quantity(_decimal(match[1]), unit)
    return None


def _decimal(digits: str) -> Decimal:
    return Decimal(re.sub(r"[^\d.]", "", digits))
