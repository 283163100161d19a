"""The ledger of one file, in a form that is cheap to pass between processes."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from sfsaudit.batch.linting import Options, audit_file, or_refused
from sfsaudit.batch.results import Locator, Place, Refused
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.ledger import FIGURE_STATUSES, FigureStatus


class Figure(NamedTuple):
    id: str
    kind: str
    status: FigureStatus
    working: str
    place: Place
    sources: tuple[Place, ...]


class Tied(NamedTuple):
    """`figures` are those asked for, open ones first. `totals` counts them all."""

    path: str
    sha256: str
    totals: Counter[FigureStatus]
    figures: list[Figure]


def tie_file(candidate: Candidate, options: Options, statuses: Collection[str]) -> Tied | Refused:
    return or_refused(candidate, lambda: _tied(candidate, options, statuses))


def _tied(candidate: Candidate, options: Options, statuses: Collection[str]) -> Tied:
    audit = audit_file(candidate, options).audit
    for check in audit.checks:
        if check.status == "crashed":
            raise SfsauditError(f"the rule {check.rule.id} crashed: {check.detail}")
    source, place = audit.report.source, Locator(audit.report.source.text).place
    figures = [
        Figure(e.id, e.kind, e.status, e.working, place(e.place), tuple(map(place, e.sources)))
        for e in audit.ledger.entries
        if e.status in statuses
    ]
    figures.sort(key=lambda figure: FIGURE_STATUSES.index(figure.status))
    return Tied(candidate.path.as_posix(), source.sha256, audit.ledger.totals, figures)
