"""`sfsaudit decide`: confirm, dismiss, ask about or reopen a finding."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    fingerprint_argument,
    tell_outcome,
    with_review,
)
from sfsaudit.model.errors import SfsauditError

if TYPE_CHECKING:
    from sfsaudit.review.states import Action
    from sfsaudit.review.view import Review


@click.command("decide")
@common.report_argument
@fingerprint_argument
@click.argument("action", type=click.Choice(("confirm", "dismiss", "ask", "reopen")))
@click.option("--reason", default="", help="Why; needed to dismiss. With ask, the question.")
@with_review
def command(review: "Review", fingerprint: str, action: "Action", reason: str) -> None:
    """Confirm, dismiss, ask about or reopen a finding.

    FINGERPRINT may be any unique prefix, a question's number, or a rule that has one finding.
    `sfsaudit status` lists them.
    """
    from sfsaudit.review.actions.deciding import decide

    if action == "dismiss" and not reason.strip():
        raise SfsauditError("a dismissal needs a reason: give --reason TEXT")
    state = review.find(fingerprint)
    decide(review, state, action, reason)
    tell_outcome(review, state.fingerprint)
