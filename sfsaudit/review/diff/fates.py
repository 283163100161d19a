"""What became of each finding in a resubmission. Fixed needs proof: a comparison that now holds."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sfsaudit.engine.identity import is_same_basis
from sfsaudit.model.audit import Audit, Check
from sfsaudit.model.finding import Answer, Evidence, Failed, Finding, Passed, Unchecked
from sfsaudit.model.text import Span, Text
from sfsaudit.review.diff.changes import Alignment, Callout, Change
from sfsaudit.review.places.details import Detail
from sfsaudit.review.states import FATES, Fate, State


@dataclass(frozen=True)
class FindingFate:
    """`finding` is the new revision's, or the old one's if it is gone. `previous` is the old."""

    fate: Fate
    finding: Finding
    previous: Finding | None = None
    reason: str = ""
    state: State = "open"


@dataclass(frozen=True)
class Diff:
    """Two revisions compared. `fates` stand in the order of FATES."""

    old: Audit
    new: Audit
    fates: tuple[FindingFate, ...]
    changes: tuple[Change, ...]
    callouts: tuple[Callout, ...]


def compare(old: Audit, new: Audit) -> Diff:
    alignment = Alignment(old.report, new.report)
    fates = sorted(_Judge(old, new, alignment).fates(), key=lambda one: FATES.index(one.fate))
    return Diff(old, new, tuple(fates), alignment.changes(), tuple(alignment.callouts()))


def _is_unchanged(old: Finding, new: Finding) -> bool:
    return old.fingerprint == new.fingerprint and is_same_basis(old.basis, new.basis)


def why_not_run(check: Check | None) -> str:
    """Tell why a rule gave no result, or nothing if it gave one."""
    if check is None:
        return "the rule is switched off, so nothing was compared"
    if check.status == "crashed":
        return "the rule crashed, so nothing was compared"
    if check.status in ("unchecked", "not-applicable"):
        return f"the check can no longer run: {check.detail}"
    return ""


def detached(finding: Finding) -> Finding:
    """Return a finding of another revision without its spans, which mean nothing in this one."""
    evidence = tuple(replace(piece, quote=Text(piece.quote.text)) for piece in finding.evidence)
    return replace(finding, evidence=evidence)


class _Index:
    """Finds the detail that a piece of evidence was taken from."""

    def __init__(self, details: Sequence[Detail]) -> None:
        self._spans = sorted(
            ((span, one) for one in details for part in one.parts for span in part.spans),
            key=_start,
        )

    def cited(self, evidence: Iterable[Evidence]) -> list[Detail]:
        found = []
        for piece in evidence:
            for span in (piece.spans or piece.quote.spans)[:1]:
                at = bisect_right(self._spans, span.start, key=_start) - 1
                if at >= 0 and span.start < self._spans[at][0].end:
                    found.append(self._spans[at][1])
        return found


def _start(placed: tuple[Span, Detail]) -> int:
    return placed[0].start


class _Judge:
    def __init__(self, old: Audit, new: Audit, alignment: Alignment) -> None:
        self._old, self._new, self._became = old, new, alignment.became
        self._before, self._after = _Index(alignment.old), _Index(alignment.new)
        self._kept = set(alignment.became.values())

    def fates(self) -> list[FindingFate]:
        olds, news = list(self._old.findings), list(self._new.findings)
        tests: list[tuple[Fate, Callable[[Finding, Finding], bool]]] = [
            ("still-open", _is_unchanged),
            ("changed", lambda old, new: old.key == new.key),
            ("changed", self._is_same_place),
        ]
        fates = []
        for fate, is_same in tests:
            for new in list(news):
                if old := next((old for old in olds if is_same(old, new)), None):
                    reason = f"in the previous revision, {old.message}" if fate == "changed" else ""
                    fates.append(FindingFate(fate, new, detached(old), reason))
                    olds.remove(old)
                    news.remove(new)
        fates += [FindingFate("new", new) for new in news]
        for old in olds:
            fate, reason = self._departure(old)
            fates.append(FindingFate(fate, detached(old), detached(old), reason))
        return fates

    def _now(self, evidence: Iterable[Evidence]) -> set[Detail]:
        """Return what became of the details that old evidence cites."""
        return {self._became[one] for one in self._before.cited(evidence) if one in self._became}

    def _is_same_place(self, old: Finding, new: Finding) -> bool:
        """A row that was renamed but is still wrong has another key."""
        first = self._after.cited(new.evidence[:1])
        return old.rule == new.rule and not self._now(old.evidence[:1]).isdisjoint(first)

    def _departure(self, finding: Finding) -> tuple[Fate, str]:
        check = self._new.check(finding.rule)
        if check is None or why_not_run(check):
            return "evidence-removed", why_not_run(check)
        if proof := self._mended_figure(finding) or self._proof(finding, check):
            return "fixed", proof
        # What the form's own rules object to, such as stray markup, is mended by going away.
        if finding.topic == "form" and check.status == "passed":
            return "fixed", check.detail
        subject = self._now(finding.evidence[:1])
        if not subject:
            return "evidence-removed", "the text it quoted is gone"
        for outcome in check.outcomes:
            if isinstance(outcome, Unchecked | Failed):
                cited = set(self._after.cited(outcome.evidence))
                if isinstance(outcome, Unchecked) and (not cited or cited & subject):
                    return "evidence-removed", f"the check can no longer run: {outcome.reason}"
                if isinstance(outcome, Failed) and cited & subject:
                    return "evidence-removed", f"the check still fails there: {outcome.message}"
        if self._is_reworded(finding):
            return "fixed", f'the rule has no objection to "{subject.pop().text}"'
        return "evidence-removed", "the text it quoted no longer has anything to compare"

    def _proof(self, finding: Finding, check: Check) -> str:
        """Return the working of a new pass on what the finding was about, if there is one."""
        quoted = self._before.cited(finding.evidence[:1])
        subject, others = self._now(finding.evidence[:1]), self._now(finding.evidence[1:])
        for passed in self._fresh_passes(check):
            cited = set(self._after.cited(passed.evidence))
            if cited & subject or not quoted or (subject and self._is_whole(check)):
                return passed.working
            # A sentence that was rewritten outright is new text, set against the same things.
            written = {one.section for one in cited - self._kept if one.kind == quoted[0].kind}
            is_rewritten = quoted[0].kind == "sentence" and quoted[0].section in written
            if is_rewritten and (not others or cited & others):
                return passed.working
        return ""

    def _mended_figure(self, finding: Finding) -> str:
        """Return the working of a figure that took the place of one in conflict, and fits."""
        was = [one for one in self._old.ledger.entries if one.finding == finding.fingerprint]
        places = self._now(finding.evidence) if was else set()
        kept = {(one.id, one.text) for one in self._old.ledger.entries}
        for entry in self._new.ledger.entries if places else ():
            is_new = (entry.id, entry.text) not in kept and entry.kind == was[0].kind
            if is_new and places.intersection(self._after.cited([entry.place])):
                fitting = [offer.working for offer in entry.offers[:1] if offer.fits]
                if entry.status == "tied" or (entry.status == "open" and fitting):
                    return (
                        f"{entry.text}: {entry.working if entry.status == 'tied' else fitting[0]}"
                    )
        return ""

    def _is_reworded(self, finding: Finding) -> bool:
        """Whether a lone phrase that a rule objected to was replaced, and not just left out."""
        quoted = self._before.cited(finding.evidence)
        if len(quoted) != 1 or any(map(str.isdigit, finding.evidence[0].focus.text)):
            return False
        before, after = quoted[0].text, self._became[quoted[0]].text
        return before != after and len(after.split()) >= len(before.split())

    def _is_whole(self, check: Check) -> bool:
        """Whether a rule has one thing to say of the whole report, and now says that it holds."""
        spoken = [o for o in check.outcomes if isinstance(o, Passed | Failed | Unchecked)]
        return len(spoken) == 1

    def _fresh_passes(self, check: Check) -> list[Passed]:
        """Return the passes that the old revision did not have: those prove nothing new."""
        earlier = self._old.check(check.rule.id)
        stale = [
            (passed.working, self._now(passed.evidence))
            for passed in (_passes(earlier) if earlier else [])
        ]
        return [
            passed
            for passed in _passes(check)
            if (passed.working, set(self._after.cited(passed.evidence))) not in stale
        ]


def _passes(check: Check) -> list[Passed]:
    found = [outcome for outcome in check.outcomes if isinstance(outcome, Passed)]
    answers = [outcome for outcome in check.outcomes if isinstance(outcome, Answer)]
    return found + [Passed(one.question, (one.evidence,)) for one in answers if one.evidence]
