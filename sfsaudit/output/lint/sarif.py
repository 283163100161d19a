"""SARIF 2.1.0, with what GitHub code scanning asks beyond the schema."""

import json
import os
from dataclasses import astuple
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sfsaudit.batch.results import Linted, LintFinding, Refused, Region, Totals
from sfsaudit.engine import builtin_rules
from sfsaudit.model.rule import Rule
from sfsaudit.output.explanation import as_markdown, as_text
from sfsaudit.output.json_array import JsonArray
from sfsaudit.output.lint.writer import BaseWriter, from_working_folder, with_working
from sfsaudit.version import VERSION

Json = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_MOST_RESULTS = 25_000  # GitHub refuses a run with more
_MOST_RELATED = 10
_MOST_DESCRIPTION = 1024
# Braces are placeholders in a message, and square brackets make links.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]", "\\": "\\\\"})


class Writer(BaseWriter):
    def start(self) -> None:
        opening = f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"results": '
        self._results = JsonArray(self.stream, opening)
        self._count = 0
        self._rules = {rule.id: rule for rule in builtin_rules()}
        self._notifications: list[Json] = []

    def report(self, linted: Linted) -> None:
        uri = _uri(linted.path)
        for finding in linted.unwaived:
            self._rules.setdefault(finding.rule.id, finding.rule)
            self._count += 1
            if self._count <= _MOST_RESULTS:
                self._results.add(_result(uri, finding))
        self._notifications += [_notification("error", crash, uri) for crash in linted.crashes]
        self._notifications += [
            _notification("note", f"stale waiver {stale}", uri) for stale in linted.stale_waivers
        ]

    def refusal(self, refused: Refused) -> None:
        self._notifications.append(_notification("error", refused.reason, _uri(refused.path)))

    def finish(self, totals: Totals) -> None:
        self._results.close()
        if (surplus := self._count - _MOST_RESULTS) > 0:
            text = f"{surplus} findings past the limit of {_MOST_RESULTS} were left out"
            self._notifications.append({"level": "warning", "message": {"text": text}})
        rules = [_descriptor(rule) for rule in self._rules.values()]
        invocation = {
            "executionSuccessful": totals.exit_status != 2 and totals.reports > 0,
            "toolExecutionNotifications": self._notifications,
        }
        rest = {
            "columnKind": "unicodeCodePoints",
            "invocations": [invocation],
            "tool": {"driver": {"name": "sfsaudit", "version": VERSION, "rules": rules}},
        }
        self.stream.write(f",\n{json.dumps(rest).removeprefix('{')}]}}\n")


def _uri(path: str) -> str:
    relative = Path(from_working_folder(path))
    return relative.as_uri() if relative.is_absolute() else quote(os.fsencode(relative.as_posix()))


def _message(text: str) -> Json:
    return {"text": text.translate(_LITERAL)}


def _location(uri: str, region: Region) -> Json:
    names = ("startLine", "startColumn", "endLine", "endColumn")
    where = dict(zip(names, astuple(region), strict=True))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": where}}


def _result(uri: str, finding: LintFinding) -> Json:
    related = list(enumerate(finding.evidence[1 : _MOST_RELATED + 1], 1))
    # GitHub shows a related location only where the message links it.
    links = ", ".join(f"[{place.where.translate(_LITERAL)}]({n})" for n, place in related)
    text = with_working(finding).translate(_LITERAL) + (f"\nSee also {links}." if links else "")
    return {
        "ruleId": finding.rule.id,
        "level": finding.severity,
        "message": {"text": text},
        "locations": [_location(uri, finding.region)],
        "relatedLocations": [
            {
                "id": n,
                **_location(uri, place.region),
                "message": _message(place.quote or place.where),
            }
            for n, place in related
        ],
        "partialFingerprints": {"primaryLocationLineHash": f"{finding.fingerprint}:1"},
    }


def _notification(level: str, text: str, uri: str) -> Json:
    location = {"physicalLocation": {"artifactLocation": {"uri": uri}}}
    return {"level": level, "message": _message(text), "locations": [location]}


def _descriptor(rule: Rule) -> Json:
    def braced(text: str) -> str:
        return text.replace("{", "{{").replace("}", "}}")

    return {
        "id": rule.id,
        "shortDescription": {"text": braced(rule.title)[:_MOST_DESCRIPTION]},
        "fullDescription": {"text": braced(rule.checks)[:_MOST_DESCRIPTION]},
        "help": {"text": braced(as_text(rule)), "markdown": braced(as_markdown(rule))},
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.topic]},
    }
