"""`sfsaudit share`: settle once what several reports of a submission have in common."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import say, siblings, with_review

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("share", short_help="Repeat your decisions and ticks in a report's family.")
@common.report_argument
@common.paths_argument
@click.option("--yes", is_flag=True, help="Record them. Without it they are only listed.")
@with_review
def command(review: "Review", paths: tuple[Path, ...], yes: bool) -> None:
    """Repeat your decisions and ticks where other reports have the same text and evidence.

    Of a folder, the reports of the same family are taken.
    """
    from sfsaudit.review.actions.family import repeat_work, shared_lines

    others = siblings(review, paths)
    lines = [line for other in others for line in shared_lines(review, other)]
    say("\n".join(lines) or "Nothing that you settled here is still open in those reports.")
    for other in others if yes else ():
        repeat_work(other, review)
    if lines:
        say("Recorded in each report's log." if yes else "Nothing is recorded yet: add --yes.")
