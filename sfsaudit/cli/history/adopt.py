"""`sfsaudit adopt`: take what others proposed as your own."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import say, tell_proposals, with_review

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("adopt", short_help="Adopt what others proposed, or take a reviewer on.")
@common.report_argument
@click.argument("names", nargs=-1, metavar="[PROPOSAL]...")
@click.option("--all", "every", is_flag=True, help="Every proposal that is waiting now.")
@click.option(
    "--from",
    "reviewers",
    multiple=True,
    metavar="NAME",
    help="Take this reviewer on: all that they did, and will do, counts for you.",
)
@with_review
def command(
    review: "Review", names: tuple[str, ...], every: bool, reviewers: tuple[str, ...]
) -> None:
    """Adopt others' decisions, regrades and corrections, or settings found beside the report.

    Until then they are proposals, and block your accepting. `sfsaudit status` lists them.
    A PROPOSAL is named by its id, or by its finding, cell or rule.
    """
    from sfsaudit.review.actions.adopting import adopt, take_on

    if sum(map(bool, (names, every, reviewers))) != 1:
        raise click.UsageError("name proposals, or give --all, or --from NAME")
    if reviewers:
        take_on(review, reviewers)
        say(f"You have taken on {', '.join(reviewers)}.")
    else:
        tell_proposals("Adopted", adopt(review, names or None))
    say(f"{review.progress}; {review.sign_off}")
