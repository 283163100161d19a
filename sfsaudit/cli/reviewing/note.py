"""`sfsaudit note`: add a shared or private note."""

import re
from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    say,
    with_review,
)

if TYPE_CHECKING:
    from sfsaudit.review.view import Review

# A fingerprint or question number, even if mistyped or no longer raised.
_LIKE_A_NAME = re.compile(r"(?=.*\d)[0-9a-f]{4,}|[a-z]{1,4}-\d+", re.IGNORECASE)


@click.command("note")
@common.report_argument
@click.argument("words", nargs=-1, required=True, metavar="[FINGERPRINT] TEXT")
@click.option("--private", is_flag=True, help="Keep it out of the shared log and all exports.")
@with_review
def command(review: "Review", words: tuple[str, ...], private: bool) -> None:
    """Add a note to a finding, or to the whole report."""
    from sfsaudit.review.actions.notes import add_note

    if len(words) > 2:
        raise click.UsageError("put the note's text in quotes")
    *target, text = words
    if not target and (review.is_name(text) or _LIKE_A_NAME.fullmatch(text.strip())):
        raise click.UsageError(f"{text} looks like a finding's name; the note's text is missing")
    state = review.find(target[0]) if target else None
    add_note(review, state, text, private=private)
    kind = "Private note" if private else "Note"
    say(f"{kind} added to {state.fingerprint if state else review.path.name}.")
