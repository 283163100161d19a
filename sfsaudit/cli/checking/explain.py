"""`sfsaudit explain`."""

import sys
from pathlib import Path

import click

from sfsaudit.cli import common
from sfsaudit.engine import load_settings
from sfsaudit.engine.configuration.selection import named
from sfsaudit.output.explanation import as_lines
from sfsaudit.output.styled import Painter


@click.command("explain")
@click.argument("rule", shell_complete=common.complete_rule)
@common.config_option
@common.rules_option
def command(rule: str, config: Path | None, rules: tuple[Path, ...]) -> None:
    """Give a rule's clause, tolerance and fix. A topic explains all its rules."""
    settings = load_settings(Path(), config=config, rules=rules)
    painter = Painter(sys.stdout, to_console=True)
    for number, found in enumerate(named(rule, settings.known)):
        painter.write([[], []] if number else [])
        painter.write(as_lines(found, min(painter.width, 100)))
