"""The figures that set results side by side."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from sfsaudit.batch.linting import Options, audit_file, or_refused
from sfsaudit.batch.results import Refused
from sfsaudit.checks.curve.reading import is_whole
from sfsaudit.engine.identity import normalised
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES, Severity
from sfsaudit.review.waivers import Logged
from sfsaudit.system.dates import form_dates
from sfsaudit.system.digest import describe_system
from sfsaudit.system.inventory.capacities import data_lots
from sfsaudit.system.inventory.named import drive_kind, named_figures
from sfsaudit.system.model import System

_TEXT_ROUNDING = Decimal("0.0505")  # a latency in a text report against the same one in HTML
# "Equivalent" tells of another tested system only beside one of these words.
_CUE = re.compile(r"(?i)\b(?:electr(?:on)?ical(?:ly)?|tested|measured|results?|ran|run)\b")


@dataclass(frozen=True)
class Measures:
    """The columns of a comparison, as CSV and JSON name them. None is unknown."""

    path: str
    sha256: str
    vendor: str
    product: str
    result: Decimal | None
    unit: str
    response_time_ms: Decimal | None
    peak_ops: Decimal | None
    data_drives: Decimal | None
    nodes: Decimal | None
    storage_memory_gib: Decimal | None
    ops_per_data_drive: Decimal | None
    ops_per_node: Decimal | None
    ops_per_gib: Decimal | None
    filesystems: Decimal | None
    fileset_over_raw: Decimal | None
    drive_kind: str | None
    open_errors: int
    open_warnings: int
    open_notes: int
    active_nodes: Decimal | None
    date_tested: str
    hardware_available: str
    software_available: str
    capacity_tib: Decimal | None
    drives: Decimal | None
    data_drive_sizes: str
    network: str
    peak_mb_per_s: Decimal | None


@dataclass(frozen=True)
class ComparedResult:
    benchmark: str
    generation: str
    workload: str
    figures: Measures
    throughputs: tuple[tuple[Decimal, Decimal, Decimal | None], ...]
    latencies: tuple[Decimal, ...]
    notes_equivalence: bool
    parts: tuple[tuple[str, str], ...]

    @property
    def curve(self) -> list[dict[str, Decimal | None]]:
        return [
            {"load": load, "ops": ops, "mb_per_s": megabytes, "latency_ms": latency}
            for (load, ops, megabytes), latency in zip(
                self.throughputs, self.latencies, strict=True
            )
        ]

    @property
    def system(self) -> str:
        return normalised(self.figures.vendor + self.figures.product)


@dataclass(frozen=True)
class Twins:
    """Different products with one curve."""

    benchmark: str
    paths: tuple[str, ...]
    equivalence_noted: bool


@dataclass(frozen=True)
class ComparedResults:
    groups: list[list[ComparedResult]]
    twins: list[Twins]
    unreadable: list[Refused]
    passed_over: int


def entry_of(candidate: Candidate) -> ComparedResult | Refused:
    return or_refused(candidate, lambda: _entry(candidate, audit_file(candidate, Options())))


def compare(results: Iterable[ComparedResult | Refused], passed_over: int = 0) -> ComparedResults:
    """Group by benchmark and workload: results of different ones are not comparable."""
    results = list(results)
    entries = [result for result in results if isinstance(result, ComparedResult)]
    refused = [result for result in results if isinstance(result, Refused)]
    entries.sort(
        key=lambda e: (e.generation, e.benchmark, -(e.figures.result or 0), e.figures.path)
    )
    groups = [list(group) for _, group in groupby(entries, key=lambda entry: entry.benchmark)]
    unreadable = [result for result in refused if not result.unrelated]
    twins = [found for group in groups for found in _twins(group)]
    return ComparedResults(groups, twins, unreadable, passed_over + len(refused) - len(unreadable))


def _entry(candidate: Candidate, logged: Logged) -> ComparedResult:
    for check in logged.audit.checks:
        if check.status == "crashed":
            raise SfsauditError(f"the rule {check.rule.id} crashed: {check.detail}")
    findings = logged.audit.findings
    still_open = [one.severity for one in findings if one.fingerprint not in logged.waived]
    return entry_for(candidate.path.as_posix(), System(logged.audit.report), still_open)


def entry_for(path: str, system: System, still_open: Sequence[Severity]) -> ComparedResult:
    report, parts = system.report, describe_system(system)
    return ComparedResult(
        report.benchmark,
        report.generation,
        report.workload,
        _figures(path, system, still_open, dict(parts)),
        tuple((point.load, point.ops, point.megabytes) for point in report.curve),
        tuple(point.latency for point in report.curve),
        _notes_equivalence(system),
        tuple(parts),
    )


def _figures(
    path: str, system: System, still_open: Sequence[Severity], parts: Mapping[str, str]
) -> Measures:
    report = system.report
    known = {name: figure.quantity for name, figure in named_figures(system).items()}
    value = {name: quantity.value for name, quantity in known.items()}.get
    ops = value("peak_ops") if is_whole(report) else None
    fileset, raw = (known[n].amount() if n in known else None for n in ("fileset", "raw_capacity"))
    dates = {key: dated.first.isoformat()[:7] for key, dated in system.of(form_dates).items()}
    capacity = known["exported_capacity"].amount() if "exported_capacity" in known else None
    sizes = (str(lot.size) for lot in data_lots(system) if lot.size) if parts else ()
    errors, warnings, notes = map(still_open.count, SEVERITIES)
    return Measures(
        path=path,
        sha256=report.source.sha256,
        vendor=report.headline.vendor.text,
        product=report.headline.product.text,
        result=value("result"),
        unit=report.headline.unit,
        response_time_ms=value("response_time"),
        peak_ops=ops,
        data_drives=value("data_drives"),
        nodes=value("nodes"),
        storage_memory_gib=value("storage_memory"),
        ops_per_data_drive=_ratio(ops, value("data_drives"), 1),
        ops_per_node=_ratio(ops, value("active_nodes"), 1),
        ops_per_gib=_ratio(ops, value("storage_memory"), 1),
        filesystems=value("filesystems"),
        fileset_over_raw=_ratio(fileset, raw, 3),
        drive_kind=drive_kind(system),
        open_errors=errors,
        open_warnings=warnings,
        open_notes=notes,
        active_nodes=value("active_nodes"),
        date_tested=dates.get("date_tested", ""),
        hardware_available=dates.get("hardware_available", ""),
        software_available=dates.get("software_available", ""),
        capacity_tib=_ratio(capacity, Decimal(2**40), 2),
        drives=value("drives"),
        data_drive_sizes=", ".join(dict.fromkeys(sizes)),
        network=parts.get("Network", ""),
        peak_mb_per_s=max((p.megabytes for p in report.curve if p.megabytes), default=None),
    )


def _ratio(top: Decimal | None, bottom: Decimal | None, decimals: int) -> Decimal | None:
    return Decimal(f"{top / bottom:.{decimals}f}") if top and bottom else None


def _notes_equivalence(system: System) -> bool:
    for sentence in system.sentences:
        if "equivalen" in sentence.text.text.lower() and _CUE.search(sentence.text.text):
            claims = (at for at, t in enumerate(sentence.tokens) if "equivalen" in t.text.lower())
            if not all(map(sentence.is_negated, claims)):
                return True
    return False


def _twins(group: Sequence[ComparedResult]) -> Iterator[Twins]:
    by_throughput: dict[object, list[list[ComparedResult]]] = {}
    for entry in group:
        curves = by_throughput.setdefault(entry.throughputs, [])
        if same := next((curve for curve in curves if _same_latencies(curve[0], entry)), None):
            same.append(entry)
        else:
            curves.append([entry])
    for entries in (curve for curves in by_throughput.values() for curve in curves):
        # One product twice is a revision, or the same report in another layout.
        if len({entry.system for entry in entries}) > 1:
            silent = {entry.system for entry in entries if not entry.notes_equivalence}
            paths = tuple(entry.figures.path for entry in entries)
            yield Twins(entries[0].benchmark, paths, equivalence_noted=len(silent) <= 1)


def _same_latencies(one: ComparedResult, other: ComparedResult) -> bool:
    pairs = zip(one.latencies, other.latencies, strict=True)
    return all(abs(a - b) <= _TEXT_ROUNDING for a, b in pairs)
