"""Ports per unit, times the units, agree with the stated subtotals and the table."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.counting import (
    added_up,
    compare_count,
    is_plain,
    or_unchecked,
    product,
    spelled,
)
from sfsaudit.checks.network.fittings import fittings
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, mentions
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.linking import linker
from sfsaudit.facts.matching import linked_units
from sfsaudit.facts.mentions import MACHINES, between, cues
from sfsaudit.facts.phrases import stems, tokens
from sfsaudit.facts.ports import (
    Ports,
    fabric_in,
    is_in_use,
    names_both_ends,
    port_claims,
    speeds_in,
    switches,
    transports,
)
from sfsaudit.facts.tallies import Tally, distinct, sums
from sfsaudit.facts.units import mentions_of
from sfsaudit.facts.vocabulary import lexicon
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_notes", "testbed")
_KNOWN = {
    "network",
    "data",
    "front",
    "end",
    "facing",
    "optical",
    "copper",
    "jumbo",
    "frame",
    "capable",
    "cabled",
    "used",
}


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("network") or not facts.of(transports):
        yield Unchecked("the network table could not be read")
        return
    stated = facts.of(port_claims)
    subtotals = list(_subtotals(facts, stated))
    settled = {claim for claim, outcome in subtotals if isinstance(outcome, Failed)}
    rows = {claim.sentence.row for claim in settled}
    compared = (
        _against_table(facts, claim, stated)
        for claim in stated
        if claim not in settled and (not claim.sentence.row or claim.sentence.row not in rows)
    )
    outcomes = [
        *(outcome for _, outcome in subtotals),
        *(o for found in compared for o in found),
        *fittings(facts),
        *added_up(facts, "port"),
    ]
    yield from or_unchecked(outcomes, "only the table counts ports")


def _subtotals(facts: Facts, stated: Sequence[Claim]) -> Iterator[tuple[Claim, Outcome]]:
    """Compare `each has 4 ports` with the `(8 ports)` or `a total of 8` that follows it."""
    for claim, following in zip(stated, stated[1:], strict=False):
        gap = (
            between(claim.mention, following.mention)
            if claim.sentence is following.sentence
            else ()
        )
        is_bracketed = (
            bool(gap) and gap[-1].text == "(" and not following.mention.words - {"port", "total"}
        )
        is_total = (following.is_called_total and following.scope != "each") or (
            following.scope == "total" and following.mention.determiner == ""
        )
        multipliers = facts.of(linker).multipliers(claim)
        others = [
            c
            for c in stated
            if c.sentence is claim.sentence and c.scope == "each" and c is not claim
        ]
        if (
            not gap
            or claim.scope != "each"
            or not multipliers
            or not (is_bracketed or (is_total and not others))
        ):
            continue
        if (
            claim.owner is None
            or claim.owner.kind not in MACHINES
            or (any(t.stem in ("likewise", "and", "plus") for t in gap) and not is_bracketed)
        ):
            continue
        by = next(
            (by for by in multipliers if by.count * claim.count == following.count), multipliers[0]
        )
        working = f"{product(by, claim.count, 'port')} = {by.count * claim.count}"
        evidence = (
            claim.sentence.evidence(
                claim.mention.mark(f"per {spelled(by.noun)}"), following.mention.mark("in total")
            ),
            *by.evidence[:1],
        )
        if by.count * claim.count == following.count:
            yield claim, Passed(f"{working}, as stated", evidence)
        else:
            yield (
                claim,
                Failed(
                    subject=f"subtotal per {claim.owner.kind} in {claim.sentence.section.key}",
                    message=f"{product(by, claim.count, 'port')} is {by.count * claim.count}, but they are counted as {following.count}",
                    working=working
                    + _effect(facts, claim, by.count * claim.count - following.count),
                    evidence=evidence,
                    values=(str(claim.count), str(following.count)),
                    cause=f"port:{by.count * claim.count}:{following.count}",
                ),
            )


def _effect(facts: Facts, claim: Claim, difference: int) -> str:
    own = [ports for ports in facts.of(transports) if ports.row is claim.sentence.row]
    return "".join(
        f"; the row would come to {ports.count + difference}, not {ports.count}" for ports in own
    )


def _against_table(facts: Facts, claim: Claim, stated: Sequence[Claim]) -> Iterator[Outcome]:
    sentence, owner = claim.sentence, claim.owner
    rows = _rows_for(facts, claim)
    names_clients = any(m.kind == "client" for m in facts.of(mentions)[sentence])
    is_clients = (
        (names_clients and claim.scope != "each")
        or ("client" in claim.mention.roles and owner is None)
        or (owner is not None and owner.kind == "client")
    )
    if (
        not rows
        or sentence.section.key in _CLIENT_SECTIONS
        or sentence.origin in ("bom", "switches")
    ):
        return
    totals = sums([ports.tally for ports in rows])
    if sentence.origin != "network":
        totals += sums([ports.tally for ports in facts.of(switches)])
    totals += [
        Tally(total.count - clients.count * each, "port", total.evidence)
        for total in totals[:1]
        for clients in facts.of(generator_counts)[:2]
        for each in (1, 2)
        if not is_clients and any(names_both_ends(facts, ports) for ports in rows)
    ]
    known = _KNOWN | {
        word for ports in rows for cell in ports.row.cells for word in stems(cell.text)
    }
    is_tabled = not is_clients or any(
        m.kind == "client" for ports in rows for m in mentions_of(facts, ports.row)
    )
    is_of_machines = owner.kind in MACHINES | {"whole"} if owner else False
    is_of_machines |= claim.is_called_total or bool(
        owner and not owner.kind and linked_units(facts, owner)
    )
    is_sure = (
        is_in_use(claim)
        and is_tabled
        and is_of_machines
        and "virtual" not in claim.mention.roles
        and "logical" not in claim.mention.words
    )
    source = "the row counts" if sentence.origin == "network" else "the table counts"
    for outcome in compare_count(
        facts,
        claim,
        distinct(totals),
        source,
        noun="port",
        alike=stated,
        complete=is_plain(claim, known) and (claim.scope != "open" or claim.count > 1),
    ):
        if isinstance(outcome, Passed) or (
            is_sure and not _is_indirect(claim) and not _is_in_passing(claim)
        ):
            yield outcome


def _is_in_passing(claim: Claim) -> bool:
    """Whether it is `both ports` or `one link`, with nothing to say that these are all."""
    mention = claim.mention
    if claim.sentence.origin == "network":
        return False
    is_restated_total = bool(mention.understood) and claim.is_called_total
    is_per_owner = claim.scope == "each" and (
        claim.count > 1 or claim.is_had or mention.preposition in ("", "by", "via", "through")
    )
    return is_restated_total or (claim.count <= 2 and not is_per_owner)


def _is_indirect(claim: Claim) -> bool:
    """Whether the ports are between switches or inside a chassis, and so need not be in the table."""
    said = cues(claim.sentence.tokens)
    return (
        "between_switches" in said
        or ("indirect" in said and claim.sentence.origin != "network")
        or claim.mention.noun in ("uplink", "isl")
    )


def _rows_for(facts: Facts, claim: Claim) -> list[Ports]:
    """The transport rows that fit a claim's speed, fabric and purpose."""
    found = claim.mention.tokens
    speeds = speeds_in(found) if "speed" in claim.mention.figures else frozenset()
    fabric = (
        fabric_in(found)
        or fabric_in(claim.clause)
        or (fabric_in(claim.sentence.tokens) if claim.is_called_total else "")
    )
    rows = [
        ports
        for ports in facts.of(transports)
        if (not speeds or not ports.speeds or speeds & ports.speeds)
        and (not fabric or fabric == (ports.fabric or "ethernet"))
    ]
    if claim.sentence.origin == "network":
        return [ports for ports in rows if ports.row is claim.sentence.row]
    if any(
        token.stem in ("management", "admin", "administration", "ipmi") for token in claim.clause
    ):
        return [ports for ports in rows if ports.is_admin]
    rows = _of_network(claim, rows)
    wanted = "client" if claim.owner and claim.owner.kind == "client" else "node"
    return sorted(
        rows,
        key=lambda ports: (
            ports.is_admin,
            not any(m.kind == wanted for m in mentions_of(facts, ports.row)),
        ),
    )


def _of_network(claim: Claim, rows: list[Ports]) -> list[Ports]:
    """Leave out the back end's rows where a claim is about the front end, and the other way round."""
    networks = lexicon("inventory", "networks")
    owner_words = claim.owner.words if claim.owner else ()
    said = networks.names([token for token in claim.clause if token.stem not in owner_words])
    named = {
        ports: networks.names((*tokens(ports.row["type"].text), *ports.notes)) for ports in rows
    }
    if len(said) != 1 or not any(said & names for names in named.values()):
        return rows
    return [ports for ports in rows if said & named[ports] or not named[ports]]
