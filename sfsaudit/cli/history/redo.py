"""`sfsaudit redo`: take back an undo."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    say,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("redo")
@common.report_argument
@with_review
def command(review: "Review") -> None:
    """Take back your latest undo."""
    from sfsaudit.review.actions.undoing import redo

    say(f"Redid {redo(review)}.")
