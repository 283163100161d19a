"""The severities and thresholds that a configuration sets."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sfsaudit.engine.configuration.documents import shown, suggestion
from sfsaudit.engine.configuration.house import validate_terms
from sfsaudit.engine.configuration.selection import named
from sfsaudit.engine.rulebook import DeclaredRule
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.model.rule import Rule


def undotted(table: Mapping[str, Any]) -> dict[str, Any]:
    """Read `names.model = ...` as the id that was meant; unquoted, TOML makes it a table."""
    mended = dict(table)
    for key in ("severity", "thresholds"):
        if isinstance(entries := table.get(key), dict):
            mended[key] = {}
            for name, value in entries.items():
                is_topic = "." not in name and isinstance(value, dict)
                inner = {f"{name}.{k}": v for k, v in value.items()} if is_topic else {name: value}
                mended[key].update(inner)
    return mended


def adjust(
    rules: Sequence[Rule], table: Mapping[str, Any], source: Path
) -> tuple[tuple[Rule, ...], dict[str, list[str]]]:
    """Return the rules as configured, and by rule the settings that may hide a finding."""
    severities, thresholds = table.get("severity", {}), table.get("thresholds", {})
    for key, names in (("severity", severities), ("thresholds", thresholds)):
        for name in names:
            named(name, rules, f"{source}: {key}")
    adjusted, altered = [], {}
    for rule in rules:
        lines = []
        severity = severities.get(rule.id) or severities.get(rule.topic) or rule.severity
        if SEVERITIES.index(severity) > SEVERITIES.index(rule.severity):
            lines.append(f"lowers {rule.id} from {rule.severity} to {severity}")
        wanted = thresholds.get(rule.id, {})
        figures = _with_thresholds(rule, wanted, f"{source}: thresholds.{rule.id}")
        lines += [
            f"sets {name} of {rule.id} to {shown(value)}"
            for name, value in wanted.items()
            if figures[name] != rule.thresholds.get(name)
        ]
        if lines:
            altered[rule.id] = lines
        adjusted.append(replace(rule, severity=severity, thresholds=figures))
    return tuple(adjusted), altered


def _with_thresholds(rule: Rule, wanted: Mapping[str, Any], origin: str) -> Mapping[str, Any]:
    if not wanted:
        return rule.thresholds
    if isinstance(rule, DeclaredRule):
        terms = {**rule.thresholds, **wanted}
        validate_terms(rule.kind, terms, origin)
        return terms
    merged: Mapping[str, Any] = _overlay(rule.thresholds, wanted, origin)
    return merged


def _overlay(default: Any, wanted: Any, origin: str) -> Any:
    """Put `wanted` over `default`, whose shape it must have."""
    if _kind(wanted) != _kind(default):
        raise SfsauditError(f"{origin}: expected {_kind(default)}, not {shown(wanted)}")
    if isinstance(default, list) and default:
        return [_overlay(default[0], item, origin) for item in wanted]
    if not isinstance(default, dict):
        return wanted
    for name in wanted:
        if name not in default:
            hint = suggestion(name, default) or f"; it has {', '.join(default) or 'none'}"
            raise SfsauditError(f'{origin}: unknown threshold "{name}"{hint}')
    return default | {k: _overlay(default[k], v, f"{origin}.{k}") for k, v in wanted.items()}


def _kind(value: object) -> str:
    if type(value) in (int, float) and isinstance(value, int | float):
        return "a number, 0 or more" if 0 <= value < math.inf else "a number"
    kinds = {bool: "true or false", str: "text", list: "a list", dict: "a table"}
    return kinds.get(type(value), "a date")
