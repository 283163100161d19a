"""Follows findings from the first revision in a log to the present one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from sfsaudit.model.audit import Audit
from sfsaudit.model.finding import Evidence, Finding, Mark
from sfsaudit.model.text import Text
from sfsaudit.review.diff.fates import Diff, FindingFate, compare, why_not_run
from sfsaudit.review.fold.standing import finding_state
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.places.anchors import Anchors
from sfsaudit.review.states import FATES, OWN_RULE, Fate


@dataclass(frozen=True)
class TracedFinding:
    """A finding with its past. `lineage` has its fingerprints, the present one first."""

    finding: Finding
    lineage: tuple[str, ...]
    fate: Fate | None = None
    reason: str = ""
    previous: Finding | None = None
    raised_by: str = ""


def trace(audits: Sequence[Audit]) -> tuple[list[TracedFinding], list[Diff]]:
    """Return every finding that any revision had, and each revision compared with the next."""
    present = {f.fingerprint: TracedFinding(f, (f.fingerprint,)) for f in audits[0].findings}
    gone: list[tuple[TracedFinding, Audit]] = []
    diffs = []
    for old, new in pairwise(audits):
        diffs.append(diff := compare(old, new))
        followed = [_followed(fate, present) for fate in diff.fates]
        left = [one for one in followed if one.fate in ("fixed", "evidence-removed")]
        present = {one.finding.fingerprint: one for one in followed if one not in left}
        back = {one.finding.key for one in present.values() if one.fate == "new"}
        gone = [
            (_retried(one, seen, new), seen)
            for one, seen in gone
            if one.finding.key not in back and one.finding.fingerprint not in present
        ]
        gone += [(one, old) for one in left]
    ordered = [present[finding.fingerprint] for finding in audits[-1].findings]
    return ordered + [one for one, _ in gone], diffs


def own_findings(journal: Journal, audit: Audit, is_revised: bool) -> Iterator[TracedFinding]:
    """No check stands behind these, so only a reviewer can say that one is fixed."""
    events = {e.data["finding"]["fingerprint"]: e for e in reversed(journal.live("finding"))}
    anchors = Anchors(audit.report) if events else None
    for event in reversed(events.values()):
        places = [
            one for one in (event.data["anchor"], *event.data.get("more", ())) if one["quote"]
        ]
        found = [_located(one, anchors, audit) if anchors else None for one in places]
        fate: Fate | None = None
        reason = ""
        if not all(found):
            fate = "evidence-removed"
            reason = "the quoted text is gone; dismiss it if that mends it"
        elif is_revised:
            fate = "new" if event.report == audit.report.source.sha256 else "still-open"
        evidence = tuple(
            piece
            or Evidence(event.data["where"], Text(one["quote"]), (Mark(0, len(one["quote"])),))
            for piece, one in zip(found, places, strict=True)
        )
        working = str(event.data.get("working", ""))
        finding = replace(_remembered(event), evidence=evidence, working=working)
        yield TracedFinding(finding, (finding.fingerprint,), fate, reason, raised_by=event.reviewer)


def _located(anchor: Mapping[str, Any], anchors: Anchors, audit: Audit) -> Evidence | None:
    """A figure is shown as the ledger shows it, marked in its sentence or row."""
    found = anchors.locate(anchor)
    entries = audit.ledger.entries if found and "figure" in anchor else ()
    return next((one.place for one in entries if one.id == anchor["figure"]), found)


def unraised(
    journal: Journal, audit: Audit, known: Sequence[TracedFinding]
) -> Iterator[TracedFinding]:
    """Yield decided findings that no revision raises as things stand.

    One that was upheld, and whose rule no longer runs, has lost its evidence: switching a rule
    off settles nothing. The others have no fate: a correction or a new release explains them.
    """
    fingerprints = {fingerprint for one in known for fingerprint in one.lineage}
    keys = {one.finding.key for one in known}
    upheld = {
        event.data["finding"]["fingerprint"]
        for event in journal.in_effect("decision")
        if event.data["action"] in ("confirm", "ask")
    }
    for fingerprint, events in journal.decisions.items():
        finding = _remembered(events[-1])
        if fingerprint in fingerprints or finding.rule == OWN_RULE:
            continue
        is_lost = fingerprint in upheld and finding.key not in keys
        reason = why_not_run(audit.check(finding.rule)) if is_lost else ""
        yield TracedFinding(
            finding, (finding.fingerprint,), "evidence-removed" if reason else None, reason
        )


def named_by(journal: Journal, ids: Collection[str]) -> Iterator[TracedFinding]:
    """Yield the findings, as they were then, that some decisions were given on."""
    for events in journal.only(ids).decisions.values():
        yield TracedFinding(_remembered(events[-1]), ())


def with_strays(traced: Sequence[TracedFinding], journal: Journal) -> list[TracedFinding]:
    """Give each finding the remarks on its key whose fingerprint no finding has had.

    A correction, or a log from a revision that was never here, leaves such remarks.
    """
    known = {fingerprint for one in traced for fingerprint in one.lineage}
    strays = defaultdict(list)
    for fingerprint, (event, *_) in journal.remarks.items():
        if fingerprint not in known:
            strays[event.data.get("finding", event.data)["key"]].append(fingerprint)
    return [
        replace(one, lineage=(*one.lineage, *strays.pop(one.finding.key, ()))) for one in traced
    ]


def under_log(diff: Diff, own: Sequence[TracedFinding], journal: Journal) -> Diff:
    """Add reviewers' own findings to a comparison, and give every finding its grade and state."""
    added = [FindingFate(one.fate, one.finding, reason=one.reason) for one in own if one.fate]
    fates = []
    for fate in sorted((*diff.fates, *added), key=lambda one: FATES.index(one.fate)):
        standing = finding_state(fate.finding, journal)
        fates.append(replace(fate, finding=standing.finding, state=standing.state))
    return replace(diff, fates=tuple(fates))


def _remembered(event: Event) -> Finding:
    kept = event.data["finding"]
    return Finding(
        kept["rule"], kept["severity"], kept["message"], "", (), kept["key"], kept["fingerprint"]
    )


def _followed(fate: FindingFate, earlier: dict[str, TracedFinding]) -> TracedFinding:
    past = earlier[fate.previous.fingerprint].lineage if fate.previous else ()
    lineage = tuple(dict.fromkeys((fate.finding.fingerprint, *past)))
    previous = fate.previous if fate.fate == "changed" else None
    return TracedFinding(fate.finding, lineage, fate.fate, fate.reason, previous)


def _retried(gone: TracedFinding, last_seen: Audit, now: Audit) -> TracedFinding:
    """Evidence that one revision dropped may come back mended in the next."""
    if gone.fate == "evidence-removed":
        for fate in compare(last_seen, now).fates:
            if fate.fate == "fixed" and fate.finding.fingerprint == gone.finding.fingerprint:
                return replace(gone, fate="fixed", reason=fate.reason)
    return gone
