"""A named figure lies between a least and a greatest value."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from sfsaudit.checks.bases import fit
from sfsaudit.checks.declared import figures
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Quantity, size_unit
from sfsaudit.model.rule import Rule
from sfsaudit.system.inventory.named import NamedFigure
from sfsaudit.system.model import System

_WORDS = {"min": "at least", "max": "at most"}
_EXPECTED = {
    "number": "a number",
    "size": 'a size such as "64 GiB"',
    "duration": 'a time such as "20 ms"',
}


def describe(terms: Mapping[str, Any]) -> str:
    limits = _limits(terms)
    if not limits:
        raise SfsauditError("max: expected min, max or both")
    if len(limits) == 2 and limits["min"].amount() > limits["max"].amount():
        raise SfsauditError(f"min: expected at most {limits['max']}, which is max")
    return f"The figure `{terms['figure']}` is {_range(limits)}."


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    name, limits = rule.thresholds["figure"], _limits(rule.thresholds)
    figure = figures.look_up(system, name)
    if isinstance(figure, Unchecked):
        yield figure
        return
    # Between two limits, a range may fail at both ends and still hold in the middle.
    ideal = limits["min"].amount() / figure.quantity.scale() if len(limits) > 1 else None
    yield at_both_ends(
        figure.quantity,
        lambda end: _within(name, replace(figure, quantity=end), limits),
        ideal=ideal,
    )


def _within(name: str, figure: NamedFigure, limits: Mapping[str, Quantity]) -> Outcome:
    readings, said = figures.readings(figure), f"{figures.spoken(name)} is {figure.quantity}"
    if "min" in limits and readings.high < limits["min"].amount():
        side, sign, limit = "below the minimum", "<", limits["min"]
    elif "max" in limits and readings.low > limits["max"].amount():
        side, sign, limit = "above the limit", ">", limits["max"]
    else:
        found = fit(partial(_holds, figure, limits), figure.quantity)
        base = found.proviso if found else ""
        return Passed(f"{said}, and should be {_range(limits)}{base}", figure.evidence)
    return Failed(
        subject=name,
        message=f"{said}, {side} of {limit}",
        working=f"{figure.quantity} {sign} {limit}",
        evidence=figure.evidence,
        values=tuple(figures.printed_values(figure)),
        ceiling=figures.ceiling(figure),
    )


def _holds(figure: NamedFigure, limits: Mapping[str, Quantity], base: Base) -> bool:
    reading = figures.reading(figure, base)
    is_below = "min" in limits and reading.high < limits["min"].amount()
    return not is_below and not ("max" in limits and reading.low > limits["max"].amount())


def _range(limits: Mapping[str, Quantity]) -> str:
    return " and ".join(f"{_WORDS[key]} {limit}" for key, limit in limits.items())


def _limits(terms: Mapping[str, Any]) -> dict[str, Quantity]:
    dimension = figures.dimension_of(terms["figure"])
    limits = {}
    for key in filter(terms.__contains__, _WORDS):
        limit = _quantity(terms[key], "ms" if dimension == "duration" else "")
        if limit is None or limit.dimension != dimension:
            raise SfsauditError(f"{key}: expected {_EXPECTED[dimension]}, not {terms[key]!r}")
        limits[key] = limit
    return limits


def _quantity(written: str | float, usual_unit: str) -> Quantity | None:
    if not isinstance(written, str):
        return Quantity(figures.decimal(written), usual_unit) if written < math.inf else None
    match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) ?([A-Za-z]+)", written.strip())
    unit = match and (match[2] if match[2] in ("ms", "s") else size_unit(match[2]))
    return Quantity(Decimal(match[1]), unit) if match and unit else None
