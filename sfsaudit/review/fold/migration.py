"""What a log of an earlier format meant, where that differs from today."""

from sfsaudit.review.fold.folding import Folded
from sfsaudit.review.fold.signoff import ACCEPTING
from sfsaudit.review.log.events import Event, digest
from sfsaudit.review.log.journal import Journal


def digests_for_format_1(verdict: Event, folded: Folded, journal: Journal) -> dict[str, str]:
    """Return a verdict's own digests where what they stood for still holds.

    They were made from the findings of an earlier release, which cannot be raised again. So its
    decisions must be the same, and an acceptance must leave no error or warning unseen.
    """
    data = verdict.data
    is_accepting = data["verdict"] in ACCEPTING
    has_unseen = is_accepting and any(
        state.raised_as != "note"
        and not state.decisions
        and state.fingerprint not in folded.audited.removed
        and not any(f"[{state.fingerprint[:8]}]" in line for line in data["overridden"])
        for state in folded.findings
    )
    present = {state.fingerprint for state in folded.findings}
    given = {
        name for name, events in journal.decisions.items() if events[0].report == verdict.report
    }
    new = {name for name, events in journal.decisions.items() if events[-1].format > 1}
    raised = present - folded.audited.removed.keys()
    choices = (present, raised | (present & new), present | given)
    is_same = data["decisions"] in (_of_decisions(names, folded, journal) for names in choices)
    return {
        "findings": "" if has_unseen else data["findings"],
        "decisions": data["decisions"] if is_same else "",
    }


def _of_decisions(fingerprints: set[str], folded: Folded, journal: Journal) -> str:
    decided = [
        (name, event.reviewer, event.data[what], event.data["reason"])
        for what, said in (("action", journal.decisions), ("severity", journal.regrades))
        for name in fingerprints
        for event in said.get(name, ())
    ]
    corrected = (one for one in folded.audited.corrections if one.address)
    return digest(sorted(decided + [(c.address, c.reviewer, c.was, c.text) for c in corrected]))
