"""The sign-off as an in-toto Statement. The HTML and Markdown exports show the same record."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, get_args

from sfsaudit.model.audit import Check
from sfsaudit.model.finding import Evidence, Passed
from sfsaudit.model.report import Report
from sfsaudit.review.log.trust import trust_of
from sfsaudit.review.states import Correction, FindingState, Note, Proposal
from sfsaudit.review.tieout.ticks import FigureMark
from sfsaudit.review.view import Review
from sfsaudit.version import VERSION

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:sfsaudit:signoff:v1"

_BEYOND_THE_TOOL = (
    ("Diagrams", "sfsaudit reads text only, so no diagram was checked."),
    ("The run itself", "The report was compared with itself and the run rules, not with a system."),
)

Json = dict[str, Any]


def render(review: Review) -> str:
    source = review.report.source
    subject = {"name": source.member or review.path.name, "digest": {"sha256": review.sha256}}
    statement = {
        "_type": STATEMENT_TYPE,
        "subject": [subject],
        "predicateType": PREDICATE_TYPE,
        "predicate": record_of(review),
    }
    return json.dumps(statement, indent=2) + "\n"


def record_of(review: Review) -> Json:
    """Return all that an export may tell. Nothing else reads the review, so no note can leak."""
    sign_off = review.sign_off
    return {
        "schema_version": 1,
        "tool": {"name": "sfsaudit", "version": VERSION},
        "report": _report(review),
        "sign_off": {
            "status": sign_off.status,
            "draft": sign_off.status == "draft",
            "verdict": sign_off.verdict,
            "summary": str(sign_off),
            "verdicts": [asdict(verdict) for verdict in sign_off.verdicts],
            "blockers": [asdict(blocker) for blocker in review.blockers],
        },
        "reviewers": list(review.reviewers),
        "findings": [_finding(state, review) for state in review.findings],
        "fixed": [_finding(state, review) for state in review.fixed],
        "lapsed": [_finding(state, review) for state in review.lapsed],
        "figures": _figures(review),
        "dissent": list(_dissent(review)),
        "corrections": [_correction(one) for one in review.corrections],
        "proposals": [_proposal(one) for one in review.proposals],
        "adoptions": list(_adoptions(review)),
        "notes": [_note(note) for note in review.notes],
        "previous_revision": _previous(review),
        "not_checked": list(_not_checked(review)),
        "silenced": list(review.audit.silenced),
        "checks": [_check(check) for check in review.audit.checks],
        "log_problems": list(review.shared_problems),
    }


def evidence_json(evidence: Evidence, report: Report) -> Json:
    line, column = (
        report.source.position(evidence.spans[0].start) if evidence.spans else (None,) * 2
    )
    context, marks = evidence.in_context
    return {
        "section": evidence.section,
        "place": evidence.place,
        "text": evidence.quote.text,
        "marks": [asdict(mark) for mark in evidence.marks],
        "context": {"text": context, "marks": [asdict(mark) for mark in marks]},
        "line": line,
        "column": column,
        "guessed": evidence.guessed,
    }


def _report(review: Review) -> Json:
    report, headline = review.report, review.report.headline
    tested = [field.value.text for _, field in report.fields("date_tested")]
    return {
        "name": review.path.name,
        "member": report.source.member,
        "sha256": review.sha256,
        "layout": report.layout,
        "benchmark": report.benchmark,
        "vendor": headline.vendor.text,
        "product": headline.product.text,
        "result": headline.value.text,
        "unit": headline.unit,
        "response_time": headline.response_time.text,
        "date_tested": tested[0] if tested else "",
        "published": report.published.text if report.published else "",
        "based_on": [{"name": b.source.name, "sha256": b.source.sha256} for b in report.bases],
        "curve": [{"load": str(p.load), "latency": str(p.latency)} for p in report.curve],
    }


def _figures(review: Review) -> Json:
    figures, report = review.figures, review.report

    def listed(mark: str) -> list[Json]:
        return [
            {
                "id": state.entry.id,
                "text": state.entry.text,
                "place": evidence_json(state.entry.place, report),
                "ticks": [asdict(tick) for tick in state.ticks],
            }
            for state in figures.all
            if state.mark == mark
        ]

    return {
        "summary": str(figures),
        "totals": {mark: figures.totals[mark] for mark in get_args(FigureMark)},
        "ticked_by": dict(sorted(figures.tickers.items())),
        "open": listed("open"),
        "ticked": listed("ticked"),
        "lapsed_ticks": [asdict(tick) for tick in figures.lapsed],
    }


def _dispute(state: FindingState, review: Review) -> Iterator[Json]:
    """Yield the decisions that were given up, if reviewers ever differed."""
    said = [
        event
        for event in review.journal.in_effect("decision")
        if event.data["finding"]["fingerprint"] == state.fingerprint
    ]
    live = {event.id for event in review.journal.decisions.get(state.fingerprint, ())}
    if len({e.reviewer for e in said}) > 1 and len({e.data["action"] for e in said}) > 1:
        for event in (event for event in said if event.id not in live):
            told = {name: event.data[name] for name in ("action", "reason")}
            yield {"reviewer": event.reviewer, "time": event.time, **told}


def _finding(state: FindingState, review: Review) -> Json:
    finding, report = state.finding, review.report
    return {
        "fingerprint": finding.fingerprint,
        "key": finding.key,
        "rule": finding.rule,
        "severity": finding.severity,
        "raised_as": state.raised_as,
        "raised_by": state.raised_by,
        "message": finding.message,
        "working": finding.working,
        "evidence": [evidence_json(evidence, report) for evidence in finding.evidence],
        "state": state.state,
        "fate": state.fate,
        "fate_reason": state.fate_reason,
        "decisions": [asdict(decision) for decision in state.decisions],
        "dispute": list(_dispute(state, review)),
        "regrades": [asdict(regrade) for regrade in state.regrades],
        "questions": [asdict(question) for question in state.questions],
        "answers": [asdict(answer) for answer in state.answers],
        "notes": [_note(note) for note in state.notes],
    }


def _correction(correction: Correction) -> Json:
    """Its flaw is told among the log's problems."""
    return {name: value for name, value in asdict(correction).items() if name != "flaw"}


def _proposal(proposal: Proposal) -> Json:
    names = ("id", "kind", "status", "reviewer", "time", "text", "about", "target")
    hides = [
        {name: getattr(finding, name) for name in ("fingerprint", "rule", "severity", "message")}
        for finding in proposal.hides
    ]
    return {**{name: getattr(proposal, name) for name in names}, "hides": hides}


def _adoptions(review: Review) -> Iterator[Json]:
    """Tell on whose word, beside their own, each reviewer relies."""
    authors = {event.id: event.reviewer for event in review.journal.events}
    for name in review.reviewers:
        trust = trust_of(name, review.journal)
        took_on = sorted((trust.reviewers or frozenset()) - {name})
        adopted = Counter(authors[one] for one in trust.adopted if one in authors)
        if took_on or adopted:
            yield {"reviewer": name, "took_on": took_on, "adopted": dict(sorted(adopted.items()))}


def _note(note: Note) -> Json:
    return {"reviewer": note.reviewer, "time": note.time, "text": note.text}


def _check(check: Check) -> Json:
    rule = check.rule
    passed = [outcome.working for outcome in check.outcomes if isinstance(outcome, Passed)]
    return {
        "rule": rule.id,
        "version": rule.version,
        "title": rule.title,
        "status": check.status,
        "open": check.open,
        "detail": check.detail,
        "working": list(dict.fromkeys(passed)),
    }


def _dissent(review: Review) -> Iterator[Json]:
    for state in review.findings:
        if state.disputed:
            grades = [f"graded {r.severity} by {r.reviewer}: {r.reason}" for r in state.regrades]
            about = f"{state.finding.message} [{state.fingerprint[:8]}]"
            yield {"about": about, "positions": [*map(str, state.decisions), *grades]}
    disputed = [one for one in review.corrections if one.status == "disputed"]
    for where in dict.fromkeys(one.where for one in disputed):
        texts = [f'"{one.text}" by {one.reviewer}' for one in disputed if one.where == where]
        yield {"about": f"the cell at {where}", "positions": texts}
    if review.sign_off.status == "split":
        verdicts = [v for v in review.sign_off.verdicts if v.report_sha256 == review.sha256]
        yield {"about": "the verdict", "positions": list(map(str, verdicts))}


def _previous(review: Review) -> Json | None:
    if (diff := review.changes) is None:
        return None
    return {
        "sha256": diff.old.report.source.sha256,
        "changes": len(diff.changes),
        "callouts": [callout.message for callout in diff.callouts],
        "alterations": [
            {
                **{name: getattr(one, name) for name in ("id", "stance", "answers", "told")},
                **{name: getattr(one.change, name) for name in ("where", "old", "new")},
                "reasons": [reason for _, _, reason in one.said if reason],
            }
            for one in review.alterations
        ],
    }


def _not_checked(review: Review) -> Iterator[Json]:
    for check in review.audit.checks:
        reasons = check.unchecked
        if check.status in ("unchecked", "crashed"):
            reasons = [check.detail if check.status == "unchecked" else f"crashed: {check.detail}"]
        if reasons:
            yield {"what": check.rule.id, "reason": "; ".join(dict.fromkeys(reasons))}
    for rule in review.settings.dropped:
        if review.audit.check(rule.id) is None:
            yield {"what": rule.id, "reason": "switched off by configuration"}
    yield from ({"what": what, "reason": reason} for what, reason in _BEYOND_THE_TOOL)
