"""Named figures as the declared checks see them."""

from decimal import Decimal

from sfsaudit.checks.curve.reading import is_whole
from sfsaudit.model.finding import Severity, Unchecked
from sfsaudit.model.quantity import Base, Dimension, Interval
from sfsaudit.system.inventory.named import NamedFigure, stated_figures
from sfsaudit.system.model import System

_OF_THE_CURVE = ("peak_ops", "peak_latency", "load_points")


def dimension_of(name: str) -> Dimension:
    if name.endswith(("memory", "capacity", "fileset")):
        return "size"
    return "duration" if name.endswith(("time", "latency")) else "number"


def spoken(name: str) -> str:
    return name.replace("nv_", "NV ").replace("_", " ")


def look_up(system: System, name: str) -> NamedFigure | Unchecked:
    if name in _OF_THE_CURVE and not is_whole(system.report):
        return Unchecked("the load table could not be read in full")
    return system.of(stated_figures).get(name) or Unchecked(f"the report gives no {spoken(name)}")


def reading(figure: NamedFigure, base: Base) -> Interval:
    """What a figure stands for in one base. Counts, and nothing at all, are exact."""
    quantity = figure.quantity
    is_exact = quantity.dimension == "number" or not quantity.value
    return Interval.exactly(quantity.value) if is_exact else quantity.reading(base)


def readings(figure: NamedFigure) -> Interval:
    """All that a figure may stand for."""
    return Interval(reading(figure, Base.DECIMAL).low, reading(figure, Base.BINARY).high)


def ceiling(*figures: NamedFigure) -> Severity:
    return "error" if all(figure.printed for figure in figures) else "warning"


def printed_values(figure: NamedFigure) -> list[str]:
    return sorted(evidence.focus.text for evidence in figure.evidence)


def decimal(number: float) -> Decimal:
    return Decimal(str(number))
