"""`sfsaudit waive-all`: start from a clean slate."""

from functools import partial
from pathlib import Path

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import as_file, say
from sfsaudit.model.errors import SfsauditError, UnreadableError


@click.command("waive-all")
@common.paths_argument
@click.option("--reason", required=True, help="Why; it goes with every dismissal.")
@common.reviewer_option
@common.log_option
@common.config_option
@common.rules_option
def command(
    paths: tuple[Path, ...],
    reason: str,
    reviewer: str | None,
    log: Path | None,
    config: Path | None,
    rules: tuple[Path, ...],
) -> None:
    """Dismiss every undecided finding with one reason.

    For a team that adopts lint: only new and changed findings fail from then on.
    """
    from sfsaudit.engine import load_settings
    from sfsaudit.engine.walk import Walk
    from sfsaudit.read.likeness import ascii_of, is_sign_off, start_of
    from sfsaudit.review.actions.deciding import waive_all
    from sfsaudit.review.opening import open_review

    walk = Walk(paths, partial(load_settings, config=config, rules=rules), config=config)
    if log and len(walk.candidates) > 1:
        raise SfsauditError("a log belongs to one report; with --log, name just that report")
    reports = failures = 0
    for candidate in walk.candidates:
        path, settings, walked = candidate.path, candidate.settings, candidate.walked
        if walked and is_sign_off(ascii_of(start_of(path, 1024))):
            continue  # it holds a whole report
        try:
            review = open_review(as_file(path), reviewer=reviewer, settings=settings, log=log)
            say(f"{path}: {waive_all(review, reason)} waived")
            reports += 1
        except SfsauditError as error:
            if not (walked and isinstance(error, UnreadableError) and error.unrelated):
                common.complain(f"{path}: {error}")
                failures += 1
    if failures:
        raise click.exceptions.Exit(2)
    if not reports:
        raise SfsauditError("found no report")
