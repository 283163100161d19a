"""Workflow commands, which GitHub Actions shows as annotations."""

from dataclasses import astuple

from sfsaudit.batch.results import Linted, LintFinding, Refused, Totals
from sfsaudit.model.text import printable
from sfsaudit.output.lint.summary import doubt_lines, summary_lines
from sfsaudit.output.lint.writer import BaseWriter, from_working_folder, with_working
from sfsaudit.output.styled import Painter

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_DATA | str.maketrans({":": "%3A", ",": "%2C"})


class Writer(BaseWriter):
    def report(self, linted: Linted) -> None:
        file = from_working_folder(linted.path)
        for finding in linted.unwaived:
            properties = {"file": file, **_position(finding), "title": finding.rule.id}
            self._command(_LEVELS[finding.severity], with_working(finding), **properties)
        for crash in linted.crashes:
            self._command("error", crash, file=file, title="sfsaudit")
        for stale in linted.stale_waivers:
            self._command("notice", stale, file=file, title="Stale waiver")

    def refusal(self, refused: Refused) -> None:
        file = from_working_folder(refused.path)
        self._command("error", refused.reason, file=file, title="No readable report")

    def finish(self, totals: Totals) -> None:
        # A step shows only ten annotations of each level, so the log gives the full count.
        lines = summary_lines(totals) if totals.reports else doubt_lines(totals)
        Painter(self.stream, to_console=False).write(lines)

    def _command(self, level: str, message: str, **properties: object) -> None:
        pairs = (
            f"{key}={str(value).translate(_IN_PROPERTIES)}" for key, value in properties.items()
        )
        line = f"::{level} {','.join(pairs)}::{message.translate(_IN_DATA)}"
        self.stream.write(printable(line) + "\n")


def _position(finding: LintFinding) -> dict[str, int]:
    line, column, end_line, end_column = astuple(finding.region)
    if end_line > line:
        return {"line": line, "endLine": end_line}
    return {"line": line, "col": column, "endColumn": end_column}
