"""Observations that follow from others. Each step is typed: none searches for a sum that fits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sfsaudit.prose.amounts import Amount, exactly
from sfsaudit.prose.figures import MIRROR, Figure
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.observations import Observation, named
from sfsaudit.system.observing.workings import Working, added, constant, how_many, over, times

_Test = Callable[[Observation], bool]
_MOST_ROWS = 24  # more rows of one kind are not told apart by their words
_WITH = [
    "client",
    "flash",
    "spinning",
    "nv",
    "boot",
    "spare",
    "virtual",
    "data",
    "back",
    "ethernet",
    "fc",
    "front",
]
_WITHOUT = (
    {"client", "prime"},
    {"prime"},
    {"admin"},
    {"boot"},
    {"virtual"},
    {"standby"},
    {"boot", "spare", "log", "cache", "metadata"},
    {"boot", "log", "cache", "metadata"},
    {"client", "prime", "nv", "flash"},
    {"client", "prime", "admin", "virtual"},
)
_WHOLES = (
    *("disks qty", "storage qty", "bom qty", "network ports", "memory total"),
    *("storage filesystems", "storage plain", "sum", "table data", "table less spares"),
)
_SIZED_LIKE = {"dimm": "memory", "device": "memory", "volume": "capacity", "filesystem": "capacity"}
_OF_POINTS = {"load": "", "ops": " ops/s", "latency": " ms", "megabytes": " MB/s"}
_JUMBO = Amount((9000.0,), 1, 9216 / 9000)
_TWO = constant(2)


def sums(rows: Sequence[Observation]) -> Iterator[Observation]:
    """Add up the like rows of a table: all of them, and those of one role, medium or size."""
    alike: dict[object, list[Observation]] = {}
    for one in rows:
        if one.claim.part and (one.claim.is_typed or one.origin.endswith(" row")):
            if one.origin == "memory instances" and ("nv" in one.tags or one.noun == "dimm"):
                continue  # these may be the machines of another row again
            noun = "node" if one.noun == "client" else one.noun
            column = one.origin.rpartition(" ")[2].replace("row", "qty")
            alike.setdefault((one.claim.part.table, column, noun), []).append(one)
    for group in (group for group in alike.values() if 1 < len(group) <= _MOST_ROWS):
        marks = sorted({word for one in group for word in one.words if word[0] in "$@"})
        tests: list[_Test] = [lambda one: True]
        tests += [_having(tag) for tag in _WITH] + [_lacking(tags) for tags in _WITHOUT]
        tests += [_worded(word) for word in marks + sorted({one.name for one in group})]
        chosen = (tuple(filter(test, group)) for test in tests)
        for members in dict.fromkeys(members for members in chosen if len(members) > 1):
            yield _sum(members, "sum" if len(members) == len(group) else "sum of some")


def pairs(counts: Sequence[Observation], claims: Sequence[Claim]) -> Iterator[Observation]:
    """Where the report speaks of pairs, its nodes make half as many, and the other way round."""
    if not any("pair" in claim.context or "ha" in claim.context for claim in claims):
        return
    for one in counts:
        if one.origin in ("bom qty", "bom row", "sum") and one.count and one.total:
            if one.noun == "node" and not one.count % 2 and "admin" not in one.tags:
                yield _counting(one, "pair", "pairs", over(one.total, _TWO))
            elif one.noun == "pair":
                yield _counting(one, "node", "pairs", times(one.total, _TWO))


def others(
    own: Mapping[Figure, Observation],
    observations: Mapping[str, Sequence[Observation]],
    claims: Sequence[Claim],
) -> Iterator[Observation]:
    yield from _of_the_curve(claims)
    yield from _switches(claims, own)
    for one in own.values():
        statement = one.claim.statement
        if statement and statement.parts and statement.parts[0].at > one.claim.figure.at:
            members = [one, *(own[figure] for figure in statement.parts if figure in own)]
            yield _sum(members, "list")
            yield from _layout_of(members)
        if one.noun == "core" and one.total and one.origin.endswith(("row", "total")):
            threads = constant(2, "2 threads")
            stated, total = times(one.stated, threads), times(one.total, threads)
            yield _derived(one, "threads", stated, total, noun="thread", name="thread")
        if one.kind == "layout":
            yield from _of_a_layout(one)
        if one.kind == "count" and "parity" in one.tags and one.noun != "group":
            drives = one.stated.called(named(one.stated.value, "parity drive"))
            yield _derived(one, "parity", drives, kind="raid")
        if "jumbo" in one.claim.context and one.kind == "speed":
            jumbo = Working(_JUMBO, "jumbo frames", one.stated.figures, partly=True)
            yield _derived(one, "jumbo", jumbo, kind="count", noun="mtu", owner="")
        if one.owner and one.kind in ("count", "size") and one.owner not in ("node", "client"):
            yield from _quotients(one, observations[one.kind])


def data_share(scheme: Observation) -> Working | None:
    """Return the share of their capacity that a layout or a mirror leaves to the drives."""
    data, parity = divmod(round(scheme.stated.value * 100), 100)
    if scheme.kind == "raid":
        data, parity = (1, 1) if scheme.stated.value == MIRROR else (0, 0)
    if not data:
        return None
    share, label = exactly(data / (data + parity)), f"{data}/{data + parity}"
    return Working(share, label, scheme.stated.figures, partly=True)


def _derived(
    one: Observation, origin: str, stated: Working, total: Working | None = None, **changes: Any
) -> Observation:
    return replace(one, origin=origin, stated=stated, total=total, other_totals=(), **changes)


def _having(tag: str) -> _Test:
    return lambda one: tag in one.tags


def _lacking(tags: set[str]) -> _Test:
    return lambda one: one.tags.isdisjoint(tags)


def _worded(word: str) -> _Test:
    return lambda one: word == one.name or (word.startswith(("$", "@")) and word in one.words)


def _sum(members: Sequence[Observation], origin: str) -> Observation:
    first = members[0]
    totals = [one.total for one in members if one.total]
    total = added(totals) if len(totals) == len(members) else None
    is_stated_alike = origin == "list" and len({one.owner for one in members}) == 1
    stated = total if total and not is_stated_alike else added([one.stated for one in members])
    return _derived(
        first,
        origin,
        stated,
        total,
        noun=first.noun if len({one.noun for one in members}) == 1 else "machine",
        name=first.name if len({one.name for one in members}) == 1 else first.noun,
        owner="" if stated is total else first.owner,
        words=frozenset.intersection(*(one.words for one in members)),
        tags=frozenset.intersection(*(one.tags for one in members)),
    )


def _counting(one: Observation, noun: str, origin: str, working: Working) -> Observation:
    name = noun.lstrip("~")
    total = working.called(named(working.value, name))
    return _derived(one, origin, total, total, kind="count", noun=noun, owner="", name=name)


def _of_a_layout(layout: Observation) -> Iterator[Observation]:
    data, parity = divmod(round(layout.stated.value * 100), 100)
    text, base = (
        layout.claim.figure.text,
        replace(layout, noun="drive", name="drive", owner="group"),
    )
    untagged = layout.tags - {"data", "parity"}
    shares = ((data, "usable"), (parity, "parity")) if data else ()
    for kind, amount, label, tags in (
        ("count", exactly(data + parity), f"{text} drives", untagged),
        ("count", exactly(data), f"the data drives of {text}", untagged | {"data"}),
        ("count", exactly(parity), f"the parity drives of {text}", untagged | {"parity"}),
        ("raid", exactly(parity), f"the parity drives of {text}", layout.tags),
        *(
            ("percent", exactly(100 * share / (data + parity)).widened(0.01),
             f"{share}/{data + parity} of {text}", frozenset([tag]))
            for share, tag in shares
        ),
    ):  # fmt: skip
        stated = Working(amount, label, layout.stated.figures, partly=True)
        yield _derived(base, "layout", stated, kind=kind, tags=tags)


def _layout_of(members: Sequence[Observation]) -> Iterator[Observation]:
    """`16 data and 2 parity drives` is 16+2."""
    data, parity = (next((o for o in members if tag in o.tags), None) for tag in ("data", "parity"))
    if data and parity and data is not parity:
        layout = exactly(data.stated.value + parity.stated.value / 100)
        label = f"{data.stated.value:.0f} data + {parity.stated.value:.0f} parity"
        both = data.stated.figures + parity.stated.figures
        yield _derived(data, "list", Working(layout, label, both, partly=True), kind="layout")


def _quotients(each: Observation, wholes: Sequence[Observation]) -> Iterator[Observation]:
    """So much in all, and so much in one, tell how many there are."""
    if each.origin.endswith(" row") or each.owner == each.noun:
        return
    sized = _SIZED_LIKE.get(each.noun, each.noun) if each.kind == "size" else each.noun
    rivals = [
        one
        for one in wholes
        if one.noun == sized
        and one.origin.startswith(_WHOLES)
        and each.claim.figure not in one.figures
        if one.claim.is_typed or one.claim.part is None
    ]
    rivals.sort(
        key=lambda one: (
            -len(one.tags & each.tags) - len(one.words & each.words),
            len(one.tags - each.tags),
        )
    )
    for whole in rivals[:2]:
        if not (whole.total and each.stated.value):
            continue
        count = how_many(whole.total, each.stated)
        if count.value > 1 and each.stated.amount.times(count.value).meets(whole.total.amount):
            counting = _counting(each, each.owner, "quotient", count)
            yield replace(counting, tags=each.tags | whole.tags)


def _switches(claims: Sequence[Claim], own: Mapping[Figure, Observation]) -> Iterator[Observation]:
    rows = [own[c.figure] for c in claims if c.origin == "switches total_ports" and c.figure in own]
    if len(rows) > 1:
        ports = _sum(rows, "rows")
        label = f"{len(rows)} rows of the switch table"
        total = Working(exactly(len(rows)), label, ports.figures, partly=True)
        yield _derived(ports, "rows", total, total, noun="switch", name="switch")


def _of_the_curve(claims: Sequence[Claim]) -> Iterator[Observation]:
    columns: dict[str, list[Claim]] = {}
    for claim in claims:
        if claim.origin.startswith("performance") and claim.figure.amount:
            columns.setdefault(claim.figure.sentence.key, []).append(claim)
    for key, points in columns.items():
        for claim, place in ((points[-1], "last"), (points[0], "first")):
            figure = claim.figure
            assert figure.amount
            label = f"{figure.text}{_OF_POINTS[key]} at the {place} point"
            yield _of_point(claim, place, claim.noun, Working(figure.amount, label, (figure,)))
        if key == "ops":
            label, last = f"{len(points)} points on the curve", points[-1]
            count = Working(exactly(len(points)), label, (last.figure,), partly=True)
            yield _of_point(last, "points", "point", count)


def _of_point(claim: Claim, origin: str, noun: str, stated: Working) -> Observation:
    kind = claim.figure.kind
    total = stated if kind != "duration" else None
    return Observation(claim, kind, noun, origin, stated, "", total, frozenset(), claim.tags, noun)
