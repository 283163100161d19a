"""Diagnostics for people: each finding with marked excerpts and its working."""

import textwrap
from collections.abc import Iterator

from sfsaudit.batch.results import Linted, LintEvidence, LintFinding, Refused, Totals
from sfsaudit.model.audit import verdict_of
from sfsaudit.output.lint.excerpt import excerpt
from sfsaudit.output.lint.summary import doubt_lines, summary_lines
from sfsaudit.output.lint.writer import BaseWriter
from sfsaudit.output.styled import SEVERITY_STYLES, Line, Painter

_FRAME = "blue"
_MOST_PLACES = 4
_STATUS_STYLES = {"passed": "green", "failed": "red", "unchecked": "yellow", "crashed": "bold red"}
_STATUS_WIDTH = len("passed, 10 open")


class Writer(BaseWriter):
    def start(self) -> None:
        self.painter = Painter(self.stream, to_console=self.to_console)

    def report(self, linted: Linted) -> None:
        if linted.based_on:
            self.painter.write([[(f"{linted.path}: based on {', '.join(linted.based_on)}", "dim")]])
        for finding in linted.findings if self.verbose else linted.unwaived:
            self.painter.write(self.finding_lines(linted.path, finding))
        self.painter.write(
            [(f"{linted.path}: ", ""), ("stale waiver", "bold yellow"), (f" {stale}", "")]
            for stale in linted.stale_waivers
        )
        if self.verbose:
            self.painter.write(self._check_lines(linted))
        if not self.to_console:
            self.painter.write([(f"{linted.path}: {trouble}", "")] for trouble in linted.troubles)

    def refusal(self, refused: Refused) -> None:
        if not self.to_console:
            self.painter.write([[(f"{refused.path}: {refused.reason}", "")]])

    def finish(self, totals: Totals) -> None:
        if totals.reports:
            self.painter.write(summary_lines(totals, hint=not self.verbose))
        else:
            self.painter.write(doubt_lines(totals))

    def finding_lines(self, path: str, finding: LintFinding) -> Iterator[Line]:
        style = SEVERITY_STYLES[finding.severity]
        yield from self._heading(f"{finding.severity}[{finding.rule.id}]", finding.message, style)
        places = finding.evidence if self.verbose else finding.evidence[:_MOST_PLACES]
        if not places:
            yield [("  --> ", _FRAME), (path, "")]
        for place in places:
            yield from self._place_lines(path, place, style)
        if hidden := len(finding.evidence) - len(places):
            yield [("   : ", _FRAME), (f"and {hidden} more, which --verbose shows", "dim")]
        yield from self._remark(finding.working, "")
        if finding.waived:
            yield from self._remark(f"waived by {finding.waiver}", "green")
        yield from self._remark(f"{finding.clause}; fingerprint {finding.fingerprint}", "dim")
        yield []

    def _heading(self, label: str, message: str, style: str) -> Iterator[Line]:
        """A terminal would break the line inside a word; a pipe gets it whole, for grep."""
        whole = f"{label}: {message}"
        first, *rest = self._wrapped(whole, 2) if self.painter.is_terminal else [whole]
        yield [(first[: len(label)], style), (first[len(label) :], "bold")]
        yield from ([(f"  {line}", "bold")] for line in rest)

    def _place_lines(self, path: str, place: LintEvidence, style: str) -> Iterator[Line]:
        position = f"{path}:{place.region.line}:{place.region.column}"
        where = place.where + (" (cell border guessed)" if place.guessed else "")
        if not place.spans and place.marks:
            yield [("  --> ", _FRAME), (where, "dim")]
        elif self.painter.is_terminal and len(position) + len(where) + 8 > self.painter.width:
            yield [("  --> ", _FRAME), (position, "")]
            yield from ([(f"      {line}", "dim")] for line in self._wrapped(where, 6))
        else:
            yield [("  --> ", _FRAME), (position, ""), (f"  {where}", "dim")]
        for line in excerpt(*place.in_context, self.painter.width - 5, style):
            yield [("   | ", _FRAME), *line]

    def _remark(self, text: str, style: str) -> Iterator[Line]:
        for number, line in enumerate(self._wrapped(text, 5)):
            yield [("     " if number else "   = ", _FRAME), (line, style)]

    def _check_lines(self, linted: Linted) -> Iterator[Line]:
        yield [(linted.path, "bold"), (f"  {linted.benchmark}, read as {linted.layout}", "dim")]
        indent = _STATUS_WIDTH + 3
        for check in linted.checks:
            first, *rest = self._wrapped(f"{check.rule}: {check.detail}", indent)
            style = _STATUS_STYLES.get(check.status, "dim")
            yield [
                (f"  {verdict_of(check.status, check.open):{_STATUS_WIDTH}} ", style),
                (first, ""),
            ]
            yield from ([(" " * indent + line, "")] for line in rest)
        yield []

    def _wrapped(self, text: str, indent: int) -> list[str]:
        return textwrap.wrap(text, self.painter.width - indent, break_on_hyphens=False)
