"""The findings as CSV, one a row, with no cell that a spreadsheet would run."""

import csv
import io

from sfsaudit.model.text import printable
from sfsaudit.review.states import FindingState
from sfsaudit.review.view import Review

COLUMNS = (
    "fingerprint", "rule", "severity", "raised_as", "state", "fate", "message", "working",
    "evidence", "decisions", "regrades", "questions", "answers", "notes",
    "report", "sha256", "sign_off",
)  # fmt: skip
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")

_GUESSED = " (the cell's border was guessed)"


def render(review: Review) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    about = (review.path.name, review.sha256, str(review.sign_off))
    for state in (*review.findings, *review.fixed):
        writer.writerow(_inert(cell) for cell in (*_cells(state), *about))
    return text.getvalue()


def _cells(state: FindingState) -> tuple[str, ...]:
    finding = state.finding
    proposed = (f"{one.status} proposal: {one.text}" for one in state.proposals)
    return (
        finding.fingerprint,
        finding.rule,
        finding.severity,
        state.raised_as,
        state.state,
        state.fate or "",
        finding.message,
        finding.working,
        "\n".join(
            f"{piece.where}{_GUESSED * piece.guessed}: {piece.in_context[0]}"
            for piece in finding.evidence
        ),
        "\n".join((*map(str, state.decisions), *proposed)),
        "\n".join(f"{one.severity} by {one.reviewer}: {one.reason}" for one in state.regrades),
        "\n".join(f"{one.number} {one.text}".strip() for one in state.questions),
        "\n".join(one.text for one in state.answers),
        "\n".join(f"{one.reviewer}: {one.text}" for one in state.notes),
    )


def _inert(cell: str) -> str:
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
