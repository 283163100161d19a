"""Which rows of the memory tables a stated amount of memory can be about."""

from sfsaudit.facts.amounts import Amount
from sfsaudit.facts.claims import mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.matching import is_general, is_named, linked_units
from sfsaudit.facts.memory import Bank, banks
from sfsaudit.facts.mentions import MACHINES, Mention
from sfsaudit.facts.units import MOST_PRIMES, Unit, units_in
from sfsaudit.prose.vocabulary import word_set

_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_configuration", "lg_notes", "testbed")
_ANY_MACHINE = {"host", "machine", "node", "server", "instance", "vm", "physical"}
_NO_WORDS: frozenset[str] = frozenset()


def banks_for(facts: Facts, amount: Amount) -> list[Bank]:
    """Return the rows that it may describe, the likeliest first; none if its owner has no row."""
    if amount.claim.sentence.origin == "memory":
        return _own_and_alike(facts, amount)
    owner, unit = _owner(facts, amount), _described_unit(facts, amount)
    if any(thing and _is_exempt(thing) for thing in (owner, unit)):
        return []
    may_be_any = amount.sort in ("main", "cache") or not amount.is_named
    rows = [row for row in facts.of(banks) if may_be_any or amount.sort in row.sorts]
    rows = _of_side(facts, amount, rows, owner, unit)
    if unit and unit.kind not in MACHINES | {"memory"}:
        # A card's own memory is not its host's main memory.
        rows = [r for r in rows if _shared(r, unit.words) or amount.sort in r.sorts - {"main"}]
    for name in _names(facts, amount, owner, unit):
        rows = _best_named(rows, name, amount.sort)
    return sorted(
        rows, key=lambda r: (amount.sort not in r.sorts, -len(r.words & amount.words), len(r.sorts))
    )


def is_about_clients(facts: Facts, amount: Amount) -> bool:
    things = (_owner(facts, amount), _described_unit(facts, amount))
    return (
        amount.claim.sentence.section.key in _CLIENT_SECTIONS
        or "client" in amount.claim.mention.roles
        or any(thing and thing.kind == "client" for thing in things)
    )


def _shared(row: Bank, words: frozenset[str]) -> int:
    return len(row.words & words - word_set("inventory", "any_memory"))


def _own_and_alike(facts: Facts, amount: Amount) -> list[Bank]:
    own = [row for row in facts.of(banks) if row.row is amount.claim.sentence.row]
    return own + [
        row for row in facts.of(banks) if own and row not in own and _shared(row, own[0].words)
    ]


def _is_exempt(thing: Mention | Unit) -> bool:
    return thing.kind in ("switch", "drive", "cpu") or "admin" in thing.roles


def _of_side(
    facts: Facts, amount: Amount, rows: list[Bank], owner: Mention | None, unit: Unit | None
) -> list[Bank]:
    """Keep the clients' rows or the storage's, the physical or the virtual."""
    if is_about_clients(facts, amount):
        is_prime = any(thing and "prime" in thing.roles for thing in (owner, unit))
        is_prime = is_prime and (unit is None or unit.count <= MOST_PRIMES)
        return [row for row in rows if row.is_client_side and _fits_prime(row, is_prime)]
    if owner and (owner.noun.endswith("vm") or "virtual" in owner.roles):
        return [row for row in rows if "virtual" in row.roles or owner.noun in row.words]
    machine = owner if owner and owner.kind in MACHINES else None
    if unit or (
        machine and is_named(machine, linked_units(facts, machine)) and not is_general(machine)
    ):
        rows = [row for row in rows if row.section.variant != "virtual"] or rows
    if (unit and not unit.is_client_side) or (machine and machine.words - _ANY_MACHINE):
        name = owner.words - _ANY_MACHINE if owner and not unit else None
        return [
            r for r in rows if not r.is_client_side or (name is not None and name <= r.words)
        ] or rows
    return rows


def _fits_prime(row: Bank, is_prime: bool) -> bool:
    return (
        "prime" in row.roles
        if is_prime
        else "prime" not in row.roles or row.instances > MOST_PRIMES
    )


def _names(
    facts: Facts, amount: Amount, owner: Mention | None, unit: Unit | None
) -> list[frozenset[str]]:
    """The words that can single out a row, the most telling first."""
    linked = linked_units(facts, owner) if owner and owner.kind in MACHINES else []
    return [
        unit.words if unit else _NO_WORDS,
        owner.words if owner and owner.kind != "whole" else _NO_WORDS,
        linked[0].words if len(linked) == 1 else _NO_WORDS,
        amount.words - {"cache"} if amount.is_named or amount.sort == "cache" else _NO_WORDS,
    ]


def _best_named(rows: list[Bank], name: frozenset[str], sort: str) -> list[Bank]:
    """Keep the rows that share most words with a machine's name, and its other sorts of memory."""
    scores = {row: _shared(row, name) for row in rows}
    best = max((score for row, score in scores.items() if sort in row.sorts), default=0)
    return [row for row in rows if scores[row] >= best or (sort not in row.sorts and scores[row])]


def _owner(facts: Facts, amount: Amount) -> Mention | None:
    """The claim's owner; or, where that is only a part, the sentence's first machine."""
    owner = amount.claim.owner
    if owner and (
        owner.kind not in ("adapter", "cpu", "") or (not owner.kind and linked_units(facts, owner))
    ):
        return owner
    if amount.claim.is_of("cpu"):
        if amount.sort == "cache":
            return owner
        owner = None
    found = facts.of(mentions)[amount.claim.sentence]
    return next((mention for mention in found if mention.kind in MACHINES), owner)


def _described_unit(facts: Facts, amount: Amount) -> Unit | None:
    return next(iter(units_in(facts, amount.claim.sentence.row)), None)
