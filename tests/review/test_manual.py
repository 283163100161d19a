"""Runs the worked review of docs/review-record.md, and compares what it shows of the output."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NEXT = "<next command>"


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH's ssh-keygen")
def test_the_worked_review(tmp_path):
    page = (ROOT / "docs" / "review-record.md").read_text("utf-8")
    session = "".join(re.findall(r"(?s)```console\n(.*?)```", page))
    steps = [step.splitlines() for step in re.split(r"(?m)^\$ ", session)[1:]]
    shutil.copytree(ROOT / "examples" / "reports", tmp_path / "examples" / "reports")
    script = 'set -e; sfsaudit() { "$PYTHON" -m sfsaudit "$@"; }\n'
    script += f"\necho '{NEXT}'\n".join(command for command, *_ in steps)
    environment = {**os.environ, "PYTHON": sys.executable}
    done = subprocess.run(
        ["sh", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert len(steps) > 20
    for (command, *shown), output in zip(steps, done.stdout.split(NEXT), strict=True):
        for line in shown:
            pattern = ".*".join(map(re.escape, line.split("...")))
            assert re.search(f"(?m)^{pattern}$", output), (command, line, output)
