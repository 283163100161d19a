"""2008: the processes divide evenly over file systems and paths, and agree with the prose."""

from collections.abc import Iterator
from dataclasses import replace

from sfsaudit.checks.arithmetic import counted as plural
from sfsaudit.checks.counting import conflict, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.access import processes, targets
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.linking import filesystem_count, linker
from sfsaudit.facts.ports import transports
from sfsaudit.facts.tallies import ONCE, Tally
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_SECTIONS = (
    "uniform_access",
    "lg_notes",
    "testbed",
    "lg_configuration",
    "benchmark_network",
    "sut_notes",
    "other_notes",
)


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if not (each := processes(facts)):
        yield Unchecked("Number of Processes per LG holds no number")
        return
    stated = [
        claim for claim in counted(facts, "process") if claim.sentence.section.key in _SECTIONS
    ]
    outcomes = [*_divisions(facts, each), *(_prose(facts, claim, each) for claim in stated)]
    yield from or_unchecked(outcomes, "the number of file systems is not known")


def _divisions(facts: Facts, each: Tally) -> Iterator[Outcome]:
    mounted = {len(row.names) for row in facts.of(targets)}
    # Under one namespace the generators see one target, however many file systems lie behind it.
    for systems in (
        filesystem_count(facts)
        if mounted != {1} or (filesystem_count(facts)[:1] and filesystem_count(facts)[0].count == 1)
        else ()
    ):
        yield _division(each, systems, "file system")
    for claim in counted(facts, "mount", "path", "port"):
        mention = claim.mention
        is_all = claim.scope == "total" or (
            claim.scope == "open" and mention.preposition in ("over", "across", "among", "to")
        )
        is_of_processes = mention.kind == "mount" or any(
            token.stem == "process" for token in claim.sentence.tokens
        )
        if (
            claim.sentence.section.key == "uniform_access"
            and is_all
            and is_of_processes
            and claim.count > 1
        ):
            paths = Tally(claim.count, mention.noun, (claim.evidence(),))
            is_shared = any(
                each.count * total.count % claim.count == 0
                for total in facts.of(generator_counts)[:1]
            )
            if each.count % claim.count == 0 or not is_shared:
                yield _division(each, paths, mention.noun)


def _division(each: Tally, over: Tally, noun: str) -> Outcome:
    evidence = each.evidence + over.evidence
    share, rest = divmod(each.count, over.count)
    if not rest:
        return Passed(
            f"{plural(each.count, 'process')} / {plural(over.count, noun)} = {share} each", evidence
        )
    return Failed(
        subject=f"division over {noun}",
        message=f"a generator's {plural(each.count, 'process')} do not divide evenly over {plural(over.count, noun)}",
        working=f"{each.count} = {over.count} x {share} + {rest}",
        evidence=evidence,
        values=(str(each.count), str(over.count)),
    )


def _prose(facts: Facts, claim: Claim, each: Tally) -> Outcome:
    generators = facts.of(generator_counts)
    evidence = (claim.evidence(), *each.evidence)
    everyone = [
        Tally(each.count * total.count, "process", each.evidence + total.evidence)
        for total in generators
    ]
    owner = claim.owner
    if claim.count == each.count:
        return Passed(f"{claim.count} processes a generator, as the parameters have", evidence)
    if (
        owner
        and owner.kind == "client"
        and claim.scope == "each"
        and not any(rival.is_each for rival in claim.rivals)
    ):
        if claim.complete and not _is_followed_by_share(claim):
            return conflict(claim, ONCE, each, "the parameters give each generator", "process")
    multipliers = [*facts.of(linker).multipliers(claim), ONCE]
    if owner and owner.kind in ("mount", "path", "port") and len(multipliers) > 1:
        # A path may be a port or an address, or one of those to each file system.
        paths = [*multipliers[:-1], *(ports.tally for ports in facts.of(transports))]
        multipliers[-1:-1] = paths + [
            replace(by, count=by.count * systems.count)
            for by in paths
            for systems in filesystem_count(facts)
        ]
    for by in multipliers:
        if total := next((t for t in (each, *everyone) if t.count == claim.count * by.count), None):
            scope = "a generator" if total is each else "in all"
            return Passed(
                f"{by.count} x {claim.count} = {total.count} processes {scope}",
                (claim.evidence(), *by.evidence, *total.evidence),
            )
    if not everyone:
        return Unchecked("the number of load generators is not known", evidence)
    is_sure = claim.scope == "total" or (
        owner is not None
        and owner.kind in ("filesystem", "node", "mount", "path")
        and claim.scope == "each"
        and len(multipliers) > 1
    )
    if everyone[0].count % claim.count or is_sure:
        by = multipliers[0] if claim.scope == "each" else ONCE
        is_one = (
            abs(claim.count * by.count - each.count)
            < abs(claim.count * by.count - everyone[0].count)
            and claim.scope != "total"
        )
        return conflict(
            claim,
            by,
            each if is_one else everyone[0],
            "the parameters give each generator" if is_one else "the parameters give in all",
            "process",
        )
    return Unchecked(
        f'"{claim.mention.text}" divides the processes, but over what is not clear', evidence
    )


def _is_followed_by_share(claim: Claim) -> bool:
    """Whether it goes on to divide the processes, as in `4 processes to each mount point`."""
    after = [token.stem for token in claim.sentence.tokens[claim.mention.last + 1 :][:8]]
    is_owner_after = claim.owner is not None and claim.owner.first > claim.mention.last
    divisions = sum(word in ("each", "every", "per") for word in after) - is_owner_after
    return divisions > 0 or after[:2] in (["to", "a"], ["to", "one"])
