"""Processors per machine, times the machines, agree with the processing table."""

from collections.abc import Iterator

from sfsaudit.checks.counting import compare_count, conflict, is_plain, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, claims_of
from sfsaudit.facts.generator_types import generator_types
from sfsaudit.facts.linking import linker
from sfsaudit.facts.matching import best_named, machine_counts
from sfsaudit.facts.phrases import stems
from sfsaudit.facts.processors import Processors, cores_named, processor_claims, processors
from sfsaudit.facts.tallies import ONCE, Tally, distinct, sums
from sfsaudit.facts.units import Unit, units
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_ANY_MACHINE = {"node", "machine", "server", "host", "system", "instance", "physical", "hardware"}
_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_notes")


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("processing") or not facts.of(processors):
        yield Unchecked("the processing table could not be read")
        return
    stated = processor_claims(facts)
    outcomes = [
        *(outcome for claim in stated for outcome in _count(facts, claim, stated)),
        *_cores(facts),
    ]
    yield from or_unchecked(outcomes, "only the table counts processors")


def _unit(facts: Facts, claim: Claim) -> Unit | None:
    return next((unit for unit in facts.of(units) if unit.row is claim.sentence.row), None)


def _is_of_clients(facts: Facts, claim: Claim) -> bool:
    unit, owner = _unit(facts, claim), claim.owner
    return (
        claim.sentence.section.key in _CLIENT_SECTIONS
        or bool(owner and owner.kind == "client")
        or bool(unit and unit.kind == "client")
    )


def _rows_for(facts: Facts, claim: Claim, kind: str) -> list[Processors]:
    """The rows that a claim can be about, the likeliest first."""
    unit, owner = _unit(facts, claim), claim.owner
    roles = (unit.roles if unit else frozenset()) | (owner.roles if owner else frozenset())
    rows = [row for row in facts.of(processors) if row.kind == kind]
    if kind == "accelerator":
        rows = [
            row for row in facts.of(processors) if claim.mention.noun in stems(row.row["type"].text)
        ]
    if claim.sentence.origin == "processing":
        return [row for row in rows if row.row is claim.sentence.row]
    if "admin" in roles or (unit and unit.kind == "switch") or (owner and owner.kind == "switch"):
        return []
    if "prime" in roles:
        rows = [row for row in rows if "prime" in row.words] or (
            rows if unit and unit.count > 2 else []
        )
    elif _is_of_clients(facts, claim):
        rows = [
            row for row in rows if row.is_client_side or row.words & {"client", "generator", "load"}
        ]
    elif unit or (owner and owner.words & {"storage", "controller"}):
        rows = [row for row in rows if not row.is_client_side] or rows
    is_general = owner is None or owner.kind == "whole" or owner.words <= _ANY_MACHINE
    names = (
        frozenset() if is_general or not owner else owner.words - {"cpu", "processor"},
        unit.words if unit else frozenset(),
    )
    named = best_named(rows, *names)
    return sorted(named, key=lambda row: -len(row.words & claim.mention.words))


def _count(facts: Facts, claim: Claim, stated: list[Claim]) -> Iterator[Outcome]:
    if facts.report.generation == "2008" and _is_of_clients(facts, claim):
        yield from _of_generators(facts, claim)
        return
    rows = _rows_for(facts, claim, claim.mention.kind)
    if not rows or (
        claim.owner and claim.owner.kind not in ("node", "client", "array", "pair", "whole", "")
    ):
        return
    totals = distinct([rows[0].tally, *sums([row.tally for row in rows])])
    known = {word for row in rows for word in row.words} | {"core", "virtual"} | _ANY_MACHINE
    is_unowned = (
        claim.scope == "open"
        and not claim.sentence.origin.endswith("bom")
        and (claim.owner is None or claim.sentence.origin == "processing")
    )
    for outcome in compare_count(
        facts,
        claim,
        totals,
        "the processing table has",
        noun="processor" if claim.mention.kind == "cpu" else "",
        complete=is_plain(claim, known),
    ):
        if isinstance(outcome, Passed) or not is_unowned:
            yield outcome


def _of_generators(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    row = claim.sentence.row if claim.sentence.origin == "test_bom" else None
    chips = [
        kind.processors
        for kind in facts.of(generator_types)
        if kind.processors and (row is None or row["item"].text in kind.items)
    ]
    if same := next((tally for tally in chips if tally.count == claim.count), None):
        yield Passed(
            f"{claim.count} processors in a load generator, as its form has",
            (claim.evidence(), *same.evidence),
        )
    elif (
        chips
        and claim.complete
        and claim.mention.kind == "cpu"
        and claim.scope != "total"
        and claim.sentence.origin != "field"
    ):
        yield conflict(claim, ONCE, chips[0], "the load generators' form has", "processor")


def _cores(facts: Facts) -> Iterator[Outcome]:
    """Cores in prose are those of a processor, of a machine or of all."""
    for claim in claims_of(facts, "cpu", "core"):
        is_core = claim.mention.kind == "core" and claim.count
        stated = Tally(claim.count, "core", (claim.evidence(),)) if is_core else cores_named(claim)
        rows = _rows_for(facts, claim, "cpu")
        if (
            not stated
            or not rows
            or claim.sentence.origin == "processing"
            or (facts.report.generation == "2008" and _is_of_clients(facts, claim))
        ):
            continue
        known = [(row, row.cores) for row in rows if row.cores]
        everything = sums(
            [
                Tally(row.count * cores.count, "core", cores.evidence + row.tally.evidence)
                for row, cores in known
            ]
        )
        multipliers = (
            [ONCE, *facts.of(linker).multipliers(claim), *facts.of(machine_counts)]
            if is_core
            else []
        )
        same = [cores for _, cores in known if cores.count == stated.count]
        same += [
            total
            for total in everything
            for by in multipliers
            if by.count * stated.count == total.count
        ]
        is_per_chip = not is_core or (claim.owner is not None and claim.owner.kind == "cpu")
        is_whole = is_per_chip or (
            claim.complete
            and claim.scope != "open"
            and is_plain(claim, ())
            and (claim.is_had or claim.is_called_total)
            and not _is_allotted(claim)
        )
        if same:
            yield Passed(
                f"{stated.count} cores agree with the processing table",
                stated.evidence + same[0].evidence,
            )
        elif len(known) == len(rows) and is_whole and claim.sentence.section.key != "product":
            row, cores = known[0]
            yield Failed(
                subject=f"cores in {claim.sentence.section.key}",
                message=f"the text has {stated.count} cores, which does not follow from the table's {row.count} processors of {cores.count} cores",
                working=f"{row.count} x {cores.count} = {row.count * cores.count} cores, against {stated.count}",
                evidence=(*stated.evidence, *cores.evidence, *row.tally.evidence),
                values=(str(stated.count), str(cores.count)),
                cause=f"cpu:{id(claim.sentence)}",
            )


def _is_allotted(claim: Claim) -> bool:
    """Whether the cores are set aside for something, and so only some of them."""
    words = {token.stem for token in claim.sentence.tokens}
    return bool(
        words
        & {
            "dedicated",
            "reserved",
            "pinned",
            "assigned",
            "allocated",
            "used",
            "use",
            "for",
            "vcpu",
            "vm",
            "container",
        }
    )
