"""`sfsaudit review` as a process, in a real terminal and without one."""

import os
import pty
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.support.reviews import (
    BAD_DISKS,
    DISKS,
    FAULTS,
    ROW,
    A,
    configure,
    review_of,
    run,
    state_of,
    write_report,
)


class Terminal:
    def __init__(self, socket, folder):
        self._socket, self._folder = socket, folder

    def tmux(self, *arguments, check=True):
        command = ["tmux", "-u", "-S", self._socket, "-f", os.devnull, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=check).stdout

    def start(self, *arguments):
        review = [sys.executable, "-m", "sfsaudit", "review", "--reviewer", A, *arguments]
        script = f"{shlex.join(review)}; echo status $?; read line"
        self.tmux("new-session", "-d", "-x80", "-y24", "-c", self._folder, "sh", "-c", script)

    def sees(self, text):
        until(
            lambda: text in self.tmux("capture-pane", "-pJ"),
            lambda: self.tmux("capture-pane", "-p"),
        )


def until(condition, explain=str):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


@pytest.fixture
def terminal(tmp_path):
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    configure(tmp_path)
    with tempfile.TemporaryDirectory() as short:  # a socket's path has a low limit
        terminal = Terminal(Path(short) / "socket", tmp_path)
        yield terminal
        terminal.tmux("kill-server", check=False)


def test_a_whole_review_in_a_terminal(terminal, tmp_path):
    path = write_report(tmp_path / "r.txt", *FAULTS)
    terminal.start("r.txt")
    terminal.sees("starts on the first undecided finding")
    terminal.tmux("set", "-g", "set-clipboard", "on")
    terminal.tmux("send-keys", "Enter", "y")
    until(lambda: f"error[{ROW}]" in terminal.tmux("show-buffer", check=False))
    terminal.tmux("send-keys", "d", "per head", "Enter", "d", "spares", "Enter")
    terminal.sees("2/2 decided")
    terminal.tmux("resize-window", "-x160", "-y48")
    terminal.sees("r.txt · Reviewer A · 2 of 2 decided")
    terminal.tmux("send-keys", "6", "v", "Enter", "x", "Enter", "q")
    terminal.sees("status 0")
    review = review_of(path)
    reasons = [state_of(review, rule).decisions[0].reason for rule in (ROW, DISKS)]
    assert (reasons, review.sign_off.verdict) == (["per head", "spares"], "accept")
    assert "per head" in (tmp_path / "r.signoff.md").read_text()


def test_closing_the_terminal_keeps_a_half_typed_note(terminal, tmp_path):
    write_report(tmp_path / "old.txt", *FAULTS)
    path = write_report(tmp_path / "r.txt", BAD_DISKS)
    terminal.start("r.txt", "--since", "old.txt")
    terminal.sees("a revision")
    terminal.tmux("send-keys", "Enter", "n", "unfinished")
    terminal.sees("unfinished")
    terminal.tmux("kill-server")
    until(lambda: any("unfinished" in note.text for note in review_of(path).private_notes))


@pytest.mark.parametrize("unread_keys", [0, 200], ids=["idle", "still drawing"])
def test_a_lost_terminal_keeps_the_note_and_ends_the_app_without_a_signal(tmp_path, unread_keys):
    configure(tmp_path)
    ours, theirs = pty.openpty()
    report = write_report(tmp_path / "r.txt", BAD_DISKS)
    command = [sys.executable, "-m", "sfsaudit", "review", "--reviewer", A, report]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command, env=environment, start_new_session=True, **streams)
    os.close(theirs)
    for keys, awaited in ((b"", b"decided"), (b"\rnunfinished", b"unfinished")):
        os.write(ours, keys)
        drawn = b""
        while awaited not in drawn:
            drawn += os.read(ours, 4096)
    for _ in range(unread_keys):  # a stalled link: what the app draws piles up
        os.write(ours, b"x")
        time.sleep(0.005)
    os.close(ours)
    try:
        until(lambda: process.poll() is not None)
    finally:
        process.kill()
    assert ["unfinished" in note.text for note in review_of(report).private_notes] == [True]


def test_an_unreadable_file_gets_one_line(terminal, tmp_path):
    (tmp_path / "r.txt").touch()
    terminal.start("r.txt")
    terminal.sees("sfsaudit: r.txt: the file is empty\nstatus 2")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["r.txt"], "needs a terminal; in a script or a pipe, use `sfsaudit lint`"),
        (["-"], "standard input has no review log"),
        (["a.txt", "b.txt", "--since", "old.txt"], "go with one report"),
    ],
)
def test_refusals(arguments, told):
    assert told in run("review", *arguments, status=2).output
