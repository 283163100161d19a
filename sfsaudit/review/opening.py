"""Opens the review of a report."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from sfsaudit.engine import Settings
from sfsaudit.engine.kin import bases_of
from sfsaudit.review.actions.rechecking import base_on, publish_on
from sfsaudit.review.actions.resubmission import follow_revision
from sfsaudit.review.view import Review


def open_review(
    path: Path,
    *,
    reviewer: str | None = None,
    settings: Settings | None = None,
    log: Path | None = None,
    summary: Path | None = None,
    since: Path | None = None,
    published: date | None = None,
    based_on: Sequence[Path] = (),
) -> Review:
    """Read a report, run the checks and fold its log. Only the last three write anything.

    `since` names the previous revision, whose review is copied into this one's log, for good.
    Raises UnreadableError for the report, and SfsauditError for a log that cannot be used.
    """
    review = Review(path, reviewer=reviewer, settings=settings, log=log, summary=summary)
    if since is not None:
        follow_revision(review, since)
    if published is not None:
        publish_on(review, published)
    if based_on:
        base_on(review, bases_of(review.as_read, based_on))
    return review
