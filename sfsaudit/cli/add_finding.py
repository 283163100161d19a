"""`sfsaudit add-finding`: raise a finding that no rule did."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli._reviewing import (
    headline,
    say,
    with_review,
)
from sfsaudit.model.finding import SEVERITIES, Severity

if TYPE_CHECKING:
    from sfsaudit.review import Review


@click.command("add-finding")
@common.report_argument
@click.argument("message")
@click.option("--quote", required=True, help="The words of the report that it is about.")
@click.option("--occurrence", type=int, metavar="N", help="Which one, if the words repeat.")
@click.option("--severity", type=click.Choice(SEVERITIES), default="warning", show_default=True)
@with_review
def command(
    review: "Review", message: str, quote: str, occurrence: int | None, severity: Severity
) -> None:
    """Raise a finding of your own, confirmed by you."""
    say(headline(review.raise_finding(quote, message, severity, occurrence=occurrence)))
