"""`sfsaudit point`: answer a question on stable storage with a sentence of the report."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import say, with_review

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("point", short_help="Point at the sentence that answers a question.")
@common.report_argument
@click.argument(
    "question", type=click.Choice(("where", "recovery", "life", "repeated", "ups", "sla"))
)
@click.option("--quote", required=True, help="The words of the report that answer it.")
@click.option("--occurrence", type=int, metavar="N", help="Which one, if the words repeat.")
@with_review
def command(review: "Review", question: str, quote: str, occurrence: int | None) -> None:
    """Answer a question on stable storage with a sentence that sfsaudit overlooked."""
    from sfsaudit.review.actions.rechecking import point_out

    point_out(review, question, quote, occurrence)
    still_open = (f"Still open ({one.key}): {one.question}" for one in review.unanswered)
    say("\n".join(still_open) or "Every question on stable storage is answered.")
