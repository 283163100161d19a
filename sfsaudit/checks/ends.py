"""A comparison made for one figure, carried over to a range, a bound or an unsettled figure."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Quantity


def at_both_ends(
    figure: Quantity, compare: Callable[[Quantity], Outcome], *, ideal: Decimal | None = None
) -> Outcome:
    """It passes if it does at both ends, and fails if it does at both; else it is unchecked.

    A comparison that can fail on either side gives its `ideal` value, in the figure's unit.
    """
    if figure.is_exact:
        return compare(figure)
    least, greatest, ends = figure.least, figure.greatest, figure.ends
    printed = [compare(end) for end in (least, greatest) if end]
    unprinted = [end for end, shown in ((ends.low, least), (ends.high, greatest)) if not shown]
    if ideal is not None and figure.form != "either" and ends.low < ideal < ends.high:
        unprinted.append(ideal)
    outcomes = [*printed, *(compare(Quantity(value, figure.unit)) for value in unprinted)]
    first = printed[0]
    if isinstance(first, Passed) and all(isinstance(other, Passed) for other in outcomes):
        workings = " and ".join(one.working for one in printed if isinstance(one, Passed))
        return replace(first, working=f"for {figure}: {workings}")
    if isinstance(first, Failed) and all(isinstance(other, Failed) for other in outcomes):
        return replace(first, message=f"the figure is {figure}, and even so {first.message}")
    if not isinstance(first, Passed | Failed):
        return first
    return Unchecked(f"the figure is {figure}, which leaves the outcome open", first.evidence)
