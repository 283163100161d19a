"""What the commands of the review record share: opening the review, and speaking of it."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sfsaudit.cli import common
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.text import printable

if TYPE_CHECKING:
    from sfsaudit.review import FindingState, Review

fingerprint_argument = click.argument("fingerprint")
_since_option = click.option(
    "--since", type=common.PATH, metavar="OLD", help="Carry over the review of this revision."
)
_OPTIONS = (
    common.reviewer_option,
    common.log_option,
    _since_option,
    common.config_option,
    common.rules_option,
    common.summary_option,
)


def with_review(run: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say which review, and pass it to the command in place of REPORT."""

    @wraps(run)
    def opening(report: Path, **given: Any) -> None:
        names = ("reviewer", "log", "since", "config", "rules", "summary")
        run(opened(report, **{name: given.pop(name) for name in names}), **given)

    command: Callable[..., None] = opening
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def opened(report: Path, config: Path | None, rules: tuple[Path, ...], **more: Any) -> "Review":
    from sfsaudit.engine import load_settings
    from sfsaudit.review import open_review

    settings = load_settings(report, config=config, rules=rules)
    try:
        review = open_review(as_file(report), settings=settings, **more)
    except UnreadableError as error:
        raise SfsauditError(f"{report}: {error.reason}") from error
    for problem in review.problems:
        warn(problem)
    return review


def as_file(report: Path) -> Path:
    if str(report) == "-":
        raise SfsauditError("standard input has no review log; save the report as a file")
    return report


def say(text: str) -> None:
    click.echo(printable(text))


def warn(text: str) -> None:
    click.echo(printable(f"sfsaudit: warning: {text}"), err=True)


def headline(state: "FindingState") -> str:
    """Return a finding's fingerprint, grade and state in a line."""
    is_fixed = state.fate == "fixed"
    words = [
        state.fingerprint,
        f"{state.severity}[{state.finding.rule}]",
        "" if is_fixed else state.state,
        state.question,
        f"({state.fate.replace('-', ' ')})" if state.fate else "",
    ]
    return "  ".join(filter(None, words))


def tell_outcome(review: "Review", fingerprint: str) -> None:
    """Say where an action left a finding, and who stands in the way."""
    states = (*review.findings, *review.fixed, *review.lapsed)
    if (state := next((one for one in states if one.fingerprint == fingerprint), None)) is None:
        say(f"{fingerprint}  is no longer raised, and now has no decision")
        return
    say(headline(state))
    if state.disputed:
        for decision in state.decisions:
            say(f"    {decision}")
