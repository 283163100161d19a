"""Dataclasses that are quick to define: lint defines some sixty of them on every start.

`dataclass(frozen=True)` compiles six methods a class. These compile only `__init__`, and leave it
to the type checker to forbid assignment.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[_Class]) -> type[_Class]:
    """Make a dataclass whose instances compare and hash by value."""
    made: Any = entity(cls)
    values = attrgetter(*(one.name for one in fields(made) if one.compare))
    made.__eq__ = lambda self, other: (
        values(self) == values(other) if type(other) is type(self) else NotImplemented
    )
    made.__hash__ = lambda self: hash(values(self))
    return cls


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def entity(cls: type[_Class]) -> type[_Class]:
    """Make a dataclass whose instances are equal only to themselves."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # else dataclass works one out, slowly
    made: Any = dataclass(cls, eq=False, repr=False)
    made.__repr__ = _repr
    return cls


def _repr(self: Any) -> str:
    shown = ", ".join(f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__name__}({shown})"
