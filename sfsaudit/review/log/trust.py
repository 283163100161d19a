"""Whose word a verdict may rest on. A log may come from anyone, the submitter included."""

from dataclasses import dataclass

from sfsaudit.review.log.events import Event
from sfsaudit.review.log.journal import Journal


@dataclass(frozen=True)
class Trust:
    """`reviewers` is None for everyone. `adopted` and `declined` name single proposals."""

    reviewers: frozenset[str] | None = None
    adopted: frozenset[str] = frozenset()
    declined: frozenset[str] = frozenset()

    def knows(self, reviewer: str) -> bool:
        return self.reviewers is None or reviewer in self.reviewers

    def covers(self, event: Event) -> bool:
        is_wanted = self.knows(event.reviewer) or event.id in self.adopted
        return is_wanted and event.id not in self.declined


def taken_on(reviewer: str, journal: Journal) -> frozenset[str]:
    """Return a reviewer with those that they took on. Whom these take on is their own affair."""
    adoptions = (event for event in journal.live("adoption") if event.reviewer == reviewer)
    return frozenset((reviewer, *(name for event in adoptions for name in event.data["reviewers"])))


def trust_of(reviewer: str | None, journal: Journal) -> Trust:
    """None stands for lint, which takes the word of everyone who was not declined."""
    names = None if reviewer is None else taken_on(reviewer, journal)
    adoptions = [e for e in journal.live("adoption") if Trust(names).knows(e.reviewer)]
    is_adopted: dict[str, bool] = {}
    # The last word on a proposal counts, and one's own before a colleague's.
    for event in sorted(adoptions, key=lambda event: event.reviewer == reviewer):
        is_adopted |= dict.fromkeys(event.data["adopted"], True)
        is_adopted |= dict.fromkeys(event.data["declined"], False)
    mine = {event.id for event in journal.events if event.reviewer == reviewer}
    adopted = frozenset(name for name, is_so in is_adopted.items() if is_so)
    return Trust(names, adopted, frozenset(is_adopted.keys() - adopted - mine))


def vouched_by(journal: Journal, merger: str) -> frozenset[str]:
    """Return whom merging a log takes on: its keeper, who acted last, and those they took on.

    What was only a proposal to the keeper, such as the submitter's waivers, stays one.
    """
    keeper = next((e.reviewer for e in reversed(journal.events) if e.kind != "revision"), merger)
    return taken_on(keeper, journal)
