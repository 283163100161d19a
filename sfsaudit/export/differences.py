"""Two revisions compared, as text, Markdown or JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import PurePath

from sfsaudit.export.markdown import escape
from sfsaudit.export.statement import Json, evidence_json
from sfsaudit.model.report import Report
from sfsaudit.model.text import printable
from sfsaudit.review.diff.changes import Change
from sfsaudit.review.diff.fates import Diff, FindingFate
from sfsaudit.review.states import FATES

FORMATS = ("text", "markdown", "json")


def render(diff: Diff, format: str) -> str:
    if format == "json":
        return json.dumps(_json(diff), indent=2) + "\n"
    lines = _markdown(diff) if format == "markdown" else _text(diff)
    return printable("\n".join(lines)) + "\n"


def summary(diff: Diff) -> str:
    counts = Counter(one.fate for one in diff.fates)
    fates = ", ".join(f"{counts[fate]} {_spoken(fate)}" for fate in FATES if counts[fate])
    changes = f"{len(diff.changes) or 'No'} change{'s' * (len(diff.changes) != 1)} to the text"
    return f"{changes}. Findings: {fates or 'none'}."


def _spoken(fate: str) -> str:
    return fate.replace("-", " ")


def _title(report: Report) -> str:
    return f"{PurePath(report.source.name).name} ({report.source.sha256[:12]})"


def _text(diff: Diff) -> Iterator[str]:
    yield f"{_title(diff.old.report)} -> {_title(diff.new.report)}"
    yield from (f"! {callout.message}" for callout in diff.callouts)
    if diff.fates:
        yield "\nFindings"
    for one in diff.fates:
        finding = one.finding
        grade = f"{finding.severity}[{finding.rule}]"
        columns = (_spoken(one.fate).ljust(16), finding.fingerprint[:8], grade, _state(one))
        yield f"  {'  '.join(columns)}".rstrip()
        yield from (f"      {line}" for line in (finding.message, _outcome(one)) if line)
    if diff.changes:
        yield "\nChanges"
    for change in diff.changes:
        yield f"  {change.where}: {change.kind} {change.how}"
        if change.cells:
            yield from (f"      {title}: {old} -> {new}" for title, old, new in change.cells)
        else:
            sides = (("-", change.old), ("+", change.new))
            yield from (f"    {sign} {text}" for sign, text in sides if text)
    yield f"\n{summary(diff)}"


def _state(one: FindingFate) -> str:
    return "" if one.state == "open" else one.state


def _outcome(one: FindingFate) -> str:
    return f"now: {one.reason}" if one.fate == "fixed" else one.reason


def _markdown(diff: Diff) -> Iterator[str]:
    yield "<!-- sfsaudit review record -->"
    yield f"# Changes from {escape(_title(diff.old.report))} to {escape(_title(diff.new.report))}\n"
    yield from (f"> **{escape(callout.message)}**\n" for callout in diff.callouts)
    yield summary(diff)
    if diff.fates:
        yield "\n## Findings\n\n| Fate | Finding | Rule | State | Message | Outcome |"
        yield "|---" * 6 + "|"
    for one in diff.fates:
        finding = one.finding
        rule = f"{finding.severity}: {finding.rule}"
        cells = (_spoken(one.fate), finding.fingerprint[:8], rule, _state(one), finding.message)
        yield f"| {' | '.join(map(escape, (*cells, _outcome(one))))} |"
    if diff.changes:
        yield "\n## Changes\n\n| Where | What | Before | After |\n|---|---|---|---|"
    for change in diff.changes:
        sides = _marked(change.old, change.old_marks), _marked(change.new, change.new_marks)
        yield f"| {escape(change.where)} | {change.kind} {change.how} | {' | '.join(sides)} |"


def _marked(text: str, marks: tuple[tuple[int, int], ...]) -> str:
    written, at = "", 0
    for start, end in marks:
        written += f"{escape(text[at:start])}**{escape(text[start:end])}**"
        at = end
    return written + escape(text[at:])


def _json(diff: Diff) -> Json:
    old, new = (audit.report.source for audit in (diff.old, diff.new))
    return {
        "schema_version": 1,
        "old": {"path": old.name, "sha256": old.sha256},
        "new": {"path": new.name, "sha256": new.sha256},
        "callouts": [asdict(callout) for callout in diff.callouts],
        "findings": [_fate_json(one, diff.new.report) for one in diff.fates],
        "changes": [_change_json(change) for change in diff.changes],
    }


def _fate_json(one: FindingFate, report: Report) -> Json:
    names = ("fingerprint", "key", "rule", "severity", "message", "working")
    return {
        "fate": one.fate,
        "reason": one.reason,
        "state": one.state,
        **{name: getattr(one.finding, name) for name in names},
        "previous_fingerprint": one.previous and one.previous.fingerprint,
        "evidence": [evidence_json(evidence, report) for evidence in one.finding.evidence],
    }


def _change_json(change: Change) -> Json:
    names = ("kind", "how", "section", "place", "old", "new")
    cells = [{"column": title, "old": old, "new": new} for title, old, new in change.cells]
    return {**{name: getattr(change, name) for name in names}, "cells": cells}
