"""`sfsaudit review`: the terminal app."""

import os
import sys
from datetime import date
from functools import partial
from pathlib import Path

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import log_notices
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.text import printable


@click.command("review", short_help="Review reports in the terminal, finding by finding.")
@common.paths_argument
@click.option(
    "--since", type=common.PATH, metavar="OLD", help="Carry over the review of an earlier revision."
)
@common.reviewer_option
@common.log_option
@common.summary_option
@common.published_option
@common.based_on_option
@common.config_option
@common.rules_option
@click.option(
    "--theme",
    type=click.Choice(["dark", "light"]),
    default="dark",
    envvar="SFSAUDIT_THEME",
    show_envvar=True,
    help="The colours to start with.",
)
def command(
    paths: tuple[Path, ...],
    since: Path | None,
    reviewer: str | None,
    log: Path | None,
    summary: Path | None,
    published: date | None,
    based_on: tuple[Path, ...],
    config: Path | None,
    rules: tuple[Path, ...],
    theme: str,
) -> None:
    """Review a report in the terminal. Several files, or a folder, open as a queue.

    Every action is saved at once in the review log beside the report. Press ? for the keys.
    """
    from sfsaudit.engine import load_settings
    from sfsaudit.engine.walk import Candidate, Walk
    from sfsaudit.review.opening import open_review
    from sfsaudit.review.view import Review

    def opener(candidate: Candidate) -> Review:
        return open_review(
            candidate.path,
            reviewer=reviewer,
            settings=candidate.settings,
            log=log,
            summary=summary,
            since=since,
            published=published,
            based_on=based_on,
        )

    is_queue = len(paths) > 1 or os.path.isdir(paths[0])  # noqa: PTH112 (it never raises)
    if is_queue and (since or log or summary):
        raise click.UsageError("--since, --log and --summary go with one report, not with several")
    _require_terminal(paths)
    log_notices(log)  # refuses a missing folder; the overview tells of a missing file
    load = partial(load_settings, config=config, rules=rules)
    candidates = Walk(paths, load, config=config).candidates
    if not candidates:
        raise SfsauditError(f"no reports in {', '.join(map(str, paths))}")
    try:
        subject = (candidates, opener) if is_queue else opener(candidates[0])
    except UnreadableError as error:
        raise SfsauditError(f"{paths[0]}: {error.reason}") from error

    # Read when Textual is imported. At its usual 60, a key waits longer for its frame.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    from sfsaudit.tui.app import ReviewApp
    from sfsaudit.tui.terminal import ignore_failed_writes

    for name in ("COLUMNS", "LINES"):  # exported, they would hide every resize of the window
        os.environ.pop(name, None)
    ignore_failed_writes()
    app = ReviewApp(subject, light=theme == "light")
    app.run()
    for draft in app.unsaved:
        click.echo(printable(draft), err=True)
    if app.return_code:
        sys.exit(2)


def _require_terminal(paths: tuple[Path, ...]) -> None:
    if Path("-") in paths:
        raise SfsauditError("standard input has no review log; save the report as a file first")
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if not is_terminal or os.environ.get("TERM") == "dumb":
        raise SfsauditError(
            "review needs a terminal; in a script or a pipe, use `sfsaudit lint` "
            "and `sfsaudit decide`"
        )
