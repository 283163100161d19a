"""The peak bandwidth fits through the disclosed ports."""

from collections.abc import Iterator
from decimal import Decimal

from sfsaudit.checks.arithmetic import plain
from sfsaudit.facts import Facts
from sfsaudit.facts.matching import linked_units
from sfsaudit.facts.mentions import MACHINES
from sfsaudit.facts.ports import Ports, transports
from sfsaudit.facts.sentences import cell_evidence
from sfsaudit.facts.units import mentions_of
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_BITS_IN_MEGABYTE = 8 * 10**6


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    report = facts.report
    rows = [ports for ports in facts.of(transports) if not ports.is_admin]
    points = [point for point in report.curve if point.megabytes]
    if (
        not points
        or not rows
        or report.is_damaged("network")
        or not all(ports.speeds for ports in rows)
    ):
        yield Unchecked("not every port that carries data has a count and a speed")
        return
    point = max(points, key=lambda point: point.megabytes or 0)
    peak = point.megabytes or Decimal(0)
    # Data that leaves a client's port enters a server's, so the two do not add up.
    narrowest = [ports for ports in rows if not _is_clients(facts, ports)] or rows
    limit = _megabytes(narrowest)
    terms = " + ".join(
        f"{ports.count} x {plain(max(ports.speeds) / 10**9)} Gb/s" for ports in narrowest
    )
    working = f"{terms} = {plain(limit, 0)} MB/s each way"
    section = report.find("performance")[0]
    evidence = (
        cell_evidence(section, point.row, "megabytes", "peak"),
        *(e for ports in narrowest for e in ports.tally.evidence),
    )
    if peak <= limit:
        yield Passed(f"{peak} MB/s fits in {working}", evidence)
        return
    duplex = rule.number(
        "streaming_duplex" if report.workload in rule.thresholds["streaming"] else "duplex"
    )
    yield Failed(
        subject="peak bandwidth",
        message=f"the peak of {peak} MB/s exceeds the {plain(limit, 0)} MB/s that the disclosed ports carry each way",
        working=f"{working}, against {peak}",
        evidence=evidence,
        values=(str(peak), *sorted(str(ports.count) for ports in narrowest)),
        ceiling="note" if peak <= limit * duplex else "warning",
    )


def _is_clients(facts: Facts, ports: Ports) -> bool:
    """Whether a row counts the clients' ports alone: "for clients" may be said of a server's."""
    machines = [m for m in mentions_of(facts, ports.row) if m.kind in MACHINES]
    if not machines or machines[0].preposition in ("to", "for", "from"):
        return False
    linked = [linked_units(facts, machine) for machine in machines if machine.kind != "client"]
    return all(found and all(unit.is_client_side for unit in found) for found in linked)


def _megabytes(rows: list[Ports]) -> Decimal:
    return sum((ports.count * max(ports.speeds) for ports in rows), Decimal(0)) / _BITS_IN_MEGABYTE
