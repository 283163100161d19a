"""Observations that follow from others. Each step is typed: none searches for a sum that fits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from sfsaudit.prose.amounts import Amount, exactly
from sfsaudit.prose.figures import MIRROR, Figure
from sfsaudit.system.claims import Claim
from sfsaudit.system.observations import Observation, bracketed, named, number

_Test = Callable[[Observation], bool]
_MOST_ROWS = 24  # more rows of one kind are not told apart by their words
_WITH = (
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
)
_WITHOUT = (
    {"client", "prime"},
    {"prime"},
    {"admin"},
    {"boot"},
    {"virtual"},
    {"boot", "spare", "log", "cache", "metadata"},
    {"boot", "log", "cache", "metadata"},
    {"client", "prime", "nv", "flash"},
    {"client", "prime", "admin", "virtual"},
)
_WHOLES = (
    "disks qty",
    "storage qty",
    "bom qty",
    "network ports",
    "memory total",
    "storage filesystems",
    "storage plain",
    "sum",
    "sum of some",
)
_SIZED_LIKE = {"dimm": "memory", "device": "memory", "volume": "capacity", "filesystem": "capacity"}
_UNITS_OF_POINTS = {"work": "load unit", "ops": "op"}
_JUMBO = Amount((9000.0,), 1, 9216 / 9000)


def sums(rows: Sequence[Observation]) -> Iterator[Observation]:
    """Add up the like rows of a table: all of them, and those of one role, medium or size."""
    alike: dict[object, list[Observation]] = {}
    for one in rows:
        if one.claim.part and (one.claim.is_typed or one.origin.endswith(" row")):
            if one.origin == "memory instances" and ("nv" in one.tags or one.noun == "dimm"):
                continue  # these may be the machines of another row again
            noun = "node" if one.noun == "client" else one.noun
            alike.setdefault(
                (one.claim.part.table, one.origin.rpartition(" ")[2].replace("row", "qty"), noun),
                [],
            ).append(one)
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
    listed = [one for one in counts if one.origin in ("bom qty", "bom row", "sum") and one.count]
    for one in listed:
        if one.noun == "node" and not one.count % 2 and "admin" not in one.tags:
            yield _scaled(one, 0.5, "pair", "pair", f"{bracketed(one.working)} / 2")
        elif one.noun == "pair":
            yield _scaled(one, 2, "node", "node", f"{bracketed(one.working)} x 2")


def others(
    own: Mapping[Figure, Observation],
    observations: Mapping[str, Sequence[Observation]],
    claims: Sequence[Claim],
) -> Iterator[Observation]:
    yield from _of_the_curve(claims)
    yield from _switches(claims, own)
    for one in own.values():
        statement = one.claim.statement
        if statement and statement.parts and statement.parts[0].at > one.figures[0].at:
            members = [one, *(own[figure] for figure in statement.parts if figure in own)]
            yield _sum(members, "list")
            yield from _layout_of(members)
        if one.noun == "core" and one.total and one.origin.endswith(("row", "total")):
            yield replace(
                one, noun="thread", origin="threads", stated=one.stated.times(2), name="thread",
                total=one.total.times(2), said=f"{one.said} x 2 threads",
                working=f"{one.working} x 2 threads",
            )  # fmt: skip
        if one.kind == "layout":
            yield from _of_a_layout(one)
        if one.kind in ("layout", "raid"):
            yield from _protected(one, own)
        if one.kind == "count" and "parity" in one.tags and one.noun != "group":
            yield replace(one, kind="raid", origin="parity", total=None)
        if "jumbo" in one.claim.context and one.kind == "speed":
            yield replace(
                one, kind="count", noun="mtu", origin="jumbo", stated=_JUMBO, owner="", total=None,
                said="jumbo frames", figures=one.figures[:1],
            )  # fmt: skip
        if one.owner and one.kind in ("count", "size") and one.owner not in ("node", "client"):
            yield from _quotients(one, observations[one.kind])


def _having(tag: str) -> _Test:
    return lambda one: tag in one.tags


def _lacking(tags: set[str]) -> _Test:
    return lambda one: one.tags.isdisjoint(tags)


def _worded(word: str) -> _Test:
    return lambda one: word == one.name or (word.startswith(("$", "@")) and word in one.words)


def _sum(members: Sequence[Observation], origin: str) -> Observation:
    first = members[0]
    totals = [one.total for one in members if one.total]
    total = reduce(Amount.plus, totals) if len(totals) == len(members) else None
    working = " + ".join(one.working for one in members)
    is_stated_alike = origin == "list" and len({one.owner for one in members}) == 1
    stated = reduce(Amount.plus, (one.stated for one in members))
    nouns = {one.noun for one in members}
    return replace(
        first,
        noun=first.noun if len(nouns) == 1 else "machine",
        name=first.name if len({one.name for one in members}) == 1 else first.noun,
        origin=origin,
        stated=stated if is_stated_alike or not total else total,
        owner=first.owner if is_stated_alike or not total else "",
        total=total,
        said=" + ".join(one.said for one in members) if is_stated_alike or not total else working,
        working=working,
        figures=tuple(dict.fromkeys(figure for one in members for figure in one.figures)),
        words=frozenset.intersection(*(one.words for one in members)),
        tags=frozenset.intersection(*(one.tags for one in members)),
    )


def _scaled(one: Observation, factor: float, noun: str, name: str, working: str) -> Observation:
    total = exactly(one.count * factor)
    working = f"{named(total.value, name)} ({working})"
    renamed = replace(one, noun=noun, origin="pairs", owner="", name=name)
    return replace(renamed, stated=total, total=total, said=working, working=working)


def _of_a_layout(layout: Observation) -> Iterator[Observation]:
    data, parity = divmod(round(layout.stated.value * 100), 100)
    base = replace(layout, kind="count", noun="drive", origin="layout", owner="group", total=None)
    text = layout.figures[0].text
    for count, tag, said in (
        (data + parity, "", f"{text} drives in a group"),
        (data, "data", f"the data drives of {text}"),
        (parity, "parity", f"the parity drives of {text}"),
    ):
        tags = layout.tags - {"data", "parity"} | {tag} - {""}
        yield replace(base, stated=exactly(count), said=said, tags=tags, name="drive")
    yield replace(base, kind="raid", stated=exactly(parity), said=f"the parity drives of {text}")
    for share, tag in ((data, "usable"), (parity, "parity")) if data else ():
        percent = exactly(100 * share / (data + parity)).widened(0.01)
        said = f"{share}/{data + parity} of {text}"
        yield replace(base, kind="percent", stated=percent, said=said, tags=frozenset([tag]))


def _layout_of(members: Sequence[Observation]) -> Iterator[Observation]:
    """`16 data and 2 parity drives` is 16+2."""
    data, parity = (next((o for o in members if tag in o.tags), None) for tag in ("data", "parity"))
    if data and parity and data is not parity:
        layout = exactly(data.stated.value + parity.stated.value / 100)
        said = f"{number(data.stated.value)} data + {number(parity.stated.value)} parity"
        both = (data.figures[0], parity.figures[0])
        yield replace(
            data, kind="layout", origin="list", stated=layout, total=None, said=said, figures=both
        )


def _protected(scheme: Observation, own: Mapping[Figure, Observation]) -> Iterator[Observation]:
    """A row's drives hold their raw capacity, less what its protection takes."""
    data, parity = divmod(round(scheme.stated.value * 100), 100)
    if scheme.kind == "raid":
        data, parity = (1, 1) if scheme.stated.value == MIRROR else (0, 0)
    part = scheme.claim.part
    for raw in own.values() if part and data else ():
        if raw.claim.part is part and raw.kind == "size" and raw.noun == "drive" and raw.total:
            total = raw.total.times(data / (data + parity))
            working = f"{raw.working} x {data}/{data + parity}"
            yield replace(
                raw, noun="capacity", origin="protected", stated=total, owner="", total=total,
                said=working, working=working, figures=(*raw.figures, scheme.figures[0]),
                tags=raw.tags | {"usable"},
            )  # fmt: skip


def _quotients(each: Observation, wholes: Sequence[Observation]) -> Iterator[Observation]:
    """So much in all, and so much in one, tell how many there are."""
    if not each.stated.value or each.origin.endswith(" row"):
        return
    like = (
        one
        for one in wholes
        if one.total and (one.claim.is_typed or one.claim.part is None) and one.origin in _WHOLES
    )
    sized = _SIZED_LIKE.get(each.noun, each.noun) if each.kind == "size" else each.noun
    rivals = [one for one in like if one.noun == sized and each.figures[0] not in one.figures]
    rivals.sort(
        key=lambda one: (
            -len(one.tags & each.tags) - len(one.words & each.words),
            len(one.tags - each.tags),
        )
    )
    for whole in rivals[:2]:
        assert whole.total
        count = round(whole.total.readings[-1] / each.stated.readings[-1])
        if count > 1 and each.stated.times(count).meets(whole.total):
            total, name = exactly(count), each.owner.lstrip("~")
            working = f"{named(count, name)} ({bracketed(whole.working)} / {each.said})"
            yield replace(
                each, kind="count", noun=each.owner, origin="quotient", stated=total, owner="",
                total=total, said=working, working=working, name=name,
                figures=(each.figures[0], *whole.figures), tags=each.tags | whole.tags,
            )  # fmt: skip


def _switches(claims: Sequence[Claim], own: Mapping[Figure, Observation]) -> Iterator[Observation]:
    rows = [own[c.figure] for c in claims if c.origin == "switches total_ports" and c.figure in own]
    if len(rows) > 1:
        total, said = exactly(len(rows)), f"{len(rows)} rows of the switch table"
        yield replace(
            _sum(rows, "rows"), noun="switch", stated=total, total=total, said=said, working=said,
            name="switch",
        )  # fmt: skip


def _of_the_curve(claims: Sequence[Claim]) -> Iterator[Observation]:
    columns: dict[str, list[Claim]] = {}
    for claim in claims:
        if claim.origin.startswith("performance") and claim.figure.amount:
            columns.setdefault(claim.figure.sentence.key, []).append(claim)
    for key, points in columns.items():
        unit = {"load": "", "ops": " ops/s", "latency": " ms", "megabytes": " MB/s"}[key]
        yield _of_point(points[-1], "peak", f"{points[-1].figure.text}{unit} at the last point")
        yield _of_point(points[0], "first", f"{points[0].figure.text}{unit} at the first point")
        if key == "ops":
            count, said = exactly(len(points)), f"{len(points)} points on the curve"
            last = _of_point(points[-1], "points", said)
            yield replace(last, noun="point", stated=count, total=count, name="point")


def _of_point(claim: Claim, origin: str, said: str) -> Observation:
    figure = claim.figure
    assert figure.amount
    total = figure.amount if figure.kind != "duration" else None
    return Observation(
        claim, figure.kind, claim.noun, origin, figure.amount, "", total, said, said, (figure,),
        frozenset(), claim.tags, _UNITS_OF_POINTS.get(claim.noun, claim.noun),
    )  # fmt: skip
