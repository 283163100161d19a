"""The ledger of one file, in a form that is cheap to pass between processes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from sfsaudit.batch.linting import Options, audit_file, or_refused
from sfsaudit.batch.results import LintEvidence, Locator, Refused
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.ledger import FIGURE_STATUSES, FigureStatus
from sfsaudit.review.tieout.ticks import TickedFigures


@dataclass(frozen=True)
class ListedFigure:
    id: str
    kind: str
    status: FigureStatus
    working: str
    place: LintEvidence
    sources: tuple[LintEvidence, ...]
    same: tuple[str, ...]
    ticked_by: tuple[str, ...]

    @property
    def is_ticked(self) -> bool:
        return bool(self.ticked_by) and self.status == "open"


@dataclass(frozen=True)
class Tied:
    """`figures` are those asked for, open ones first. `totals` counts them all."""

    path: str
    sha256: str
    totals: Counter[FigureStatus]
    figures: list[ListedFigure]


def tie_file(
    candidate: Candidate, options: Options, statuses: Collection[str], same_as: str | None = None
) -> Tied | Refused:
    return or_refused(candidate, lambda: _tied(candidate, options, statuses, same_as))


def _tied(
    candidate: Candidate, options: Options, statuses: Collection[str], same_as: str | None
) -> Tied:
    logged = audit_file(candidate, options)
    audit = logged.audit
    for check in audit.checks:
        if check.status == "crashed":
            raise SfsauditError(f"the rule {check.rule.id} crashed: {check.detail}")
    source, place = audit.report.source, Locator(audit.report.source.text).place
    states = TickedFigures(audit.ledger, logged.ticks, ())
    lead = None if same_as is None else states.find(same_as).entry
    figures = [
        ListedFigure(
            entry.id,
            entry.kind,
            entry.status,
            entry.working,
            place(entry.place),
            tuple(map(place, entry.sources)),
            entry.same,
            tuple(dict.fromkeys(tick.reviewer for tick in state.ticks)),
        )
        for state in states.all
        if (entry := state.entry).status in statuses
        and (not lead or entry.id in (lead.id, *lead.same))
    ]
    figures.sort(key=lambda figure: (FIGURE_STATUSES.index(figure.status), figure.is_ticked))
    return Tied(candidate.path.as_posix(), source.sha256, audit.ledger.totals, figures)
