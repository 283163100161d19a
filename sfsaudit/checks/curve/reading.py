"""What the curve rules share: evidence, rounding, and how sure each generation's rules are."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from sfsaudit.model.finding import Evidence, Mark, Severity, Unchecked
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.report import Cell, Generation, Point, Report

# The run rules on load points are confirmed for 2020, derived for 2014 and unconfirmed for 2008.
CEILING: dict[Generation, Severity] = {"2020": "error", "2014": "warning", "2008": "note"}
PARTLY_READ = Unchecked("the load table could not be read in full")
_MOST_LISTED = 4


def is_whole(report: Report) -> bool:
    rows = sum(1 for _ in report.rows("performance"))
    return 0 < rows == len(report.curve) and not report.is_damaged("performance")


def load_key(report: Report) -> str:
    return "ops" if report.generation == "2008" else "load"


def point_evidence(point: Point, key: str, label: str) -> Evidence:
    return _cell(point.row[key], "Performance", f"the point at {point.load}", label)


def headline_evidence(cell: Cell, label: str) -> Evidence:
    return _cell(cell, "Headline", "", label)


def latency_rounding(curve: Sequence[Point]) -> Decimal:
    """How far a printed latency may be from the measured one.

    Pages pad their figures with zeros, so only the decimals that the column uses count.
    """
    used = max(-int(point.latency.normalize().as_tuple().exponent) for point in curve)
    printed = max(Quantity(point.latency).rounding.high - point.latency for point in curve)
    return max(printed, Decimal(5).scaleb(-max(used, 1) - 1))


def listed(parts: Iterable[str]) -> str:
    """Join the first few, and count the rest."""
    parts = list(parts)
    rest = len(parts) - _MOST_LISTED
    return "; ".join(parts[:_MOST_LISTED]) + (f"; and {rest} more" if rest > 0 else "")


def _cell(cell: Cell, section: str, place: str, label: str) -> Evidence:
    return Evidence(section, cell, (Mark(0, len(cell.text), label),), place, cell.guessed)
