"""Arguments and options that several commands share. Each is a decorator."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.text import printable

if TYPE_CHECKING:
    from sfsaudit.model.report import Report

# Paths are not tested here: whatever opens one gives the reason in a line.
PATH = click.Path(path_type=Path, readable=False)

report_argument = click.argument("report", type=PATH)
paths_argument = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
config_option = click.option(
    "--config", type=PATH, metavar="FILE", help="Use this configuration, not the nearest one."
)
rules_option = click.option(
    "--rules", type=PATH, multiple=True, metavar="DIR", help="Add the house rules in a folder."
)
summary_option = click.option(
    "--summary", type=PATH, metavar="FILE", help="Compare the curve with the run's sfssum file."
)
log_option = click.option(
    "--log", type=PATH, metavar="FILE", help="The review log, if not REPORT.review.jsonl."
)
published_option = click.option(
    "--published",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda ctx, param, value: value and value.date(),
    metavar="YYYY-MM-DD",
    help="The publication date, if the report prints none.",
)
based_on_option = click.option(
    "--based-on",
    type=click.Path(path_type=Path, exists=True),
    multiple=True,
    metavar="OLD",
    help="Look for text left over from this report, or from a folder's closest. Repeatable.",
)
reviewer_option = click.option(
    "--reviewer",
    metavar="NAME",
    help="Who is reviewing.  [default: SFSAUDIT_REVIEWER, git's user, the login name]",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use at most this many processes.  [default: one a core]",
)


def complain(message: str) -> None:
    """Say what went wrong, on standard error."""
    click.echo(f"sfsaudit: {printable(message)}", err=True)


def jobs_for(paths: Iterable[Path], jobs: int | None) -> int | None:
    """A worker that is started afresh, as from Python 3.14 on, has none of our open files."""
    from sfsaudit.saving.streams import descriptor_named

    is_ours_alone = any(str(path) == "-" or descriptor_named(path) is not None for path in paths)
    return 1 if is_ours_alone else jobs


def no_report_found(paths: Iterable[Path], passed_over: int) -> SfsauditError:
    others = f" ({passed_over} other file{'s' * (passed_over != 1)} passed over)"
    return SfsauditError(f"no report in {', '.join(map(str, paths))}{others * bool(passed_over)}")


def read_report(path: Path, summary: Path | None = None) -> "Report":
    """Read one report, or standard input for `-`. A refusal names the file."""
    from sfsaudit.read import read_path

    try:
        return read_path(path, summary)
    except UnreadableError as error:
        raise SfsauditError(f"{path}: {error.reason}") from error


def complete_rule(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """Complete a rule id or a topic in the shell."""
    from sfsaudit.engine import builtin_rules

    names = {name for rule in builtin_rules() for name in (rule.id, rule.topic)}
    return sorted(name for name in names if name.startswith(typed))
