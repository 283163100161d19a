"""`sfsaudit lint`."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from sfsaudit.batch.linting import STDIN, Options, lint_file
from sfsaudit.batch.pool import in_order
from sfsaudit.batch.results import Linted, Refused, Totals
from sfsaudit.cli import common
from sfsaudit.engine import load_settings
from sfsaudit.engine.walk import Walk
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES, Severity
from sfsaudit.output.files import output_file
from sfsaudit.output.progress import with_progress
from sfsaudit.output.styled import one_line
from sfsaudit.output.writer import FORMATS, BaseWriter, writer_class

Output = tuple[str, Path]


def _outputs(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> list[Output]:
    outputs: list[Output] = []
    for value in values:
        name, _, file = value.partition(":")
        if name not in FORMATS or not file:
            raise click.BadParameter(
                f"expected FORMAT:FILE, with a format out of {', '.join(FORMATS)}, not {value!r}"
            )
        if file == "-":
            raise click.BadParameter("for standard output, use --format")
        if any(Path(file).resolve() == other.resolve() for _, other in outputs):
            raise click.BadParameter(f"{file!r} is named twice")
        outputs.append((name, Path(file)))
    return outputs


def _names(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


_rule_names = partial(
    click.option, multiple=True, metavar="ID", callback=_names, shell_complete=common.complete_rule
)


@click.command("lint")
@common.paths_argument
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS),
    default="text",
    help="The format of standard output.  [default: text]",
)
@click.option(
    "--output",
    "outputs",
    multiple=True,
    metavar="FORMAT:FILE",
    callback=_outputs,
    help="Also write a file in some format. Repeatable.",
)
@click.option(
    "--fail-on",
    type=click.Choice(SEVERITIES),
    help="The least severity that gives exit status 1.  [default: error]",
)
@_rule_names("--select", help="Run only this rule or topic. Repeatable.")
@_rule_names("--ignore", help="Leave out this rule or topic. Repeatable.")
@common.config_option
@common.rules_option
@common.summary_option
@common.log_option
@click.option("--no-waivers", is_flag=True, help="Count dismissed findings like any other.")
@click.option(
    "--skip-unrelated",
    is_flag=True,
    help="Pass over named files that are no reports or are excluded, as in a folder.",
)
@common.jobs_option
@click.option("-v", "--verbose", is_flag=True, help="In text, list every check with its working.")
def command(
    paths: tuple[Path, ...],
    format_name: str,
    outputs: list[Output],
    fail_on: Severity | None,
    select: list[str],
    ignore: list[str],
    config: Path | None,
    rules: tuple[Path, ...],
    summary: Path | None,
    log: Path | None,
    no_waivers: bool,
    skip_unrelated: bool,
    jobs: int | None,
    verbose: bool,
) -> None:
    """Check reports, and folders of them. `-` is standard input.

    Exit status: 0 if no finding is at or above --fail-on; 1 if one is; 2 for wrong usage, no
    input, a crashed rule, or a file that is no readable report.
    """
    load = partial(
        load_settings, config=config, rules=rules, select=select, ignore=ignore, fail_on=fail_on
    )
    walk = Walk(paths, load, config=config, lenient=skip_unrelated)
    written = {path.resolve() for _, path in outputs}
    if clash := next((path for path in paths if written and path.resolve() in written), None):
        raise SfsauditError(f"will not write over the input {clash}")
    candidates = [c for c in walk.candidates if not written or c.path.resolve() not in written]
    if (summary or log) and len(candidates) > 1:
        raise SfsauditError(
            f"--{'log' if log else 'summary'} belongs to one report, not to several"
        )
    if log and not log.exists():
        raise SfsauditError(f"{log}: no such review log")
    work = partial(lint_file, options=Options(summary, log, waivers=not no_waivers))
    totals = Totals(walk.passed_over)
    with ExitStack() as stack:
        files = [(name, stack.enter_context(output_file(path))) for name, path in outputs]
        writers = [writer_class(name)(file, verbose=verbose) for name, file in files]
        writers.append(writer_class(format_name)(sys.stdout, to_console=True, verbose=verbose))
        results = stack.enter_context(
            closing(in_order(work, candidates, 1 if STDIN in paths else jobs))
        )
        _write(
            stack.enter_context(closing(with_progress(results, len(candidates)))), writers, totals
        )
    if not (totals.reports or totals.unreadable or skip_unrelated):
        raise common.no_report_found(paths, totals.passed_over)
    sys.exit(totals.exit_status)


def _write(
    results: Iterable[Linted | Refused], writers: Sequence[BaseWriter], totals: Totals
) -> None:
    for result in results:
        totals.add(result)
        if isinstance(result, Linted):
            for writer in writers:
                writer.report(result)
            for trouble in result.troubles:
                common.complain(one_line(f"{result.path}: {trouble}"))
        elif not result.unrelated:
            for writer in writers:
                writer.refusal(result)
            common.complain(one_line(f"{result.path}: {result.reason}"))
    for writer in writers:
        writer.finish(totals)
