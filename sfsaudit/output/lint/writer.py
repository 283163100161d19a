"""What the formats of lint share. Format `x` is the class `Writer` of `x.py`."""

import os
from importlib import import_module
from pathlib import Path
from typing import TextIO

from sfsaudit.batch.results import Linted, LintFinding, Refused, Totals

FORMATS = ("text", "concise", "json", "sarif", "junit", "github", "gitlab")


class BaseWriter:
    """Writes each result as it comes, so memory does not grow with the batch.

    `to_console`: the user also sees standard error, where refusals and crashes are told.
    """

    def __init__(self, stream: TextIO, *, to_console: bool = False, verbose: bool = False) -> None:
        self.stream = stream
        self.to_console = to_console
        self.verbose = verbose
        self.start()

    def start(self) -> None:
        pass

    def report(self, linted: Linted) -> None:
        raise NotImplementedError

    def refusal(self, refused: Refused) -> None:
        raise NotImplementedError

    def finish(self, totals: Totals) -> None:
        raise NotImplementedError


def writer_class(name: str) -> type[BaseWriter]:
    writer: type[BaseWriter] = import_module(f"sfsaudit.output.lint.{name}").Writer
    return writer


def from_working_folder(path: str) -> str:
    """CI services want paths from the repository's root, which is where their jobs run.

    They show a link as a line of text, so a finding's lines are those of its target.
    """
    full = Path(os.path.normpath(Path.cwd() / path))
    for form in (Path(os.path.realpath(path)), full, full.parent.resolve() / full.name):
        if form.is_relative_to(Path.cwd()):
            return form.relative_to(Path.cwd()).as_posix()
    return path


def with_working(finding: LintFinding, separator: str = "\n") -> str:
    """The message, and the arithmetic behind it where that says more."""
    repeats = finding.working in finding.message
    return finding.message if repeats else f"{finding.message}{separator}{finding.working}"
