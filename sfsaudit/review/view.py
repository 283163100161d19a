"""A review: a report and its log, folded into what stands now. `actions` add to the log."""

from collections import Counter
from copy import copy
from functools import cache, partial
from pathlib import Path
from typing import Self

from sfsaudit.engine import Settings, load_settings
from sfsaudit.model.audit import Audit
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Answer
from sfsaudit.model.report import Report
from sfsaudit.read import read_path
from sfsaudit.review.audits.auditor import Auditor
from sfsaudit.review.diff.fates import Diff
from sfsaudit.review.fold.alterations import Alteration
from sfsaudit.review.fold.folding import FoldCache, fold_events
from sfsaudit.review.fold.standing import private_notes, shared_notes
from sfsaudit.review.fold.verdicts import taken_together, trust_behind, verdicts_in
from sfsaudit.review.log import revisions
from sfsaudit.review.log.file import Log, stamp_of
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.reviewer import reviewer_name
from sfsaudit.review.log.trust import Trust, trust_of
from sfsaudit.review.paths import log_path, private_path
from sfsaudit.review.states import (
    STATES,
    Blocker,
    Correction,
    FindingState,
    Note,
    Progress,
    Proposal,
    SignOff,
)
from sfsaudit.review.tieout.ticks import TickedFigures
from sfsaudit.system.model import System

FindingRef = str | FindingState


class Review:
    """The attributes are a fold over the log's events. Each fold replaces them, and alters none."""

    report: Report
    """The report with corrections applied. `as_read` is the one without."""
    system: System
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
    proposals: tuple[Proposal, ...]
    """What those outside `trust` did, and found settings. None of it counts until adopted."""
    trust: Trust
    notes: tuple[Note, ...]
    """Shared notes on the report as a whole; `private_notes` are this reviewer's."""
    private_notes: tuple[Note, ...]
    changes: Diff | None
    """This revision against the one before, or None in the first."""
    alterations: tuple[Alteration, ...]
    """The changes to the text, each as requested or not, and what was decided on it."""
    blockers: tuple[Blocker, ...]
    """What makes `give_verdict` refuse to accept without an override."""
    sign_off: SignOff
    problems: tuple[str, ...]
    """Damaged lines, unreadable snapshots and flawed corrections, a sentence each. Show them."""
    shared_problems: tuple[str, ...]
    """Those of `problems` that an export tells."""
    _figures: TickedFigures | None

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
        self.shared_log = Log(self.log_path)
        self.private_log = Log(private_path(self.log_path), private=True)
        self._cache = FoldCache(Auditor(self.as_read, self.settings))
        self.carried_damage: tuple[str, ...] = ()
        self._read_logs()
        self.fold()

    @property
    def sha256(self) -> str:
        return self.as_read.source.sha256

    @property
    def figures(self) -> TickedFigures:
        """The tie-out, with the ticks of this reviewer and of those they took on."""
        if self._figures is None:
            ticks = filter(self.trust.covers, self.journal.live("tick"))
            standing = [
                state.finding
                for state in self.findings
                if not state.waived and (state.raised_as != "note" or state.decisions)
            ]
            self._figures = TickedFigures(self.audit.ledger, ticks, standing)
        return self._figures

    @property
    def progress(self) -> Progress:
        counts = Counter(state.state for state in self.findings)
        waiting = [proposal for proposal in self.proposals if proposal.blocks]
        return Progress(
            **{state: counts[state] for state in STATES},
            proposals=sum(not proposal.hides for proposal in waiting),
            hidden=sum(len(proposal.hides) for proposal in waiting),
        )

    @property
    def is_signed_by_strangers(self) -> bool:
        """Whether a verdict holds, but none by this reviewer or anyone they took on."""
        return bool(self._holding) and not any(map(self.trust.covers, self._holding))

    def as_signed(self) -> Self:
        """Return the review as it stands for the signer, which is what their verdict rests on."""
        if not self._holding:
            return self
        verdict = max(
            self._holding, key=lambda e: (e.reviewer == self.reviewer, self.trust.covers(e))
        )
        signed = copy(self)
        signed._show(trust_behind(verdict, self.journal))
        return signed

    @property
    def reviewers(self) -> tuple[str, ...]:
        """Everyone with an action in effect in the shared log, by name."""
        skipped = ("revision", "undo", "private-note")
        events = (e for e in self.journal.events if e.id not in self.journal.undone)
        return tuple(sorted({event.reviewer for event in events if event.kind not in skipped}))

    @property
    def unanswered(self) -> list[Answer]:
        """The questions on stable storage that apply, and that no sentence is known to answer."""
        outcomes = (outcome for check in self.audit.checks for outcome in check.outcomes)
        return [o for o in outcomes if isinstance(o, Answer) and o.applies and not o.evidence]

    def find(self, target: FindingRef) -> FindingState:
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

    def next_undecided(self, after: FindingRef | None = None) -> FindingState | None:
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
        return (
            self.is_report_touched() or self.shared_log.is_behind() or self.private_log.is_behind()
        )

    def refresh(self) -> bool:
        """Take in what others wrote and any edit of the report; tell whether there was any.

        If a file cannot be read just now, this raises SfsauditError and the review stays usable.
        """
        before = self.as_read, self._report_stamp
        if self.is_report_touched():
            stamp = stamp_of(self.path)
            self.as_read, self._report_stamp = read_path(self.path, self.summary), stamp
        try:
            if changed := self._read_logs() or self.as_read is not before[0]:
                self.fold()
        except SfsauditError:
            self.as_read, self._report_stamp = before
            raise
        return changed

    def catch_up(self) -> None:
        """Take in what others wrote, but leave the report as the reviewer has seen it."""
        if self._read_logs():
            self.fold()

    def fold(self) -> None:
        """Work out every attribute anew, from the report and the events as they were last read."""
        journal = Journal([*self.shared_log.events.values(), *self.private_log.events.values()])
        if title := revisions.foreign_title(self.as_read, journal):
            raise SfsauditError(
                f"{self.log_path} is the review of another report, {title}; "
                "move it away, or give this review its own with --log FILE"
            )
        if self._cache.auditor.as_read is not self.as_read:
            self._cache = FoldCache(Auditor(self.as_read, self.settings))
        self.journal = journal
        # Each verdict is judged by the fold for its signer, who is most often this reviewer.
        self._folded_for = cache(partial(fold_events, self._cache, journal, self.reviewer))
        self.notes = shared_notes(journal.remarks.get("", []))
        self.private_notes = private_notes(journal.remarks.get("", []), self.reviewer)
        self._show(trust_of(self.reviewer, journal))

    def _show(self, trust: Trust) -> None:
        folded = self._folded_for(trust)
        self._figures = None
        self.trust, self.audit, self.system = trust, folded.audited.audit, folded.audited.system
        self.report, self.corrections = self.audit.report, folded.audited.corrections
        self.findings, self.fixed, self.lapsed = folded.findings, folded.fixed, folded.lapsed
        self.changes, self.alterations = folded.changes, folded.alterations
        self.proposals, self.blockers = folded.proposals, folded.blockers
        given = verdicts_in(self.journal, trust, self.sha256, self._folded_for)
        self._holding = [event for event, verdict in given if not verdict.stale]
        self.sign_off = taken_together(tuple(verdict for _, verdict in given), self.sha256)
        flawed = [one.why_idle for one in self.corrections if one.flaw]
        self.shared_problems = (*self.shared_log.damage, *folded.lost_revisions, *flawed)
        self.problems = (*self.shared_problems, *self.private_log.damage, *self.carried_damage)

    def is_report_touched(self) -> bool:
        return stamp_of(self.path) != self._report_stamp

    def _read_logs(self) -> bool:
        return any([self.shared_log.refresh(), self.private_log.refresh()])


def _answers_to(state: FindingState, wanted: str) -> bool:
    numbers = [question.number.casefold() for question in state.questions]
    return state.fingerprint.startswith(wanted) or wanted in (*numbers, state.finding.rule)
