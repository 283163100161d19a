"""`sfsaudit decline`: set aside what others proposed."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import say, tell_proposals, with_review

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("decline")
@common.report_argument
@click.argument("names", nargs=-1, metavar="[PROPOSAL]...")
@click.option("--all", "every", is_flag=True, help="Every proposal that is waiting in the log.")
@with_review
def command(review: "Review", names: tuple[str, ...], every: bool) -> None:
    """Set aside what others proposed. It stays on record.

    A PROPOSAL is named by its id, or by its finding or cell. `sfsaudit status` lists them.
    """
    from sfsaudit.review.actions.adopting import decline

    if bool(names) == every:
        raise click.UsageError("name proposals, or give --all")
    declined = decline(review, names or None)
    has_settings = any(one.kind == "setting" and one.blocks for one in review.proposals)
    if declined or not has_settings:
        tell_proposals("Declined", declined)
    if has_settings:
        say("A setting cannot be declined: adopt it, remove it, or give --config.")
    say(f"{review.progress}; {review.sign_off}")
