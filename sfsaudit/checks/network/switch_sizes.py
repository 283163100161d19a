"""The part of network.switch-ports that gives a switch one size, wherever it is stated."""

from collections.abc import Iterator, Sequence
from functools import partial

from sfsaudit.checks.outcomes import for_each
from sfsaudit.checks.phrasing import against
from sfsaudit.facts import Facts
from sfsaudit.facts.switch_counts import (
    listed_sizes,
    may_split_ports,
    rows_of_model,
    sizes_in_prose,
    total_ports,
)
from sfsaudit.facts.tallies import Tally, sums
from sfsaudit.facts.units import Unit, units_of
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_MOST_SWITCHES = 64
_SPLITS = (2, 4)


def switch_sizes(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    return for_each(units_of(facts, "switch"), partial(_of_item, facts, rule))


def _of_item(facts: Facts, rule: Rule, item: Unit) -> Iterator[Outcome]:
    if not (listed := listed_sizes(facts, item)):
        return
    # A figure may be for one switch, or for several of them together.
    together = range(1, min(item.count, _MOST_SWITCHES) + 1)
    for switch in rows_of_model(facts, item)[:_MOST_SWITCHES]:
        if stated := total_ports(switch):
            factors = (*together, *_SPLITS) if may_split_ports(switch) else together
            yield _same_size(rule, stated, listed, factors, cause=f"switch:{id(switch.row)}")
    for stated in sizes_in_prose(facts, item):
        yield _same_size(rule, stated, listed, together)


def _same_size(
    rule: Rule, stated: Tally, listed: Sequence[Tally], factors: Sequence[int], cause: str = ""
) -> Outcome:
    size, uplinks = listed[0], rule.number("most_uplinks")
    evidence = stated.evidence + size.evidence
    if any(total.count * factor == stated.count for total in sums(listed) for factor in factors):
        return Passed(f"{stated.count} switch ports, as the bill of materials has", evidence)
    if 0 < stated.count - size.count <= uplinks or size.count < uplinks:
        reason = f"{stated.count} switch ports against {size.count}: uplinks may be counted"
        return Unchecked(reason, evidence)
    return Failed(
        subject="size of a switch",
        message=f"a switch has {stated.count} ports here, "
        f"but {size.count} in the bill of materials",
        working=against(stated, size),
        evidence=evidence,
        values=(str(stated.count), str(size.count)),
        ceiling="warning",
        cause=cause,
    )
