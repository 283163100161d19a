"""Which transport rows a count of ports is about, and whether the table must have those ports."""

from collections.abc import Sequence

from sfsaudit.facts.claims import Claim, mentions
from sfsaudit.facts.count_wording import says, words
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.matching import linked_units
from sfsaudit.facts.mentions import MACHINES, between, cues
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.ports import Ports, fabric_in, is_in_use, speeds_in, transports
from sfsaudit.facts.rows import mentions_of
from sfsaudit.facts.units import Unit
from sfsaudit.prose.phrases import tokens
from sfsaudit.prose.vocabulary import lexicon


def own_row(facts: Facts, claim: Claim) -> list[Ports]:
    """Return the transport row that a claim stands in, if it does."""
    return facts.of(_by_row).get(id(claim.sentence.row), [])


def _by_row(facts: Facts) -> dict[int, list[Ports]]:
    return {id(ports.row): [ports] for ports in facts.of(transports)}


def rows_for(facts: Facts, claim: Claim) -> list[Ports]:
    """Return the rows that fit a claim's speed, fabric and purpose, the likeliest first."""
    if claim.sentence.origin == "network":
        return _of_link(claim, own_row(facts, claim))
    rows = _of_link(claim, facts.of(transports))
    if says(claim.clause, "management"):
        return [ports for ports in rows if ports.is_admin]
    wanted = "client" if claim.is_of("client") else "node"
    return sorted(
        _of_network(facts, claim, rows),
        key=lambda ports: (ports.is_admin, not names_kind(facts, ports, wanted)),
    )


def _of_link(claim: Claim, rows: list[Ports]) -> list[Ports]:
    mention = claim.mention
    if "speed" in mention.figures and (speeds := speeds_in(mention.tokens)):
        rows = [ports for ports in rows if not ports.speeds or speeds & ports.speeds]
    context = claim.sentence.tokens if claim.is_called_total else ()
    fabric = fabric_in(mention.tokens) or fabric_in(claim.clause) or fabric_in(context)
    return [ports for ports in rows if not fabric or fabric == (ports.fabric or "ethernet")]


def _of_network(facts: Facts, claim: Claim, rows: list[Ports]) -> list[Ports]:
    """Leave out the back end's rows where a claim is about the front end, and the reverse."""
    owner_words = claim.owner.words if claim.owner else ()
    rest = [token for token in claim.clause if token.stem not in owner_words]
    if len(said := lexicon("inventory", "networks").names(rest)) != 1:
        return rows
    named = facts.of(_networks)
    if not any(said & named[ports] for ports in rows):
        return rows
    return [ports for ports in rows if said & named[ports] or not named[ports]]


def _networks(facts: Facts) -> dict[Ports, frozenset[str]]:
    networks = lexicon("inventory", "networks")
    return {
        ports: networks.names((*tokens(ports.row["type"].text), *ports.notes))
        for ports in facts.of(transports)
    }


def names_kind(facts: Facts, ports: Ports, kind: str) -> bool:
    return any(mention.kind == kind for mention in mentions_of(facts, ports.row))


def is_clients_row(facts: Facts, ports: Ports) -> bool:
    """Whether a row counts the clients' ports alone: "for clients" may be said of a server's."""
    machines = [mention for mention in mentions_of(facts, ports.row) if mention.kind in MACHINES]
    if not machines or machines[0].preposition in words("peer"):
        return False
    linked = [linked_units(facts, machine) for machine in machines if machine.kind != "client"]
    return all(found and all(unit.is_client_side for unit in found) for found in linked)


def may_be_clients(facts: Facts, claim: Claim) -> bool:
    """Whether the ports that a claim counts may be the load generators'."""
    if claim.is_of("client") or (claim.owner is None and "client" in claim.mention.roles):
        return True
    nearby = facts.of(mentions)[claim.sentence]
    return claim.scope != "each" and any(mention.kind == "client" for mention in nearby)


def belongs_in_table(facts: Facts, claim: Claim, rows: Sequence[Ports]) -> bool:
    """Whether a claim counts physical ports in use, on machines that the rows cover."""
    mention = claim.mention
    if "virtual" in mention.roles or "logical" in mention.words or not is_in_use(claim):
        return False
    if _is_indirect(claim) or _is_in_passing(claim) or not _is_of_machines(facts, claim):
        return False
    return not may_be_clients(facts, claim) or any(names_kind(facts, row, "client") for row in rows)


def _is_of_machines(facts: Facts, claim: Claim) -> bool:
    if claim.is_of(*MACHINES, "whole") or claim.is_called_total:
        return True
    owner = claim.owner
    return owner is not None and not owner.kind and bool(linked_units(facts, owner))


def _is_in_passing(claim: Claim) -> bool:
    """Whether it is `both ports` or `one link`, with nothing to say that these are all."""
    mention = claim.mention
    if claim.sentence.origin == "network":
        return False
    if mention.understood and claim.is_called_total:
        return True
    is_the_means = not mention.preposition or mention.preposition in words("by_means_of")
    is_per_owner = claim.scope == "each" and (claim.count > 1 or claim.is_had or is_the_means)
    return claim.count <= 2 and not is_per_owner


def _is_indirect(claim: Claim) -> bool:
    """Whether the ports are between switches or inside a chassis."""
    said = cues(claim.sentence.tokens)
    return (
        "between_switches" in said
        or ("indirect" in said and claim.sentence.origin != "network")
        or claim.mention.noun in words("switch_link")
    )


def is_subtotal(share: Claim, following: Claim, neighbours: Neighbours) -> bool:
    """Whether `each has 4 ports` is followed by its own `(8 ports)` or `a total of 8`."""
    is_per_machine = share.scope == "each" and share.is_of(*MACHINES)
    if not is_per_machine or share.sentence is not following.sentence:
        return False
    if not (gap := between(share.mention, following.mention)):
        return False
    if gap[-1].text == "(" and following.mention.words <= words("subtotal"):
        return True
    has_other_shares = any(other.scope == "each" for other in neighbours.beside(share))
    return _is_total(following) and not has_other_shares and not says(gap, "addition")


def _is_total(claim: Claim) -> bool:
    if claim.is_called_total:
        return claim.scope != "each"
    return claim.scope == "total" and not claim.mention.determiner


def fabric_of(unit: Unit) -> str:
    """Return the fabric that an item's type names, or else its description."""
    kind, description = unit.row["type"].text, unit.row["description"].text
    return fabric_in(tokens(kind)) or fabric_in(tokens(description))


def adapters_like(claim: Claim, listed: Sequence[Unit]) -> list[Unit]:
    """Return the adapters of a claim's fabric that have all of its speeds."""
    fabric, speeds = fabric_in(claim.mention.tokens), speeds_in(claim.mention.tokens)
    of_fabric = [unit for unit in listed if fabric and fabric_of(unit) == fabric]
    return [unit for unit in of_fabric if speeds <= speeds_in(tokens(unit.row["description"].text))]
