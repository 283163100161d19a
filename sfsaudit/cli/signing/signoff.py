"""`sfsaudit signoff`: give a verdict."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    ADOPTING,
    say,
    with_review,
)
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.text import printable

if TYPE_CHECKING:
    from sfsaudit.review.states import VerdictName
    from sfsaudit.review.view import Review


@click.command("signoff")
@common.report_argument
@click.option(
    "--verdict", required=True, type=click.Choice(("accept", "accept-with-edits", "hold", "reject"))
)
@click.option("--override", metavar="REASON", help="Accept despite what blocks; it is recorded.")
@click.option("--comment", default="", help="Words to go with the verdict.")
@with_review
def command(review: "Review", verdict: "VerdictName", override: str | None, comment: str) -> None:
    """Give your verdict on a report.

    Accepting is refused, with exit status 1, while an error or warning is undecided or disputed,
    an error stands confirmed, or a proposal of someone else's is waiting.
    """
    from sfsaudit.review.actions.signing import give_verdict
    from sfsaudit.review.fold.signoff import SignOffRefusedError

    if override is not None and not override.strip():
        raise SfsauditError("--override needs a reason")
    try:
        sign_off = give_verdict(review, verdict, override or "", comment)
    except SignOffRefusedError as refusal:
        lines = [f"sfsaudit: {refusal}", *(f"  {blocker}" for blocker in refusal.blockers)]
        if any(proposal.blocks for proposal in review.proposals):
            lines.append(ADOPTING)
        lines.append("Decide them, or give --override REASON.")
        click.echo(printable("\n".join(lines)), err=True)
        raise click.exceptions.Exit(1) from None
    say(f"{review.path.name} ({review.sha256[:12]}): {sign_off}")
