"""Ports, adapters, link speeds and the MTU agree wherever they are stated."""

from collections.abc import Iterator

from sfsaudit.checks.network.fitted import within_fitted
from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Outcome
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    outcomes = [*within_fitted(system), *tied_out(system, rule)]
    yield from or_unchecked(outcomes, "no figure of the network could be tied to another")
