"""2008: the processes divide evenly over file systems and paths, and agree with the prose."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from sfsaudit.checks.arithmetic import counted as plural
from sfsaudit.checks.counting import conflict, or_unchecked, product
from sfsaudit.facts import Facts
from sfsaudit.facts.access import processes, stated_paths, targets
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.linking import filesystem_count, linker
from sfsaudit.facts.ports import transports
from sfsaudit.facts.tallies import ONCE, Tally
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

# Elsewhere, processes are the server's own.
_SECTIONS = ("uniform_access", "lg_notes", "testbed", "lg_configuration", "benchmark_network")
_OF_ONE = "the parameters give each generator"


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if not (each := processes(facts)):
        yield Unchecked("Number of Processes per LG holds no number")
        return
    everyone = [
        Tally(each.count * generators.count, "process", each.evidence + generators.evidence)
        for generators in facts.of(generator_counts)
    ]
    stated = [c for c in counted(facts, "process") if c.sentence.section.key in _SECTIONS]
    outcomes = [
        *_divisions(facts, each, everyone),
        *(_prose(facts, claim, each, everyone) for claim in stated),
    ]
    yield from or_unchecked(outcomes, "the number of file systems is not known")


def _divisions(facts: Facts, each: Tally, everyone: list[Tally]) -> Iterator[Outcome]:
    # Under one namespace the generators see one target, however many file systems lie behind it.
    is_one_namespace = {len(row.names) for row in facts.of(targets)} == {1}
    for systems in filesystem_count(facts):
        if systems.count == 1 or not is_one_namespace:
            yield _division(each, systems)
    for paths in stated_paths(facts):
        are_everyones = any(total.count % paths.count == 0 for total in everyone[:1])
        if each.count % paths.count == 0 or not are_everyones:
            yield _division(each, paths)


def _division(each: Tally, over: Tally) -> Outcome:
    evidence = each.evidence + over.evidence
    share, rest = divmod(each.count, over.count)
    these, those = plural(each.count, "process"), plural(over.count, over.noun)
    if not rest:
        return Passed(f"{these} / {those} = {share} each", evidence)
    return Failed(
        subject=f"division over {over.noun}",
        message=f"a generator's {these} do not divide evenly over {those}",
        working=f"{each.count} = {over.count} x {share} + {rest}",
        evidence=evidence,
        values=(str(each.count), str(over.count)),
    )


def _prose(facts: Facts, claim: Claim, each: Tally, everyone: list[Tally]) -> Outcome:
    evidence = (claim.evidence(), *each.evidence)
    if claim.count == each.count:
        return Passed(f"{claim.count} processes a generator, as the parameters have", evidence)
    if _is_all_of_one_generator(claim):
        return conflict(claim, ONCE, each, _OF_ONE, "process")
    multipliers = _multipliers(facts, claim)
    for by in (*multipliers, ONCE):
        for total in (each, *everyone):
            if total.count == claim.count * by.count:
                scope = "a generator" if total is each else "in all"
                working = f"{product(by, claim.count, 'process')} = {total.count} {scope}"
                return Passed(working, (claim.evidence(), *by.evidence, *total.evidence))
    is_per_server = (
        claim.scope == "each" and claim.is_of("filesystem", "share", "node") and bool(multipliers)
    )
    if not everyone or not (
        everyone[0].count % claim.count
        or (facts.of(linker).is_sure(claim) and (claim.scope == "total" or is_per_server))
    ):
        return Unchecked(f'it is not clear what "{claim.mention.text}" are a share of', evidence)
    by = multipliers[0] if claim.scope == "each" and multipliers else ONCE
    reckoned = claim.count * by.count
    if claim.scope != "total" and abs(reckoned - each.count) < abs(reckoned - everyone[0].count):
        return conflict(claim, by, each, _OF_ONE, "process")
    return conflict(claim, by, everyone[0], "the parameters give in all", "process")


def _multipliers(facts: Facts, claim: Claim) -> list[Tally]:
    found = facts.of(linker).multipliers(claim)
    if not found or not claim.is_of("mount", "path", "port"):
        return found
    # A path may be a port or an address, or one of those to each file system.
    paths = [*found, *(ports.tally for ports in facts.of(transports))]
    return paths + [
        replace(by, count=by.count * systems.count, noun="path")
        for by in paths
        for systems in filesystem_count(facts)
    ]


def _is_all_of_one_generator(claim: Claim) -> bool:
    """Whether it is `each client ran 64`, and not `each client ran 4 to each mount point`."""
    if claim.scope == "open" and claim.mention.determiner == "its":
        return True
    if claim.scope != "each" or not claim.owner or not claim.is_of("client") or not claim.complete:
        return False
    rest = takewhile(
        lambda token: token.text not in ",;", claim.sentence.tokens[claim.mention.last + 1 :][:8]
    )
    after = [token.stem for token in rest]
    divisions = sum(word in ("each", "every", "per") for word in after) - (
        claim.owner.first > claim.mention.last
    )
    is_shared_out = divisions > 0 or after[:1] in (["to"], ["against"]) or claim.mention.understood
    return not (is_shared_out or any(rival.is_each for rival in claim.rivals))
