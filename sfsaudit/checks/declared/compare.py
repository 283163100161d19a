"""One named figure stands in some relation to another, or to a multiple of it."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from sfsaudit.checks.bases import fit
from sfsaudit.checks.declared import figures
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Interval, Quantity
from sfsaudit.model.rule import Rule
from sfsaudit.system.inventory.named import NamedFigure
from sfsaudit.system.model import System

# A relation holds if it does for some reading of the two figures.
_RELATIONS: dict[str, tuple[str, Callable[[Interval, Interval], bool]]] = {
    "<": ("less than", lambda left, right: left.low < right.high),
    "<=": ("at most", lambda left, right: left.low <= right.high),
    "==": ("equal to", Interval.meets),
    ">=": ("at least", lambda left, right: left.high >= right.low),
    ">": ("more than", lambda left, right: left.high > right.low),
}


def describe(terms: Mapping[str, Any]) -> str:
    left, right = (figures.dimension_of(terms[side]) for side in ("left", "right"))
    if left != right:
        raise SfsauditError(
            f"right: expected a {left} like {terms['left']}, but {terms['right']} is a {right}"
        )
    if not terms.get("factor", 1) < math.inf:
        raise SfsauditError("factor: expected a number above 0")
    words = _RELATIONS[terms["relation"]][0]
    return f"The figure `{terms['left']}` is {words} {_times(terms)}`{terms['right']}`."


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    terms = rule.thresholds
    left, right = (figures.look_up(system, terms[side]) for side in ("left", "right"))
    if isinstance(left, Unchecked) or isinstance(right, Unchecked):
        yield from (side for side in (left, right) if isinstance(side, Unchecked))
        return

    def against(one: Quantity) -> Outcome:
        # Two figures can be equal between the ends of either.
        ideal = one.amount() / right.quantity.scale() / factor if is_equation and factor else None
        return at_both_ends(
            right.quantity,
            lambda other: _compare(
                terms, replace(left, quantity=one), replace(right, quantity=other)
            ),
            ideal=ideal,
        )

    factor, is_equation = figures.decimal(terms.get("factor", 1)), terms["relation"] == "=="
    ideal = right.quantity.amount() * factor / left.quantity.scale() if is_equation else None
    yield at_both_ends(left.quantity, against, ideal=ideal)


def _compare(terms: Mapping[str, Any], left: NamedFigure, right: NamedFigure) -> Outcome:
    words, holds = _RELATIONS[terms["relation"]]
    factor = figures.decimal(terms.get("factor", 1))
    working = f"{left.quantity} {terms['relation']} {_times(terms)}{right.quantity}"
    evidence = (*left.evidence, *right.evidence)
    if holds(figures.readings(left), figures.readings(right) * factor):
        found = fit(
            lambda a, b: holds(figures.reading(left, a), figures.reading(right, b) * factor),
            left.quantity,
            right.quantity,
        )
        return Passed(working + (found.proviso if found else ""), evidence)
    return Failed(
        subject=f"{terms['left']},{terms['right']}",
        message=f"{figures.spoken(terms['left'])} ({left.quantity}) is not {words} "
        f"{_times(terms)}{figures.spoken(terms['right'])} ({right.quantity})",
        working=f"{working} does not hold",
        evidence=evidence,
        values=(*figures.printed_values(left), *figures.printed_values(right)),
        ceiling=figures.ceiling(left, right),
    )


def _times(terms: Mapping[str, Any]) -> str:
    return f"{terms['factor']} x " if terms.get("factor", 1) != 1 else ""
