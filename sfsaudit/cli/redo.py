"""`sfsaudit redo`: take back an undo."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli._reviewing import (
    say,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review import Review


@click.command("redo")
@common.report_argument
@with_review
def command(review: "Review") -> None:
    """Take back your latest undo."""
    say(f"Redid {review.redo()}.")
