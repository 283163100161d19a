"""Which items of the bills of materials, and which table rows, a mention's words fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from sfsaudit.facts.claims import mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention
from sfsaudit.facts.tallies import Tally, distinct, sums
from sfsaudit.facts.units import Unit, servers, units, units_of
from sfsaudit.prose.phrases import stems
from sfsaudit.prose.vocabulary import word_set

_LISTED = MACHINES | {"shelf", "switch", "adapter", "drive"}
_OF_EITHER_SIDE = {"host", "machine", "vm", "virtual machine", "instance", "system", "guest"}
_IN_PAIRS = ("controller", "storage processor", "sp", "side", "canister")


class _Worded(Protocol):
    @property
    def words(self) -> frozenset[str]: ...


_Row = TypeVar("_Row", bound=_Worded)


def linked_units(facts: Facts, mention: Mention) -> list[Unit]:
    """Return the units that fit the mention's words best."""
    known = facts.of(_known_links)
    key = (mention.kind, mention.noun, mention.words, mention.roles, mention.kind or mention.text)
    if key not in known:
        known[key] = _link(facts, mention)
    return known[key]


def _known_links(facts: Facts) -> dict[object, list[Unit]]:
    """A report calls its machines by the same few names again and again."""
    return {}


def _link(facts: Facts, mention: Mention) -> list[Unit]:
    pool, models = _candidates(facts, mention), mention.models
    telling = mention.words - word_set("inventory", "plain") | ({"storage"} & mention.words)
    scores = {u: len(telling & u.words) + 2 * len(models & u.words) for u in pool}
    most = max(scores.values(), default=0)
    best = [unit for unit, score in scores.items() if score == most]
    kinds = {mention.kind} if mention.kind else MACHINES | {"shelf"}
    best = [unit for unit in best if unit.kind in kinds] or best
    return [unit for unit in best if not unit.roles & {"admin", "prime"} - mention.roles] or best


def is_named(mention: Mention, linked: Sequence[Unit]) -> bool:
    """Whether a unit bears the mention's own noun or model, rather than just being of its kind."""
    noun, models = set(mention.noun.split()), mention.models
    return any(noun <= unit.words or models & unit.words for unit in linked)


def is_general(mention: Mention) -> bool:
    """Whether a mention is of machines in general, as `each host` is."""
    adjectives = mention.words - set(mention.noun.split()) - {"physical", "hardware"}
    return mention.noun in _OF_EITHER_SIDE | {"node", "server"} and not adjectives


def listed_counts(facts: Facts, mention: Mention) -> Iterator[Tally]:
    """Yield how many such things the bills of materials may have, the likeliest first."""
    linked = linked_units(facts, mention)
    named = is_named(mention, linked)
    if mention.noun in _IN_PAIRS and not named:
        arrays = unit_counts(facts, [unit for unit in linked if unit.kind == "array"])
        yield from (replace(tally, count=2 * tally.count) for tally in arrays)
    yield from unit_counts(facts, linked)
    if mention.kind == "pair":
        nodes = unit_counts(facts, servers(facts))
        yield from (
            replace(tally, count=tally.count // 2) for tally in nodes if tally.count % 2 == 0
        )
    if is_general(mention):
        everyone = [
            u for u in _candidates(facts, mention) if not u.parent or mention.kind == "node"
        ]
        yield from unit_counts(facts, everyone)[: 1 if named else None]


def unit_counts(facts: Facts, group: Sequence[Unit]) -> list[Tally]:
    """Return the sums of the units, and their total without the nodes that stand by."""
    found = sums([Tally(unit.count, unit.noun, unit.evidence) for unit in group])
    if not found or group[0].kind != "node":
        return found
    idle = [
        count
        for noun, count in facts.of(_standbys)
        if noun in group[0].words | {group[0].noun, "node"}
    ]
    return found + [replace(found[0], count=found[0].count - count, terms=()) for count in idle]


def machine_counts(facts: Facts) -> list[Tally]:
    """The number of each sort of storage machine and shelf."""
    by_noun: dict[str, list[Unit]] = {}
    for unit in units_of(facts, "node", "array", "pair", "shelf"):
        by_noun.setdefault(unit.noun, []).append(unit)
    return distinct(tally for group in by_noun.values() for tally in unit_counts(facts, group))


def best_named(rows: Sequence[_Row], *names: frozenset[str]) -> list[_Row]:
    """Keep the table rows that share most words with each name in turn."""
    best = list(rows)
    for name in names:
        telling = name - word_set("inventory", "preposition") - word_set("inventory", "determiner")
        most = max((len(row.words & telling) for row in best), default=0)
        best = [row for row in best if len(row.words & telling) == most]
    return best


def _candidates(facts: Facts, mention: Mention) -> list[Unit]:
    match mention.kind:
        case "node":
            others = [u for u in units_of(facts, "node") if u.is_client_side or u.is_idle]
            clients = units_of(facts, "client")
            may_be_clients = mention.noun in _OF_EITHER_SIDE or any(
                mention.noun in u.words for u in clients
            )
            return list(
                dict.fromkeys(servers(facts) + others + (clients if may_be_clients else []))
            )
        case "array":
            return units_of(facts, "array", "pair", "node", "shelf", "client")
        case "shelf":
            return units_of(facts, "shelf") or units_of(facts, "array")
        case "":
            return _bearing_the_name(facts, mention)
    return units_of(facts, mention.kind) if mention.kind in _LISTED else []


def _bearing_the_name(facts: Facts, mention: Mention) -> list[Unit]:
    """A bare name, as in `each KH7400`, means the item that has it."""
    names = {token.stem for token in mention.tokens if not token.text.islower()} & mention.words
    return [
        unit
        for unit in facts.of(units)
        if unit.kind in _LISTED
        and names & unit.words - set(stems(unit.row["vendor"].text))
        and not (unit.parent and names <= unit.parent.words)
    ]


def _standbys(facts: Facts) -> list[tuple[str, int]]:
    """The noun and the number of the machines that are said to stand by."""
    stated = {
        (machine.noun, (mention.count if mention.kind in ("node", "") else None) or 1)
        for found in facts.of(mentions).values()
        for mention in found
        if "standby" in mention.roles and mention.kind in ("node", "array", "")
        for machine in found
        if machine.kind == "node" and not any(m.kind == "port" for m in found)
    }
    return sorted(stated)
