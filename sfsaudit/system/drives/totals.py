"""What the listed drives come to: their number, and their capacity before and after protection."""

from collections.abc import Iterator, Mapping, Sequence

from sfsaudit.prose.amounts import exactly
from sfsaudit.system.drives.lots import Lot
from sfsaudit.system.observing.observations import Observation
from sfsaudit.system.observing.parts import Part
from sfsaudit.system.observing.workings import Working, added, less, share_of, times

_MOST_LOTS = 24  # more are not told apart by their words
_MOST_SPARE_COUNTS = 2


def drive_totals(
    lots: Sequence[Lot], table: str, rows: Mapping[Part, Observation], spares: Sequence[Observation]
) -> Iterator[Observation]:
    """`rows` has each part's quantity, and `spares` the counts of spares that no row has."""
    for which, chosen in _choices(lots[:_MOST_LOTS]):
        first, count = rows[chosen[0].part], added([lot.drives for lot in chosen])
        words = frozenset.intersection(*map(_words, chosen))
        tags = frozenset.intersection(*(_tags(lot) for lot in chosen))

        totals = [("count", "drive", f"{table} {which}", count, tags)] * (count is not first.stated)
        counts = [[lot.drives for lot in chosen]]
        if len(chosen) == 1 and chosen[0].role == "data":
            rests = {one.count: less(count, one.total) for one in spares if one.total}
            for rest in [rest for rest in rests.values() if rest.value > 0][:_MOST_SPARE_COUNTS]:
                totals.append(("count", "drive", f"{table} less spares", rest, tags | {"data"}))
                counts.append([rest])
        for number, drives in enumerate(counts):
            for name, size in _capacities(chosen, drives):
                origin = f"{table} {name} {'less spares' if number else which}"
                totals.append(("size", "capacity", origin, size, tags | {name}))
        for kind, noun, origin, total, told in totals:
            yield Observation(first.claim, kind, noun, origin, total, "", total, words, told, noun)


def _choices(lots: Sequence[Lot]) -> Iterator[tuple[str, Sequence[Lot]]]:
    """Yield the sets that a total may be of. Drives that are listed twice are never added."""
    seen: set[tuple[Lot, ...]] = set()
    for is_inside in (False, True):
        side = [lot for lot in lots if lot.is_inside == is_inside]
        working = [lot for lot in side if lot.role != "boot"]
        choices = [
            ("data", [lot for lot in side if lot.role == "data"]),
            ("working", working),
            ("all", side),
            *(("medium", [o for o in working if o.media == one]) for one in ("flash", "spinning")),
            *(("one size", [other for other in side if other.is_like(lot)]) for lot in side),
            *(("one lot", [lot]) for lot in side),
        ]
        for which, chosen in choices:
            if chosen and tuple(chosen) not in seen:
                seen.add(tuple(chosen))
                yield which, chosen


def _capacities(lots: Sequence[Lot], counts: Sequence[Working]) -> Iterator[tuple[str, Working]]:
    sizes = [lot.sizing.stated for lot in lots if lot.sizing]
    if len(sizes) < len(lots):
        return
    raw = [times(*pair) for pair in zip(counts, sizes, strict=True)]
    yield "raw", added(raw)
    shares = [_share(*lot.kept) for lot in lots if lot.kept]
    if len(shares) == len(lots):
        yield "usable", added([share_of(*pair) for pair in zip(raw, shares, strict=True)])


def _share(data: int, members: int) -> Working:
    return Working(exactly(data / members), f"{data}/{members}")


def _words(lot: Lot) -> frozenset[str]:
    """A row of several lots lends each only the size that is its own."""
    figure = lot.sizing and lot.sizing.claim.figure
    statement = lot.sizing and lot.sizing.claim.statement
    own = {statement.nouns.keys[figure.at]} if figure and statement else set()
    return frozenset({word for word in lot.part.words if word[0] != "$"} | own)


def _tags(lot: Lot) -> frozenset[str]:
    own = {lot.role, lot.media} - {""}
    return frozenset(own) if lot.is_inside else lot.part.tags - {"flash", "spinning"} | own
