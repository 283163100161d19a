"""Runs the worked review of docs/review-record.md, and compares what it shows of the output."""

import re
import shlex
import shutil
import subprocess

import pytest

from tests.support.linting import ROOT, run

OR_ELSE = ' || echo "exit status $?"'


def output_of(command, monkeypatch):
    """Run a line of the session, which must succeed. sfsaudit runs in this process."""
    program, *arguments = shlex.split(command.removesuffix(OR_ELSE))
    if program == "export":
        monkeypatch.setenv(*arguments[0].split("=", 1))
        return ""
    if program != "sfsaudit":
        return subprocess.check_output(["sh", "-c", command], text=True)
    done = run(*arguments)
    if done.exit_code and command.endswith(OR_ELSE):
        return f"{done.stdout}exit status {done.exit_code}\n"
    assert done.exit_code == 0, (command, done.output)
    return done.stdout


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH's ssh-keygen")
def test_the_worked_review(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "review-record.md").read_text("utf-8")
    session = "".join(re.findall(r"(?s)```console\n(.*?)```", page))
    steps = [step.splitlines() for step in re.split(r"(?m)^\$ ", session)[1:]]
    shutil.copytree(ROOT / "examples" / "reports", tmp_path / "examples" / "reports")
    monkeypatch.chdir(tmp_path)
    assert steps
    for command, *shown in steps:
        output = output_of(command, monkeypatch)
        for line in shown:
            pattern = ".*".join(map(re.escape, line.split("...")))
            assert re.search(f"(?m)^{pattern}$", output), (command, line, output)
