"""A range or a bound in place of a count, as in `at least 24 drives`, against a table."""

from collections.abc import Sequence
from decimal import Decimal

from sfsaudit.checks.phrasing import number_of
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Interval, Quantity, apart

_NEAR = 2  # a total further than this from the printed end is not what the author had in mind


def compare_interval(
    claim: Claim,
    multipliers: Sequence[Tally],
    totals: Sequence[Tally],
    source: str,
    *,
    is_sure: bool = True,
) -> Outcome:
    """Only the likeliest reading can pass, since a bound holds of some reading by chance.

    It fails if it `is_sure` to be about all of these parts, and no other reading near it holds.
    """
    interval, by, total = claim.mention.interval, multipliers[0], totals[0]
    said = f'"{claim.mention.text}"'
    if by.count > 1:
        said += f" for each of {number_of(by.count, by.noun or 'unit')}"
    evidence = (claim.evidence(), *total.evidence, *by.evidence)
    if not interval or not is_sure:
        return Unchecked(f"{said} may be about only some of them", evidence[:1])
    near = [other for other in totals if _is_near(interval, by, other)]
    meets_an_end = any(other.count == end * by.count for other in near for end in _ends(interval))
    if _holds(interval, by, total):
        if not meets_an_end and not all(_holds(interval, by, other) for other in near):
            return Unchecked(f"{said} holds of some totals and not of others", evidence[:1])
        return Passed(f"{said} holds, as {source} {total.count}", evidence)
    if any(
        _holds(interval, times, other) and _is_near(interval, times, other)
        for times in multipliers
        for other in totals
    ):
        return Unchecked(f"{said} holds only on a doubtful reading", evidence[:1])
    in_all = Quantity(
        interval.value * by.count, "", interval.form, interval.other and interval.other * by.count
    )
    per = f" per {claim.owner.kind}" if claim.owner and claim.scope == "each" else ""
    return Failed(
        subject=f"{claim.mention.kind}{per} in {claim.sentence.section.key}",
        message=f"the text has {said}, but {source} {total.count}",
        working=f"{in_all} against {total.working}",
        evidence=evidence,
        values=(str(interval), str(total.count)),
    )


def _holds(interval: Quantity, by: Tally, total: Tally) -> bool:
    return (interval.ends * by.count).meets(Interval.exactly(total.count))


def _ends(interval: Quantity) -> list[Decimal]:
    """The printed ends that belong to it."""
    ends = (end.value for end in (interval.least, interval.greatest) if end)
    return [] if interval.form in ("under", "more than") else list(ends)


def _is_near(interval: Quantity, by: Tally, total: Tally) -> bool:
    is_inside = interval.form == "range" and _holds(interval, by, total)
    return is_inside or apart(interval.value * by.count, Decimal(total.count)) < _NEAR
