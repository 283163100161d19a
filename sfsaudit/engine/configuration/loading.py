"""Find the configuration of a report, and make Settings of it and the flags."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import tomli

from sfsaudit.engine.configuration.settings import Easing, Settings, matcher, shown_path
from sfsaudit.engine.rulebook import builtin_rules, in_order
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Severity

_Path = str | PathLike[str]
CONFIG_FILES = _OWN_FILE, _PROJECT_FILE = "sfsaudit.toml", "pyproject.toml"


def load_settings(
    near: _Path,
    *,
    config: _Path | None = None,
    rules: Iterable[_Path] = (),
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    fail_on: Severity | None = None,
    isolated: bool = False,
) -> Settings:
    """Return the settings for the report or folder `near`.

    `config` stands in for the nearest file. `isolated` looks for none. `rules` are further house
    rules. `select` replaces the file's choice of rules and `ignore` narrows it. Raises
    SfsauditError for a wrong file.
    """
    source = Path(config) if config else None if isolated else nearest_config(Path(near))
    rules, select, ignore = tuple(rules), tuple(select), tuple(ignore)
    if not (source or rules or select or ignore):
        return Settings(fail_on=fail_on or "error")
    # Most runs have no configuration, and need not import what reads one.
    from sfsaudit.engine.configuration.adjusting import adjust
    from sfsaudit.engine.configuration.house import house_rules, rule_files
    from sfsaudit.engine.configuration.selection import Selection, choose

    table = _table_of(source) if source else {}
    folders = [source.parent / name for name in table.get("rules", ())] if source else []
    files = rule_files([*folders, *map(Path, rules)])
    known = in_order((*builtin_rules(), *house_rules(files)))
    adjusted, altered = adjust(known, table, source) if source else (known, {})
    in_file = Selection(table.get("select", ()), table.get("ignore", ()), source)
    chosen = choose(adjusted, in_file, Selection(select, ignore, None))
    name = shown_path(source) if source else ""
    eased = altered | {
        rule.id: [f"switches off {rule.id}"] for rule in known if not in_file.keeps(rule)
    }
    return Settings(
        rules=chosen.rules,
        guards=chosen.guards,
        dropped=chosen.dropped,
        silenced=(
            *chosen.silenced,
            *(f"{name} {line}" for lines in altered.values() for line in lines),
        ),
        fail_on=fail_on or table.get("fail-on", "error"),
        exclude=tuple(table.get("exclude", ())),
        source=source,
        rule_files=tuple(files),
        easings=tuple(
            Easing(rule, " and ".join(eased[rule.id]))
            for rule in known
            if rule.id in eased and not config
        ),
    )


def nearest_config(near: Path) -> Path | None:
    """Return the first sfsaudit.toml, or pyproject.toml with our table, from `near` upward."""
    try:
        start = near.resolve() if near.is_dir() else near.parent.resolve()
        for folder in (start, *start.parents):
            if (own := folder / _OWN_FILE).is_file():
                return own
            if (project := folder / _PROJECT_FILE).is_file() and _has_our_table(project):
                return project
    except (OSError, RuntimeError):
        pass  # the path cannot be reached, which reading the report will say
    return None


def _has_our_table(project: Path) -> bool:
    data = project.read_bytes()
    if b"sfsaudit" not in data:
        return False
    try:
        return "sfsaudit" in tomli.loads(data.decode("utf-8-sig")).get("tool", {})
    except (ValueError, TypeError):
        # A broken file stops us only if it holds settings of ours.
        return b"[tool.sfsaudit" in data


def _table_of(source: Path) -> Mapping[str, Any]:
    from sfsaudit.engine.configuration.adjusting import undotted
    from sfsaudit.engine.configuration.documents import parse_toml, read_text, validate

    table = parse_toml(read_text(source), source)
    tools = table.get("tool")
    if isinstance(tools, dict) and "sfsaudit" in tools:
        table = tools["sfsaudit"]
    elif source.name == _PROJECT_FILE:
        raise SfsauditError(f"{source}: has no [tool.sfsaudit] table")
    table = undotted(table) if isinstance(table, dict) else table
    validate(table, "config", source)
    try:
        if "exclude" in table:
            matcher(tuple(table["exclude"]))
    except (ValueError, re.error) as error:
        raise SfsauditError(f"{source}: exclude: {error}") from error
    return table
