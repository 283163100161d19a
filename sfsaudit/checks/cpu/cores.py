"""The part of cpu.count for cores, which are those of a processor, of a machine or of all."""

from collections.abc import Iterator, Sequence
from functools import partial

from sfsaudit.checks.count_intervals import compare_interval
from sfsaudit.checks.outcomes import for_each
from sfsaudit.checks.phrasing import number_of
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, claims_of
from sfsaudit.facts.count_wording import is_allotted, is_plain
from sfsaudit.facts.linking import linker
from sfsaudit.facts.matching import machine_counts
from sfsaudit.facts.processor_links import is_of_clients, processor_rows
from sfsaudit.facts.processors import Processors, cores_named
from sfsaudit.facts.tallies import ONCE, Tally, sums
from sfsaudit.model.finding import Failed, Outcome, Passed


def cores(facts: Facts) -> Iterator[Outcome]:
    claims = claims_of(facts, "cpu", "core")
    stated = [claim for claim in claims if claim.sentence.origin != "processing"]
    return for_each(stated, partial(_compare, facts))


def _compare(facts: Facts, claim: Claim) -> Iterator[Outcome]:
    stated, is_bounded = _stated(claim), claim.mention.kind == "core" and claim.interval
    is_apart = facts.report.generation == "2008" and is_of_clients(facts, claim)
    if not (stated or is_bounded) or is_apart:
        return
    rows = processor_rows(facts, claim, "cpu")
    if not stated:
        yield from _within_interval(facts, claim, rows)
        return
    per_chip = [row.cores for row in rows if row.cores]
    same = next((each for each in per_chip if each.count == stated.count), None)
    if same := same or _same_total(facts, claim, rows):
        working = f"{stated.count} cores agree with the processing table"
        yield Passed(working, stated.evidence + same.evidence)
    elif rows and len(per_chip) == len(rows) and _is_of_all(claim):
        yield _conflict(claim, stated, rows[0], per_chip[0])


def _within_interval(facts: Facts, claim: Claim, rows: Sequence[Processors]) -> Iterator[Outcome]:
    if claim.is_of("cpu"):
        multipliers, totals = [ONCE], [row.cores for row in rows if row.cores]
    else:
        multipliers, totals = facts.of(linker).multipliers(claim), _per_row(rows)
    if multipliers and 0 < len(totals) == len(rows):
        is_sure = claim.complete and claim.scope != "open" and not is_allotted(claim)
        source = "the processing table has"
        yield compare_interval(claim, multipliers, totals, source, is_sure=is_sure)


def _per_row(rows: Sequence[Processors]) -> list[Tally]:
    return [
        Tally(row.count * row.cores.count, "core", row.cores.evidence + row.tally.evidence)
        for row in rows
        if row.cores
    ]


def _counts_cores(claim: Claim) -> bool:
    """Whether it is `16 cores`, rather than `a 16-core processor`."""
    return claim.mention.kind == "core" and claim.count > 0


def _stated(claim: Claim) -> Tally | None:
    if _counts_cores(claim):
        return Tally(claim.count, "core", (claim.evidence(),))
    return cores_named(claim)


def _same_total(facts: Facts, claim: Claim, rows: Sequence[Processors]) -> Tally | None:
    """Return the cores of some rows that the claim comes to, alone or in each of some machines."""
    if not rows or not _counts_cores(claim):
        return None
    multipliers = [ONCE, *facts.of(linker).multipliers(claim), *facts.of(machine_counts)]
    readings = {by.count * claim.count for by in multipliers}
    return next((total for total in sums(_per_row(rows)) if total.count in readings), None)


def _is_of_all(claim: Claim) -> bool:
    """Whether it gives all the cores that its owner had in the test."""
    if claim.sentence.section.key == "product":
        return False
    if not _counts_cores(claim) or claim.is_of("cpu"):
        return True
    is_whole = claim.complete and claim.scope != "open" and (claim.is_had or claim.is_called_total)
    return is_whole and is_plain(claim) and not is_allotted(claim)


def _conflict(claim: Claim, stated: Tally, row: Processors, each: Tally) -> Failed:
    listed = f"{number_of(row.count, 'processor')} of {number_of(each.count, 'core')}"
    return Failed(
        subject=f"cores in {claim.sentence.section.key}",
        message=f"the text has {number_of(stated.count, 'core')}, "
        f"which does not follow from the table's {listed}",
        working=f"{row.count} x {each.count} = {row.count * each.count} cores, "
        f"against {stated.count}",
        evidence=(*stated.evidence, *each.evidence, *row.tally.evidence),
        values=(str(stated.count), str(each.count)),
        cause=f"cpu:{id(claim.sentence)}",
    )
