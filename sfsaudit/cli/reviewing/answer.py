"""`sfsaudit answer`: record what the submitter said."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    tell_outcome,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("answer")
@common.report_argument
@click.argument("question")
@click.argument("text")
@with_review
def command(review: "Review", question: str, text: str) -> None:
    """Record the submitter's answer.

    QUESTION is a number such as AB-3, or a fingerprint. An answer decides nothing.
    """
    from sfsaudit.review.actions.notes import add_answer

    add_answer(review, question, text)
    tell_outcome(review, review.find(question).fingerprint)
