"""`sfsaudit change`: accept or question what a resubmission changed."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import change_lines, say, with_review

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("change", short_help="Accept or question a resubmission's changes.")
@common.report_argument
@click.argument("action", type=click.Choice(("accept", "question")))
@click.argument("names", nargs=-1, metavar="[CHANGE_ID...]")
@click.option("--all", "is_all", is_flag=True, help="Every unrequested one that is undecided.")
@click.option("--reason", default="", help="Why. With question, the question.")
@with_review
def command(
    review: "Review", action: str, names: tuple[str, ...], is_all: bool, reason: str
) -> None:
    """Accept or question a resubmission's changes. `sfsaudit status` lists their ids.

    A change that answers no request blocks accepting the report until it is accepted.
    """
    from sfsaudit.review.actions.resubmission import weigh_changes

    if is_all == bool(names):
        raise click.UsageError("give either the ids of changes or --all")
    weigh_changes(review, None if is_all else names, action, reason)
    say("\n".join(change_lines(review)) or "This revision has no changes.")
