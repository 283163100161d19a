"""The part of network.stated that holds the ports in use to those that a node has."""

from collections.abc import Iterator

from sfsaudit.ledger.wording import place_of, said
from sfsaudit.model.finding import Failed, Outcome, Passed
from sfsaudit.system.model import System
from sfsaudit.system.observing.observations import Observation, named, spelled
from sfsaudit.system.observing.parts import Part
from sfsaudit.system.observing.survey import Survey
from sfsaudit.system.observing.workings import Working, added

_FABRICS = frozenset(("ethernet", "fc", "infiniband"))
_DOUBTS = frozenset(("hedged", "denied", "supposed", "attribute"))
_MOST_COMPARED = 100


def within_fitted(system: System) -> Iterator[Outcome]:
    survey = system.survey
    ports = [one for one in survey.of.values() if _counts_ports(one) and not one.claim.part]
    for one in ports[:_MOST_COMPARED]:
        if (users := _users(one, survey)) and (fitted := _fitted(one, users[1], survey)):
            yield _compare(one, *users, fitted)


def _counts_ports(one: Observation) -> bool:
    is_plain = one.claim.how == "named" and _DOUBTS.isdisjoint(one.claim.cues)
    return one.kind == "count" and one.noun == "port" and is_plain and len(one.tags & _FABRICS) == 1


def _users(ports: Observation, survey: Survey) -> tuple[Observation | None, Part] | None:
    """Return the nodes that the ports are on: as counted in the sentence, or each of them."""
    claim = ports.claim
    counted = [
        one
        for one in survey.observations["count"]
        if one.claim.figure.sentence is claim.figure.sentence
        and one is survey.of.get(one.claim.figure)
        if one.noun == "node" and one.claim.how == "named"
    ]
    nodes = counted[0] if counted and not ports.owner else None
    if not nodes and ports.owner != "node":
        return None
    machines, _ = survey.machines.of(nodes.claim if nodes else claim)
    return (nodes, machines[0]) if len(machines) == 1 and machines[0].noun == "node" else None


def _fitted(ports: Observation, node: Part, survey: Survey) -> Working | None:
    """Return the like ports in a node's description; none if an adapter could add to them."""
    fabric, held = ports.tags & _FABRICS, survey.held[node]
    adapters = [part.mentions for part in survey.held if part.noun == "adapter"]
    adapters += [one.tags for one in held if one.noun == "adapter"]
    if any(tags & fabric or not tags & _FABRICS for tags in adapters):
        return None
    like = [one.stated for one in held if _counts_ports(one) and one.tags & fabric]
    return added(like) if like else None


def _compare(ports: Observation, nodes: Observation | None, node: Part, fitted: Working) -> Outcome:
    count, claim = nodes.stated.value if nodes else 1, ports.claim
    evidence = (claim.figure.evidence("in use"), *fitted.evidence("fitted"))
    room = f"{named(count, node.head)} x {named(fitted.value, 'port')}"
    if ports.stated.value <= count * fitted.value:
        return Passed(f"{said(claim)} fit {room}", evidence)
    users = f" for {said(nodes.claim)}" if nodes else ""
    holder = node.row["type"].text or spelled(node.head)
    return Failed(
        subject=f"{min(ports.tags & _FABRICS)} ports beyond those fitted",
        message=f"{place_of(claim.figure)} has {said(claim)}{users}, but the bill of materials "
        f"lists only {named(fitted.value, 'such port')} for each {holder}",
        working=f"{room} = {count * fitted.value:.0f} fitted, against {claim.figure.text} in use",
        evidence=evidence,
        values=(f"{ports.stated.value:.0f}", f"{fitted.value:.0f}"),
        ceiling="warning",
    )
