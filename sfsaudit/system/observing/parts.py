"""The part that each row of a table stands for: its kind, and the words and tags that name it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sfsaudit.model.report import Row, Section
from sfsaudit.prose.nouns import Nouns
from sfsaudit.prose.statements import Statement

_NAMING = ("type", "name", "model", "component", "location", "description")
_FIXED = {"network": "port", "switches": "switch", "tuning": "setting", "software": "software"}
MACHINES = ("node", "client", "array", "pair")
_MODULES = ("dimm", "device", "adapter", "drive")
_NO_EQUIPMENT = ("whole", "network", "capacity", "block", "copy", "work", "ops", "point")
# A later sentence or clause of a description tells of other things than the part itself.
_ASIDES = ("with", "w/", "for", "to", "from", "per", "including", "include", ";", "no", "not")
_OF_GUESTS = frozenset(("client", "virtual"))
_MOST_IDLE = 2
_ROLES = frozenset(("client", "prime", "admin", "virtual", "standby", "metadata"))


@dataclass(frozen=True, eq=False)
class Part:
    """`names` and `tags` are said of the part itself, `words` and `mentions` anywhere in its row.

    `cells` has the sentences of each of the row's text cells.
    """

    section: Section
    table: str
    row: Row
    noun: str
    head: str
    words: frozenset[str]
    tags: frozenset[str]
    mentions: frozenset[str]
    names: frozenset[str]
    cells: dict[str, list[Nouns]]


def part_of(
    section: Section,
    table: str,
    row: Row,
    cells: dict[str, list[Nouns]],
    statements: Sequence[Statement],
) -> Part:
    every = [nouns for sentences in cells.values() for nouns in sentences]
    naming = [cells[key][0] for key in _NAMING if cells.get(key)]
    words = frozenset().union(*(nouns.words for nouns in every))
    mentions = frozenset().union(*(nouns.all_tags for nouns in every))
    noun, head = _noun(table, cells, statements)
    tags = set().union(*map(_own_tags, naming))
    if noun in MACHINES and table == "bom" and (typed := cells.get("type")):
        # A machine's description lists what it holds, and its type tells what it is.
        tags = {*typed[0].all_tags, *(tags & _ROLES)}
    if section.variant == "virtual":
        tags.add("virtual")
    if table == "test_bom":
        tags.add("client")
    if row["nonvolatile"].text.upper().startswith("N") and "V" in row["nonvolatile"].text.upper():
        tags.add("nv")
    if (row["qty"].count or 0) > _MOST_IDLE and noun in MACHINES and table != "memory":
        tags |= {"admin"} if tags & {"prime", "client", "server"} == {"prime"} else set()
        tags -= {"prime", "standby"}  # said of one of them
    if noun == "node" and table == "bom" and "server" not in tags and mentions >= _OF_GUESTS:
        tags |= {"client", "host"}
    if noun in ("node", "array") and tags & {"client", "prime"} and "server" not in tags:
        noun = "client"
    named = (cells[key][0].words for key in ("type", "name", "model") if cells.get(key))
    names = frozenset().union(*named) or words
    return Part(section, table, row, noun, head, words, frozenset(tags), mentions, names, cells)


def _own_tags(nouns: Nouns) -> frozenset[str]:
    """The letters of an order code, as `LG-4`, tell no role."""
    tags = nouns.tags_of(0, _own_end(nouns))
    is_code = nouns.sentence.key == "model" and "-" in nouns.sentence.text.text
    return tags - _ROLES if is_code else tags


def _own_end(nouns: Nouns) -> int:
    ends = (at for at, token in enumerate(nouns.tokens) if at and token.stem in _ASIDES)
    return next(ends, len(nouns.tokens))


def _noun(table: str, cells: dict[str, list[Nouns]], said: Sequence[Statement]) -> tuple[str, str]:
    if table in _FIXED:
        return _FIXED[table], _FIXED[table]
    named = {key: _first_noun(cells[key][0]) for key in _NAMING if cells.get(key)}
    found = [one for one in named.values() if one[0]]
    if table == "processing":
        return named["type"] if named.get("type", ("",))[0] else ("cpu", "cpu")
    if table == "memory":
        return _memory_holder(cells["description"][0]) if cells else ("dimm", "instance")
    if table in ("disks", "storage"):
        is_other = found and found[0][0] in (*MACHINES, "shelf", "volume")
        return found[0] if is_other and table == "storage" else ("drive", "drive")
    if table == "test_bom":
        return next((one for one in found if one[0] in ("switch", "adapter")), ("client", "client"))
    return _bought(named, cells, said)


def _bought(
    named: dict[str, tuple[str, str]], cells: dict[str, list[Nouns]], said: Sequence[Statement]
) -> tuple[str, str]:
    """Tell what a row of the bill of materials is of, from the first noun of each cell."""
    found = [one for one in named.values() if one[0]]
    if named.get("type", ("", ""))[0] == "" and cells.get("type"):
        # A type that is no known part leaves only the description's first words to go by.
        first = cells["description"][0].after(0) if cells.get("description") else None
        found = [one for one in found if one[0] not in MACHINES or (first and first.noun == one[0])]
    noun, head = found[0] if found else ("", "")
    if head == "unit" and not any("server" in nouns[0].all_tags for nouns in cells.values()):
        return "", ""  # of batteries, or of power
    if head == "controller" and named.get("description", ("",))[0] == "adapter":
        return named["description"]
    if noun in ("array", "node") and (pair := next((o for o in found if o[0] == "pair"), None)):
        return pair
    if noun == "drive" and any(map(_counts_contents, said)):
        shelves = (one for one in _all_nouns(cells) if one[0] == "shelf")
        return next(shelves, ("pack", "pack"))
    return noun, head


def _memory_holder(nouns: Nouns) -> tuple[str, str]:
    """An instance is one machine's memory, unless the row is of modules or cards."""
    end = next(
        (at for at, t in enumerate(nouns.tokens) if t.stem in ("(", "with")), len(nouns.tokens)
    )
    named = [(noun, nouns.keys[at]) for at, noun in nouns.nouns.items() if at < end]
    if module := next((one for one in named if one[0] in _MODULES), None):
        return "dimm", module[1]
    machines = [one for one in named if one[0] in MACHINES and one[1] != "system"]
    return machines[-1] if machines else ("dimm", "instance")


def _counts_contents(statement: Statement) -> bool:
    """Whether a row of drives is one of packs or full shelves: `24 x 600GB`, `pack of 12`."""
    owners = [owner.cue for owner in statement.owners[:1]]
    is_spread = bool({"per", "near", "place", "apiece", "each"}.intersection(owners))
    is_sure = bool({"named", "members"} & statement.cues) and "some" not in statement.cues
    is_of_drives = statement.figure.kind == "count" and statement.phrase.noun == "drive"
    is_packed = statement.beside or "members" in statement.cues or "pk" in statement.phrase.words
    return is_of_drives and is_sure and not is_spread and bool(is_packed)


def _first_noun(nouns: Nouns) -> tuple[str, str]:
    at = 0
    while at < _own_end(nouns):
        phrase = nouns.after(at)
        if phrase.noun and phrase.noun not in _NO_EQUIPMENT:
            return phrase.noun, phrase.head
        at = max(phrase.end, at + 1)
    return "", ""


def _all_nouns(cells: dict[str, list[Nouns]]) -> list[tuple[str, str]]:
    return [
        (noun, nouns.keys[at])
        for sentences in cells.values()
        for nouns in sentences
        for at, noun in nouns.nouns.items()
    ]
