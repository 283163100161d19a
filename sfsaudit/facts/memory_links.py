"""Which rows of the memory tables a stated amount of memory can be about."""

from sfsaudit.facts.claims import mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.matching import is_general, is_named, linked_units
from sfsaudit.facts.memory import Amount, Bank, banks
from sfsaudit.facts.mentions import MACHINES, Mention
from sfsaudit.facts.units import Unit, units

_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_configuration", "lg_notes", "testbed")
_ANY_MACHINE = {"host", "machine", "node", "server", "instance", "vm", "physical"}
_MEMORY_WORDS = {
    "of",
    "in",
    "the",
    "and",
    "each",
    "per",
    "with",
    "for",
    "memory",
    "ram",
    "dram",
    "main",
    "system",
    "total",
}


def banks_for(facts: Facts, amount: Amount) -> list[Bank]:
    """Return the rows that the amount may describe, the likeliest first; none if its owner has no row."""
    sentence = amount.claim.sentence
    everything = facts.of(banks)
    if sentence.origin == "memory":
        own = [row for row in everything if row.row is sentence.row]
        return own + [
            row
            for row in everything
            if own and row not in own and row.words & own[0].words - _MEMORY_WORDS
        ]
    owner, unit = _owner(facts, amount), _described_unit(facts, amount)
    if any(
        thing and (thing.kind in ("switch", "drive", "cpu") or "admin" in thing.roles)
        for thing in (owner, unit)
    ):
        return []
    rows = [
        row
        for row in everything
        if amount.sort in row.sorts or amount.sort in ("main", "cache") or not amount.is_named
    ]
    rows = _of_side(facts, amount, rows, owner, unit)
    if unit and unit.kind not in MACHINES | {"memory"}:
        rows = [
            row
            for row in rows
            if row.words & unit.words - _MEMORY_WORDS or amount.sort in row.sorts - {"main"}
        ]
    names = [
        unit.words if unit else frozenset(),
        owner.words if owner and owner.kind != "whole" else frozenset(),
    ]
    if owner and owner.kind in MACHINES and len(linked := linked_units(facts, owner)) == 1:
        names.append(linked[0].words)
    for name in (
        *names,
        amount.words - {"cache"} if amount.is_named or amount.sort == "cache" else frozenset(),
    ):
        rows = _best_named(rows, name, amount.sort)
    return sorted(
        rows,
        key=lambda row: (
            amount.sort not in row.sorts,
            -len(row.words & amount.words),
            len(row.sorts),
        ),
    )


def _of_side(
    facts: Facts, amount: Amount, rows: list[Bank], owner: Mention | None, unit: Unit | None
) -> list[Bank]:
    """Keep the clients' rows or the storage's, the physical or the virtual."""
    roles = (owner.roles if owner else frozenset()) | (unit.roles if unit else frozenset())
    if is_about_clients(facts, amount):
        is_prime = "prime" in roles and (unit is None or unit.count <= 2)
        return [
            row
            for row in rows
            if (row.is_client_side and ("prime" in row.roles) == is_prime)
            or (row.is_client_side and row.instances > 2 and not is_prime)
        ]
    if owner and (owner.noun.endswith("vm") or "virtual" in owner.roles):
        return [row for row in rows if "virtual" in row.roles or owner.noun in row.words]
    if unit or (
        owner
        and owner.kind in MACHINES
        and is_named(owner, linked_units(facts, owner))
        and not is_general(owner)
    ):
        rows = [row for row in rows if row.section.variant != "virtual"] or rows
    if (unit and not unit.is_client_side) or (
        owner and owner.kind in MACHINES and owner.words - _ANY_MACHINE
    ):
        return [
            row
            for row in rows
            if not row.is_client_side
            or (owner and owner.words - _ANY_MACHINE <= row.words and not unit)
        ] or rows
    return rows


def _best_named(rows: list[Bank], name: frozenset[str], sort: str) -> list[Bank]:
    """Keep the rows that share most words with a machine's name, and its other sorts of memory."""
    scores = {row: len(row.words & name - _MEMORY_WORDS) for row in rows}
    best = max((score for row, score in scores.items() if sort in row.sorts), default=0)
    return [row for row in rows if scores[row] >= best or (sort not in row.sorts and scores[row])]


def is_about_clients(facts: Facts, amount: Amount) -> bool:
    owner, unit = _owner(facts, amount), _described_unit(facts, amount)
    return (
        amount.claim.sentence.section.key in _CLIENT_SECTIONS
        or bool(owner and owner.kind == "client")
        or bool(unit and unit.kind == "client")
        or "client" in amount.claim.mention.roles
    )


def _owner(facts: Facts, amount: Amount) -> Mention | None:
    """The claim's owner; or, where that is no machine, the sentence's first machine."""
    owner = amount.claim.owner
    if owner and (
        owner.kind not in ("adapter", "cpu", "") or (not owner.kind and linked_units(facts, owner))
    ):
        return owner
    found = facts.of(mentions)[amount.claim.sentence]
    machine = next((mention for mention in found if mention.kind in MACHINES), None)
    return (
        owner
        if owner and owner.kind == "cpu" and amount.sort == "cache"
        else machine or (owner if owner and owner.kind != "cpu" else None)
    )


def _described_unit(facts: Facts, amount: Amount) -> Unit | None:
    return next((unit for unit in facts.of(units) if unit.row is amount.claim.sentence.row), None)
