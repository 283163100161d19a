"""Evidence from an earlier report."""

from sfsaudit.model.finding import Evidence, Mark, NotApplicable
from sfsaudit.model.text import Text
from sfsaudit.prose.figures import Figure
from sfsaudit.system.descent import Descent

NO_BASIS = NotApplicable("no earlier report is given with --based-on, or none is of this vendor")


def earlier(descent: Descent, figure: Figure, label: str) -> Evidence:
    """It has no spans, since those would mean nothing in this report."""
    evidence = figure.evidence(label)
    quote, marks = evidence.in_context
    marked = tuple(Mark(mark.start, mark.end, label) for mark in marks)
    return Evidence(f"{descent.name}: {evidence.section}", Text(quote), marked, evidence.place)
