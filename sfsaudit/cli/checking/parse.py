"""`sfsaudit parse`: what was read, as JSON."""

import json
from pathlib import Path

import click

from sfsaudit.cli.common import read_report, report_argument, summary_option


@click.command("parse")
@report_argument
@summary_option
def command(report: Path, summary: Path | None) -> None:
    """Print a report as JSON.

    Every section, table cell and label is given with its place in the source.
    REPORT is a text or HTML report, a submission's zip, or - for standard input.
    """
    from sfsaudit.output.report_json import report_json

    click.echo(json.dumps(report_json(read_report(report, summary)), indent=2))
