"""The command line. Command `foo-bar` is `command` in `foo_bar.py`, in any folder here."""

import atexit
import errno
import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from sfsaudit.cli.common import complain
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.text import printable
from sfsaudit.version import VERSION

_MODULES = {
    path.stem.replace("_", "-"): f"{__name__}.{path.parent.name}.{path.stem}"
    for path in Path(__file__).parent.glob("[a-z]*/[a-z]*.py")
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as shells report SIGINT and SIGPIPE


class _LazyGroup(click.Group):
    """Imports only the command that runs, to start sooner. No failure ends in a traceback."""

    def __call__(self, *args: Any, **options: Any) -> Any:
        """Run as the whole process. The collector finds next to nothing in an audit."""
        gc.set_threshold(100_000)  # frequent collections slow a batch
        atexit.register(gc.freeze)  # the collection at exit slows a one-report run
        return super().__call__(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(_MODULES[cmd_name]).command if cmd_name in _MODULES else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            from sfsaudit.engine.configuration.documents import suggestion

            hint = suggestion(args[0], names)
            if Path(args[0]).suffix:
                hint = f"; to check a report, run `sfsaudit lint {args[0]}`"
            ctx.fail(printable(f'no such command "{args[0]}"{hint}'))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        _never_fail_to_encode()
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # here, where a closed pipe or a full disk can still be told
        except SfsauditError as error:
            complain(str(error))
        except KeyboardInterrupt:
            complain("interrupted")
            ctx.exit(_INTERRUPTED)
        except OSError as error:
            if error.errno in (errno.EPIPE, errno.ENOSPC):
                _abandon_stdout()
            if error.errno == errno.EPIPE:
                ctx.exit(_PIPE_CLOSED)
            complain(": ".join(map(str, filter(None, (error.filename, error.strerror or error)))))
        raise click.exceptions.Exit(2)


def _never_fail_to_encode() -> None:
    """A terminal keeps its own encoding; files and pipes get UTF-8, whatever the locale."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")


def _abandon_stdout() -> None:
    """Keep Python from flushing again at exit, which would print an error of its own."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@click.group(
    "sfsaudit",
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    VERSION, "-V", "--version", prog_name="sfsaudit", message="%(prog)s %(version)s"
)
def main() -> None:
    """Audit SPEC SFS and SPECstorage disclosure reports.

    Start with `sfsaudit review REPORT`, or with `sfsaudit lint PATH...` in CI.
    """
