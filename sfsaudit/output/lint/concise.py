"""A finding a line, as editors and grep expect."""

from collections.abc import Iterator

from sfsaudit.batch.results import LintFinding
from sfsaudit.output.lint import text as lint_text
from sfsaudit.output.styled import SEVERITY_STYLES, Line


class Writer(lint_text.Writer):
    def finding_lines(self, path: str, finding: LintFinding) -> Iterator[Line]:
        yield [
            (f"{path}:{finding.region.line}:{finding.region.column}: ", ""),
            (f"{finding.severity}[{finding.rule.id}]", SEVERITY_STYLES[finding.severity]),
            (f": {finding.message}", ""),
            (f" [{finding.fingerprint[:8]}{', waived' if finding.waived else ''}]", "dim"),
        ]
