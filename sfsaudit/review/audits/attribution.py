"""Marks quotes that hold a reviewer's correction, so that none passes for the submitter's words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sfsaudit.model.audit import Audit
from sfsaudit.model.finding import Evidence, Finding
from sfsaudit.model.report import Cell, Report
from sfsaudit.model.text import Text
from sfsaudit.review.places.cells import cells_of, overlap
from sfsaudit.review.states import Correction

_LONGEST_SHOWN = 60


class Attribution:
    """The remark joins a quote's place, which everything that shows the quote shows too."""

    def __init__(self, report: Report, corrections: Iterable[Correction]) -> None:
        was = {one.address: one.was for one in corrections if one.status == "applied"}
        places = cells_of(report) if was else []
        self._cells = [(one.cell, was[one.address]) for one in places if one.address in was]

    def audit(self, audit: Audit) -> Audit:
        return replace(audit, findings=tuple(map(self.finding, audit.findings)))

    def finding(self, finding: Finding) -> Finding:
        return replace(finding, evidence=tuple(map(self._evidence, finding.evidence)))

    def _evidence(self, evidence: Evidence) -> Evidence:
        readings = [was for cell, was in self._cells if _draws_on(evidence.quote, cell)]
        if not readings:
            return evidence
        remark = f"(corrected by a reviewer from {_quoted(readings)})"
        return replace(evidence, place=f"{evidence.place} {remark}".strip())


def _draws_on(quote: Text, cell: Cell) -> bool:
    if not cell.spans:  # it was read as empty, so it has no place in the source
        return not quote.spans and bool(quote.text) and quote.text in cell.text
    return overlap(quote, cell)


def _quoted(readings: Sequence[str]) -> str:
    shown = (r if len(r) <= _LONGEST_SHOWN else f"{r[:_LONGEST_SHOWN]}..." for r in readings)
    return " and ".join(f'"{reading}"' for reading in shown)
