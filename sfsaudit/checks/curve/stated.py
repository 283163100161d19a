"""The result and the load points, where prose repeats them, are those of the curve."""

from collections.abc import Iterator

from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Outcome
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    yield from or_unchecked(tied_out(system, rule), "the prose repeats no figure of the curve")
