"""Sizes compared in every base, and the words for a comparison that holds in only some."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from sfsaudit.checks.arithmetic import plain
from sfsaudit.model.quantity import Base, Quantity

_USUAL = (Base.DECIMAL, Base.BINARY)


@dataclass(frozen=True)
class Fit:
    """A base for each size. `proviso` goes after the working, and is empty if any base will do."""

    bases: tuple[Base, ...]
    proviso: str


def fit(holds: Callable[..., bool], *sizes: Quantity) -> Fit | None:
    """Find bases in which `holds(*bases)` is true, with one base for all the sizes if that does."""
    alike = [(base,) * len(sizes) for base in _USUAL]
    if all(holds(*bases) for bases in alike):
        return Fit(alike[0], "")
    mixed = [*product(_USUAL, repeat=len(sizes)), *product(Base, repeat=len(sizes))]
    bases = next((bases for bases in (*alike, *mixed) if holds(*bases)), None)
    return None if bases is None else Fit(bases, proviso(*zip(sizes, bases, strict=True)))


def proviso(*read: tuple[Quantity, Base]) -> str:
    """Write `, if 48.0 TB is decimal and 46.9 TB is binary (51.57 TB decimal)`."""
    open_to_doubt = [(size, base) for size, base in read if size.scale() != size.scale(Base.BINARY)]
    is_mixed = len({base for _, base in open_to_doubt}) > 1
    said = dict.fromkeys(_named(size, base, converted=is_mixed) for size, base in open_to_doubt)
    return f", if {' and '.join(said)}" if said else ""


def for_rounding(is_needed: bool) -> str:
    return ", allowing for rounding" if is_needed else ""


def _named(size: Quantity, base: Base, *, converted: bool) -> str:
    figure = Quantity(size.value, size.unit)
    name = "decimal GB/1024" if base is Base.MIXED else base.value
    decimal = f" ({plain(figure.amount(base) / figure.scale())} {size.unit} decimal)"
    return f"{figure} is {name}{decimal if converted and base is not Base.DECIMAL else ''}"
