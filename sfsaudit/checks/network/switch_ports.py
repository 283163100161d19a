"""Used ports fit each switch, and the transport rows agree with the switch rows."""

from collections.abc import Iterator

from sfsaudit.checks.counting import or_unchecked
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, claims_of
from sfsaudit.facts.mentions import MACHINES, cues
from sfsaudit.facts.phrases import stems
from sfsaudit.facts.ports import Ports, switches, transports
from sfsaudit.facts.sentences import cell_evidence
from sfsaudit.facts.tallies import Tally, added, sums
from sfsaudit.facts.units import Unit, claims_in, mentions_of, units_of
from sfsaudit.model.finding import Failed, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("switches", "network"):
        yield Unchecked("the switch or transport table could not be read")
        return
    outcomes = [
        *_within_total(facts),
        *_breakdowns(facts),
        *_sizes(facts),
        *_against_transport(facts),
    ]
    if not outcomes and facts.report.generation == "2008":
        yield NotApplicable("the 2008 form has no switch table")
    else:
        yield from or_unchecked(outcomes, "no switch has its ports counted")


def _within_total(facts: Facts) -> Iterator[Outcome]:
    for used in facts.of(switches):
        if not (total := used.row["total_ports"].number):
            continue
        evidence = (
            *used.tally.evidence,
            cell_evidence(used.section, used.row, "total_ports", "total ports"),
        )
        if used.count <= total:
            yield Passed(f"{used.count} of {total} ports", evidence)
        else:
            yield Failed(
                subject="used beyond total",
                message=f"a switch uses {used.count} ports, but has only {total}",
                working=f"{used.count} > {total}",
                evidence=evidence,
                values=(str(used.count), str(total)),
                ceiling="warning" if "indirect" in cues(used.notes) else "error",
                cause=f"switch:{id(used.row)}",
            )


def _breakdowns(facts: Facts) -> Iterator[Outcome]:
    """Notes such as `16 storage, 12 clients` add up to the row's used ports."""
    for used in facts.of(switches):
        parts = [
            c
            for c in claims_in(facts, used.row, "", "port", *MACHINES)
            if c.count and c.sentence.key == "notes"
        ]
        is_plain = all(
            claim.scope == "open"
            and claim.sentence is parts[0].sentence
            and "mtu" not in claim.mention.words
            for claim in parts
        )
        if (
            len(parts) < 2
            or not is_plain
            or cues(used.notes) & {"indirect"}
            or used.count > (used.row["total_ports"].number or used.count)
        ):
            continue
        if len(parts) < sum(token.kind in ("count", "times") for token in parts[0].sentence.tokens):
            continue
        totals = sums(
            [Tally(claim.count, "port", (claim.mention.evidence("part"),)) for claim in parts]
        )
        evidence = (*used.tally.evidence, *totals[0].evidence)
        if same := next((total for total in totals if total.count == used.count), None):
            yield Passed(f"{same.working} ports, as the row's notes have", evidence)
        elif all(claim.mention.kind in ("", "port") or not claim.mention.plural for claim in parts):
            yield Failed(
                subject="notes against used ports",
                message=f"a switch's notes account for {totals[0].count} ports, but it uses {used.count}",
                working=f"{totals[0].working}, not {used.count}",
                evidence=evidence,
                values=(str(totals[0].count), str(used.count)),
                ceiling="warning",
                cause=f"switch:{id(used.row)}",
            )


def _sizes(facts: Facts) -> Iterator[Outcome]:
    """A switch has one number of ports, in its row, in the bill of materials and in prose."""
    for unit in units_of(facts, "switch"):
        if not (listed := _listed_ports(facts, unit)):
            continue
        models = {word for word in stems(unit.row["model"].text) if any(map(str.isdigit, word))}
        rows = [used for used in facts.of(switches) if models & set(stems(used.row["name"].text))]
        for used in rows:
            if total := used.row["total_ports"].number:
                stated = Tally(
                    int(total),
                    "port",
                    (cell_evidence(used.section, used.row, "total_ports", "total ports"),),
                )
                yield _same_size(
                    stated,
                    listed,
                    unit,
                    f"switch:{id(used.row)}",
                    may_split="indirect" in cues(used.notes),
                )
        for claim in claims_of(facts, "switch"):
            if (
                claim.sentence.origin == "prose"
                and (token := claim.mention.parts.get("port"))
                and _is_about(facts, claim, unit, models)
            ):
                yield _same_size(
                    Tally(
                        token.whole or 0, "port", (claim.sentence.evidence(token.mark("ports")),)
                    ),
                    listed,
                    unit,
                    "",
                )


def _is_about(facts: Facts, claim: Claim, unit: Unit, models: set[str]) -> bool:
    return bool(models & claim.mention.words) or (
        len(units_of(facts, "switch")) == 1 and not claim.mention.models
    )


def _listed_ports(facts: Facts, unit: Unit) -> list[Tally]:
    parts = [
        (m, token)
        for m in mentions_of(facts, unit.row, "description")
        if (token := m.parts.get("port"))
    ]
    return [
        *(
            Tally(token.whole or 0, "port", (m.sentence.evidence(token.mark("ports")),))
            for m, token in parts
        ),
        *(
            Tally(c.count, "port", (c.mention.evidence("ports"),))
            for c in claims_in(facts, unit.row, "port")
            if c.count
        ),
    ]


def _same_size(
    stated: Tally, listed: list[Tally], unit: Unit, cause: str, *, may_split: bool = False
) -> Outcome:
    evidence = stated.evidence + listed[0].evidence
    factors = (*range(1, min(unit.count, 64) + 1), *((2, 4) if may_split else ()))
    if any(total.count * factor == stated.count for total in sums(listed) for factor in factors):
        return Passed(f"{stated.count} switch ports, as the bill of materials has", evidence)
    if (stated.count > listed[0].count and stated.count - listed[0].count <= 8) or listed[
        0
    ].count < 8:
        return Unchecked(
            f"{stated.count} switch ports against {listed[0].count}: uplinks may be counted",
            evidence,
        )
    return Failed(
        subject="size of a switch",
        message=f"a switch is given {stated.count} ports, but {listed[0].count} in the bill of materials",
        working=f"{stated.count} against {listed[0].count}",
        evidence=evidence,
        values=(str(stated.count), str(listed[0].count)),
        ceiling="warning",
        cause=cause,
    )


def _against_transport(facts: Facts) -> Iterator[Outcome]:
    physical = [
        [ports for ports in facts.of(rows) if ports.section.variant != "virtual"]
        for rows in (switches, transports)
    ]
    for speeds in dict.fromkeys(used.speeds for used in physical[0] if used.speeds):
        on_switches = [used for used in physical[0] if used.speeds & speeds]
        on_hosts = [ports for ports in physical[1] if ports.speeds & speeds]
        if on_hosts:
            yield _same_ports(facts, on_switches, on_hosts, physical[1])


def _same_ports(
    facts: Facts, on_switches: list[Ports], on_hosts: list[Ports], all_rows: list[Ports]
) -> Outcome:
    used, rows = (
        added([ports.tally for ports in on_switches]),
        added([ports.tally for ports in on_hosts]),
    )
    evidence = used.evidence + rows.evidence
    working = f"{used.working} on the switches, {rows.working} in the transport table"
    if used.count in {total.count for total in sums([ports.tally for ports in all_rows])}:
        return Passed(f"ports used: {working}", evidence)
    said = cues(
        [
            token
            for s in facts.sentences
            if s.section.key in ("switches", "network", "network_notes")
            for token in s.tokens
        ]
    )
    has_clients = any(
        m.kind == "client" or "client" in m.roles
        for ports in on_hosts
        for m in mentions_of(facts, ports.row)
    )
    is_grouped = any(
        len(mentions_of(facts, ports.row, "name"))
        and mentions_of(facts, ports.row, "name")[0].count
        for ports in on_switches
    )
    is_explained = (
        "between_switches" in said or not has_clients or len(on_switches) > 1
        if used.count > rows.count
        else "indirect" in said
        or is_grouped
        or (
            rows.count % used.count == 0
            and len(on_switches)
            < sum(unit.count for unit in units_of(facts, "switch"))
            > len(facts.of(switches))
        )
    )
    if is_explained or (used.count > rows.count and "indirect" in said):
        return Unchecked(
            f"{working}; uplinks, split cables or unlisted hosts may make the difference", evidence
        )
    return Failed(
        subject="switches against transport",
        message=f"the switches use {used.count} ports, but the transport table counts {rows.count}",
        working=working,
        evidence=evidence,
        values=(str(used.count), str(rows.count)),
        ceiling="warning",
        cause=f"switch:{id(on_switches[0].row)}",
    )
