"""Use an installed sfsaudit beside a copy of examples/, to find what its build left out."""

import json
import os
import pty
import select
import subprocess
import sys
import time
from pathlib import Path

import sfsaudit

COMMAND = Path(sys.executable).with_name("sfsaudit")
REPORT = "examples/reports/faulty-2014.txt"


def run(*arguments, status=0):
    done = subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done.stdout


def first_screen(wanted):
    """Open the app on a terminal, and return what it drew by the time that `wanted` shows."""
    ours, theirs = pty.openpty()
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    env = {**os.environ, "TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40"}
    drawn, deadline = b"", time.monotonic() + 60
    with subprocess.Popen([COMMAND, "review", REPORT], env=env, **terminal) as app:
        while wanted not in drawn and app.poll() is None and time.monotonic() < deadline:
            if select.select([ours], [], [], 0.5)[0]:
                drawn += os.read(ours, 65536)
        app.kill()
    return drawn


package = Path(sfsaudit.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()
linted = run("lint", "examples/reports", "--rules=examples/house-rules", "--format=json", status=1)
reports = json.loads(linted)["reports"]
assert {report["layout"] for report in reports} == {"fixed", "flat", "html"}
rules = {finding["rule"] for report in reports for finding in report["findings"]}
assert {"memory.row-total", "memory.stated", "house.response-time"} <= rules, rules
assert "<svg" in run("export", REPORT, "--format=html")
assert "memory.row-total" in run("export", REPORT, "--format=markdown")
assert "96 drives" in run("figures", "examples/reports/clean-2020.txt", "--status=tied")
screen = first_screen(b"Brisling")
assert b"Brisling" in screen, screen
assert b"Traceback" not in screen, screen
print(f"{run('--version').strip()} works from {package}")
