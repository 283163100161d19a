"""`sfsaudit regrade`: give a finding another severity."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    fingerprint_argument,
    tell_outcome,
    with_review,
)
from sfsaudit.model.finding import SEVERITIES, Severity

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("regrade")
@common.report_argument
@fingerprint_argument
@click.argument("severity", type=click.Choice(SEVERITIES))
@click.option("--reason", required=True, help="Why; every export shows it.")
@with_review
def command(review: "Review", fingerprint: str, severity: Severity, reason: str) -> None:
    """Give a finding another severity."""
    from sfsaudit.review.actions.deciding import regrade

    state = review.find(fingerprint)
    regrade(review, state, severity, reason)
    tell_outcome(review, state.fingerprint)
