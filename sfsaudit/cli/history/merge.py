"""`sfsaudit merge`: take in the logs of other reviewers."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    say,
    tell_outcome,
    warn,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("merge")
@common.report_argument
@click.argument("logs", nargs=-1, required=True, type=common.PATH, metavar="LOG...")
@with_review
def command(review: "Review", logs: tuple[Path, ...]) -> None:
    """Add other reviewers' logs to this one, and take those reviewers on.

    The order does not matter, and merging a log again changes nothing.
    """
    from sfsaudit.review.actions.merging import merge_logs

    merged = merge_logs(review, logs)
    for warning in merged.warnings:
        warn(warning)
    say(f"Events: {merged.added} new, {merged.known} already known.")
    if merged.taken_on:
        say(f"You have taken on {', '.join(merged.taken_on)}: your verdict may rest on their word.")
    for state in review.findings:
        if state.disputed:
            tell_outcome(review, state.fingerprint)
    say(f"{review.progress}; {review.sign_off}")
