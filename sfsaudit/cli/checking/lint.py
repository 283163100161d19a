"""`sfsaudit lint`."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import date
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

import click

from sfsaudit.batch.linting import Options, lint_file
from sfsaudit.batch.pool import in_order
from sfsaudit.batch.results import Linted, Refused, Totals
from sfsaudit.cli import common
from sfsaudit.engine import load_settings
from sfsaudit.engine.walk import Candidate, Walk
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES, Severity
from sfsaudit.output.lint.writer import FORMATS, BaseWriter, writer_class
from sfsaudit.output.progress import with_progress
from sfsaudit.output.styled import one_line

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
        if any(os.path.realpath(file) == os.path.realpath(other) for _, other in outputs):
            raise click.BadParameter(f"{file!r} is named twice")
        outputs.append((name, Path(file)))
    return outputs


def _names(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


_rule_names = partial(
    click.option, multiple=True, metavar="ID", callback=_names, shell_complete=common.complete_rule
)


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A hook appends file names with no `--` before them, and one may start with a dash."""
        files = [a for a in args if a.startswith("-") and "." in a and os.path.lexists(a)]
        return super().parse_args(ctx, [f"./{a}" if a in files else a for a in args])


@click.command("lint", cls=_Command)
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
@common.published_option
@common.based_on_option
@click.option("--no-waivers", is_flag=True, help="Ignore the review log.")
@click.option("--isolated", is_flag=True, help="Ignore the log, and look for no configuration.")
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
    published: date | None,
    based_on: tuple[Path, ...],
    no_waivers: bool,
    isolated: bool,
    skip_unrelated: bool,
    jobs: int | None,
    verbose: bool,
) -> None:
    """Check reports, and folders of them. `-` is standard input.

    Exit status: 0 if no finding is at or above --fail-on; 1 if one is; 2 for wrong usage, no
    input, a crashed rule, or a file that is no readable report.
    """
    if isolated and log:
        raise click.UsageError("--isolated ignores every log, so --log has no use with it")
    chosen = partial(load_settings, select=select, ignore=ignore, fail_on=fail_on)
    load = partial(chosen, config=config, rules=rules, isolated=isolated)
    walk = Walk(paths, load, config=config, isolated=isolated, lenient=skip_unrelated)
    candidates = walk.candidates
    if outputs:  # an earlier run's output may lie in a folder; the writer sees that it is one
        written = {os.path.realpath(path) for _, path in outputs}
        candidates = [c for c in candidates if os.path.realpath(c.path) not in written]
    if (summary or log) and len(candidates) > 1:
        raise SfsauditError(
            f"--{'log' if log else 'summary'} belongs to one report, not to several"
        )
    if log and not log.exists():
        raise SfsauditError(f"{log}: no such review log")
    options = Options(summary, log, not (no_waivers or isolated), published, based_on)
    totals = Totals(walk.passed_over, walk.doubts)
    with ExitStack() as stack:
        files = stack.enter_context(_opened(outputs, paths, candidates, options)) if outputs else []
        writers = [writer_class(name)(file, verbose=verbose) for name, file in files]
        writers.append(writer_class(format_name)(sys.stdout, to_console=True, verbose=verbose))
        work = partial(lint_file, options=options)
        results = stack.enter_context(
            closing(in_order(work, candidates, common.jobs_for(paths, jobs)))
        )
        _write(
            stack.enter_context(closing(with_progress(results, len(candidates)))), writers, totals
        )
    if not (totals.reports or totals.unreadable or skip_unrelated):
        raise common.no_report_found(paths, totals.passed_over)
    sys.exit(totals.exit_status)


@contextmanager
def _opened(
    outputs: Sequence[Output],
    paths: Sequence[Path],
    candidates: Sequence[Candidate],
    options: Options,
) -> Iterator[list[tuple[str, TextIO]]]:
    from sfsaudit.saving.guard import Target, inputs_of
    from sfsaudit.saving.writer import saving

    inputs = {("an input", path): None for path in (*paths, *options.based_on)} | {
        pair: None
        for one in candidates
        for pair in inputs_of(one.path, one.settings, options.log, options.summary)
    }
    with saving([Target(path, inputs) for _, path in outputs], make_folders=True) as drafts:
        files = [TextIOWrapper(one, "utf-8", "backslashreplace", "\n") for one in drafts]
        yield [(name, file) for (name, _), file in zip(outputs, files, strict=True)]
        for file in files:
            file.detach()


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
