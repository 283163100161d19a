"""The manual's pages on lint say what the commands do."""

import re
import shlex
import shutil

import pytest

from sfsaudit.engine import load_settings
from sfsaudit.read.forms import FORMS
from sfsaudit.system.inventory.named import FIGURES
from tests.support.linting import ROOT, run, write


def blocks(page, language):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    ignored = shutil.ignore_patterns("*.review.*")
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=ignored)
    shutil.copy(ROOT / "examples/reports/faulty-2014.txt", tmp_path / "report.txt")
    write(tmp_path / "reports/old.txt", (tmp_path / "report.txt").read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sfsaudit.batch.pool.cores", lambda: 1)  # workers share no tie-outs
    monkeypatch.setenv("SFSAUDIT_REVIEWER", "Reviewer A")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.mark.parametrize(
    ("page", "statuses"),
    [
        ("lint", [1, 0, 0]),
        ("ci", [1]),
        ("house-rules", [0]),
        ("compare", [0, 0, 0]),
        ("figures", [0, 0]),
    ],
)
def test_the_commands_run(page, statuses):
    runs = [run(*shlex.split(line)[1:]) for line in "".join(blocks(page, "sh")).splitlines()]
    assert [done.exit_code for done in runs] == statuses
    for shown in blocks(page, "text"):
        assert runs[0].stdout == shown


def test_the_sample_files_load():
    write("sfsaudit.toml", blocks("configuration", "toml")[0])
    settings = load_settings(".", rules=[write("rule.toml", blocks("house-rules", "toml")[0])])
    assert (settings.fail_on, settings.rules[-1].id) == ("warning", "house.response-time")


def test_every_figure_and_section_is_listed():
    page = (ROOT / "docs/house-rules.md").read_text("utf-8")
    names = [*FIGURES, *(section.key for form in FORMS.values() for section in form.sections)]
    assert [name for name in names if f"`{name}`" not in page] == []
