"""The part of network.stated that holds prose against the ports and adapters in the bill of materials."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import counted as plural
from sfsaudit.checks.counting import compare_count, is_plain, per_owner, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted, mentions
from sfsaudit.facts.matching import linked_units
from sfsaudit.facts.phrases import stems, tokens
from sfsaudit.facts.ports import fabric_in, is_in_use, port_claims, speeds_in
from sfsaudit.facts.tallies import Tally, sums
from sfsaudit.facts.units import Unit, claims_in, units_of
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked


def fittings(facts: Facts) -> Iterator[Outcome]:
    for claim in facts.of(port_claims):
        if claim.sentence.origin == "prose" and is_in_use(claim):
            yield from _within_fitted(facts, claim)
    yield from per_owner(facts, "adapter")
    yield from _adapters(facts)


def _fabric_of(unit: Unit) -> str:
    return fabric_in(tokens(unit.row["type"].text)) or fabric_in(
        tokens(unit.row["description"].text)
    )


def _within_fitted(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    """A machine uses no more ports than it has, unless adapters of that fabric are listed apart."""
    fabric, owner = fabric_in(claim.mention.tokens), claim.owner
    if claim.scope == "open":
        # Links between two machines take ports on both.
        owner = next(
            (m for m in facts.of(mentions)[claim.sentence] if m.kind == "node" and m.count), owner
        )
    if (
        not fabric
        or not owner
        or owner.kind != "node"
        or any(_fabric_of(unit) in (fabric, "") for unit in units_of(facts, "adapter"))
    ):
        return
    machines = 1 if claim.scope == "each" else owner.count
    linked = linked_units(facts, owner)
    fitted = [
        c
        for unit in linked[:1]
        for c in claims_in(facts, unit.row, "port")
        if c.count and fabric_in(c.mention.tokens) == fabric
    ]
    if not fitted or not machines or len(linked) > 1 or claims_in(facts, linked[0].row, "adapter"):
        return
    each = sum(c.count for c in fitted)
    evidence = (claim.evidence(), *(c.mention.evidence("fitted") for c in fitted))
    who = plural(machines, spelled(owner.noun))
    if claim.count <= machines * each:
        yield Passed(f"{claim.mention.text} fit {who} x {each} ports", evidence)
    else:
        yield Failed(
            subject=f"{fabric} ports beyond those fitted",
            message=f"the text gives {who} {claim.mention.text}, but the bill of materials fits each with {each} ports",
            working=f"{machines} x {each} = {machines * each}, against {claim.count}",
            evidence=evidence,
            values=(str(claim.count), str(each)),
        )


def _adapters(facts: Facts) -> Iterator[Outcome]:
    """Adapters per machine, times the machines, are the adapters that are listed."""
    listed = units_of(facts, "adapter")
    stated = [
        c for c in counted(facts, "adapter") if c.sentence.origin == "prose" and c.scope == "each"
    ]
    for claim in stated:
        fabric, speeds = fabric_in(claim.mention.tokens), speeds_in(claim.mention.tokens)
        named = [unit for unit in listed if claim.mention.models & unit.words]
        alike = [
            unit
            for unit in listed
            if fabric
            and _fabric_of(unit) == fabric
            and speeds <= speeds_in(tokens(unit.row["description"].text))
        ]
        if (rows := named or alike) and claim.owner and claim.owner.kind == "node":
            known = {word for unit in rows for cell in unit.row.cells for word in stems(cell.text)}
            totals = sums([Tally(unit.count, "adapter", unit.evidence) for unit in rows])
            outcomes = compare_count(
                facts,
                claim,
                totals,
                "the bill of materials has",
                alike=stated,
                complete=bool(named) and is_plain(claim, known),
            )
            yield from (outcome for outcome in outcomes if not isinstance(outcome, Unchecked))
