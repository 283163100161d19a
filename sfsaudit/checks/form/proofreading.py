"""The prose has no doubled or unfinished text, no dangling reference and no misspelling."""

from collections.abc import Iterator

from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System
from sfsaudit.system.slips import misspellings, slips

_MOST, _MOST_SHOWN, _LONGEST = 40, 5, 60


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    found = [*slips(system), *misspellings(system)]
    for slip in found[:_MOST]:
        text = slip.text if len(slip.text) <= _LONGEST else f"{slip.text[:_LONGEST]}..."
        yield Failed(
            subject=f"{slip.kind} {text}",
            message=f'"{text}" in {slip.evidence[0].section} {slip.remark}',
            working=f'"{text}" {slip.remark}',
            evidence=slip.evidence[:_MOST_SHOWN],
        )
    if len(found) > _MOST:
        yield Unchecked(f"{len(found) - _MOST} more slips are not listed")
    if system.report.problems:
        yield Unchecked("part of the report was not read")
    elif not found:
        yield Passed(f"no slip of these kinds in {len(system.sentences)} sentences and cells")
