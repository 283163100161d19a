"""Run the command line on reports in the working folder, and validate what it prints."""

import json
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from sfsaudit.cli import main
from tests.support.cases import OF_2008, report_text

ROOT = Path(__file__).resolve().parents[2]
# Edits of the 2008 case that raise one error, and one warning.
ERROR = ('"total": ["1128"]', '"total": ["104"]')
WARNING = ("Both heads ran KeelOS 8.3.1", "Both heads ran KeelOS 8.2.4")


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def write_report(path, *edits, case=OF_2008, layout="fixed"):
    return write(path, report_text(case, *edits, layout=layout))


def run(*arguments, **options):
    """Run in this process; an exception that escapes fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def start(*arguments, **options):
    """Start a real process, with pipes for its output."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-m", "sfsaudit", *arguments], **pipes | options)


def validated(document, name):
    schemas = {path.name: json.loads(path.read_bytes()) for path in ROOT.glob("schemas/*.json")}
    rule = Resource.from_contents(schemas["rule.schema.json"])
    registry = Registry().with_resource("rule.schema.json", rule)
    Draft202012Validator(schemas[f"{name}.schema.json"], registry=registry).validate(document)
    return document


def lint_json(*arguments, **options):
    """Return the exit status and the JSON, which is valid against its schema."""
    done = run("lint", "--format", "json", *arguments, **options)
    return done.exit_code, validated(json.loads(done.stdout), "audit")


def house_rule(check, name="house.rule", severity="warning", extra=""):
    """The text of a rule file, given the body of its [check] table."""
    head = f'format = 1\nid = "{name}"\ntitle = "A house rule"\nseverity = "{severity}"\n'
    return f"{head}{extra}\n[check]\n{check}\n"
