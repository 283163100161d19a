"""`sfsaudit add-finding`: raise a finding that no rule did."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    headline,
    say,
    with_review,
)
from sfsaudit.model.finding import SEVERITIES, Severity

if TYPE_CHECKING:
    from sfsaudit.review.places.anchors import Quote
    from sfsaudit.review.view import Review


@click.command("add-finding")
@common.report_argument
@click.argument("message")
@click.option("--quote", "quotes", multiple=True, help="Words of the report. Repeatable.")
@click.option("--figure", "figures", multiple=True, metavar="ID", help="A figure. Repeatable.")
@click.option("--occurrence", type=int, metavar="N", help="Which one, if the first words repeat.")
@click.option("--severity", type=click.Choice(SEVERITIES), default="warning", show_default=True)
@with_review
def command(
    review: "Review",
    message: str,
    quotes: tuple[str, ...],
    figures: tuple[str, ...],
    occurrence: int | None,
    severity: Severity,
) -> None:
    """Raise a finding of your own, confirmed by you. It quotes nothing if something is missing."""
    from sfsaudit.review.actions.deciding import raise_finding

    places: list[Quote] = [*quotes, *(review.figures.find(name).entry for name in figures)]
    say(headline(raise_finding(review, places, message, severity, occurrence=occurrence)))
