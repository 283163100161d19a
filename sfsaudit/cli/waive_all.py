"""`sfsaudit waive-all`: start from a clean slate."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli._reviewing import (
    opened,
    say,
)

if TYPE_CHECKING:
    pass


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
    for path in paths:
        review = opened(path, config, rules, reviewer=reviewer, log=log)
        say(f"{path}: {review.waive_all(reason)} waived")
