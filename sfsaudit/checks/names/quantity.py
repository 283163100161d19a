"""Nodes, arrays and switches are as many in prose as in the bill of materials."""

from collections.abc import Iterator

from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Outcome
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    yield from or_unchecked(
        tied_out(system, rule), "no count of equipment could be tied to another"
    )
