"""Which rows of the processing table a count of processors or cores is about."""

from sfsaudit.facts.claims import Claim
from sfsaudit.facts.count_wording import words
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.matching import best_named
from sfsaudit.facts.processors import Processors, processors
from sfsaudit.facts.units import Unit, units_in
from sfsaudit.prose.phrases import stems

_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_notes")
_MOST_PRIMES = 2  # an item with more machines than this holds load generators too


def is_of_clients(facts: Facts, claim: Claim) -> bool:
    return claim.sentence.section.key in _CLIENT_SECTIONS or _is_in(facts, claim, "client")


def processor_rows(facts: Facts, claim: Claim, kind: str) -> list[Processors]:
    """Return the rows of a kind that a claim can be about, the likeliest first."""
    rows = facts.of(processors)
    if claim.sentence.origin == "processing":
        return _of_kind([row for row in rows if row.row is claim.sentence.row], claim, kind)
    item = _item(facts, claim)
    rows = _of_side(facts, claim, _of_kind(rows, claim, kind))
    named = (
        best_named(rows, _owner_name(claim), item.words if item else frozenset()) if rows else []
    )
    return sorted(named, key=lambda row: -len(row.words & claim.mention.words))


def _of_kind(rows: list[Processors], claim: Claim, kind: str) -> list[Processors]:
    if kind == "accelerator":
        return [row for row in rows if claim.mention.noun in stems(row.row["type"].text)]
    return [row for row in rows if row.kind == kind]


def _of_side(facts: Facts, claim: Claim, rows: list[Processors]) -> list[Processors]:
    """Keep the rows of the prime client, the load generators or the storage, as the claim is."""
    item, owner = _item(facts, claim), claim.owner
    roles = {role for holder in (item, owner) if holder for role in holder.roles}
    if "admin" in roles or _is_in(facts, claim, "switch"):
        return []
    if "prime" in roles:
        own = [row for row in rows if "prime" in row.words]
        return own or (rows if item and item.count > _MOST_PRIMES else [])
    if is_of_clients(facts, claim):
        return [row for row in rows if row.is_client_side or row.words & words("client_side")]
    if item or (owner and owner.words & words("storage_side")):
        return [row for row in rows if not row.is_client_side] or rows
    return rows


def _owner_name(claim: Claim) -> frozenset[str]:
    """The words that tell a claim's owner from other machines."""
    owner = claim.owner
    if owner is None or owner.kind == "whole" or owner.words <= words("any_machine"):
        return frozenset()
    return owner.words - words("processor")


def _item(facts: Facts, claim: Claim) -> Unit | None:
    """The item whose description a claim stands in."""
    return next(iter(units_in(facts, claim.sentence.row)), None)


def _is_in(facts: Facts, claim: Claim, kind: str) -> bool:
    item = _item(facts, claim)
    return claim.is_of(kind) or (item is not None and item.kind == kind)
