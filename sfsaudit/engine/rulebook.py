"""Rule files to Rules, and each Rule to the function that checks it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import tomli

from sfsaudit.model.finding import Outcome
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System

Checker = Callable[[System, Rule], Iterator[Outcome]]

# In the order of a review. The topics of house rules follow, by name.
TOPICS = (
    "form",
    "curve",
    "memory",
    "disks",
    "access",
    "stable",
    "network",
    "cpu",
    "names",
    "dates",
    "based-on",
)
_EVERY_GENERATION = dict.fromkeys(("2008", "2014", "2020"), "House rule")


@dataclass(frozen=True)
class DeclaredRule(Rule):
    """A rule without code of its own: `thresholds` holds the rest of its `[check]` table."""

    kind: str = ""


def data_folder(name: str) -> Path:
    """Return where `rules` or `schemas` is installed, without importlib.resources' import cost."""
    return Path(import_module(f"sfsaudit.{name}").__path__[0])


@cache
def builtin_rules() -> tuple[Rule, ...]:
    """The rules that ship with sfsaudit. Tests validate them, so loading need not."""
    paths = data_folder("rules").glob("*/*.toml")
    return in_order(rule_from(tomli.loads(path.read_text("utf-8"))) for path in paths)


def in_order(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    def rank(rule: Rule) -> tuple[int, str]:
        return TOPICS.index(rule.topic) if rule.topic in TOPICS else len(TOPICS), rule.id

    return tuple(sorted(rules, key=rank))


def rule_from(document: Mapping[str, Any]) -> Rule:
    """Make a Rule of a valid rule file."""
    described = {
        "id": document["id"],
        "version": document.get("version", 1),
        "title": document["title"],
        "severity": document["severity"],
        "clauses": document.get("clauses", _EVERY_GENERATION),
        **{key: document.get(key, "") for key in ("checks", "why", "tolerance", "example", "fix")},
    }
    if "check" not in document:
        return Rule(**described, thresholds=document.get("thresholds", {}))
    terms = dict(document["check"])
    return DeclaredRule(**described, kind=terms.pop("kind"), thresholds=terms)


def checker_of(rule: Rule) -> Checker:
    """Return a rule's logic. A house rule is always declared, so no file of a user's names code."""
    name = f"declared.{rule.kind}" if isinstance(rule, DeclaredRule) else rule.id.replace("-", "_")
    checker: Checker = import_module(f"sfsaudit.checks.{name}").check
    return checker
