"""Used ports fit each switch, and the transport rows agree with the switch rows."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from sfsaudit.checks.arithmetic import addition, sums_of
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.tokens.phrases import tokens
from sfsaudit.prose.vocabulary import lexicon
from sfsaudit.system.inventory.equipment import units_of
from sfsaudit.system.inventory.ports import Ports, switches, transports
from sfsaudit.system.model import System

_NETWORK_SECTIONS = ("switches", "network", "network_notes")


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    outcomes = [*_within_totals(system), *tied_out(system, rule)]
    if system.report.is_damaged("switches", "network"):
        outcomes.append(Unchecked("the switch or transport table could not be read"))
    else:
        speeds = list(dict.fromkeys(row.speeds for row in _physical(system.of(switches))))
        outcomes += for_each(speeds, partial(_same_ports, system, rule))
    if not outcomes and system.report.generation == "2008":
        yield NotApplicable("the 2008 form has no switch table")
    else:
        yield from or_unchecked(outcomes, "no switch has its ports counted")


def _within_totals(system: System) -> Iterator[Outcome]:
    for section, row in system.report.rows("switches"):
        cell, total = row["used_ports"], row["total_ports"].count
        bound = cell.interval
        if not total or not (used := bound.ends.low if bound else cell.count):
            continue
        evidence = (
            cell_evidence(section, row, "used_ports", "ports used"),
            cell_evidence(section, row, "total_ports", "total ports"),
        )
        if used > total:
            # By split cables, one port serves several.
            is_split = "indirect" in lexicon("inventory", "cues").names(tokens(row["notes"].text))
            yield Failed(
                subject="used beyond total",
                message=f"the switch {row['name'].text} uses {bound or used} ports, "
                f"but has only {total}",
                working=f"{bound or used} used, against {total}",
                evidence=evidence,
                values=(str(bound or used), str(total)),
                ceiling="warning" if bound or is_split else "error",
                cause=f"switch:{id(row)}",
            )
        elif not bound:
            yield Passed(f"{used} of {total} ports", evidence)


def _physical(rows: Sequence[Ports]) -> list[Ports]:
    return [ports for ports in rows if ports.part.section.variant != "virtual"]


def _same_ports(system: System, rule: Rule, speeds: frozenset[Decimal]) -> Iterator[Outcome]:
    """The switches of one speed use as many ports as the transport table has."""
    hosts = _physical(system.of(transports))
    on_switches = [switch for switch in _physical(system.of(switches)) if switch.speeds & speeds]
    if not (on_hosts := [ports for ports in hosts if ports.speeds & speeds]):
        return
    used, cabled = ([ports.count for ports in rows] for rows in (on_switches, on_hosts))
    evidence = tuple(ports.evidence for ports in (*on_switches, *on_hosts))
    working = f"{addition(used)} on the switches, {addition(cabled)} in the transport table"
    if sum(used) == sum(cabled):
        yield Passed(f"ports used: {working}", evidence)
    elif sum(used) in sums_of([ports.count for ports in hosts]):
        yield Unchecked(f"{working}; the switches may carry other rows than these", evidence)
    elif _may_differ(system, rule, on_switches, on_hosts):
        reason = f"{working}; uplinks, split cables or unlisted hosts may make the difference"
        yield Unchecked(reason, evidence)
    else:
        yield Failed(
            subject="switches against transport",
            message=f"the switches use {sum(used)} ports, "
            f"but the transport table counts {sum(cabled)}",
            working=working,
            evidence=evidence,
            values=(str(sum(used)), str(sum(cabled))),
            ceiling="warning",
            cause=f"switch:{id(on_switches[0].part.row)}",
        )


def _network_cues(system: System) -> frozenset[str]:
    sentences = (one for one in system.sentences if one.section.key in _NETWORK_SECTIONS)
    return frozenset().union(*(lexicon("inventory", "cues").names(one.tokens) for one in sentences))


def _may_differ(
    system: System, rule: Rule, on_switches: Sequence[Ports], on_hosts: Sequence[Ports]
) -> bool:
    said = system.of(_network_cues)
    used, cabled = (sum(ports.count for ports in rows) for rows in (on_switches, on_hosts))
    if "indirect" in said:
        return True
    if used > cabled:
        uplinks = rule.number("most_uplinks") * len(on_switches) * (len(on_switches) > 1)
        may_have_uplinks = "between_switches" in said or used - cabled <= uplinks
        return may_have_uplinks or not any("client" in row.part.mentions for row in on_hosts)
    # One row may stand for each of several switches.
    named = (one for row in on_switches for one in system.survey.held[row.part])
    if any(one.kind == "count" and one.claim.figure.sentence.key == "name" for one in named):
        return True
    listed = sum(unit.count for unit in units_of(system, "switch"))
    return cabled % used == 0 and listed > len(system.of(switches))
