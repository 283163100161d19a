"""`sfsaudit status`: where a review stands."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    ADOPTING,
    change_lines,
    headline,
    proposal_lines,
    say,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review.states import FindingState, Note
    from sfsaudit.review.view import Review

_LABELS = {"pending": "proposal", "declined": "declined proposal", "adopted": "adopted setting"}


@click.command("status")
@common.report_argument
@click.argument("fingerprint", required=False)
@with_review
def command(review: "Review", fingerprint: str | None) -> None:
    """List a review's findings, with fingerprints and states.

    With a FINGERPRINT, show all that is on record about that finding, your private notes too.
    """
    lines = _detail(review.find(fingerprint)) if fingerprint else _overview(review)
    say("\n".join(lines))


def _overview(review: "Review") -> Iterator[str]:
    yield f"{review.path.name} ({review.sha256[:12]}), {review.report.benchmark}"
    yield from (
        (f"! {callout.message}" for callout in review.changes.callouts) if review.changes else ()
    )
    for state in (*review.findings, *review.fixed):
        yield f"{headline(state)}\n    {state.finding.message}"
        if state.fate in ("changed", "evidence-removed"):
            yield f"    {state.fate_reason}"
        yield from (f"    {decision}" for decision in state.decisions)
        yield from (f"    {line}" for line in _proposals(state))
    raised = {state.finding.key for state in review.findings}
    for state in review.lapsed:
        why = "for other figures" if state.finding.key in raised else "no longer raised"
        yield f"{headline(state)}  ({why})"
    for proposal in review.proposals:
        if proposal.kind not in ("decision", "regrade"):
            yield from proposal_lines(_LABELS[proposal.status].capitalize(), proposal)
    yield from change_lines(review)
    for one in review.corrections:
        yield f'Correction ({one.status}): {one.where}: "{one.was}" is "{one.text}"'
    yield from _notes((*review.notes, *review.private_notes))
    yield from _conclusion(review)


def _conclusion(review: "Review") -> Iterator[str]:
    yield f"Findings: {review.progress}"
    yield f"Figures: {review.figures}"
    if review.blockers:
        names = [blocker.fingerprint[:8] for blocker in review.blockers if blocker.fingerprint]
        yield f"Blocking acceptance: {', '.join(names)}".rstrip()
        yield from (f"    {blocker}" for blocker in review.blockers if not blocker.fingerprint)
    if any(proposal.blocks for proposal in review.proposals):
        yield ADOPTING
    yield f"Sign-off: {review.sign_off}"
    if review.sign_off.status != "stale":
        for given in (given for given in review.sign_off.verdicts if given.stale):
            yield f"    stale: {given.verdict} by {given.reviewer}; {' and '.join(given.stale)}"


def _detail(state: "FindingState") -> Iterator[str]:
    finding = state.finding
    yield from filter(None, (headline(state), finding.message, finding.working, state.fate_reason))
    yield from (f"  {piece.where}: {piece.quote.text}" for piece in finding.evidence)
    for question in state.questions:
        yield f"question {question.number} by {question.reviewer}: {question.text}".rstrip(": ")
    yield from (f"answer, recorded by {one.reviewer}: {one.text}" for one in state.answers)
    for one in state.regrades:
        yield f"regraded from {state.raised_as} to {one.severity} by {one.reviewer}: {one.reason}"
    yield from (str(decision) for decision in state.decisions if decision.action != "ask")
    yield from _proposals(state)
    yield from _notes((*state.notes, *state.private_notes))


def _proposals(state: "FindingState") -> Iterator[str]:
    return (f"{_LABELS[one.status]} {one.id[:8]}: {one.text}" for one in state.proposals)


def _notes(notes: tuple["Note", ...]) -> Iterator[str]:
    return (f"{'private ' * one.private}note by {one.reviewer}: {one.text}" for one in notes)
