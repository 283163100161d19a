import os
import pty
import signal
import time
from contextlib import suppress
from functools import partial
from operator import call
from pathlib import Path

import pytest

from sfsaudit.batch.pool import in_order
from sfsaudit.model.errors import SfsauditError
from sfsaudit.prose.tokens.phrases import tokens
from tests.support.cases import OF_2008, report_text
from tests.support.linting import ERROR, WARNING, lint_json, run, start, write, write_report


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def many(count):
    text = report_text(OF_2008, ERROR, WARNING)
    for number in range(count):
        write(f"many/{number:04}.txt", text)
    return "many"


def paths(entries):
    return [entry["path"] for entry in entries]


def test_a_walk_finds_reports_by_content_and_counts_the_rest():
    write_report("r/b.html", layout="html"), write_report("r/a/no-suffix"), write_report("r/.git/x")
    write("r/notes.txt", "Dear all,"), write("r/figure.png", b"\x89PNG"), write("r/a.pdf", "%PDF-1")
    os.mkfifo("r/pipe.txt")
    Path("r/a/loop").symlink_to("..")
    status, document = lint_json("r", "r/b.html")
    assert (status, paths(document["reports"])) == (0, ["r/a/no-suffix", "r/b.html"])
    assert document["summary"]["passed_over"] == 4


def test_logs_and_exports_are_passed_over():
    report = write_report("r/a.txt", ERROR)
    fingerprint = lint_json(report)[1]["reports"][0]["findings"][0]["fingerprint"]
    run("decide", report, fingerprint, "ask", "--reason=Which is right?", "--reviewer=Reviewer A")
    files = {"html": "e.html", "markdown": "e.md", "json": "e.json", "questions": "e.txt"}
    for name, file in files.items():
        assert run("export", report, "--format", name, "-o", f"r/{file}").exit_code == 0
    status, document = lint_json("r")
    assert (status, paths(document["reports"]), document["unreadable"]) == (1, ["r/a.txt"], [])
    assert document["summary"]["passed_over"] == 5


def test_a_damaged_report_is_never_passed_over():
    write_report("r/whole.txt"), write("r/stub.txt", report_text(OF_2008)[:300])
    write("r/lost.html", ""), write("r/py.typed", "")
    Path("r/gone.txt").symlink_to("nowhere")
    status, document = lint_json("r")
    assert (status, paths(document["unreadable"])) == (
        2,
        ["r/gone.txt", "r/lost.html", "r/stub.txt"],
    )


def test_finding_no_report_is_a_failure_except_for_a_hook():
    write("r/notes.txt", "Dear all,")
    done = run("lint", "r")
    assert (done.exit_code, done.output) == (
        2,
        "sfsaudit: no report in r (1 other file passed over)\n",
    )
    assert run("lint", "--skip-unrelated", "r/notes.txt").exit_code == 0


def test_each_report_takes_its_nearest_configuration():
    write("sfsaudit.toml", 'exclude = ["drafts/", "*.old.txt"]')
    write("strict/sfsaudit.toml", 'fail-on = "warning"')
    write_report("a/drafts/r.txt", ERROR), write_report("a/r.old.txt", ERROR)
    write_report("a/r.txt", WARNING), write_report("strict/r.txt", WARNING)
    status, document = lint_json("a")
    assert (status, paths(document["reports"])) == (0, ["a/r.txt"])
    assert run("lint", ".").exit_code == 1
    assert run("lint", "a/r.old.txt").exit_code == 1
    assert run("lint", "--skip-unrelated", "a/r.old.txt").exit_code == 0


def test_workers_give_the_output_of_one_process():
    write(f"{many(9)}/0004.txt", report_text(OF_2008)[:300])
    one, two = (start("lint", "many", "--format=json", f"--jobs={jobs}") for jobs in (1, 2))
    output = one.communicate()
    assert output == two.communicate()
    assert output[0].count(b'"sha256"') == 8


def test_a_killed_worker_is_an_error_and_no_hang():
    tasks = [int, *[partial(os._exit, 1)] * 19]  # the first is done in this process
    with pytest.raises(SfsauditError, match="worker process was killed"):
        list(in_order(call, tasks, jobs=2))


def test_ctrl_c_ends_quietly_and_leaves_no_partial_output():
    command = ("lint", many(400), "--jobs=2", "--output=json:out/r.json")
    process = start(*command, process_group=0, preexec_fn=_heed_ctrl_c)
    process.stdout.read(5000)
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, b"sfsaudit: interrupted\n")
    assert list(Path("out").iterdir()) == []


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits "ignore"


def test_a_closed_pipe_ends_quietly():
    with start("lint", many(400), "--jobs=2") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 141)


def test_a_terminal_gets_a_progress_bar_and_the_output_stays_whole():
    ours, theirs = pty.openpty()
    os.mkfifo("slow")
    environment = {"TERM": "xterm", "PATH": os.environ["PATH"]}
    process = start("lint", "slow", many(1), "--format=concise", stderr=theirs, env=environment)
    os.close(theirs)
    with Path("slow").open("w") as slow:
        time.sleep(0.4)
        slow.write(report_text(OF_2008))
    output, drawn = process.communicate(timeout=60)[0], b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            drawn += chunk
    os.close(ours)
    assert b"1/2 files" in drawn
    assert b"2 reports" in output
    assert b"\x1b" not in output


@pytest.mark.usefixtures("fresh_systems")
def test_each_report_of_a_batch_is_parsed_afresh():
    """Or a batch of like reports would be quicker than one of different reports."""
    run("lint", "--jobs", "1", many(1))
    alone = tokens.cache_info()
    run("lint", "--jobs", "1", many(3))
    assert alone.misses > 100
    assert tokens.cache_info() == alone
