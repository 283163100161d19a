"""A rule in words. `explain`, SARIF and the rule reference all come from here."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from sfsaudit.engine.rulebook import DeclaredRule
from sfsaudit.model.rule import Rule
from sfsaudit.output.styled import SEVERITY_STYLES, Line


def parts(rule: Rule) -> list[tuple[str, list[str]]]:
    """Return each heading that has something under it, with its lines."""
    by_clause: dict[str, list[str]] = {}
    for generation, clause in rule.clauses.items():
        by_clause.setdefault(clause, []).append(generation)
    figures = [
        f"`{name} = {json.dumps(value, ensure_ascii=False)}`"
        for name, value in rule.thresholds.items()
    ]
    headed = {
        "What it checks": [rule.checks],
        "Why": [rule.why],
        "Clause": [f"{', '.join(years)}: {clause}" for clause, years in by_clause.items()],
        "Tolerance": [rule.tolerance],
        "Thresholds": [", ".join(figures)],
        "Example": [rule.example],
        "How to fix": [rule.fix],
    }
    return [(heading, lines) for heading, lines in headed.items() if all(lines)]


def as_lines(rule: Rule, width: int) -> Iterator[Line]:
    yield [(rule.id, "bold"), (f": {rule.title}", "")]
    yield [("Severity: ", "bold"), (rule.severity, SEVERITY_STYLES[rule.severity])]
    for heading, lines in parts(rule):
        yield []
        yield [(heading, "bold")]
        for line in lines:
            yield from ([(f"  {part}", "")] for part in textwrap.wrap(line, width - 2))


def as_text(rule: Rule) -> str:
    return "\n\n".join(f"{heading}: {'; '.join(lines)}" for heading, lines in parts(rule))


def as_markdown(rule: Rule) -> str:
    return "\n".join(f"- **{heading}:** {'; '.join(lines)}" for heading, lines in parts(rule))


def as_json(rule: Rule) -> dict[str, Any]:
    """The rule as its file would have it; see schemas/rule.schema.json."""
    names = ("id", "version", "title", "severity", "checks", "why", "tolerance", "example", "fix")
    described = {name: value for name in names if (value := getattr(rule, name))}
    figures = {"thresholds": dict(rule.thresholds)}
    if isinstance(rule, DeclaredRule):
        figures = {"check": {"kind": rule.kind, **rule.thresholds}}
    return {"format": 1, **described, "clauses": dict(rule.clauses), **figures}
