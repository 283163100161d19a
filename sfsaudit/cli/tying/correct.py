"""`sfsaudit correct`: mend a cell that was misread."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    headline,
    say,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("correct")
@common.report_argument
@click.argument("cell")
@click.argument("text")
@click.option("--reason", default="", help="How you know; every export shows it.")
@with_review
def command(review: "Review", cell: str, text: str, reason: str) -> None:
    """Correct a misread cell, and check again.

    CELL is an address such as memory/2/total; `sfsaudit cells` lists them. The report itself is
    never written.
    """
    from sfsaudit.review.actions.rechecking import correct_cell

    before = {state.fingerprint: state for state in review.findings}
    removed = {name for name, state in before.items() if state.fate == "evidence-removed"}
    correct_cell(review, cell, text, reason)
    for one in review.corrections:
        if one.address == cell:
            say(f'{one.where}: "{one.was}" is "{one.text}" ({one.status}, by {one.reviewer})')
    for state in review.findings:
        if before.pop(state.fingerprint, None) is None:
            say(f"now raised: {headline(state)}")
        elif state.fate == "evidence-removed" and state.fingerprint not in removed:
            say(f"still to decide: {headline(state)}")
    for state in before.values():
        say(f"no longer raised: {headline(state)}")
