"""Links that the words alone establish. A figure that fails one conflicts, however it ranks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sfsaudit.ledger.judging.accounting import unaccounted
from sfsaudit.ledger.linking.links import DIFFERS, Link
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.amounts import amount_of, key_of
from sfsaudit.prose.figures import Figure
from sfsaudit.system.observing.observations import Observation
from sfsaudit.system.observing.survey import Survey
from sfsaudit.system.observing.workings import Working, added, less, over, times

_DOUBTS = frozenset(("hedged", "denied", "some", "supposed", "far supposed"))
_OTHER_NETWORKS = frozenset(("admin", "back", "trunk", "infiniband", "virtual"))
_IDENTIFIER = re.compile(r"[A-Za-z]\w*[._]\w[\w.]*")
_SET_TO = re.compile(r",? *(?:(?:which|was|is|set|raised|increased|lowered|reduced|to|of|at|=) *)+")
_FRAME = 1.03  # a frame, or a switch's limit, is this much more than the payload
_OF_ONE = ("each", "per", "near", "apiece", "a", "later", "former", "subject", "possessive")
_SURELY_OF_ONE = ("each", "per", "apiece", "a")
_MOST_PARITY = 3
_BESIDE = 4  # tokens
_OTHER_UNITS = (60, 1000, 1024, 1024**2)


@dataclass(frozen=True)
class Failing:
    """`is_slight` where the report may mean something that makes both right."""

    figure: Figure
    link: Link
    is_slight: bool = False


def failing(survey: Survey) -> Iterator[Failing]:
    said = [one for one in survey.of.values() if _DOUBTS.isdisjoint(one.claim.cues)]
    prose = [one for one in said if one.claim.origin == "prose"]
    beside: dict[object, list[Observation]] = {}
    for one in (one for kind in survey.observations.values() for one in kind):
        beside.setdefault(one.claim.figure.sentence, []).append(one)
    yield from _frames(prose, said)
    yield from _settings(prose, said)
    yield from _adapters(prose, survey)
    yield from _levels(said, beside)
    yield from _members(survey)
    yield from _of_each(prose)
    yield from _subtotals(said, survey)
    yield from _modules(prose, survey)
    yield from _swapped_units(said)
    yield from _one_for_all(prose, survey)
    yield from _all_for_one(prose, survey)
    untyped = [one for one in said if not one.claim.is_typed]
    yield from (_against(*misfit) for misfit in unaccounted(untyped, survey))


def _against(one: Observation, source: Observation, term: Working | None = None) -> Failing:
    term = term or source.stated
    link = Link(1, source, term, None, DIFFERS, term.value, key_of(term.value))
    return Failing(one.claim.figure, link)


def _frames(prose: Sequence[Observation], said: Sequence[Observation]) -> Iterator[Failing]:
    """An MTU of no particular network is one of those that the tables give."""
    sizes = [one for one in said if one.noun == "mtu" and one.kind == "count"]
    tabled = [one for one in sizes if one.claim.part]
    tuned = next((one for one in tabled if one.claim.origin == "tuning value"), None)
    for one in (one for one in prose if one in sizes and one.claim.how == "named"):
        ratios = (one.stated.value / other.stated.value for other in tabled if other.stated.value)
        is_plain = _OTHER_NETWORKS.isdisjoint(one.claim.mentions)
        if tuned and is_plain and not any(1 / _FRAME <= ratio <= _FRAME for ratio in ratios):
            yield _against(one, tuned)


def _settings(prose: Sequence[Observation], said: Sequence[Observation]) -> Iterator[Failing]:
    """`io_workers was set to 48` is the value in that parameter's row."""
    rows: dict[str, list[Observation]] = {}
    for one in said:
        if one.claim.origin == "tuning value" and one.claim.part:
            rows.setdefault(one.claim.part.row["name"].text, []).append(one)
    for one in (one for one in prose if rows and one.kind == "count"):
        figure = one.claim.figure
        before = figure.sentence.text.text[: figure.start]
        names = list(_IDENTIFIER.finditer(before))
        if names and _SET_TO.fullmatch(before, names[-1].end()):
            values = rows.get(names[-1][0], [])
            if values and all(v.kind == "count" and not _is_alike(one, v) for v in values):
                yield _against(one, values[0])


def _is_alike(one: Observation, other: Observation) -> bool:
    low, high = sorted((one.stated.value, other.stated.value))
    return any(low * factor == high for factor in (1, *_OTHER_UNITS))


def _adapters(prose: Sequence[Observation], survey: Survey) -> Iterator[Failing]:
    """An Ethernet adapter runs at a speed that some row of adapters or ports has."""
    speeds = [one for one in survey.of.values() if one.kind == "speed" and one.claim.part]
    fitted = [one for one in speeds if _may_be_of_adapter(one)]
    listed = [one for one in fitted if "adapter" in (one.noun, _row_noun(one))]
    listed = [one for one in listed if "ethernet" in one.tags]
    for one in (one for one in prose if listed and (one.kind, one.noun) == ("speed", "adapter")):
        is_plain = "ethernet" in one.tags and _OTHER_NETWORKS.isdisjoint(one.claim.mentions)
        if is_plain and not any(one.stated.amount.meets(o.stated.amount) for o in fitted):
            yield _against(one, listed[0])


def _row_noun(one: Observation) -> str:
    return one.claim.part.noun if one.claim.part else ""


def _may_be_of_adapter(speed: Observation) -> bool:
    part = speed.claim.part
    if not part or part.noun == "switch" or "onboard" in speed.tags:
        return False
    return part.table != "network" or _OTHER_NETWORKS.isdisjoint(part.mentions)


def _levels(
    said: Sequence[Observation], beside: Mapping[object, Sequence[Observation]]
) -> Iterator[Failing]:
    """A RAID level has the parity of the one geometry in its sentence."""
    for one in (one for one in said if one.kind == "raid" and one.stated.value >= 1):
        others = [o for o in beside[one.claim.figure.sentence] if o.kind == "raid" and o is not one]
        is_alone = all(other.origin in ("layout", "parity") for other in others)
        parities = [other.stated.value for other in others]
        if others and is_alone and one.stated.value not in parities and parities[0] <= _MOST_PARITY:
            yield _against(one, others[0])


def _members(survey: Survey) -> Iterator[Failing]:
    """In `16 drives each (14 data + 2 parity)`, the bracket has all of them, or an even share."""
    counts = [one for one in survey.of.values() if (one.kind, one.noun) == ("count", "drive")]
    for whole, one in pairwise(sorted(counts, key=lambda one: one.claim.figure.offset)):
        claim, before = one.claim, whole.claim.figure
        is_next = before.sentence is claim.figure.sentence and "after (" in claim.cues
        if not (is_next and claim.statement and claim.figure.at - before.at <= _BESIDE):
            continue
        rest = [survey.of[part] for part in claim.statement.parts if part in survey.of]
        if "data" in one.tags and any("parity" in other.tags for other in rest):
            left = less(whole.stated, added([other.stated for other in rest]))
            width = one.stated.value + whole.stated.value - left.value
            if left.value > 0 and width and whole.stated.value % width:
                yield _against(one, whole, left)


def _of_each(prose: Sequence[Observation]) -> Iterator[Failing]:
    """Two sentences that start `Each pair had` and count the same thing give one number."""
    first: dict[object, Observation] = {}
    for one in prose:
        claim = one.claim
        owner = claim.owners[0] if claim.owners else None
        is_had = owner and (owner.phrase.first, owner.phrase.end + 1) == (1, claim.figure.at)
        is_had = is_had and owner and owner.cue == "each"
        if owner and is_had and one.kind == "count" and claim.how == "named" and one.noun[0] != "~":
            verb = claim.figure.sentence.tokens[owner.phrase.end].stem
            slot = (owner.phrase.words, verb, one.noun, claim.words - {claim.head})
            if first.setdefault(slot, one).stated.value != one.stated.value:
                yield _against(first[slot], one)


def _subtotals(said: Sequence[Observation], survey: Survey) -> Iterator[Failing]:
    """In `each controller has 4 ports on the switch (8 ports)`, the bracket has all of them."""
    counts = [one for one in said if one.kind == "count" and one.claim.how == "named"]
    for each, one in pairwise(counts):
        claim, owner = one.claim, next(iter(each.claim.owners), None)
        is_bracket = {"after (", "before )"} <= claim.cues and claim.words == {claim.head}
        is_alike = each.claim.figure.sentence is claim.figure.sentence and each.name == one.name
        if is_bracket and is_alike and owner and owner.cue == "each":
            counted = (parts for _, parts in survey.counted(owner, claim))
            bought = next((parts for parts in counted if parts.origin.startswith("bom")), None)
            if bought and bought.total and bought.count * each.stated.value != one.stated.value:
                yield _against(one, each, times(bought.total, each.stated))


def _swapped_units(said: Sequence[Observation]) -> Iterator[Failing]:
    """In `672 TiB (611.2 TB)`, each number has the other's unit."""
    sizes = [one for one in said if one.kind == "size" and one.claim.figure.quantity]
    for one, other in pairwise(sizes):
        first, second = one.claim.figure, other.claim.figure
        if first.sentence is second.sentence and second.at - first.at <= _BESIDE:
            ours, theirs = first.quantity, second.quantity
            if ours and theirs and not one.stated.amount.meets(other.stated.amount):
                swapped = Quantity(ours.value, theirs.unit), Quantity(theirs.value, ours.unit)
                is_of_bases = ours.unit != theirs.unit and ours.unit[0] == theirs.unit[0]
                if is_of_bases and amount_of(swapped[0]).meets(amount_of(swapped[1])):
                    yield _against(one, other)


def _one_for_all(prose: Sequence[Observation], survey: Survey) -> Iterator[Failing]:
    """A total of memory is not the size of one instance among several."""
    sizes = survey.observations.get("size", [])
    totals = [one for one in sizes if one.claim.origin.startswith("memory total")]
    rows = {one.claim.part: one for one in sizes if one.origin == "memory size"}
    for one in (one for one in prose if (one.kind, one.noun) == ("size", "memory")):
        claim, amount = one.claim, one.stated.amount
        is_of_one = any(owner.cue in _OF_ONE for owner in claim.owners)
        if "total" not in claim.cues or is_of_one or (claim.statement and claim.statement.beside):
            continue
        if not any(total.stated.amount.meets(amount) for total in totals):
            alike = (
                t
                for t in totals
                if (row := rows.get(t.claim.part)) and row.stated.amount.meets(amount)
            )
            yield from (_against(one, total) for total in list(alike)[:1])


def _all_for_one(prose: Sequence[Observation], survey: Survey) -> Iterator[Failing]:
    """The memory of each of several machines is not what the tables give for all of them."""
    sizes = [one for one in survey.observations.get("size", ()) if one.noun == "memory"]
    tabled = [one for one in sizes if one.claim.origin != "prose"]
    totals = [(one, one.total) for one in tabled if one.total]
    eaches = [one.stated.amount for one in tabled if one.total is not one.stated]
    for one in (one for one in prose if one in sizes and "total" not in one.claim.cues):
        claim, amount = one.claim, one.stated.amount
        is_of_one = claim.owners and claim.owners[0].cue in _SURELY_OF_ONE
        found = survey.counted(claim.owners[0], claim) if is_of_one else []
        counts = [parts.total for _, parts in found if parts.total and parts.count]
        shares = [total.amount.shared_by(count.value) for _, total in totals for count in counts]
        if not counts or any(amount.meets(other) for other in (*shares, *eaches)):
            continue
        for whole, total in totals:
            share = over(total, counts[0])
            if total.amount.meets(amount) and any(map(share.amount.meets, eaches)):
                yield _against(one, whole, share)
                break


def _modules(prose: Sequence[Observation], survey: Survey) -> Iterator[Failing]:
    """Memory modules that prose counts are those of a row of the memory table."""
    typed = [one for one in survey.of.values() if one.claim.origin.startswith("memory ")]
    sizes = [one for one in typed if one.claim.origin == "memory size"]
    for one in (one for one in prose if (one.kind, one.noun) == ("count", "dimm")):
        statement, owner = one.claim.statement, next(iter(one.claim.owners), None)
        if not (statement and owner and sizes):
            continue
        size, sockets = (survey.of.get(f) if f else None for f in (statement.beside, owner.counter))
        if size and sockets and sockets.noun == "cpu" and sockets.owner == "node":
            held = times(sockets.stated, times(one.stated, size.stated))
            if not any(held.amount.meets(row.stated.amount) for row in (*sizes, *typed)):
                row = max(sizes, key=lambda row: ("client" not in row.tags, row.stated.value))
                yield _against(one, row, over(row.stated, times(sockets.stated, size.stated)))
        elif "nv" in one.tags and owner.cue == "each" and not any(w[0] == "$" for w in one.words):
            yield from _instances(one, typed, survey)


def _instances(one: Observation, typed: Sequence[Observation], survey: Survey) -> Iterator[Failing]:
    """The row may be of one node's modules together."""
    rows = [row for row in typed if row.claim.origin == "memory instances" and "nv" in row.tags]
    name = one.claim.owners[0].phrase.head
    listed = (row for part, row in survey.rows.items() if name in part.names)
    nodes = [row for row in listed if row.origin == "bom qty" and row.noun in ("node", "array")]
    if len(rows) == len(nodes) == 1 and 0 < nodes[0].count * one.stated.value != rows[0].count:
        each = over(rows[0].stated, nodes[0].stated)
        yield replace(_against(one, rows[0], each), is_slight=True)
