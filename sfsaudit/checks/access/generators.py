"""The number and the memory of the load generators agree wherever they are stated."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from sfsaudit.checks.arithmetic import counted as plural
from sfsaudit.checks.counting import added_up, compare_count, is_plain, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.generator_types import generator_types
from sfsaudit.facts.generators import generator_counts, witnesses
from sfsaudit.facts.memory import amounts
from sfsaudit.facts.memory_links import is_about_clients
from sfsaudit.facts.mentions import MACHINES, cues
from sfsaudit.facts.tallies import Tally, added, distinct, sums
from sfsaudit.facts.units import units_of
from sfsaudit.model.finding import Evidence, Failed, Mark, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base
from sfsaudit.model.rule import Rule

_KNOWN = {
    "load",
    "generating",
    "generator",
    "client",
    "node",
    "host",
    "server",
    "machine",
    "virtual",
    "guest",
    "workload",
    "benchmark",
    "test",
    "bare",
    "metal",
    "instance",
    "system",
}


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom", "test_bom", "benchmark_parameters", "testbed"):
        yield Unchecked("a table that counts the load generators could not be read")
        return
    outcomes = [
        *_tables(facts),
        *_prose(facts),
        *added_up(facts, "client"),
        *_shares_of_load(facts),
        *_memory(facts),
    ]
    yield from or_unchecked(outcomes, "the load generators are counted in one place at most")


def _tables(facts: Facts) -> Iterator[Outcome]:
    found = facts.of(witnesses)
    sources = {
        "the parameters": found.parameter,
        "the testbed": found.testbed,
        "the bill of materials": found.bom,
        "the memory table": found.memory if facts.report.generation != "2008" else (),
    }
    (name, rows), *others = [(name, rows) for name, rows in sources.items() if rows] or [("", ())]
    for other_name, other_rows in others:
        yield _compare(facts, name, rows, other_name, other_rows)


def _compare(
    facts: Facts, name: str, rows: Sequence[Tally], other_name: str, other_rows: Sequence[Tally]
) -> Outcome:
    first, second = added(rows), added(other_rows)
    evidence = first.evidence + second.evidence
    is_strict = other_name == "the testbed"
    primes = facts.of(witnesses).primes
    left, right = (
        {
            total.count
            for total in sums([*side, *primes])
            if total.count > sum(p.count for p in primes)
        }
        for side in (rows, other_rows)
    )
    if first.count == second.count or (not is_strict and left & right):
        return Passed(
            f"load generators: {first.working} in {name}, {second.working} in {other_name}",
            evidence,
        )
    if not is_strict and (doubt := _doubt(facts, first.count, second.count)):
        return Unchecked(
            f"{name} and {other_name} count {first.count} and {second.count} generators; {doubt}",
            evidence,
        )
    return Failed(
        subject=f"count in {other_name}",
        message=f"there are {plural(first.count, 'load generator')} in {name}, but {second.count} in {other_name}",
        working=f"{first.working} against {second.working}",
        evidence=evidence,
        values=(str(first.count), str(second.count)),
        cause=f"client:{max(first.count, second.count)}:{min(first.count, second.count)}",
    )


def _doubt(facts: Facts, first: int, second: int) -> str:
    stated = [claim.mention for claim in counted(facts, "client", "node")]
    words = {token.stem for sentence in facts.sentences for token in sentence.tokens}
    if abs(first - second) == 1 and words & {"prime", "spare"} and not facts.of(witnesses).primes:
        return "one may be the prime client"
    if (
        any("virtual" in mention.roles for mention in stated)
        and max(first, second) % min(first, second) == 0
    ):
        return "one may count virtual machines and the other their hosts"
    return ""


def _prose(facts: Facts) -> Iterator[Outcome]:
    by_model = [claim for claim in counted(facts, "node") if _names_a_client(facts, claim)]
    stated = [claim for claim in counted(facts, "client") + by_model if _counts_generators(claim)]
    totals = facts.of(generator_counts)
    if not totals:
        yield from _restatements(stated)
        return
    with_prime = [
        Tally(totals[0].count + step, "client", totals[0].evidence)
        for step in (1, -1)
        if not facts.of(witnesses).primes and _has_prime(facts)
    ]
    source = "the parameters have" if facts.of(witnesses).parameter else "the tables have"
    for claim in stated:
        is_guest = "virtual" in claim.mention.roles and not _are_guests_listed(facts)
        outcomes = compare_count(
            facts,
            claim,
            distinct(totals + with_prime),
            source,
            alike=stated,
            complete=is_plain(claim, _KNOWN),
        )
        yield from (
            outcome for outcome in outcomes if not (is_guest and isinstance(outcome, Failed))
        )


def _shares_of_load(facts: Facts) -> Iterator[Outcome]:
    """Builds or streams per generator at the peak, times the generators, are the result."""
    cell = facts.report.headline.value
    result = Tally(
        int(cell.number or 0),
        "",
        (Evidence("Headline", cell, (Mark(0, len(cell.text), "result"),)),),
    )
    for claim in (
        counted(facts, "work") if facts.report.generation != "2008" and result.count else ()
    ):
        is_peak = "peak" in cues(claim.sentence.tokens)
        if is_peak and claim.scope == "each" and claim.owner and claim.owner.kind == "client":
            # The load need not divide evenly, so the share may be rounded.
            near = [
                replace(result, count=claim.count * by.count)
                for by in facts.of(generator_counts)
                if abs(claim.count * by.count - result.count) < by.count
            ]
            yield from compare_count(facts, claim, [result, *near], "the result is")


def _names_a_client(facts: Facts, claim: Claim) -> bool:
    """Whether machines are called by a model or a noun that only load generators have."""
    mention = claim.mention
    name = mention.models or set(mention.noun.split())
    bearers = [unit for unit in units_of(facts, *MACHINES) if name & unit.words]
    is_synonym = not mention.models and not mention.words & {"cluster", "compute"}
    return bool(bearers) and all(unit.kind == "client" for unit in bearers) and not is_synonym


def _counts_generators(claim: Claim) -> bool:
    is_share = (
        claim.scope == "each"
        and claim.owner is not None
        and claim.owner.kind not in ("node", "array")
    )
    return claim.count > 1 and "prime" not in claim.mention.roles and not is_share


def _has_prime(facts: Facts) -> bool:
    """Whether there may be a prime client apart from the load generators."""
    said = [{token.stem for token in sentence.tokens} for sentence in facts.sentences]
    of_prime = [words for words in said if words & {"prime", "orchestration"}]
    return bool(of_prime) and not any(words & {"also", "double", "doubled"} for words in of_prime)


def _are_guests_listed(facts: Facts) -> bool:
    found = facts.of(witnesses)
    return bool(found.parameter or found.memory)


def _restatements(stated: Sequence[Claim]) -> Iterator[Outcome]:
    """With no table to go by, prose must agree with itself, give or take the prime client."""
    wholes = [
        claim
        for claim in stated
        if claim.complete and claim.scope != "each" and is_plain(claim, _KNOWN)
    ]
    for a, b in combinations(wholes[:20], 2):
        if a.count == b.count:
            yield Passed(
                f"{a.count} load generators in more than one place", (a.evidence(), b.evidence())
            )
        elif abs(a.count - b.count) > 1 and a.sentence is not b.sentence:
            yield Failed(
                subject="count in prose",
                message=f"the report has {a.count} load generators in one place and {b.count} in another",
                working=f"{a.count} against {b.count}",
                evidence=(a.evidence(), b.evidence()),
                values=tuple(sorted((str(a.count), str(b.count)))),
            )
            return


def _memory(facts: Facts) -> Iterator[Outcome]:
    """In 2008 the generators are outside the memory table, and have a form of their own."""
    types = facts.of(generator_types)
    for amount in facts.of(amounts) if types else ():
        if (
            not (is_about_clients(facts, amount) and amount.whole and amount.sort == "main")
            or amount.claim.sentence.key == "memory_size"
        ):
            continue
        row = amount.claim.sentence.row if amount.claim.sentence.origin == "test_bom" else None
        sizes = [
            kind.memory
            for kind in types
            if kind.memory and (row is None or row["item"].text in kind.items)
        ]
        stated = amount.size.amount(Base.BINARY) * amount.modules
        times = [
            1,
            *(
                total.count
                for total in facts.of(generator_counts)
                if amount.claim.scope != "each" and not row
            ),
        ]
        if same := next(
            (
                size
                for size in sizes
                for by in times
                if size.quantity.amount(Base.BINARY) * by == stated
            ),
            None,
        ):
            yield Passed(
                f"{amount} agrees with the generators' Memory Size of {same.quantity}",
                (amount.evidence, same.evidence),
            )
        elif sizes and not any(
            token.stem in ("vm", "virtual", "prime") for token in amount.claim.sentence.tokens
        ):
            yield Failed(
                subject=f"memory in {amount.claim.sentence.section.key}",
                message=f"a load generator is given {amount} of memory, but its Memory Size is {sizes[0].quantity}",
                working=f"{amount} against {sizes[0].quantity}",
                evidence=(amount.evidence, sizes[0].evidence),
                values=(str(amount), str(sizes[0].quantity)),
                cause=f"client memory:{amount}",
            )
