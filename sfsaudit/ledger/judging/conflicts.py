"""Gathers the figures that are judged wrong into disagreements, each to be one finding."""

from collections.abc import Mapping
from dataclasses import dataclass

from sfsaudit.ledger.judging.hearing import Heard
from sfsaudit.ledger.linking.links import Link
from sfsaudit.prose.amounts import key_of
from sfsaudit.prose.figures import Figure

_OWN_WORKING = 1.5  # is easier to follow than another figure's
_LEAST_HEARD = 0.05


@dataclass(frozen=True)
class Dispute:
    """The figure that is `heard` is not what its `link` gives."""

    weight: float
    heard: Heard
    link: Link

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.heard.claim.figure, *self.link.figures)

    def wants(self, figure: Figure) -> float | None:
        """Return the value that one of its figures must have for the dispute to end."""
        amount = self.heard.claim.figure.amount
        if figure is self.heard.claim.figure:
            return self.link.value if amount else None
        factor = self.link.working.needs(figure, amount.readings[-1]) if amount else None
        value = figure.amount.readings[-1] * factor if factor and figure.amount else None
        is_broken = value and figure.kind == "count" and abs(value - round(value)) > 0.02
        return None if is_broken else value


@dataclass(frozen=True, eq=False)
class Conflict:
    """`suspect` is the figure most likely wrong, and `dispute` the plainest working that it spoils.

    `against` are the other places that would have it read the same. `others` are wrong with it.
    """

    suspect: Heard
    suspicion: float
    dispute: Dispute
    against: list[Figure]
    others: list[Figure]

    @property
    def is_outvoted(self) -> bool:
        return bool(self.against) and not self.others and self.suspect.sureness < 0.5


def disputes_of(heard: Heard) -> list[Dispute]:
    """Return the workings that fail with a figure, its own and those of others, surest first."""
    found = [
        Dispute(slot.likelihood * _OWN_WORKING, heard, slot.links[0]) for slot in heard.rivals[:2]
    ]
    found += [
        Dispute(use.likelihood * (1 - use.heard.sureness / 2), use.heard, use.link)
        for use in heard.opposed[:6]
        if heard.claim.figure in use.link.figures
    ]
    return sorted(found, key=lambda dispute: -dispute.weight)


def conflicts_among(suspects: Mapping[Heard, float]) -> list[Conflict]:
    """The worst suspect takes in all that disagree with it, so no sum repeats its finding."""
    conflicts: list[Conflict] = []
    taken: dict[Figure, Conflict] = {}
    for heard in sorted(suspects, key=lambda heard: -suspects[heard]):
        figure, disputes = heard.claim.figure, disputes_of(heard)
        if not disputes or figure in taken:
            continue
        leads = {conflict.suspect.claim.figure for conflict in conflicts}
        if not leads.isdisjoint(disputes[0].figures):
            continue
        twin = next((one for one in conflicts if _are_twins(one, heard, disputes[0])), None)
        if twin:
            twin.others.append(figure)
            continue
        conflict = Conflict(heard, suspects[heard], disputes[0], _against(heard, disputes), [])
        conflicts.append(conflict)
        taken.update(dict.fromkeys(_parties(disputes), conflict))
    return conflicts


def _parties(disputes: list[Dispute]) -> list[Figure]:
    """Return the figures that disagree with a suspect outright."""
    heard = [one for one in disputes if one.weight >= _LEAST_HEARD]
    plain = [one.link.figures[0] for one in heard if len(one.link.figures) == 1]
    return [*plain, *(one.heard.claim.figure for one in heard)]


def _are_twins(conflict: Conflict, heard: Heard, dispute: Dispute) -> bool:
    ours, theirs = heard.claim, conflict.suspect.claim
    is_same = ours.figure.text == theirs.figure.text or 0 != ours.key == theirs.key
    return is_same and dispute.link.key == conflict.dispute.link.key


def _against(heard: Heard, disputes: list[Dispute]) -> list[Figure]:
    figure, wanted = heard.claim.figure, _key_wanted(heard, disputes[0])
    places = [
        link.figures[0]
        for slot in heard.rivals
        for link in slot.links
        if link.key == wanted and len(link.figures) == 1
    ]
    places += [
        one.heard.claim.figure
        for one in disputes
        if one.heard is not heard and _key_wanted(heard, one) == wanted
    ]
    shown = {one.sentence for one in disputes[0].figures} | {figure.sentence}
    by_sentence = {one.sentence: one for one in reversed(places) if one.sentence not in shown}
    return sorted(by_sentence.values(), key=lambda one: one.offset) if wanted else []


def _key_wanted(heard: Heard, dispute: Dispute) -> object:
    if dispute.heard is heard:
        return dispute.link.key
    if dispute.heard.spelling:
        return dispute.heard.spelling.exact
    value = dispute.wants(heard.claim.figure)
    return value and key_of(value)
