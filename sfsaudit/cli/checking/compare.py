"""`sfsaudit compare`."""

import sys
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from sfsaudit.batch.choosing import chosen, condition_of
from sfsaudit.batch.comparing import compare, entry_of
from sfsaudit.batch.pool import in_order
from sfsaudit.cli import common
from sfsaudit.engine import load_settings
from sfsaudit.engine.walk import Walk
from sfsaudit.output.comparison_data import write_csv, write_json
from sfsaudit.output.progress import with_progress


@click.command("compare")
@common.paths_argument
@click.option(
    "--format",
    "format_name",
    type=click.Choice(("text", "csv", "json")),
    default="text",
    show_default=True,
)
@click.option(
    "--sort",
    "order",
    default="result",
    metavar="COLUMN[:asc|:desc]",
    help="Order each workload's results by a column of the CSV.  [default: result]",
)
@click.option(
    "--where",
    multiple=True,
    metavar="CONDITION",
    help="Keep results with, say, 'nodes>=4' or 'vendor~acme'. Repeatable.",
)
@common.config_option
@common.rules_option
@common.jobs_option
def command(
    paths: tuple[Path, ...],
    format_name: str,
    order: str,
    where: tuple[str, ...],
    config: Path | None,
    rules: tuple[Path, ...],
    jobs: int | None,
) -> None:
    """Set results side by side, by benchmark and workload.

    Exit status: 0, or 2 if there is no report or a file is no readable report.
    """
    conditions = list(map(condition_of, where))
    chosen([], conditions, order)  # a slip is told before the work
    walk = Walk(paths, partial(load_settings, config=config, rules=rules), config=config)
    with closing(in_order(entry_of, walk.candidates, common.jobs_for(paths, jobs))) as entries:
        comparison = compare(with_progress(entries, len(walk.candidates)), walk.passed_over)
    if not (comparison.groups or comparison.unreadable):
        raise common.no_report_found(paths, comparison.passed_over)
    had_results = bool(comparison.groups)
    comparison = replace(comparison, groups=chosen(comparison.groups, conditions, order))
    if had_results and not comparison.groups:
        common.complain("no result meets every --where")
    if format_name == "text":
        from sfsaudit.output.comparison_table import write_table

        write_table(comparison, sys.stdout)
    else:
        (write_csv if format_name == "csv" else write_json)(comparison, sys.stdout)
    for refused in comparison.unreadable:
        common.complain(f"{refused.path}: {refused.reason}")
    sys.exit(2 if comparison.unreadable else 0)
