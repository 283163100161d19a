"""`sfsaudit figures`: the ledger."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from sfsaudit.batch.linting import Options
from sfsaudit.batch.pool import in_order
from sfsaudit.batch.results import Refused
from sfsaudit.batch.tying import Tied, tie_file
from sfsaudit.cli import common
from sfsaudit.engine import load_settings
from sfsaudit.engine.walk import Walk
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.ledger import FIGURE_STATUSES
from sfsaudit.output import ledgers
from sfsaudit.output.progress import with_progress


@click.command("figures", short_help="List every figure: open, in conflict, tied or aside.")
@common.paths_argument
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(FIGURE_STATUSES),
    help="List only these. Repeatable.",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(("text", "json", "csv")),
    default="text",
    show_default=True,
)
@click.option(
    "--same-as", metavar="ID", help="List only the places that state the same as this figure."
)
@common.config_option
@common.rules_option
@common.log_option
@common.based_on_option
@common.jobs_option
def command(
    paths: tuple[Path, ...],
    statuses: tuple[str, ...],
    format_name: str,
    same_as: str | None,
    config: Path | None,
    rules: tuple[Path, ...],
    log: Path | None,
    based_on: tuple[Path, ...],
    jobs: int | None,
) -> None:
    """List every figure of a report with its working, the open ones first.

    Exit status: 0, or 2 if there is no report or a file is no readable report.
    """
    walk = Walk(paths, partial(load_settings, config=config, rules=rules), config=config)
    if log and (len(walk.candidates) > 1 or not log.exists()):
        raise SfsauditError(f"--log {log}: expected the review log of one report")
    options = Options(log=log, based_on=based_on)
    work = partial(tie_file, options=options, statuses=statuses or FIGURE_STATUSES, same_as=same_as)
    outcome = _Outcome(walk.passed_over)
    with closing(in_order(work, walk.candidates, common.jobs_for(paths, jobs))) as results:
        listed = outcome.watch(with_progress(results, len(walk.candidates)))
        getattr(ledgers, f"write_{format_name}")(listed, sys.stdout)
    if not (outcome.reports or outcome.unreadable):
        raise common.no_report_found(paths, outcome.passed_over)
    sys.exit(2 if outcome.unreadable else 0)


class _Outcome:
    def __init__(self, passed_over: int) -> None:
        self.passed_over, self.reports, self.unreadable = passed_over, 0, 0

    def watch(self, results: Iterable[Tied | Refused]) -> Iterator[Tied | Refused]:
        for result in results:
            if isinstance(result, Tied):
                self.reports += 1
            elif result.unrelated:
                self.passed_over += 1
                continue
            else:
                self.unreadable += 1
                common.complain(f"{result.path}: {result.reason}")
            yield result
