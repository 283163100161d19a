"""The JSON of the public contract; see schemas/audit.schema.json."""

import json
from collections import Counter
from typing import Any

from sfsaudit.batch.results import Linted, LintEvidence, LintFinding, Refused, Totals
from sfsaudit.model.audit import Status
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.model.ledger import FIGURE_STATUSES, FigureStatus
from sfsaudit.output.json_array import JsonArray
from sfsaudit.output.lint.writer import BaseWriter
from sfsaudit.version import VERSION

SCHEMA_VERSION = 1
_STATUSES: tuple[Status, ...] = ("passed", "failed", "unchecked", "not-applicable", "crashed")

Json = dict[str, Any]


class Writer(BaseWriter):
    def start(self) -> None:
        opening = f'{{"schema_version": {SCHEMA_VERSION}, "tool_version": "{VERSION}", "reports": '
        self._reports = JsonArray(self.stream, opening)
        self._unreadable: list[Json] = []

    def report(self, linted: Linted) -> None:
        self._reports.add(report_json(linted))

    def refusal(self, refused: Refused) -> None:
        self._unreadable.append({"path": refused.path, "reason": refused.reason})

    def finish(self, totals: Totals) -> None:
        self._reports.close()
        self.stream.write(f',\n"unreadable": {json.dumps(self._unreadable)}')
        doubts = [vars(doubt) for doubt in totals.doubts]
        self.stream.write(f',\n"passed_over": {json.dumps(doubts)}')
        self.stream.write(f',\n"summary": {json.dumps(summary_json(totals))}}}\n')


def report_json(linted: Linted) -> Json:
    return {
        "path": linted.path,
        "member": linted.member,
        "sha256": linted.sha256,
        "benchmark": linted.benchmark,
        "generation": linted.generation,
        "layout": linted.layout,
        "findings": [_finding(finding) for finding in linted.findings],
        "checks": [vars(check) for check in linted.checks],
        "figures": _figures(linted.figures),
        "configuration": linted.configuration,
        "silenced": linted.silenced,
        "based_on": linted.based_on,
        "stale_waivers": linted.stale_waivers,
        "regraded": linted.regraded,
        "corrections": linted.corrections,
        "remarks": linted.remarks,
    }


def summary_json(totals: Totals) -> Json:
    counts = ("unreadable", "passed_over", "stale_waivers", "regraded", "corrections")
    return {
        "reports": totals.reports,
        "findings": {severity: totals.findings[severity] for severity in SEVERITIES},
        "checks": {status: totals.checks[status] for status in _STATUSES},
        "figures": _figures(totals.figures),
        "waived": totals.waived.total(),
        "waived_findings": {severity: totals.waived[severity] for severity in SEVERITIES},
        "waived_by": sorted(totals.reviewers["waived"]),
        **{name: getattr(totals, name) for name in counts},
    }


def _figures(totals: Counter[FigureStatus]) -> Json:
    return {status: totals[status] for status in FIGURE_STATUSES}


def _finding(finding: LintFinding) -> Json:
    return {
        "rule": finding.rule.id,
        "severity": finding.severity,
        "message": finding.message,
        "working": finding.working,
        "clause": finding.clause,
        "key": finding.key,
        "fingerprint": finding.fingerprint,
        "waived": finding.waived,
        "waiver": finding.waiver,
        "evidence": [_place(place) for place in finding.evidence],
    }


def _place(place: LintEvidence) -> Json:
    return {
        "section": place.section,
        "place": place.place,
        "text": place.text,
        "label": place.marks[0].label if place.marks else "",
        "quote": place.quote,
        "context": place.in_context[0],
        "line": place.region.line,
        "column": place.region.column,
        "spans": [span._asdict() for span in place.spans],
        "guessed": place.guessed,
    }
