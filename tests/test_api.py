import re
import shutil

import pytest

from sfsaudit import api
from tests.support.linting import ERROR, ROOT, run, write, write_report

PAGE = (ROOT / "docs/api.md").read_text("utf-8")


def test_the_example_in_the_manual_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    ignored = shutil.ignore_patterns("*.review.*")
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=ignored)
    monkeypatch.chdir(tmp_path)
    program, output = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == output


def test_the_manual_names_all_of_it():
    assert [name for name in api.__all__ if f"`{name}" not in PAGE] == []


def test_lint_applies_configuration_and_waivers(tmp_path):
    report = write_report(tmp_path / "r.txt", ERROR)
    write(tmp_path / "sfsaudit.toml", 'select = ["memory.grand-total"]')
    (finding,) = api.lint(str(report)).findings
    run("decide", report, finding.fingerprint, "dismiss", "--reason=Agreed.", "--reviewer=A")
    assert api.lint(report).findings == ()
    assert api.lint(report, waivers=False).findings == (finding,)


def test_a_refusal_has_its_reason(tmp_path):
    with pytest.raises(api.UnreadableError, match="no such file"):
        api.read(tmp_path / "none.txt")
