"""The peak bandwidth fits through the disclosed ports."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from sfsaudit.checks.arithmetic import plain
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Point, Report
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.system.inventory.ports import Ports, transports
from sfsaudit.system.model import System

_BITS_IN_MEGABYTE = 8 * 10**6
_NETWORK_SECTIONS = ("network", "network_notes", "switches", "benchmark_network")
_LINKS = ("port", "network", "cable", "adapter")


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    rows = [ports for ports in system.of(transports) if not ports.is_admin]
    if rows and all(ports.speeds for ports in rows) and not report.is_damaged("network"):
        yield from _stated_rates(system, rows)
    if not any(map(_megabytes, report.curve)):
        yield Unchecked("the curve gives no MB/s")
    elif report.is_damaged("network") or not rows or not all(ports.speeds for ports in rows):
        yield Unchecked("not every port that carries data has a count and a speed")
    else:
        # Data that leaves a client's port enters a server's, so the two do not add up.
        of_storage = [ports for ports in rows if not ports.is_of_clients]
        yield _fits(report, rule, of_storage or rows)


def _stated_rates(system: System, rows: Sequence[Ports]) -> Iterator[Failed]:
    """A rate of the network in bytes, above what all its ports carry, was meant in bits."""
    most = float(sum(ports.count * max(ports.speeds) for ports in rows)) / 8
    for claim in system.claims:
        figure, sentence = claim.figure, claim.figure.sentence
        is_of_network = sentence.section.key in _NETWORK_SECTIONS or claim.noun in _LINKS
        is_plain = claim.cues.isdisjoint(("hedged", "denied")) and sentence.origin == "prose"
        rate = figure.amount.value if figure.kind == "rate" and figure.amount else 0
        if is_of_network and is_plain and most < rate <= most * 8:
            carried = f"{plain(Decimal(most) / 10**9)} GB/s"
            yield Failed(
                subject="bytes for bits",
                message=f'{sentence.section.title} has "{figure.text}", but all the ports of '
                f"the transport table together carry {carried}",
                working=f"{_terms(rows)} = {carried}; the figure may be meant in bits a second",
                evidence=(figure.evidence("stated"), *(ports.evidence for ports in rows)),
                values=(figure.text,),
                ceiling="warning",
                yields=1,
            )


def _terms(rows: Sequence[Ports]) -> str:
    return " + ".join(f"{ports.count} x {plain(max(ports.speeds) / 10**9)} Gb/s" for ports in rows)


def _megabytes(point: Point) -> Decimal:
    return point.megabytes or Decimal(0)


def _fits(report: Report, rule: Rule, rows: Sequence[Ports]) -> Outcome:
    point = max(report.curve, key=_megabytes)
    peak = _megabytes(point)
    limit = sum((ports.count * max(ports.speeds) for ports in rows), Decimal(0)) / _BITS_IN_MEGABYTE
    working = f"{_terms(rows)} = {plain(limit, 0)} MB/s each way"
    evidence = (
        cell_evidence(report.find("performance")[0], point.row, "megabytes", "peak"),
        *(ports.evidence for ports in rows),
    )
    if peak <= limit:
        return Passed(f"{peak} MB/s fits in {working}", evidence)
    is_streaming = report.workload in rule.thresholds["streaming"]
    both_ways = limit * rule.number("streaming_duplex" if is_streaming else "duplex")
    return Failed(
        subject="peak bandwidth",
        message=f"the peak of {peak} MB/s exceeds the {plain(limit, 0)} MB/s "
        "that the disclosed ports carry each way",
        working=f"{working}, against {peak} MB/s",
        evidence=evidence,
        values=(str(peak), *sorted(str(ports.count) for ports in rows)),
        ceiling="note" if peak <= both_ways else "warning",
    )
