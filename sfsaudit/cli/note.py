"""`sfsaudit note`: add a shared or private note."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli._reviewing import (
    say,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review import Review


@click.command("note")
@common.report_argument
@click.argument("words", nargs=-1, required=True, metavar="[FINGERPRINT] TEXT")
@click.option("--private", is_flag=True, help="Keep it out of the shared log and all exports.")
@with_review
def command(review: "Review", words: tuple[str, ...], private: bool) -> None:
    """Add a note to a finding, or to the whole report."""
    if len(words) > 2:
        raise click.UsageError("put the note's text in quotes")
    *target, text = words
    is_prefix = any(state.fingerprint.startswith(text) for state in review.findings)
    if is_prefix and len(text) >= 4 and not target:
        raise click.UsageError(f"{text} is a fingerprint; the note's text is missing")
    state = review.find(target[0]) if target else None
    review.note(state, text, private=private)
    kind = "Private note" if private else "Note"
    say(f"{kind} added to {state.fingerprint if state else review.path.name}.")
