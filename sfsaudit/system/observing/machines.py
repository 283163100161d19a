"""Which machines of the bills of materials a phrase or a row speaks of, and on whose side."""

from collections.abc import Sequence

from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.parts import MACHINES, Part

_EQUIPMENT = (*MACHINES, "switch", "shelf")
_SIDES = ("prime", "admin", "client")  # a prime is a client too
_GENERIC = frozenset(("memory", "system", "main", "cpu", "port", "total"))
_MOST = 40


class Machines:
    def __init__(self, parts: Sequence[Part]) -> None:
        listed = (part for part in parts if part.table in ("bom", "test_bom"))
        self._listed = [part for part in listed if part.noun in _EQUIPMENT][:_MOST]
        self._found: dict[object, tuple[Part, ...]] = {}

    def of(self, claim: Claim) -> tuple[tuple[Part, ...], str]:
        """Return the rows that fit a claim's words best, and their side."""
        part, statement = claim.part, claim.statement
        phrases = [statement.phrase] if statement and claim.how == "named" else []
        phrases += (owner.phrase for owner in claim.owners)
        named = next((one for one in phrases if one.noun in _EQUIPMENT), None)
        found: tuple[Part, ...]
        if part and part in self._listed:
            found, tags = (part,), part.tags
        elif named and not (part and named.noun == part.noun):
            tags = named.tags | {"client"} if named.noun == "client" else named.tags
            found = self._fitting(named.noun, named.words, tags)
        else:
            tags = part.tags | part.mentions if part else claim.mentions
            found = self._fitting(part.noun if part else "", claim.context, tags)
        sides = {_side(one.tags | {one.noun}) for one in found}
        said = _side(tags) if tags & {*_SIDES} or not found else ""
        return found, said or (sides.pop() if len(sides) == 1 else "")

    def side_of(self, part: Part) -> str:
        """Tell whose the row of another table is, if its words name machines of one side."""
        sides = {
            _side(one.tags | {one.noun}) for one in self._fitting(part.noun, part.words, part.tags)
        }
        return sides.pop() if len(sides) == 1 else ""

    def _fitting(self, noun: str, words: frozenset[str], tags: frozenset[str]) -> tuple[Part, ...]:
        key = noun, words, tags
        if (found := self._found.get(key)) is None:
            side = _side(tags) if tags & {*_SIDES, "server"} else ""
            fits = [_fit(part, noun, words - _GENERIC, side) for part in self._listed]
            best = max(max(fits, default=0), 1)
            pairs = zip(self._listed, fits, strict=True)
            found = self._found[key] = tuple([part for part, fit in pairs if fit >= best - 0.25])
        return found


def _side(tags: frozenset[str]) -> str:
    return next((side for side in _SIDES if side in tags), "storage")


def _fit(part: Part, noun: str, words: frozenset[str], side: str) -> float:
    fit = sum([2.0 if word[0] == "#" else 1.0 for word in words & part.names])
    fit += 0.3 * min(len(words & part.words), 3) + (noun == part.noun)
    theirs = _side(part.tags | {part.noun})
    if side:
        return fit + (1.5 if side == theirs else -1.5)
    return fit - 0.5 * (theirs != "storage")
