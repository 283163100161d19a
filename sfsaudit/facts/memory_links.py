"""Which rows of the memory tables a stated amount of memory can be about."""

from sfsaudit.facts.claims import MACHINES, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.linking import linker
from sfsaudit.facts.memory import Amount, Bank, banks
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.units import Unit, units
from sfsaudit.facts.vocabulary import word_set

_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_configuration", "lg_notes", "testbed")
_MEMORY_WORDS = {"memory", "ram", "dram", "main", "system", "total"}


def banks_for(facts: Facts, amount: Amount) -> list[Bank]:
    """Return the rows that the amount may describe, the likeliest first; none if its owner has no row."""
    sentence = amount.claim.sentence
    if sentence.origin == "memory" and amount.claim.scope != "total":
        own = [row for row in facts.of(banks) if row.row is sentence.row]
        return own + [row for row in facts.of(banks) if own and row not in own and row.words & own[0].words - _MEMORY_WORDS]
    rows = [row for row in facts.of(banks) if amount.sort in row.sorts]
    if amount.sort in ("main", "cache"):
        rows += [row for row in facts.of(banks) if row not in rows]
    owner, unit = _owner(facts, amount), _described_unit(facts, amount)
    if unit and (unit.kind in ("switch", "drive", "cpu") or unit.roles & {"admin"}):
        return []
    if owner and (owner.kind in ("switch", "drive", "cpu") or "admin" in owner.roles):
        return []
    words = set(amount.words) | (owner.words if owner else set()) | (unit.words if unit else set())
    roles = (owner.roles if owner else frozenset()) | (unit.roles if unit else frozenset())
    if owner and (owner.noun.endswith("vm") or "virtual" in roles):
        rows = [row for row in rows if "virtual" in row.roles or owner.noun in row.words or row.is_client_side and "client" in roles]
    if is_about_clients(facts, amount):
        is_prime = "prime" in roles and (unit is None or unit.count <= 2)
        rows = [row for row in rows if row.is_client_side and ("prime" in row.roles or not is_prime)]
    elif unit or (owner and owner.kind in MACHINES and owner.words - {"host", "machine", "node", "server", "instance", "vm"}):
        rows = [row for row in rows if not row.is_client_side or row.words & words - _MEMORY_WORDS - {"node", "server"}]
    if unit and unit.kind in ("adapter", "shelf", "memory", "other", ""):
        rows = [row for row in rows if row.words & unit.words - _MEMORY_WORDS or amount.sort in row.sorts - {"main"} or unit.kind == "memory"]
    if owner and owner.kind in MACHINES:
        words |= {word for linked in facts.of(linker).linked(owner)[:1] for word in linked.words}
    telling = words - _MEMORY_WORDS - word_set("inventory", "determiner")
    return sorted(rows, key=lambda row: (amount.sort not in row.sorts, -len(row.words & telling), len(row.sorts)))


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
    if owner and owner.kind not in ("adapter", "cpu", ""):
        return owner
    found = facts.of(mentions)[amount.claim.sentence]
    machine = next((mention for mention in found if mention.kind in MACHINES), None)
    return owner if owner and owner.kind == "cpu" and amount.sort == "cache" else machine or (owner if owner and owner.kind != "cpu" else None)


def _described_unit(facts: Facts, amount: Amount) -> Unit | None:
    return next((unit for unit in facts.of(units) if unit.row is amount.claim.sentence.row), None)
