"""`sfsaudit rules`."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from sfsaudit.cli import common
from sfsaudit.engine import load_settings
from sfsaudit.engine.configuration.selection import named
from sfsaudit.model.rule import Rule
from sfsaudit.output.explanation import as_json
from sfsaudit.output.styled import SEVERITY_STYLES, Line, Painter


@click.command("rules")
@click.argument("topic", required=False, shell_complete=common.complete_rule)
@click.option("--format", "format_name", type=click.Choice(("text", "json")), default="text")
@common.config_option
@common.rules_option
def command(
    topic: str | None, format_name: str, config: Path | None, rules: tuple[Path, ...]
) -> None:
    """List the rules, as the nearest configuration sets them."""
    settings = load_settings(Path(), config=config, rules=rules)
    listed = named(topic, settings.known) if topic else settings.known
    if format_name == "json":
        enabled = [rule.id for rule in listed if rule in settings.rules]
        document = {"schema_version": 1, "rules": list(map(as_json, listed)), "enabled": enabled}
        click.echo(json.dumps(document, indent=2))
    else:
        Painter(sys.stdout, to_console=True).write(_lines(listed, settings.dropped))


def _lines(rules: Sequence[Rule], dropped: Sequence[Rule]) -> Iterator[Line]:
    width = max(len(rule.id) for rule in rules)
    yield [(f"{'Rule':{width}}  Severity  Generations     What must hold", "bold")]
    for rule in rules:
        level = (
            ("off", "dim") if rule in dropped else (rule.severity, SEVERITY_STYLES[rule.severity])
        )
        years = " ".join(y if y in rule.clauses else "    " for y in ("2008", "2014", "2020"))
        yield [
            (f"{rule.id:{width}}  ", ""),
            (f"{level[0]:8}  ", level[1]),
            (f"{years}  ", "dim"),
            (rule.title, ""),
        ]
    yield []
    yield [("`sfsaudit explain RULE` gives a rule's clause, tolerance and fix.", "dim")]
