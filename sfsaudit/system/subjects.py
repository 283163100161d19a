"""The rows that a term is said of: `the 960GB SATA drives`, `the back-end Ethernet switches`."""

from collections.abc import Callable, Iterable

from sfsaudit.prose.cues import Cue
from sfsaudit.prose.nouns import Nouns, Phrase
from sfsaudit.system.model import System
from sfsaudit.system.observing.parts import Part

_TABLES = ("storage", "disks")
_ROLES = frozenset(("boot", "log", "cache", "metadata"))
_MEDIA = frozenset(("flash", "spinning"))
_SIDES = frozenset(("front", "back"))
_TO_ITS_NOUN = 3  # tokens
_BULK = 0.2  # of the largest row's drives


class Subjects:
    """Each method gives no row where the words pick out none."""

    def __init__(self, system: System) -> None:
        parts = system.parts
        self._nouns = system.nouns
        self._tabled = [part for part in parts if part.table in _TABLES]
        self._bought = [part for part in parts if part.table == "bom" and _holds_drives(part)]
        self._ports = [part for part in parts if part.table == "network"]
        plain = [part for part in self._tabled if "data" in part.tags or not part.tags & _ROLES]
        most = max(map(_count, plain), default=0)
        self._bulk = [
            part
            for part in plain
            if _count(part) == most
            or (_count(part) >= _BULK * most and "boot" not in part.mentions)
        ]

    def sizes(self, cue: Cue) -> frozenset[str]:
        phrase = _phrase_of(cue, self._nouns[cue.sentence])
        return frozenset(word for word in (phrase.words if phrase else ()) if word[0] == "$")

    def drives(self, cue: Cue) -> list[Part]:
        """Go by the size, or else by the role. A table's own rows are held against those bought."""
        if not (phrase := _phrase_of(cue, self._nouns[cue.sentence])):
            return []
        sizes = self.sizes(cue)
        if cue.sentence.origin in _TABLES:
            return _those(self._bought, lambda part: part.words & sizes)
        if sizes:
            return _those((*self._tabled, *self._bought), lambda part: part.words & sizes)
        if roles := phrase.tags & _ROLES:
            return _those(self._tabled, lambda part: part.tags & roles)
        return self._bulk if "data" in phrase.tags else []

    def protected(self, cue: Cue) -> list[Part]:
        """A scheme is that of the bulk of the drives, unless its sentence names others."""
        tags = self._nouns[cue.sentence].all_tags
        named = _those(self._tabled, lambda part: part.tags & tags & _ROLES)
        named += _those(self._tabled, lambda p: p.tags & tags & _MEDIA and "boot" not in p.mentions)
        return list(dict.fromkeys((*self._bulk, *named)))

    def ports(self, cue: Cue) -> list[Part]:
        phrase = _phrase_of(cue, self._nouns[cue.sentence])
        sides = phrase.tags & _SIDES if phrase else frozenset()
        return _those(self._ports, lambda part: part.mentions & sides)


def _those(parts: Iterable[Part], fits: Callable[[Part], object]) -> list[Part]:
    return [part for part in parts if fits(part)]


def _count(part: Part) -> int:
    return part.row["qty"].count or 0


def _holds_drives(part: Part) -> bool:
    cells = (nouns for sentences in part.cells.values() for nouns in sentences)
    return part.noun in ("drive", "pack") or any(
        phrase.noun in ("drive", "device") for nouns in cells for phrase in nouns.phrases
    )


def _phrase_of(cue: Cue, nouns: Nouns) -> Phrase | None:
    reach = cue.last + _TO_ITS_NOUN
    return next((one for one in nouns.phrases if one.first < reach and cue.first < one.end), None)
