"""The part of memory.stated for non-volatile modules that are counted without a size."""

from collections.abc import Iterator
from functools import partial

from sfsaudit.checks.counting import likeliest
from sfsaudit.checks.outcomes import for_each
from sfsaudit.checks.phrasing import product, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.amounts import sort_of
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.linking import linker
from sfsaudit.facts.memory import Bank, banks
from sfsaudit.model.finding import Failed, Outcome, Passed


def modules(facts: Facts) -> Iterator[Outcome]:
    rows = [row for row in facts.of(banks) if "nonvolatile" in row.sorts]
    if len(rows) == 1:
        stated = [claim for claim in counted(facts, "memory") if _counts_modules(claim)]
        yield from for_each(stated, partial(_against_instances, facts, rows[0]))


def _counts_modules(claim: Claim) -> bool:
    mention = claim.mention
    return claim.scope == "each" and not mention.size and sort_of(mention.tokens) == "nonvolatile"


def _against_instances(facts: Facts, row: Bank, claim: Claim) -> Iterator[Outcome]:
    if not (multipliers := facts.of(linker).multipliers(claim)):
        return
    by = likeliest(multipliers, claim.count, row.instances)
    stated, reckoned = product(by, claim.count, "module"), by.count * claim.count
    evidence = (claim.evidence(), row.evidence("instances", "instances"), *by.evidence)
    if reckoned == row.instances:
        yield Passed(f"{stated} = {reckoned}, as the table has", evidence)
        return
    may_count_owners = any(tally.count == row.instances for tally in multipliers)
    owners = f"{spelled(by.noun or 'machine')}s"
    doubt = f", which may be the {owners} rather than the modules" if may_count_owners else ""
    yield Failed(
        subject="nonvolatile modules",
        message=f"{stated} is {reckoned}, but the memory table counts {row.instances}{doubt}",
        working=f"{by.count} x {claim.count} = {reckoned}, against {row.instances} instances",
        evidence=evidence,
        values=(str(claim.count), str(row.instances)),
        ceiling="note" if may_count_owners else "warning",
    )
