"""A GitLab Code Quality report."""

import hashlib

from sfsaudit.batch.results import Linted, Refused, Totals
from sfsaudit.output.json_array import JsonArray
from sfsaudit.output.lint.writer import BaseWriter, from_working_folder, with_working

_SEVERITIES = {"error": "critical", "warning": "minor", "note": "info"}


class Writer(BaseWriter):
    def start(self) -> None:
        self._issues = JsonArray(self.stream)

    def report(self, linted: Linted) -> None:
        for found in linted.unwaived:
            text, severity = with_working(found, "; "), _SEVERITIES[found.severity]
            self._add(
                linted.path, found.region.line, found.rule.id, text, severity, found.fingerprint
            )
        for crash in linted.crashes:
            self._add(linted.path, 1, "sfsaudit.crashed", crash, "blocker", crash)
        for stale in linted.stale_waivers:
            self._add(
                linted.path, 1, "sfsaudit.stale-waiver", f"stale waiver {stale}", "info", stale
            )

    def refusal(self, refused: Refused) -> None:
        self._add(refused.path, 1, "form.unreadable", refused.reason, "blocker", "refused")

    def finish(self, totals: Totals) -> None:
        self._issues.close()
        self.stream.write("\n")

    def _add(
        self, path: str, line: int, rule: str, text: str, severity: str, identity: str
    ) -> None:
        path = from_working_folder(path)
        # GitLab merges equal fingerprints, and two reports can share one of ours.
        fingerprint = hashlib.sha256(f"{path}\n{identity}".encode(errors="replace")).hexdigest()
        self._issues.add(
            {
                "description": f"{rule}: {text}",
                "check_name": rule,
                "fingerprint": fingerprint,
                "severity": severity,
                "location": {"path": path, "lines": {"begin": line}},
            }
        )
