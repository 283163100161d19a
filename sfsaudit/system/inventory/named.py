"""Named figures of a report, for house rules and for comparing results."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.system.drives.lots import Lot
from sfsaudit.system.inventory.capacities import (
    Size,
    data_lots,
    exported,
    fileset,
    raw_bytes,
    usable,
)
from sfsaudit.system.inventory.equipment import Unit, servers
from sfsaudit.system.inventory.generators import Tally, field_tally, witnesses
from sfsaudit.system.inventory.memory import Bank, banks, storage_banks
from sfsaudit.system.model import System
from sfsaudit.system.observing.workings import Working, added, less

FIGURES: Mapping[str, str] = {
    "result": "the headline figure, in the workload's unit",
    "response_time": "the overall response time",
    "peak_ops": "the highest operations a second on the curve",
    "peak_latency": "the highest latency on the curve",
    "load_points": "the number of points on the curve",
    "filesystems": "Number of Filesystems",
    "load_generators": "the number of load generators, without a prime client that makes no load",
    "nodes": "the storage nodes in the bill of materials, without arrays that stand behind them",
    "active_nodes": "those nodes without the ones that stand by",
    "drives": "all drives in the storage table",
    "data_drives": "the drives that hold data, without boot, spare, log and cache drives",
    "memory": "all physical memory in the memory table",
    "storage_memory": "that memory without the load generators'",
    "nv_memory": "the memory marked NV",
    "raw_capacity": "the data drives' number times their size",
    "usable_capacity": "2008: the disk table's total usable size",
    "exported_capacity": "Total Exported Capacity, or Total Capacity",
    "fileset": "2008: Fileset Size",
}


@dataclass(frozen=True)
class NamedFigure:
    """`printed`: it stands in a typed cell, rather than being worked out or read from prose."""

    quantity: Quantity
    evidence: tuple[Evidence, ...]
    printed: bool


def named_figures(system: System) -> dict[str, NamedFigure]:
    """Return the figures that are known exactly."""
    return {name: one for name, one in system.of(stated_figures).items() if one.quantity.is_exact}


def drive_kind(system: System) -> str | None:
    """Return `flash`, `spinning` or `mixed` for the data drives, if all are known."""
    media = {lot.media for lot in data_lots(system)} if "drives" in named_figures(system) else set()
    if not media or "" in media:
        return None
    return media.pop() if len(media) == 1 else "mixed"


def stated_figures(system: System) -> dict[str, NamedFigure]:
    """Return the figures that are known, if only as a range or a bound."""
    found = list(_of_curve(system))
    with suppress(BeyondLimitError):
        found += [*_of_storage(system), *_of_memory(system), *_of_machines(system)]
    return {name: figure for name, figure in found if figure}


_Named = Iterator[tuple[str, NamedFigure | None]]


def _of_curve(system: System) -> _Named:
    report = system.report
    headline = report.headline
    for name, cell, value, unit in (
        ("result", headline.value, headline.result, ""),
        ("response_time", headline.response_time, headline.milliseconds, "ms"),
    ):
        if value is not None:
            evidence = Evidence("Headline", cell, (Mark(0, len(cell.text)),))
            yield name, NamedFigure(Quantity(value, unit), (evidence,), True)
    if curve := report.curve:
        section = next(section for section, _ in report.tables("performance"))
        busiest = max(curve, key=lambda point: point.ops)
        slowest = max(curve, key=lambda point: point.latency)
        ops = cell_evidence(section, busiest.row, "ops", "peak")
        latency = cell_evidence(section, slowest.row, "latency", "highest latency")
        yield "peak_ops", NamedFigure(Quantity(busiest.ops), (ops,), True)
        yield "peak_latency", NamedFigure(Quantity(slowest.latency, "ms"), (latency,), True)
        yield "load_points", NamedFigure(Quantity(Decimal(len(curve))), (ops,), True)


def _of_storage(system: System) -> _Named:
    yield (
        "filesystems",
        _tallied([field_tally(system, "filesystems", "file systems")], printed=True),
    )
    yield "usable_capacity", _size(usable(system))
    yield "exported_capacity", _size(exported(system))
    yield "fileset", _size(fileset(system))
    if not system.report.is_damaged("storage"):
        yield "drives", _count([lot.drives for lot in system.survey.tabled])
        yield "data_drives", _count([lot.drives for lot in data_lots(system)])
        yield "raw_capacity", _raw(data_lots(system))


def _of_memory(system: System) -> _Named:
    rows = system.of(banks)
    physical = [row for row in rows if not row.is_virtual] or rows
    if physical and not system.report.is_damaged("memory"):
        yield "memory", _memory(physical, physical)
        yield "nv_memory", _memory([row for row in physical if row.is_nonvolatile], physical)
        if storage := [row for row in storage_banks(system) if row in physical]:
            yield "storage_memory", _memory(storage, physical, printed=False)


def _of_machines(system: System) -> _Named:
    is_printed = system.report.generation == "2008"
    yield "load_generators", _tallied(system.of(witnesses).surest, printed=is_printed)
    if not system.report.is_damaged("bom"):
        machines = system.of(servers)
        in_front = (
            [unit for unit in machines if "array" not in unit.part.cells["type"][0].words]
            if all(unit.part.cells.get("type") for unit in machines)
            else machines
        )
        yield "nodes", _count([unit.number for unit in in_front or machines])
        yield "active_nodes", _active(system, in_front or machines)


def _active(system: System, machines: Sequence[Unit]) -> NamedFigure | None:
    """A standby has a row of its own, or is counted in a sentence."""
    serving = [unit.number for unit in machines if "standby" not in unit.part.tags]
    if not serving or len(serving) < len(machines):
        return _count(serving)
    every = added(serving)
    idle = [
        one.total or one.stated
        for one in system.survey.of.values()
        if (one.kind, one.noun) == ("count", "node")
        and "standby" in one.tags
        and one.claim.cues.isdisjoint(("hedged", "denied", "supposed"))
        and one.claim.figure.sentence.section.key != "product"
    ]
    fewest = min(idle, key=lambda count: count.value, default=None)
    return _count([less(every, fewest) if fewest and fewest.value < every.value else every])


def _count(counts: Sequence[Working]) -> NamedFigure | None:
    total = added(counts) if counts else None
    return (
        NamedFigure(Quantity(Decimal(int(total.value))), total.evidence(), False) if total else None
    )


def _tallied(tallies: Sequence[Tally | None], *, printed: bool) -> NamedFigure | None:
    known = [tally for tally in tallies if tally]
    count = Quantity(Decimal(sum(tally.count for tally in known)))
    return NamedFigure(count, tuple(tally.evidence for tally in known), printed) if known else None


def _size(size: Size | None) -> NamedFigure | None:
    return NamedFigure(size.quantity, (size.evidence,), True) if size else None


def _raw(lots: Sequence[Lot]) -> NamedFigure | None:
    if not (raw := raw_bytes(lots)):
        return None
    return NamedFigure(
        Quantity(round(raw / 10**12, 2), "TB"),
        added([lot.drives for lot in lots]).evidence(),
        False,
    )


def _memory(rows: Sequence[Bank], table: Sequence[Bank], *, printed: bool = True) -> NamedFigure:
    evidence = [row.evidence("total", "memory") for row in rows] or [
        table[0].evidence("nonvolatile", "volatile")
    ]
    return NamedFigure(
        Quantity(sum((row.total for row in rows), Decimal(0)), "GiB"), tuple(evidence), printed
    )
