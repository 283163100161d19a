import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sfsaudit import __version__
from tests.support.linting import ERROR, run, start, write_report


def test_python_dash_m_gives_the_version():
    assert start("--version").communicate()[0].decode() == f"sfsaudit {__version__}\n"


def test_help_lists_the_commands_of_the_contract():
    listed = set(re.findall(r"^  ([a-z-]+)  ", run("--help").stdout, re.MULTILINE))
    contract = "review lint parse rules explain decide signoff export verify merge diff compare"
    assert set(contract.split()) <= listed


@pytest.mark.parametrize(
    ("word", "hint"), [("lnit", 'did you mean "lint"?'), ("r.txt", "`sfsaudit lint r.txt`")]
)
def test_an_unknown_command_gets_a_hint(word, hint):
    done = run(word)
    assert done.exit_code == 2
    assert hint in done.stderr


def test_the_shell_completes_rule_ids():
    words = {"COMP_WORDS": "sfsaudit explain curve.h", "COMP_CWORD": "2"}
    done = run(env={"_SFSAUDIT_COMPLETE": "bash_complete", **words})
    assert done.stdout.split() == ["plain,curve.headline"]


@pytest.mark.parametrize("name", ["text", "json"])
def test_lint_imports_nothing_heavy(tmp_path, name):
    report = write_report(tmp_path / "r.txt", ERROR)
    program = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    command = [sys.executable, "-c", f"{program}from sfsaudit.cli import main; main()"]
    env = {key: value for key, value in os.environ.items() if key != "FORCE_COLOR"}
    done = subprocess.run(
        [*command, "lint", f"--format={name}", report], capture_output=True, env=env
    )
    modules = set(done.stderr.decode().split())
    assert (done.returncode, "tree_sitter" in modules) == (1, True)
    heavy = {"textual", "jinja2", "jsonschema", "filelock", "rich", "importlib.metadata"}
    assert not heavy & modules


def test_a_pipe_gets_utf_8_in_any_locale(tmp_path):
    report = write_report(tmp_path / "r.txt", ('"vendor": "Tarnwick', '"vendor": "T\u00e4rnwick'))
    process = start("compare", report, "--format=csv", env={"PYTHONIOENCODING": "ascii"})
    assert "T\u00e4rnwick".encode() in process.communicate()[0]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        process = start("rules", stdout=full)
        assert process.communicate()[1] == b"sfsaudit: No space left on device\n"
    assert process.returncode == 2
