"""Filters and orders compared results. Those of different workloads are never ranked together."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from decimal import Decimal, InvalidOperation
from typing import Any, get_args

from sfsaudit.batch.comparing import ComparedResult, Measures
from sfsaudit.engine.configuration.documents import suggestion
from sfsaudit.model.errors import SfsauditError

Condition = Callable[[ComparedResult], bool]

_CONDITION = re.compile(r"\s*(\w+)\s*(<=|>=|!=|<|>|=|~)\s*(.*?)\s*")
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "~": operator.contains,
}
_OF_ENTRY = ("benchmark", "generation", "workload")
COLUMNS = (*_OF_ENTRY, *(field.name for field in fields(Measures)))
_NUMBERS = {
    name
    for name, kind in Measures.__annotations__.items()
    if kind is int or Decimal in get_args(kind)
}


def condition_of(text: str) -> Condition:
    """Read `nodes>=4` or `vendor~acme`. A figure that is unknown meets no condition."""
    if not (parts := _CONDITION.fullmatch(text)):
        raise SfsauditError(f'"{text}" is no condition; write one like nodes>=4 or vendor~acme')
    name, sign, wanted = _column(parts[1]), parts[2], parts[3].casefold()
    if name in _NUMBERS:
        try:
            wanted = Decimal(wanted.replace(",", ""))
        except InvalidOperation:
            wanted = Decimal("nan")
        if sign == "~" or not wanted.is_finite():
            raise SfsauditError(f'"{text}": {name} is a number, so compare it with one')
    return lambda entry: (one := _value(entry, name)) is not None and _TESTS[sign](one, wanted)


def chosen(
    groups: Sequence[Sequence[ComparedResult]], conditions: Sequence[Condition], order: str
) -> list[list[ComparedResult]]:
    """`order` is a column. Without `:asc` or `:desc`, numbers fall and text rises."""
    name, _, way = order.partition(":")
    if way not in ("", "asc", "desc"):
        raise SfsauditError(f'"{order}": after the colon comes asc or desc')
    name = _column(name)
    is_falling = way == "desc" or (not way and name in _NUMBERS)
    found = []
    for group in groups:
        kept = [entry for entry in group if all(holds(entry) for holds in conditions)]
        known = [entry for entry in kept if _value(entry, name) is not None]
        known.sort(key=lambda entry: _value(entry, name), reverse=is_falling)
        found.append(known + [entry for entry in kept if _value(entry, name) is None])
    return list(filter(None, found))


def _column(name: str) -> str:
    if name not in COLUMNS:
        hint = suggestion(name, COLUMNS) or f"; there are {', '.join(COLUMNS)}"
        raise SfsauditError(f'no column is called "{name}"{hint}')
    return name


def _value(entry: ComparedResult, name: str) -> Any:
    value = getattr(entry if name in _OF_ENTRY else entry.figures, name)
    return (value.casefold() or None) if isinstance(value, str) else value
