"""Groups and usable capacities that no reading of the listed drives accounts for."""

from collections.abc import Iterator, Sequence
from itertools import product

from sfsaudit.system.observing.observations import Observation
from sfsaudit.system.observing.survey import Survey
from sfsaudit.system.observing.workings import Working, constant, over, times

Misfit = tuple[Observation, Observation, Working]  # a figure, its source, and what that gives

_GROUPS = ("group", "stripe", "pool")
_HOLDERS = ("node", "array", "pair", "shelf", "pool", "machine")
_MEMBERS = ("drive", "device", "volume", "lun")
_IDLE = frozenset(("spare", "boot", "cache"))
_OTHER_CAPACITIES = frozenset(("raw", "exported", "fileset"))
_REACH = 12  # tokens from a count of groups to their width
_MOST_SPARES = 8  # of a count that only stands near the word
# Formatting costs less than the first share; under the second, the figure is of a part.
_FORMATTED, _A_PART, _OTHER_BASE = 0.84, 0.55, 1.12
_MOST = 20


def unaccounted(prose: Sequence[Observation], survey: Survey) -> Iterator[Misfit]:
    yield from _groups(prose, survey)
    yield from _usable(prose, survey)


def _groups(prose: Sequence[Observation], survey: Survey) -> Iterator[Misfit]:
    """Groups of one width, in all or in each of something, take a lot of drives but for spares."""
    groups = [one for one in prose if one.kind == "count" and one.noun in _GROUPS][:_MOST]
    built = [(one, *found) for one in groups if (found := _width(one, prose)) and one.stated.value]
    own = {one.claim.figure for group, width, _ in built for one in (group, width)}
    counts = survey.observations.get("count", []) if built else []
    counts = [one for one in counts if own.isdisjoint((*one.figures, *one.stated.figures))]
    counts.sort(key=lambda one: "data" not in one.tags)
    lots = {one.count: one for one in counts[::-1] if one.noun in _MEMBERS and one.claim.part}
    if not (built and any(lots)):
        return
    group, width, members = built[0]
    holders = {one.count: one.total for one in counts[::-1] if one.noun in _HOLDERS and one.count}
    owners = group.total.value / group.stated.value if group.total else 1
    taken = {one.stated.value * count for one, _, widths in built for count in widths}
    taken.add(sum(one.stated.value * max(widths) for one, _, widths in built))
    idle = {0, *(n for one in counts if _is_idle(one) for n in (one.count, one.stated.value))}
    for drives, each, spares in product(taken, {1, owners, *holders}, idle):
        if (drives + spares) * each in lots or drives * each + spares in lots:
            return
    # Only a lot that whole groups would fill says what the count should be.
    span = width.stated
    if width.kind == "layout" or len(members) > 1:
        span = constant(max(members), f"{max(members):.0f} drives a group")
    if owners != 1:
        span = times(holders.get(round(owners)) or constant(owners), span)
    plainest = sorted(lots.items(), key=lambda one: ("data" not in one[1].tags, -one[0]))
    for count, lot in plainest if span.value else ():
        if (
            lot.total
            and not count % span.value
            and 0.5 < count / span.value / group.stated.value < 2
        ):
            yield group, lot, over(lot.total, span)
            return


def _is_idle(one: Observation) -> bool:
    is_near = "spare" in one.claim.mentions and one.stated.value <= _MOST_SPARES
    return is_near or one.noun == "spare" or not _IDLE.isdisjoint(one.tags)


def _width(
    groups: Observation, prose: Sequence[Observation]
) -> tuple[Observation, set[float]] | None:
    """Return the figure that gives a group's members, with and without any parity beside it."""
    figure = groups.claim.figure
    after = [one for one in prose if one.claim.figure.sentence is figure.sentence]
    after = [one for one in after if 0 < one.claim.figure.at - figure.at <= _REACH]
    after = [one for one in after if one.kind in ("layout", "count")]
    if not after:
        return None
    first, *rest = sorted(after, key=lambda one: one.claim.figure.at)
    if first.kind == "layout":
        return first, {sum(divmod(round(first.stated.value * 100), 100))}
    owner = next(iter(first.claim.owners), None)
    is_held = owner and owner.counter is figure and owner.cue in ("holding", "apiece")
    if first.noun != "drive" or not is_held:
        return None
    parity = [one.stated.value for one in rest if "parity" in one.tags | one.words]
    return first, {first.stated.value + more for more in (0, *parity)}


def _usable(prose: Sequence[Observation], survey: Survey) -> Iterator[Misfit]:
    """A usable capacity that no table repeats is not far under what protection leaves."""
    sizes = survey.observations.get("size", [])
    kept = [one for one in sizes if one.origin.startswith(("bom usable", "table usable"))]
    kept = [one for one in kept if one.stated.value]
    for one in [one for one in prose if kept and _is_usable(one)][:_MOST]:
        amount = one.stated.amount
        shares = {source: amount.value / source.stated.amount.value for source in kept}
        is_repeated = any(other.claim.part and other.stated.amount.meets(amount) for other in sizes)
        if is_repeated or any(_FORMATTED <= share <= _OTHER_BASE for share in shares.values()):
            continue
        if short := [source for source, share in shares.items() if _A_PART < share < _FORMATTED]:
            yield one, short[0], short[0].stated


def _is_usable(one: Observation) -> bool:
    claim = one.claim
    is_called = one.noun in ("capacity", "") and _OTHER_CAPACITIES.isdisjoint(one.tags)
    is_called = "usable" in one.tags or (is_called and "usable" in claim.mentions)
    is_of_each = claim.owners and claim.owners[0].cue in ("each", "per", "near", "apiece")
    is_exact = claim.figure.quantity is not None and claim.figure.quantity.is_exact
    return (
        one.kind == "size" and claim.origin == "prose" and is_called and is_exact and not is_of_each
    )
