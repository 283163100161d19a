"""The numbers under which findings are put to the submitter. They last through all rounds."""

from collections import Counter

from sfsaudit.review.log.journal import Journal
from sfsaudit.review.log.reviewer import initials
from sfsaudit.review.states import FindingState


class RequestNumbers:
    """Each reviewer's confirmations count up, undone ones too, so a merge renumbers none."""

    def __init__(self, journal: Journal) -> None:
        self._given: dict[str, tuple[int, str]] = {}
        self._upheld = {
            event.data["finding"]["fingerprint"]
            for event in journal.in_effect("decision")
            if event.data["action"] == "confirm"
        }
        counts: Counter[str] = Counter()
        seen: set[tuple[str, str]] = set()
        for at, event in enumerate(journal.events):
            if event.kind == "decision" and event.data["action"] == "confirm":
                name = event.data["finding"]["fingerprint"]
                counts[event.reviewer] += (event.reviewer, name) not in seen
                seen.add((event.reviewer, name))
                number = f"{initials(event.reviewer)}-E{counts[event.reviewer]}"
                self._given.setdefault(name, (at, number))

    def of(self, state: FindingState) -> str:
        """Return nothing for a finding that was never confirmed or asked about."""
        if state.questions:
            return state.questions[0].number
        names = [name for name in (state.fingerprint, *state.lineage) if name in self._upheld]
        return min((self._given[name] for name in names), default=(0, ""))[1]
