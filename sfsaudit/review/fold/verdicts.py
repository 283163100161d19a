"""Whether each verdict still holds, and what they come to together."""

from collections.abc import Callable

from sfsaudit.review.fold.folding import Folded
from sfsaudit.review.fold.migration import digests_for_format_1
from sfsaudit.review.fold.signoff import digests_of
from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.trust import Trust, trust_of
from sfsaudit.review.states import SignOff, Verdict


def verdicts_in(
    journal: Journal, trust: Trust, sha256: str, folded_for: Callable[[Trust], Folded]
) -> list[tuple[Event, Verdict]]:
    """Hold each verdict that was not declined against what now stands for its signer."""
    given = []
    for event in journal.live("verdict"):
        if event.id in trust.declined:
            continue
        folded = folded_for(trust_behind(event, journal))
        if event.format == 1:
            digests = digests_for_format_1(event, folded, journal)
        else:
            digests = digests_of(folded.findings, folded.audited.corrections, folded.proposals)
        given.append((event, _verdict(event, sha256, digests)))
    return given


def trust_behind(verdict: Event, journal: Journal) -> Trust:
    """A verdict of format 1 rested on everyone's word."""
    return Trust() if verdict.format == 1 else trust_of(verdict.reviewer, journal)


def taken_together(verdicts: tuple[Verdict, ...], sha256: str) -> SignOff:
    holding = {given.verdict for given in verdicts if not given.stale}
    # A verdict on this very text that went stale was not withdrawn: signing last must not win.
    on_this_text = {given.verdict for given in verdicts if given.report_sha256 == sha256}
    if holding and len(on_this_text) == 1:
        return SignOff("signed", holding.pop(), verdicts)
    return SignOff("split" if holding else "stale" if verdicts else "draft", None, verdicts)


def _verdict(event: Event, sha256: str, digests: dict[str, str]) -> Verdict:
    data = event.data
    # Each digest moves with the one before it, so only the first that differs is a sure cause.
    changes = {
        "the report changed": event.report != sha256,
        "the findings changed": data["findings"] != digests["findings"],
        "a decision or correction changed": data["decisions"] != digests["decisions"],
    }
    return Verdict(
        event.reviewer,
        event.time,
        data["verdict"],
        event.report,
        data["comment"],
        data["override"],
        tuple(data["overridden"]),
        tuple(change for change, happened in changes.items() if happened)[:1],
    )
