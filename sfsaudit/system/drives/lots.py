"""The drives, as the bill of materials and the storage table list them, in lots of one size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sfsaudit.model.finding import Evidence
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.nouns import Nouns
from sfsaudit.prose.tokens.phrases import tokens
from sfsaudit.system.drives.protection import is_protection, kept_by, split
from sfsaudit.system.observing.observations import Observation
from sfsaudit.system.observing.parts import Part
from sfsaudit.system.observing.workings import Working, constant, times

_SAME_DRIVE = 0.08  # one drive goes by several sizes: 800 GB, 745 GiB and .75 TB
_ROLES = ("data", "boot", "spare", "log", "cache")
_HOLDERS = ("node", "array", "pair", "shelf", "client", "pack")
_MOST_LISTED = 60  # each row of the storage table is held against this many of the bill's
_UNSURE = frozenset(("hedged", "denied", "some", "supposed", "attribute"))
_WITH_SOME = ("including", "include", "incl.", "inclusive", "plus")

Held = Mapping[Part, Sequence[Observation]]


@dataclass(frozen=True, eq=False)
class Lot:
    """`is_inside` another item. `kept` is the share that protection leaves: 8 of 10 drives."""

    part: Part
    drives: Working
    sizing: Observation | None
    media: str
    role: str
    is_inside: bool = False
    kept: tuple[int, int] | None = None

    @property
    def count(self) -> int:
        return int(self.drives.value)

    @property
    def size(self) -> Quantity | None:
        figure = self.sizing and self.sizing.claim.figure
        return figure.sentence.tokens[figure.at].quantity if figure else None

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        sized = self.sizing.stated.evidence("size") if self.sizing else ()
        return (*self.drives.evidence("drives"), *sized)

    def is_like(self, other: "Lot") -> bool:
        """Whether both are of drives of one size."""
        if not (self.sizing and other.sizing):
            return False
        ours, theirs = (lot.sizing.claim.figure.amount for lot in (self, other) if lot.sizing)
        assert ours
        assert theirs
        is_near = abs(ours.value - theirs.value) <= _SAME_DRIVE * max(ours.value, theirs.value)
        return is_near or ours.meets(theirs)


def listed_lots(rows: Mapping[Part, Observation], held: Held) -> list[Lot]:
    """Return the drives in rows of their own, and inside other items. Some may stand as both."""
    lots = []
    for part, quantity in rows.items():
        if part.table != "bom" or not quantity.count:
            continue
        if part.noun in ("drive", "volume"):
            lots.append(_plain(part, quantity, held[part]))
        elif part.noun in _HOLDERS:
            for drives in _counts_of_drives(held[part])[: 1 if part.noun == "pack" else None]:
                if drives.total and drives.count:
                    lots.append(_described(part, drives, drives.total, held[part]))
    apart = [lot for lot in lots[:_MOST_LISTED] if not lot.is_inside]
    return [_completed(lot, apart, []) if lot.is_inside and not lot.sizing else lot for lot in lots]


def tabled_lots(rows: Mapping[Part, Observation], held: Held, listed: Sequence[Lot]) -> list[Lot]:
    """Return the storage table's. Its Qty may count drives, sets or nodes: the bill says which."""
    listed, lots = listed[:_MOST_LISTED], list[Lot]()
    for part, quantity in rows.items():
        if part.table in ("disks", "storage") and quantity.count:
            readings = _readings(part, quantity, held[part])
            reading = max(readings, key=lambda reading: _support(reading, listed))
            is_mixed = sum(one.noun == "drive" for one in _counts_of_drives(held[part])) > 1
            lots += [
                lot if is_mixed and not lot.sizing else _completed(lot, listed, lots)
                for lot in reading
            ]
    # The largest row is no row of spares, whatever it says of them.
    most = max((lot.count for lot in lots if lot.role != "boot"), default=0)
    return [
        replace(lot, role="data") if (lot.role, lot.count) == ("spare", most) else lot
        for lot in lots
    ]


def _counts_of_drives(said: Sequence[Observation]) -> list[Observation]:
    return [
        one
        for one in said
        if one.kind == "count" and one.noun in ("drive", "volume") and one.claim.head != "spare"
        if one.claim.how == "named" and _UNSURE.isdisjoint(one.claim.cues) and one.stated.value
    ]


def _plain(part: Part, quantity: Observation, said: Sequence[Observation]) -> Lot:
    sizes = [one for one in said if _sizes_a_drive(one)]
    sizing = next((one for one in sizes if one.claim.figure.sentence.key == "description"), None)
    sizing = sizing or next(iter(sizes), None)
    named = [nouns for key in ("type", "description") for nouns in part.cells.get(key, ())]
    media = _media(sizing.claim.tags) if sizing else ""
    roles = [role for nouns in named for role in _roles_named(nouns)]
    role = "spare" if "spare" in roles else next(iter(roles), "data")
    return Lot(part, quantity.stated, sizing, media or _media(part.mentions), role)


def _sizes_a_drive(one: Observation) -> bool:
    if one.kind != "size" or one.claim.is_typed or one.stated.value < 1e9:
        return False
    is_whole = "total" in one.claim.cues or not one.claim.tags.isdisjoint(("raw", "usable"))
    return one.noun in ("drive", "volume", "device", "memory", "") and not is_whole


def _described(part: Part, drives: Observation, total: Working, said: Sequence[Observation]) -> Lot:
    """Return the lot of one phrase, as `12 x 3.84 TB data SSDs`."""
    statement = drives.claim.statement
    assert statement
    sizes = [one for one in said if one.kind == "size" and not one.claim.is_typed]
    reach = range(drives.claim.figure.at, statement.phrase.end + 1)
    reach = range(reach.start, reach.stop + (statement.nouns.stem(statement.phrase.end) == "of"))
    near = (one for one in sizes if one.claim.figure.sentence is statement.figure.sentence)
    sizing = next((one for one in near if one.claim.figure.at in reach), None)
    if part.noun == "pack":
        plain = _plain(part, drives, said)
        return replace(plain, drives=total, sizing=sizing or plain.sizing)
    nouns, end = statement.nouns, statement.phrase.end
    breaks = (at for at in range(end, end + 4) if nouns.stem(at) in (",", ";", "and", "plus", "+"))
    tags = nouns.tags_of(drives.claim.figure.at, next(breaks, end + 4))
    role = "boot" if part.noun == "client" else next((r for r in _ROLES if r in tags), "data")
    return Lot(part, total, sizing, _media(tags), role, is_inside=True)


def _readings(
    part: Part, quantity: Observation, said: Sequence[Observation]
) -> Iterator[list[Lot]]:
    """Yield what a row of the storage table can mean, the likeliest first."""
    protection = tokens(part.row["protection"].text or part.row["description"].text)
    plain = replace(_plain(part, quantity, said), kept=kept_by(protection))
    if part.table == "disks":  # the 2008 table counts disks and nothing else
        yield [plain]
        return
    drives = _counts_of_drives(said)
    sets = [one for one in drives if one.claim.statement and one.claim.statement.beside] or drives[
        :1
    ]
    counts_sets = len(sets) > 1 or any(quantity.count % one.stated.value for one in sets)
    if not counts_sets:
        yield [plain]
    sets_of = quantity.stated.called(str(quantity.count))
    ways = [[one.total or one.stated for one in sets]] if quantity.count == 1 else []
    ways += ([times(sets_of, one.stated) for one in sets], [one.stated for one in sets])
    for totals in ways if sets else ():
        lots = [_described(part, *pair, said) for pair in zip(sets, totals, strict=True)]
        if len(lots) == 1:
            yield [replace(plain, drives=lots[0].drives, sizing=lots[0].sizing or plain.sizing)]
        else:
            yield [replace(lot, is_inside=False, kept=plain.kept) for lot in lots]
    if counts_sets:
        yield [plain]
    for token in protection:
        if token.kind == "layout" and is_protection(token):
            members = constant(sum(split(token)), f"({token.text}) drives")
            yield [replace(plain, drives=times(quantity.stated, members))]


def _support(reading: Sequence[Lot], listed: Sequence[Lot]) -> int:
    """Count the lots of a reading whose number the bill of materials has too."""
    support = 0
    for lot in reading:
        counts = [other.count for other in listed if not lot.sizing or lot.is_like(other)]
        support += lot.count in counts or lot.count == sum(counts)
    return support


def _completed(lot: Lot, listed: Sequence[Lot], earlier: Sequence[Lot]) -> Lot:
    """Take a size or medium that a row leaves out from the same drives elsewhere."""
    twins = [o for o in listed if lot.is_like(o) or (not lot.sizing and o.count == lot.count)]
    if not lot.sizing and (lot.role == "spare" or "same" in lot.part.words):
        twins = [other for other in earlier if other.role == "data"][-1:] or twins
    if not twins or not all(twin.is_like(twins[0]) for twin in twins):
        return lot
    return replace(lot, sizing=lot.sizing or twins[0].sizing, media=lot.media or twins[0].media)


def _media(tags: frozenset[str]) -> str:
    media = tags & {"flash", "spinning"}
    return next(iter(media)) if len(media) == 1 else ""


def _roles_named(nouns: Nouns) -> Iterator[str]:
    for at, tags in nouns.tags.items():
        before = nouns.tokens[max(at - 4, 1) : at]
        # "Including 4 spares" gives the role of only some drives, and a "data array" that of none.
        is_of_some = "spare" in tags and any(t.stem in _WITH_SOME or t.whole for t in before)
        is_of_machine = nouns.stem(at + 1) in ("array", "controller", "server")
        if not (is_of_some or is_of_machine or nouns.sentence.is_negated(at)):
            yield from (role for role in _ROLES if role in tags)
