"""The supported Python API. Every other module may change between releases."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from sfsaudit.engine import Settings, audit, load_settings
from sfsaudit.model.audit import Audit, Check
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.finding import Evidence, Finding
from sfsaudit.model.ledger import Entry, Ledger
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.report import Report
from sfsaudit.read import read_bytes, read_path
from sfsaudit.review.waivers import audit_with_log
from sfsaudit.system.inventory.named import named_figures
from sfsaudit.system.model import System

__all__ = [
    "Audit",
    "Check",
    "Entry",
    "Evidence",
    "Finding",
    "Ledger",
    "Quantity",
    "Report",
    "Settings",
    "SfsauditError",
    "UnreadableError",
    "audit",
    "figures",
    "ledger",
    "lint",
    "load_settings",
    "read",
    "read_bytes",
]

_Path = str | PathLike[str]


def read(path: _Path, *, summary: _Path | None = None) -> Report:
    """Read a report in any layout, or a submission's zip. Raises UnreadableError."""
    return read_path(Path(path), Path(summary) if summary else None)


def lint(
    path: _Path,
    settings: Settings | None = None,
    *,
    summary: _Path | None = None,
    waivers: bool = True,
) -> Audit:
    """Audit a file as the command does: under the nearest configuration and its review log.

    Waived findings are left out; `waivers=False` ignores the log. Raises SfsauditError.
    """
    report = read(path, summary=summary)
    with_log = Path(path) if waivers else None
    logged = audit_with_log(with_log, report, settings or load_settings(path))
    unwaived = tuple(f for f in logged.audit.findings if f.fingerprint not in logged.waived)
    return replace(logged.audit, findings=unwaived)


def ledger(report: Report, settings: Settings | None = None) -> Ledger:
    """Return an entry for every figure of a report. An Audit has the same as its `ledger`."""
    return audit(report, settings).ledger


def figures(report: Report) -> dict[str, Quantity]:
    """Return the named figures that a report gives, such as `peak_ops` and `data_drives`."""
    return {name: figure.quantity for name, figure in named_figures(System(report)).items()}
