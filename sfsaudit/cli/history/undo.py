"""`sfsaudit undo`: take back an action."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    say,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("undo")
@common.report_argument
@with_review
def command(review: "Review") -> None:
    """Take back your latest action; again, the one before."""
    from sfsaudit.review.actions.undoing import undo

    say(f"Undid {undo(review)}.")
