"""No acknowledged action disappears, whatever happens to the process, the disk or the file."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.actions.notes import add_note
from sfsaudit.review.log.file import SaveError
from tests.support.reviews import ROW, faulty_review, review_of, state_of

fcntl = pytest.importorskip("fcntl", reason="uses locks, signals and resource limits")

PRELUDE = """
import os, sys
from pathlib import Path
from sfsaudit.engine import Settings
from sfsaudit.review.log.file import SaveError
from sfsaudit.review.opening import open_review
from sfsaudit.review.actions.deciding import decide, raise_finding
from sfsaudit.review.actions.notes import add_note
review = open_review(Path(sys.argv[1]), reviewer="Writer", settings=Settings(rules=()))
"""
# Forking spares twenty starts of Python. The pipe holds all writers until the last is ready.
TWENTY_WRITERS = """
gate, opener = os.pipe()
for writer in range(20):
    if os.fork() == 0:
        os.close(opener)
        os.read(gate, 1)
        decide(review, raise_finding(review, "Instances", f"by {writer}"), "ask")
        for count in range(3):
            add_note(review, None, f"{writer}.{count}")
        os._exit(0)
os.close(opener)
sys.exit(any([os.wait()[1] for _ in range(20)]))
"""
ENDLESS_WRITER = """
for count in range(10**6):
    add_note(review, None, f"{os.getpid()}.{count} " + "x" * 20_000)
    print(f"{os.getpid()}.{count}", flush=True)
"""
CRAMPED_WRITER = """
import resource
room = review.log_path.stat().st_size + 100
resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
try:
    add_note(review, None, "does not fit")
except SaveError as error:
    print(error, len(review.notes))
"""
# Root may write anywhere. A first, harmless action loads all that the second needs.
UNPRIVILEGED_WRITER = """
os.chdir(review.path.parent)
def reopen(log=None):
    return open_review(Path("r.txt"), reviewer="Writer", settings=review.settings, log=log)
add_note(reopen(log=Path("away/warm.jsonl")), None, "warm")
if os.geteuid() == 0:
    os.setuid(65534)
try:
    add_note(reopen(), None, "refused")
except SaveError as error:
    print(error)
add_note(reopen(log=Path("away/log.jsonl")), None, "kept")
"""


@pytest.fixture
def review(tmp_path):
    review = faulty_review(tmp_path)
    add_note(review, None, "first")
    return review


def start(script, path):
    command = [sys.executable, "-c", PRELUDE + script, str(path)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def finish(script, path):
    with start(script, path) as process:
        output = process.stdout.read()
    assert process.returncode == 0
    return output


def notes_of(path, **options):
    return [note.text.split()[0] for note in review_of(path, **options).notes]


def test_twenty_writers_at_once(tmp_path):
    path = faulty_review(tmp_path).path
    finish(TWENTY_WRITERS, path)
    review = review_of(path)
    assert (len(set(notes_of(path))), review.problems) == (60, ())
    assert {s.question for s in review.findings if s.raised_by} == {f"WR-{n}" for n in range(1, 21)}
    assert len(review.journal.live("revision")) == 1


def test_kill_9_during_writes(review):
    acknowledged = []
    for pause in (0, 0.003, 0.011, 0.023, 0.05):
        with start(ENDLESS_WRITER, review.path) as process:
            acknowledged.append(process.stdout.readline().strip())
            time.sleep(pause)
            process.kill()
            acknowledged += process.stdout.read().split()
        assert process.returncode == -signal.SIGKILL
    add_note(review, None, "last")
    assert {"first", *acknowledged, "last"} <= set(notes_of(review.path))


def test_a_write_that_runs_out_of_room_leaves_no_trace(review):
    before = review.log_path.read_bytes()
    output = finish(CRAMPED_WRITER, review.path)
    assert output.startswith("not saved")
    assert output.endswith(" 1\n")
    assert review.log_path.read_bytes() == before


def test_a_disk_that_is_full_at_the_sync_acknowledges_nothing(review, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        with pytest.raises(SaveError, match="No space"):
            add_note(review, None, "lost")
    add_note(review, None, "second")
    assert notes_of(review.path) == ["first", "second"]


def test_a_read_only_folder_points_to_another_log(tmp_path):
    path = faulty_review(tmp_path).path
    (tmp_path / "away").mkdir()
    (tmp_path / "away").chmod(0o777)
    tmp_path.chmod(0o555)
    try:
        assert "--log FILE" in finish(UNPRIVILEGED_WRITER, path)
    finally:
        tmp_path.chmod(0o755)
    assert notes_of(path, log=tmp_path / "away" / "log.jsonl") == ["kept"]


@pytest.mark.parametrize("lost_bytes", [2, 40])
def test_a_torn_last_line_is_reported_and_writing_goes_on(review, lost_bytes):
    add_note(review, None, "torn")
    review.log_path.write_bytes(review.log_path.read_bytes()[:-lost_bytes])
    finish("add_note(review, None, 'after')", review.path)
    assert notes_of(review.path) == ["first", "after"]
    assert "line 3" in review_of(review.path).problems[0]


def test_a_log_torn_in_its_first_line_is_still_a_log(review):
    review.log_path.write_bytes(review.log_path.read_bytes()[:7])
    add_note(review, None, "after")
    assert notes_of(review.path) == ["after"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line.replace(b"middle", b"muddle"),
        lambda line: b"\xff\xfe" + line[30:],
        lambda line: b"[" * 100_000,
        lambda line: b"null",
        lambda line: b"<<<<<<< HEAD",
        lambda line: line.replace(b'"data":{', b'"data":7,"x":{'),
        lambda line: line.replace(b'"note"', b'["note"]'),
    ],
)
def test_a_damaged_line_in_the_middle_is_reported_and_kept(review, damage):
    add_note(review, None, "middle")
    add_note(review, None, "last")
    lines = review.log_path.read_bytes().split(b"\n")
    lines[2] = damage(lines[2])
    review.log_path.write_bytes(damaged := b"\n".join(lines))
    add_note(review, None, "after")
    assert notes_of(review.path) == ["first", "last", "after"]
    assert [", line 3," in problem for problem in review.problems] == [True]
    assert review.log_path.read_bytes().startswith(damaged)


def test_a_log_as_an_editor_saves_it_reads_the_same(review):
    add_note(review, None, "two\u2028lines\x85 \udcff")
    saved = b"\xef\xbb\xbf" + review.log_path.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip()
    notes = review.notes
    review.log_path.write_bytes(saved)
    decide(review, state_of(review, ROW), "confirm")
    assert (review.notes, review.problems) == (notes, ())


def test_a_log_that_a_json_tool_rewrote_reads_the_same(review):
    events = map(json.loads, review.log_path.read_bytes().splitlines())
    review.log_path.write_text("".join(json.dumps(e, sort_keys=True) + "\n" for e in events))
    assert (notes_of(review.path), review_of(review.path).problems) == (["first"], ())


def test_a_newer_format_is_refused_untouched(review):
    with review.log_path.open("ab") as log:
        log.write(b'{"format": 4, "anything": true}\n')
    before = review.log_path.read_bytes()
    for attempt in (lambda: review_of(review.path), lambda: add_note(review, None, "more")):
        with pytest.raises(SfsauditError, match="format 4, newer"):
            attempt()
    assert review.log_path.read_bytes() == before


def test_what_is_no_log_is_never_appended_to(review, tmp_path):
    for path in (review.path, tmp_path, Path(os.devnull)):
        with pytest.raises(SfsauditError, match="not a"):
            review_of(review.path, log=path)


def test_a_locked_log_is_touched_through_no_other_descriptor(review, monkeypatch):
    """On an SMB share that fails, since locks there are mandatory."""
    real_flock, opened = fcntl.flock, []

    def flock(file, operation):
        if operation == fcntl.LOCK_EX:
            with review.log_path.open("ab") as another_writer:
                another_writer.write(b"\n")
            opened.append([])
        real_flock(file, operation)

    def watch(event, arguments):
        if event == "open" and opened and str(arguments[0]) == str(review.log_path):
            opened[-1].append(arguments)

    def sync(descriptor):
        synced.append(len(opened.pop()))

    synced = []
    sys.addaudithook(watch)
    monkeypatch.setattr(fcntl, "flock", flock)
    monkeypatch.setattr(os, "fsync", sync)
    add_note(review, None, "second")
    assert (synced, notes_of(review.path)) == ([0], ["first", "second"])


def test_macos_is_asked_to_empty_the_drives_cache(review, monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    add_note(review, None, "second")
    assert asked == [51]
