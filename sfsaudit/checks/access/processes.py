"""2008: the processes divide evenly over file systems and paths, and agree with the prose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product as combined

from sfsaudit.checks.count_intervals import compare_interval
from sfsaudit.checks.counting import conflict
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.phrasing import number_of, product
from sfsaudit.facts import Facts
from sfsaudit.facts.access import processes, stated_paths
from sfsaudit.facts.certainty import is_sure_of
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.count_wording import is_all_of_one_generator
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.linking import filesystem_count, linker
from sfsaudit.facts.ports import transports
from sfsaudit.facts.tallies import ONCE, Tally
from sfsaudit.facts.targets import targets
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

# Elsewhere, processes are the server's own.
_SECTIONS = ("uniform_access", "lg_notes", "testbed", "lg_configuration", "benchmark_network")
_OF_ONE = "the parameters give each generator"
_OF_ALL = "the parameters give a total of"


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if not (each := processes(facts)):
        yield Unchecked("Number of Processes per LG holds no number")
        return
    in_all = [
        Tally(each.count * generators.count, "process", each.evidence + generators.evidence)
        for generators in facts.of(generator_counts)
    ]
    counts = counted(facts, "process", intervals=True)
    stated = [c for c in counts if c.sentence.section.key in _SECTIONS]
    outcomes = [
        *_divisions(facts, each, in_all),
        *for_each(stated, partial(_prose, facts, each, in_all)),
    ]
    yield from or_unchecked(outcomes, "the number of file systems is not known")


def _divisions(facts: Facts, each: Tally, in_all: Sequence[Tally]) -> Iterator[Outcome]:
    # Under one namespace the generators see one target, however many file systems lie behind it.
    is_one_namespace = {len(row.names) for row in facts.of(targets)} == {1}
    for systems in facts.of(filesystem_count):
        if systems.count == 1 or not is_one_namespace:
            yield _division(each, systems)
    for paths in stated_paths(facts):
        may_be_shared_out = in_all and in_all[0].count % paths.count == 0
        if each.count % paths.count == 0 or not may_be_shared_out:
            yield _division(each, paths)


def _division(each: Tally, over: Tally) -> Outcome:
    evidence = each.evidence + over.evidence
    share, rest = divmod(each.count, over.count)
    these, those = number_of(each.count, "process"), number_of(over.count, over.noun)
    if not rest:
        return Passed(f"{these} / {those} = {share} each", evidence)
    return Failed(
        subject=f"division over {over.noun}",
        message=f"a generator's {these} do not divide evenly over {those}",
        working=f"{each.count} = {over.count} x {share} + {rest}",
        evidence=evidence,
        values=(str(each.count), str(over.count)),
    )


def _prose(facts: Facts, each: Tally, in_all: Sequence[Tally], claim: Claim) -> Iterator[Outcome]:
    evidence = (claim.evidence(), *each.evidence)
    multipliers = _multipliers(facts, claim)
    if claim.interval:
        yield compare_interval(
            claim, [ONCE], [each], _OF_ONE, is_sure=is_all_of_one_generator(claim)
        )
    elif claim.count == each.count:
        yield Passed(f"{claim.count} processes per generator, as the parameters have", evidence)
    elif is_all_of_one_generator(claim):
        yield conflict(claim, ONCE, each, _OF_ONE, "process")
    elif passed := _agreement(claim, multipliers, each, in_all):
        yield passed
    elif in_all and (in_all[0].count % claim.count or _must_add_up(facts, claim, multipliers)):
        yield _misfit(claim, multipliers, each, in_all[0])
    else:
        yield Unchecked(f'it is not clear what "{claim.mention.text}" are a share of', evidence)


def _multipliers(facts: Facts, claim: Claim) -> list[Tally]:
    linked = facts.of(linker).multipliers(claim)
    if not linked or not claim.is_of("mount", "path", "port"):
        return linked
    # A path may be a port or an address, or one of those to each file system.
    paths = [*linked, *(ports.tally for ports in facts.of(transports))]
    return paths + [
        replace(by, count=by.count * systems.count, noun="path")
        for by, systems in combined(paths, facts.of(filesystem_count))
    ]


def _agreement(
    claim: Claim, multipliers: Sequence[Tally], each: Tally, in_all: Sequence[Tally]
) -> Passed | None:
    for by, total in combined((*multipliers, ONCE), (each, *in_all)):
        if total.count == claim.count * by.count:
            scope = "per generator" if total is each else "in all"
            working = f"{product(by, claim.count, 'process')} = {total.count} {scope}"
            return Passed(working, (claim.evidence(), *by.evidence, *total.evidence))
    return None


def _must_add_up(facts: Facts, claim: Claim, multipliers: Sequence[Tally]) -> bool:
    """Whether the count is surely a total, or a share of something whose number is known."""
    is_per_server = claim.scope == "each" and claim.is_of("filesystem", "share", "node")
    is_reckoned = claim.scope == "total" or (is_per_server and bool(multipliers))
    return is_reckoned and is_sure_of(facts, claim)


def _misfit(claim: Claim, multipliers: Sequence[Tally], each: Tally, total: Tally) -> Failed:
    """Hold the count against one generator's processes or against all, whichever is nearer."""
    by = multipliers[0] if claim.scope == "each" and multipliers else ONCE
    reckoned = claim.count * by.count
    if claim.scope != "total" and abs(reckoned - each.count) < abs(reckoned - total.count):
        return conflict(claim, by, each, _OF_ONE, "process")
    return conflict(claim, by, total, _OF_ALL, "process")
