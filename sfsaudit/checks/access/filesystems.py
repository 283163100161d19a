"""The testbed's targets and the counts in prose match Number of Filesystems."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import counted as plural
from sfsaudit.checks.counting import compare_count, is_plain, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.access import targets
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.linking import filesystem_count
from sfsaudit.facts.phrases import stems
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

# Each of these has one file system, or several, without that fixing how many there are.
_SHARERS = ("client", "process", "mount", "port", "path", "other")


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if not (numbers := filesystem_count(facts)):
        yield Unchecked("Number of Filesystems holds no number")
        return
    outcomes = [*_testbed(facts, numbers[0]), *_prose(facts, numbers[0])]
    yield from or_unchecked(outcomes, "nothing else counts the file systems")


def _testbed(facts: Facts, number: Tally) -> Iterator[Outcome]:
    rows = facts.of(targets)
    if unclear := next((row for row in rows if not row.names), None):
        yield Unchecked("the testbed's targets are no plain list", (unclear.evidence,))
        return
    for row in {row.generators: row for row in rows}.values():
        peers = [other for other in rows if other.generators >= row.generators]
        names = {name for other in peers for name in other.names}
        evidence = (*(other.evidence for other in peers[:4]), *number.evidence)
        if number.count in (len(names), sum(other.listed for other in peers)):
            yield Passed(
                f"the testbed lists {plural(number.count, 'target')}, the number of file systems",
                evidence,
            )
        elif number.count == 1 or (
            len(names) == 1 == len({name for other in rows for name in other.names})
        ):
            yield Unchecked(
                "the targets may be directories of one file system, or one namespace over several",
                evidence,
            )
        else:
            yield Failed(
                subject="testbed targets",
                message=f"{'some generators have' if len(peers) < len(rows) else 'the testbed lists'} {plural(len(names), 'target')}, but Number of Filesystems is {number.count}",
                working=f"{len(names)} against {number.count}",
                evidence=evidence,
                values=(str(len(names)), str(number.count)),
                cause=f"filesystem:{len(names)}:{number.count}",
            )


def _prose(facts: Facts, number: Tally) -> Iterator[Outcome]:
    named = {
        word
        for _, field in facts.report.fields("filesystem_type")
        for word in stems(field.value.text)
    }
    known = named | {
        "namespace",
        "exported",
        "shared",
        "data",
        "benchmark",
        "parallel",
        "distributed",
        "global",
        "clustered",
        "target",
    }
    stated = counted(facts, "filesystem")
    for claim in stated:
        if claim.mention.roles & {"boot", "log"} or (
            claim.sentence.section.key == "product" and not claim.complete
        ):
            continue
        outcomes = compare_count(
            facts,
            claim,
            [number],
            "Number of Filesystems is",
            noun="file system",
            alike=stated,
            complete=is_plain(claim, known) and _is_all(facts, claim),
        )
        if claim.owner and claim.owner.kind == "client" and claim.count == number.count:
            yield Passed(
                f"the clients reach {plural(claim.count, 'file system')}, which is all",
                (claim.evidence(), *number.evidence),
            )
        elif (
            claim.owner
            and claim.owner.kind in _SHARERS
            and claim.mention.determiner not in ("all", "the")
            and claim.count < number.count
        ):
            yield from (outcome for outcome in outcomes if isinstance(outcome, Passed))
        else:
            yield from outcomes
    # Shares and volumes are often the file systems by another name, but need not be.
    for claim in counted(facts, "share"):
        outcomes = compare_count(facts, claim, [number], "Number of Filesystems is", complete=False)
        yield from (outcome for outcome in outcomes if isinstance(outcome, Passed))


def _is_all(facts: Facts, claim: Claim) -> bool:
    """`1 file system` is the whole truth only where nothing makes it one of several."""
    others = [token.stem for token in claim.sentence.tokens]
    return (
        claim.count > 1
        or claim.scope == "each"
        or not {"each", "per", "every", "a", "an"} & set(others[: claim.mention.first - 1])
    )
