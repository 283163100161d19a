"""RAID groups, their members, shelves, LUNs and volumes agree wherever they are stated."""

from collections.abc import Iterator

from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Outcome
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    yield from or_unchecked(
        tied_out(system, rule), "no figure of the layout could be tied to another"
    )
