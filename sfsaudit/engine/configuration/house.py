"""House rules: a team's own rule files. They declare a check, and can run no code."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from sfsaudit.engine.configuration.documents import parse_toml, read_text, validate
from sfsaudit.engine.configuration.loading import CONFIG_FILES
from sfsaudit.engine.rulebook import builtin_rules, rule_from
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.rule import Rule


def rule_files(places: Iterable[Path]) -> list[Path]:
    """Return every rule file in some folders, or given by name, once."""
    return list({path.resolve(): path for place in places for path in _files_in(place)}.values())


def house_rules(files: Iterable[Path]) -> list[Rule]:
    owners = {rule.id: "a built-in rule" for rule in builtin_rules()}
    rules = []
    for path in files:
        rule = _load(path)
        if rule.id in owners:
            raise SfsauditError(f'{path}: id: "{rule.id}" is taken by {owners[rule.id]}')
        owners[rule.id] = str(path)
        rules.append(rule)
    return rules


def validate_terms(kind: str, terms: Mapping[str, Any], origin: str) -> None:
    """Check the terms of a declared rule after a configuration changed them."""
    stand_in = {"format": 1, "id": "house.rule", "title": "Rule", "severity": "note"}
    if "kind" in terms:
        raise SfsauditError(f"{origin}: the kind of a rule cannot be changed")
    validate({**stand_in, "check": {"kind": kind, **terms}}, "rule", origin)
    _describe(kind, terms, origin)


def _files_in(place: Path) -> list[Path]:
    if place.is_file():
        return [place]
    if not place.is_dir():
        raise SfsauditError(f"{place}: no such folder of house rules")
    files = [path for path in sorted(place.rglob("*.toml")) if path.name not in CONFIG_FILES]
    if not files:
        raise SfsauditError(f"{place}: holds no house rule (*.toml)")
    return files


def _load(path: Path) -> Rule:
    document = parse_toml(read_text(path), path)
    validate(document, "rule", path)
    if "check" not in document:
        raise SfsauditError(
            f"{path}: the table [check] is missing; expected one whose kind is "
            "require, forbid, bound or compare"
        )
    if "thresholds" in document:
        raise SfsauditError(f"{path}: thresholds: a house rule has its figures in [check]")
    rule = rule_from(document)
    description = _describe(document["check"]["kind"], rule.thresholds, str(path))
    return replace(rule, checks=rule.checks or description)


def _describe(kind: str, terms: Mapping[str, Any], origin: str) -> str:
    """Say what a check asks for. This also finds what a schema cannot, such as a wrong unit."""
    try:
        description: str = import_module(f"sfsaudit.checks.declared.{kind}").describe(terms)
    except SfsauditError as error:
        raise SfsauditError(f"{origin}: check.{error}") from error
    return description
