"""The reading half of a review: a report and its log, folded into what stands now."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from sfsaudit.engine import Settings, load_settings
from sfsaudit.engine.run import audit_facts
from sfsaudit.facts import Facts, gather
from sfsaudit.model.audit import Audit
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.model.report import Cell, Report
from sfsaudit.read import read_path
from sfsaudit.review import history, revisions
from sfsaudit.review.attribution import Attribution, corrected_audit
from sfsaudit.review.cells import CellPlace, cells_of, corrected
from sfsaudit.review.fates import Diff
from sfsaudit.review.ledger import Ledger
from sfsaudit.review.log import Log, stamp_of
from sfsaudit.review.paths import log_path, private_path
from sfsaudit.review.reviewer import reviewer_name
from sfsaudit.review.signoff import blockers_of, digests_of, fitting_verdict, sign_off_of
from sfsaudit.review.standing import finding_state, private_notes, shared_notes
from sfsaudit.review.states import (
    STATES,
    Blocker,
    Correction,
    FindingState,
    Note,
    Progress,
    SignOff,
    VerdictName,
)

Target = str | FindingState


class ReviewView:
    """Every attribute is replaced, never altered, by an action or by `refresh`."""

    report: Report
    """The report with corrections applied. `as_read` is the one without."""
    facts: Facts
    """What was gathered from `report` for the checks."""
    audit: Audit
    """The checks on `report`. Its findings know nothing of the log; show `findings` instead."""
    findings: tuple[FindingState, ...]
    """What there is to decide, worst first: with reviewers' own, and those that lost evidence."""
    fixed: tuple[FindingState, ...]
    """Findings of earlier revisions whose check now passes."""
    lapsed: tuple[FindingState, ...]
    """Decisions on findings that are no longer raised in that form. Only `reopen` takes these."""
    corrections: tuple[Correction, ...]
    notes: tuple[Note, ...]
    """Shared notes on the report as a whole; `private_notes` are this reviewer's."""
    private_notes: tuple[Note, ...]
    changes: Diff | None
    """This revision against the one before, or None in the first."""
    blockers: tuple[Blocker, ...]
    """What makes `sign` refuse to accept without an override."""
    sign_off: SignOff
    problems: tuple[str, ...]
    """Damaged lines, unreadable snapshots and flawed corrections, a sentence each. Show them."""
    shared_problems: tuple[str, ...]
    """Those of `problems` that an export tells."""

    def __init__(
        self,
        path: Path,
        *,
        reviewer: str | None = None,
        settings: Settings | None = None,
        log: Path | None = None,
        summary: Path | None = None,
    ) -> None:
        self.path, self.summary = path, summary
        self.reviewer = reviewer_name(reviewer, path)
        self._report_stamp = stamp_of(path)
        self.as_read = read_path(path, summary)
        self.log_path = log_path(path, log)
        self.settings = settings or load_settings(path)
        self._shared = Log(self.log_path)
        self._private = Log(private_path(self.log_path), private=True)
        self._audited: object = None
        self._carried_damage: tuple[str, ...] = ()
        self._read_logs()
        self._fold()

    @property
    def sha256(self) -> str:
        return self.as_read.source.sha256

    @property
    def progress(self) -> Progress:
        counts = Counter(state.state for state in self.findings)
        return Progress(**{state: counts[state] for state in STATES})

    @property
    def fitting_verdict(self) -> VerdictName:
        return fitting_verdict(self.findings, self.blockers)

    @property
    def reviewers(self) -> tuple[str, ...]:
        """Everyone with an action in effect in the shared log, by name."""
        skipped = ("revision", "undo", "private-note")
        events = (e for e in self.ledger.events if e.id not in self.ledger.undone)
        return tuple(sorted({event.reviewer for event in events if event.kind not in skipped}))

    @property
    def cells(self) -> list[CellPlace]:
        """Every cell of `report` that `correct` takes, with its address."""
        return cells_of(self.report)

    def address_of(self, cell: Cell) -> str | None:
        """Return the address of a cell taken from the present `report`."""
        return next((place.address for place in self.cells if place.cell is cell), None)

    def find(self, target: Target) -> FindingState:
        """Return the one finding that a fingerprint's start, a rule or a question number names."""
        wanted = (target if isinstance(target, str) else target.fingerprint).strip().casefold()
        for states in (self.findings, self.fixed, self.lapsed):
            found = [state for state in states if wanted and _answers_to(state, wanted)]
            if len(found) == 1:
                return found[0]
            if found:
                choices = "; ".join(
                    f"{s.fingerprint[:12]} ({s.finding.rule}: {s.finding.message})" for s in found
                )
                raise SfsauditError(f'"{wanted}" fits {len(found)} findings: {choices}')
        raise SfsauditError(
            f'no finding of {self.path.name} is called "{wanted}"; `sfsaudit status` lists them'
        )

    def is_name(self, word: str) -> bool:
        """Whether `find` would take a word for one finding or more."""
        wanted, states = word.strip().casefold(), (*self.findings, *self.fixed, *self.lapsed)
        return bool(wanted) and any(_answers_to(state, wanted) for state in states)

    def next_undecided(self, after: Target | None = None) -> FindingState | None:
        """Return the next finding that is open, going round; failing that, a disputed one."""
        order = [state.fingerprint for state in self.findings]
        current = after.fingerprint if isinstance(after, FindingState) else after
        start = order.index(current) + 1 if current in order else 0
        rest = [
            s for s in self.findings[start:] + self.findings[:start] if s.fingerprint != current
        ]
        waiting = [s for wanted in ("open", "disputed") for s in rest if s.state == wanted]
        return waiting[0] if waiting else None

    def is_behind(self) -> bool:
        """Whether the report or a log changed on disk. It only stats them, so it can be polled."""
        return self._is_report_touched() or self._shared.is_behind() or self._private.is_behind()

    def refresh(self) -> bool:
        """Take in what others wrote and any edit of the report; tell whether there was any.

        If a file cannot be read just now, this raises SfsauditError and the review stays usable.
        """
        before = self.as_read, self._report_stamp
        if self._is_report_touched():
            stamp = stamp_of(self.path)
            self.as_read, self._report_stamp = read_path(self.path, self.summary), stamp
        try:
            if changed := self._read_logs() or self.as_read is not before[0]:
                self._fold()
        except SfsauditError:
            self.as_read, self._report_stamp = before
            raise
        return changed

    def _is_report_touched(self) -> bool:
        return stamp_of(self.path) != self._report_stamp

    def _read_logs(self) -> bool:
        return any([self._shared.refresh(), self._private.refresh()])

    def _fold(self) -> None:
        ledger = Ledger([*self._shared.events.values(), *self._private.events.values()])
        if title := revisions.foreign_title(self.as_read, ledger):
            raise SfsauditError(
                f"{self.log_path} is the review of another report, {title}; "
                "move it away, or give this review its own with --log FILE"
            )
        self.ledger = ledger
        self._run_checks()
        own = [
            replace(one, finding=self._attribution.finding(one.finding))
            for one in history.own_findings(ledger, self.audit, bool(self._diff))
        ]
        self.changes = self._diff and history.under_log(self._diff, own, ledger)
        traced = [*self._traced, *own]
        unraised = list(history.unraised(ledger, self.audit, traced))
        traced = history.with_strays(traced + [one for one in unraised if one.fate], ledger)
        states = [self._state(one) for one in traced]
        states.sort(key=lambda state: SEVERITIES.index(state.severity))
        self.findings = tuple(state for state in states if state.fate != "fixed")
        self.fixed = tuple(state for state in states if state.fate == "fixed")
        self.lapsed = tuple(self._state(one) for one in unraised if not one.fate)
        self.notes = shared_notes(ledger.remarks.get("", []))
        self.private_notes = private_notes(ledger.remarks.get("", []), self.reviewer)
        self.blockers = tuple(blockers_of(self.findings, self.corrections, self.audit))
        self.digests = digests_of(self.findings, self.corrections)
        self.sign_off = sign_off_of(ledger.live("verdict"), self.sha256, self.digests)
        flawed = [one.why_idle for one in self.corrections if one.flaw]
        self.shared_problems = (*self._shared.damage, *self._lost_revisions, *flawed)
        self.problems = (*self.shared_problems, *self._private.damage, *self._carried_damage)

    def _run_checks(self) -> None:
        """Audit this revision and those before it, unless nothing that bears on them changed."""
        corrections = self.ledger.live("correction")
        earlier = revisions.ancestors(self.sha256, self.ledger)
        inputs = (self.sha256, [e.id for e in corrections], [e.report for e in earlier])
        if inputs == self._audited:
            return
        audits, lost = [], []
        for event in earlier:
            try:
                old = replace(revisions.restored(event), summary=self.as_read.summary)
            except SfsauditError as error:
                lost.append(f"revision {event.report[:12]} cannot be compared: {error}")
            else:
                audits.append(corrected_audit(old, corrections, self.settings))
        self.report, self.corrections = corrected(self.as_read, corrections)
        self.facts = gather(self.report)
        self._attribution = Attribution(self.report, self.corrections)
        self.audit = self._attribution.audit(audit_facts(self.facts, self.settings))
        self._traced, self._diff = history.trace([*audits, self.audit])
        self._audited, self._lost_revisions = inputs, lost

    def _state(self, traced: history.Traced) -> FindingState:
        return replace(
            finding_state(traced.finding, self.ledger, traced.lineage, self.reviewer),
            raised_by=traced.raised_by,
            fate=traced.fate,
            fate_reason=traced.reason,
            previous=traced.previous,
        )


def _answers_to(state: FindingState, wanted: str) -> bool:
    numbers = [question.number.casefold() for question in state.questions]
    return state.fingerprint.startswith(wanted) or wanted in (*numbers, state.finding.rule)
