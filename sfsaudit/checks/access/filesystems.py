"""The testbed's targets and the counts in prose match Number of Filesystems."""

from collections.abc import Iterator, Sequence
from functools import partial

from sfsaudit.checks.counting import compare_count
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.phrasing import number_of
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.count_wording import is_one_of_several, is_plain, words_of_filesystems
from sfsaudit.facts.linking import filesystem_count
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.tallies import Tally
from sfsaudit.facts.targets import Targets, targets
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

# Each of these has one file system, or several, without that fixing how many there are.
_SHARERS = ("client", "process", "mount", "port", "path", "other")
_SOURCE = "Number of Filesystems is"
_MOST_SHOWN = 4


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if not (numbers := filesystem_count(facts)):
        yield Unchecked("Number of Filesystems holds no number")
        return
    number, stated = numbers[0], counted(facts, "filesystem", intervals=True)
    outcomes = [
        *_testbed(facts.of(targets), number),
        *for_each(stated, partial(_prose, facts, number, Neighbours(stated))),
        *for_each(counted(facts, "share"), partial(_shares, facts, number)),
    ]
    yield from or_unchecked(outcomes, "nothing else counts the file systems")


def _testbed(rows: Sequence[Targets], number: Tally) -> Iterator[Outcome]:
    if unclear := next((row for row in rows if not row.names), None):
        yield Unchecked("the testbed's targets are no plain list", (unclear.evidence,))
        return
    if unclear := next((row for row in rows if row.evidence.guessed and not row.generators), None):
        yield Unchecked("a row of the testbed may have been misread", (unclear.evidence,))
        return
    ranges = list(dict.fromkeys(row.generators for row in rows))
    yield from for_each(ranges, partial(_targets, rows, number))


def _targets(
    rows: Sequence[Targets], number: Tally, generators: frozenset[int]
) -> Iterator[Outcome]:
    """Compare the targets of some generators, from all rows that cover them."""
    covering = [row for row in rows if row.generators >= generators]
    names = _names(covering)
    evidence = (*(row.evidence for row in covering[:_MOST_SHOWN]), *number.evidence)
    if number.count in (len(names), sum(row.listed for row in covering)):
        listed = number_of(number.count, "target")
        yield Passed(f"the testbed lists {listed}, the number of file systems", evidence)
    elif number.count == 1 or len(_names(rows)) == 1:
        reason = "the targets may be directories of one file system, or one namespace over several"
        yield Unchecked(reason, evidence)
    else:
        who = "some generators have" if len(covering) < len(rows) else "the testbed lists"
        more = ", ..." if len(names) > _MOST_SHOWN else ""
        yield Failed(
            subject="testbed targets",
            message=f"{who} {number_of(len(names), 'target')}, but {_SOURCE} {number.count}",
            working=f"{len(names)} ({', '.join(sorted(names)[:_MOST_SHOWN])}{more}) "
            f"against {number.count}",
            evidence=evidence,
            values=(str(len(names)), str(number.count)),
            cause=f"filesystem:{len(names)}:{number.count}",
        )


def _names(rows: Sequence[Targets]) -> set[str]:
    return {name for row in rows for name in row.names}


def _prose(facts: Facts, number: Tally, neighbours: Neighbours, claim: Claim) -> Iterator[Outcome]:
    is_general = claim.sentence.section.key == "product" and not claim.complete
    if is_general or claim.mention.roles & {"boot", "log"}:
        return
    if claim.is_of("client") and claim.count == number.count:
        working = f"the clients reach {number_of(claim.count, 'file system')}, which is all"
        yield Passed(working, (claim.evidence(), *number.evidence))
        return
    outcome = compare_count(
        facts,
        claim,
        [number],
        _SOURCE,
        noun="file system",
        neighbours=neighbours,
        complete=is_plain(claim, facts.of(words_of_filesystems)) and not is_one_of_several(claim),
    )
    if isinstance(outcome, Passed) or not _may_be_a_share(claim, number):
        yield outcome


def _may_be_a_share(claim: Claim, number: Tally) -> bool:
    is_called_all = claim.mention.determiner in ("all", "the")
    least = claim.interval.ends.low if claim.interval else claim.count
    return claim.is_of(*_SHARERS) and not is_called_all and least < number.count


def _shares(facts: Facts, number: Tally, claim: Claim) -> Iterator[Outcome]:
    """Shares and volumes are often the file systems by another name, but need not be."""
    if isinstance(outcome := compare_count(facts, claim, [number], _SOURCE), Passed):
        yield outcome
