"""The part of network.stated that holds prose against the listed ports and adapters."""

from collections.abc import Iterator
from functools import partial

from sfsaudit.checks.counting import compare_count
from sfsaudit.checks.outcomes import for_each
from sfsaudit.checks.own_counts import per_owner
from sfsaudit.checks.phrasing import number_of, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted, mentions
from sfsaudit.facts.count_wording import is_plain, words_in
from sfsaudit.facts.matching import linked_units
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.port_links import adapters_like, fabric_of
from sfsaudit.facts.ports import fabric_in, is_in_use, port_claims
from sfsaudit.facts.rows import claims_in
from sfsaudit.facts.tallies import Tally, sums
from sfsaudit.facts.units import units_of
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked


def fittings(facts: Facts) -> Iterator[Outcome]:
    ports = [claim for claim in _in_prose(facts.of(port_claims)) if is_in_use(claim)]
    yield from for_each(ports, partial(_within_fitted, facts))
    yield from per_owner(facts, "adapter")
    counts = _in_prose(counted(facts, "adapter", intervals=True))
    adapters = [claim for claim in counts if claim.scope == "each"]
    yield from for_each(adapters, partial(_adapters, facts, Neighbours(adapters)))


def _in_prose(claims: list[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.sentence.origin == "prose"]


def _within_fitted(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    """Nodes use no more ports than they have."""
    fabric, nodes = fabric_in(claim.mention.tokens), _nodes_of(facts, claim)
    if not fabric or not nodes:
        return
    machines = 1 if claim.scope == "each" else nodes.count
    if not machines or not (fitted := _fitted(facts, nodes, fabric)):
        return
    each = sum(ports.count for ports in fitted)
    evidence = (claim.evidence(), *(ports.mention.evidence("fitted") for ports in fitted))
    room = f"{number_of(machines, nodes.noun)} x {number_of(each, 'port')}"
    if claim.count <= machines * each:
        yield Passed(f"{claim.mention.text} fit {room}", evidence)
        return
    users = f"each {spelled(nodes.noun)}" if claim.scope == "each" else f'"{nodes.text}"'
    yield Failed(
        subject=f"{fabric} ports beyond those fitted",
        message=f'the text has "{claim.mention.text}" for {users}, but the bill of materials '
        f"lists only {number_of(each, 'such port')} per {spelled(nodes.noun)}",
        working=f"{room} = {machines * each} fitted, against {claim.count} in use",
        evidence=evidence,
        values=(str(claim.count), str(each)),
    )


def _nodes_of(facts: Facts, claim: Claim) -> Mention | None:
    # Links between two machines take ports on both, so any counted nodes will do.
    for mention in facts.of(mentions)[claim.sentence] if claim.scope == "open" else ():
        if mention.kind == "node" and mention.count:
            return mention
    return claim.owner if claim.is_of("node") else None


def _fitted(facts: Facts, nodes: Mention, fabric: str) -> list[Claim]:
    """The ports in the nodes' description; none if an adapter could add to them."""
    if facts.of(_adapter_fabrics) & {fabric, ""}:
        return []
    linked = linked_units(facts, nodes)
    if len(linked) != 1 or claims_in(facts, linked[0].row, "adapter"):
        return []
    described = claims_in(facts, linked[0].row, "port")
    return [
        ports for ports in described if ports.count and fabric_in(ports.mention.tokens) == fabric
    ]


def _adapter_fabrics(facts: Facts) -> set[str]:
    return {fabric_of(unit) for unit in units_of(facts, "adapter")}


def _adapters(facts: Facts, neighbours: Neighbours, claim: Claim) -> Iterator[Outcome]:
    """Adapters per node, times the nodes, are the adapters that are listed."""
    listed, models = units_of(facts, "adapter"), claim.mention.models
    named = [unit for unit in listed if models & unit.words]
    if not claim.is_of("node") or not (items := named or adapters_like(claim, listed)):
        return
    outcome = compare_count(
        facts,
        claim,
        sums([Tally(unit.count, "adapter", unit.evidence) for unit in items]),
        "the bill of materials has",
        neighbours=neighbours,
        complete=bool(named) and is_plain(claim, words_in(facts, (unit.row for unit in named))),
    )
    if not isinstance(outcome, Unchecked):
        yield outcome
