"""`sfsaudit diff`: what a resubmission changed."""

from pathlib import Path

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    log_notices,
    opened,
    warn,
)
from sfsaudit.model.errors import SfsauditError


@click.command("diff")
@click.argument("old", type=common.PATH)
@click.argument("new", type=common.PATH, required=False)
@click.option(
    "--format", type=click.Choice(("text", "markdown", "json")), default="text", show_default=True
)
@common.log_option
@common.config_option
@common.rules_option
def command(
    old: Path,
    new: Path | None,
    format: str,
    log: Path | None,
    config: Path | None,
    rules: tuple[Path, ...],
) -> None:
    """Compare two revisions: each finding's fate, and every change.

    Given one report, compare it with the previous revision in its review log. Nothing is written.
    """
    from sfsaudit.engine import load_settings
    from sfsaudit.export.differences import render
    from sfsaudit.review.comparison import diff_reports

    for notice in log_notices(log) if new else ():
        warn(notice)
    diff = (
        diff_reports(old, new, load_settings(new, config=config, rules=rules), log)
        if new
        else opened(old, config, rules, log=log).changes
    )
    if diff is None:
        raise SfsauditError(f"the review of {old} has no earlier revision; give OLD and NEW")
    click.echo(render(diff, format), nl=False)
