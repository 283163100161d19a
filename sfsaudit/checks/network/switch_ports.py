"""Used ports fit each switch, and the transport rows agree with the switch rows."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from sfsaudit.checks.network.switch_sizes import switch_sizes
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.ports import Ports, switches, transports
from sfsaudit.facts.rows import mentions_of
from sfsaudit.facts.switch_counts import (
    is_several,
    may_split_ports,
    network_cues,
    port_uses,
    total_ports,
)
from sfsaudit.facts.tallies import Tally, added, sums
from sfsaudit.facts.units import units_of
from sfsaudit.model.finding import Failed, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    yield from _bounds_beyond_total(facts)
    if facts.report.is_damaged("switches", "network"):
        yield Unchecked("the switch or transport table could not be read")
        return
    rows = facts.of(switches)
    outcomes = [
        *(_within_total(switch, total) for switch in rows if (total := total_ports(switch))),
        *(outcome for switch in rows for outcome in _notes_add_up(facts, switch)),
        *switch_sizes(facts, rule),
        *_against_transport(facts),
    ]
    if not outcomes and facts.report.generation == "2008":
        yield NotApplicable("the 2008 form has no switch table")
    else:
        yield from or_unchecked(outcomes, "no switch has its ports counted")


def _bounds_beyond_total(facts: Facts) -> Iterator[Failed]:
    """A range or bound of ports in use may lie wholly above the ports that a switch has."""
    for section, row in facts.report.rows("switches"):
        used, total = row["used_ports"].interval, row["total_ports"].count
        if used and total and used.ends.low > total:
            yield Failed(
                subject="used beyond total",
                message=f"a switch uses {used} ports, but has only {total}",
                working=f"{used} used, against {total}",
                evidence=(
                    cell_evidence(section, row, "used_ports", "ports used"),
                    cell_evidence(section, row, "total_ports", "total ports"),
                ),
                values=(str(used), str(total)),
                ceiling="warning",
            )


def _within_total(switch: Ports, total: Tally) -> Outcome:
    evidence = switch.tally.evidence + total.evidence
    if switch.count <= total.count:
        return Passed(f"{switch.count} of {total.count} ports", evidence)
    return Failed(
        subject="used beyond total",
        message=f"a switch uses {switch.count} ports, but has only {total.count}",
        working=f"{switch.count} used - {total.count} = {switch.count - total.count} too many",
        evidence=evidence,
        values=(str(switch.count), str(switch.row["total_ports"].count)),
        ceiling="warning" if may_split_ports(switch) else "error",
        cause=f"switch:{id(switch.row)}",
    )


def _notes_add_up(facts: Facts, switch: Ports) -> Iterator[Outcome]:
    """Notes such as `16 storage, 12 clients` add up to the row's used ports."""
    parts, size = port_uses(facts, switch), total_ports(switch)
    if not parts or (size and switch.count > size.count):
        return
    totals = sums([Tally(part.count, "port", (part.mention.evidence("part"),)) for part in parts])
    whole = totals[0]
    evidence = switch.tally.evidence + whole.evidence
    # "4 nodes" may take any number of ports.
    counts_machines = any(p.mention.kind not in ("", "port") and p.mention.plural for p in parts)
    if same := next((total for total in totals if total.count == switch.count), None):
        yield Passed(f"{same.working} ports, as the row's notes have", evidence)
    elif not counts_machines:
        yield Failed(
            subject="notes against used ports",
            message=f"a switch's notes account for {whole.count} ports, but it uses {switch.count}",
            working=f"{whole.working}, not {switch.count}",
            evidence=evidence,
            values=(str(whole.count), str(switch.count)),
            ceiling="warning",
            cause=f"switch:{id(switch.row)}",
        )


def _against_transport(facts: Facts) -> Iterator[Outcome]:
    rows = _physical(facts.of(switches))
    speeds = list(dict.fromkeys(switch.speeds for switch in rows))
    return for_each(speeds, partial(_same_ports, facts))


def _physical(rows: Sequence[Ports]) -> list[Ports]:
    return [ports for ports in rows if ports.section.variant != "virtual"]


def _same_ports(facts: Facts, speeds: frozenset[Decimal]) -> Iterator[Outcome]:
    """The switches of one speed use as many ports as the transport table has."""
    hosts = _physical(facts.of(transports))
    on_switches = [switch for switch in _physical(facts.of(switches)) if switch.speeds & speeds]
    if not (on_hosts := [ports for ports in hosts if ports.speeds & speeds]):
        return
    used, cabled = _total(on_switches), _total(on_hosts)
    evidence = used.evidence + cabled.evidence
    working = f"{used.working} on the switches, {cabled.working} in the transport table"
    if any(total.count == used.count for total in sums([ports.tally for ports in hosts])):
        yield Passed(f"ports used: {working}", evidence)
    elif _may_differ(facts, on_switches, on_hosts):
        reason = f"{working}; uplinks, split cables or unlisted hosts may make the difference"
        yield Unchecked(reason, evidence)
    else:
        yield Failed(
            subject="switches against transport",
            message=f"the switches use {used.count} ports, "
            f"but the transport table counts {cabled.count}",
            working=working,
            evidence=evidence,
            values=(str(used.count), str(cabled.count)),
            ceiling="warning",
            cause=f"switch:{id(on_switches[0].row)}",
        )


def _may_differ(facts: Facts, on_switches: Sequence[Ports], on_hosts: Sequence[Ports]) -> bool:
    said = facts.of(network_cues)
    used, cabled = _total(on_switches).count, _total(on_hosts).count
    if "indirect" in said:
        return True
    if used > cabled:
        may_have_uplinks = "between_switches" in said or len(on_switches) > 1
        return may_have_uplinks or not _has_clients(facts, on_hosts)
    # One row may stand for each of several switches.
    if any(is_several(facts, switch) for switch in on_switches):
        return True
    listed = sum(unit.count for unit in units_of(facts, "switch"))
    return cabled % used == 0 and listed > len(facts.of(switches))


def _has_clients(facts: Facts, rows: Sequence[Ports]) -> bool:
    named = (mention for ports in rows for mention in mentions_of(facts, ports.row))
    return any(mention.kind == "client" or "client" in mention.roles for mention in named)


def _total(rows: Sequence[Ports]) -> Tally:
    return added([ports.tally for ports in rows])
