"""Adopts and declines what others proposed, and takes other reviewers on."""

from collections.abc import Collection, Iterable

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.events import Draft
from sfsaudit.review.states import Proposal
from sfsaudit.review.view import ReviewView


def adoption(
    reviewers: Iterable[str] = (), adopted: Iterable[str] = (), declined: Iterable[str] = ()
) -> list[Draft]:
    """Return the event that says so, or none if there is nothing to say."""
    lists = {"reviewers": reviewers, "adopted": adopted, "declined": declined}
    data = {name: sorted(set(values)) for name, values in lists.items()}
    return [Draft("adoption", data)] if any(data.values()) else []


def named(review: ReviewView, names: Collection[str]) -> list[Proposal]:
    """Return proposals by the start of their id, or by their finding, cell or rule."""
    found: dict[str, Proposal] = {}
    for name in names:
        wanted = name.strip().casefold()
        by_id = [one for one in review.proposals if wanted and one.id.startswith(wanted)]
        target = review.find(name).fingerprint if review.is_name(name) else wanted
        by_target = [one for one in review.proposals if one.target in (target, wanted)]
        if len(by_id) + bool(by_target) > 1:
            raise SfsauditError(f'"{name}" fits several proposals; give more of its id')
        if not (by_id or by_target):
            raise SfsauditError(f'no proposal is called "{name}"; `sfsaudit status` lists them')
        found |= {one.id: one for one in (*by_id, *by_target)}
    return list(found.values())
