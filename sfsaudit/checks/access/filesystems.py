"""The testbed's targets and the counts in prose match Number of Filesystems."""

from collections.abc import Iterator, Sequence
from functools import partial

from sfsaudit.checks.arithmetic import counted
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.inventory.generators import Tally, field_tally
from sfsaudit.system.inventory.targets import Targets, targets
from sfsaudit.system.model import System

_SOURCE = "Number of Filesystems is"
_MOST_SHOWN = 4


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    number = field_tally(system, "filesystems", "file systems")
    unread = Unchecked("Number of Filesystems holds no number")
    outcomes = [
        *(_testbed(system.of(targets), number) if number else [unread]),
        *tied_out(system, rule),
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
    evidence = (*(row.evidence for row in covering[:_MOST_SHOWN]), number.evidence)
    if number.count in (len(names), sum(row.listed for row in covering)):
        listed = counted(number.count, "target")
        yield Passed(f"the testbed lists {listed}, the number of file systems", evidence)
    elif number.count == 1 or len(_names(rows)) == 1:
        reason = "the targets may be directories of one file system, or one namespace over several"
        yield Unchecked(reason, evidence)
    else:
        who = "some generators have" if len(covering) < len(rows) else "the testbed lists"
        more = ", ..." if len(names) > _MOST_SHOWN else ""
        yield Failed(
            subject="testbed targets",
            message=f"{who} {counted(len(names), 'target')}, but {_SOURCE} {number.count}",
            working=f"{len(names)} ({', '.join(sorted(names)[:_MOST_SHOWN])}{more}) "
            f"against {number.count}",
            evidence=evidence,
            values=(str(len(names)), str(number.count)),
            cause=f"filesystem:{len(names)}:{number.count}",
        )


def _names(rows: Sequence[Targets]) -> set[str]:
    return {name for row in rows for name in row.names}
