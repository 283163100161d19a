from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

_Match = TypeVar("_Match")

# The stems after the first, and the name of the term's list.
Term: TypeAlias = tuple[tuple[str, ...], str]

def find(
    longest_first: dict[str, tuple[Term, ...]],
    stem_attribute: str,
    make: Callable[[tuple[str, int, int]], _Match],
    tokens: Sequence[object],
    /,
) -> list[_Match]: ...
