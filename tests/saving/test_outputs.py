"""No output destroys a file, whichever command writes it."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sfsaudit import export
from sfsaudit.output.lint.writer import FORMATS
from tests.support.cases import OF_2008, OF_2014, report_text
from tests.support.covering import covering
from tests.support.linting import ERROR, WARNING, house_rule, run, start, write, write_report

REPORT = report_text(OF_2014)
WRITERS = {
    "lint": lambda path: ("lint", "r.txt", "--output", f"json:{path}"),
    "export": lambda path: ("export", "r.txt", "--format=html", "-o", path),
    "letter": lambda path: ("export", "r.txt", "--format=questions", "-o", path),
}
KEY = "-----BEGIN {0}-----\nAAAA\n-----END {0}-----\n"
PRECIOUS = {
    "report": REPORT,
    "UTF-16 report": REPORT.encode("utf-16"),
    "two reports": REPORT + report_text(OF_2008),
    "cut-off report": REPORT[:400],
    "report after lint's output": "1 report: no findings\n" + REPORT,
    "SFS97 report": "SPECsfs97_R1.v3 Result\nOverall Response Time = 1.2 msec\n",
    "XML source": '<?xml version="1.0"?>\n<specSFS2014_result/>',
    "PDF": b"%PDF-1.7\n%%EOF\n",
    "RTF": r"{\rtf1 text}",
    "compressed report": gzip.compress(REPORT.encode()),
    "configuration": 'ignore = ["memory"]\n',
    "broken configuration": '# ours\n[severity\n"names.model" = "note"\n',
    "UTF-16 configuration": "[tool.sfsaudit]\n".encode("utf-16"),
    "house rule": house_rule('kind = "forbid"\nphrases = ["beta"]'),
    "OpenSSH key": KEY.format("OPENSSH PRIVATE KEY"),
    "PEM key": KEY.format("RSA PRIVATE KEY"),
    "PGP key": KEY.format("PGP PRIVATE KEY BLOCK"),
    "PuTTY key": "PuTTY-User-Key-File-3: ssh-ed25519\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SFSAUDIT_REVIEWER", "Reviewer A")
    write_report("r.txt", ERROR, WARNING)


def assert_refused(arguments, path):
    before = {one: one.read_bytes() for one in Path().rglob("*") if one.is_file()}
    done = run(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert f"will not write over {path}: it is " in done.stderr
    assert {one: one.read_bytes() for one in Path().rglob("*") if one.is_file()} == before


@pytest.mark.parametrize("writer", ["lint", "export"])
@pytest.mark.parametrize("kind", PRECIOUS)
def test_what_cannot_be_made_again_is_known_by_its_content(kind, writer):
    assert_refused(WRITERS[writer](write("target", PRECIOUS[kind])), "target")


@pytest.mark.parametrize("writer", WRITERS)
def test_a_log_is_kept_under_any_name(writer):
    run("note", "r.txt", "Mine.", "--log=my.jsonl")
    assert_refused((*WRITERS[writer]("my.jsonl"), "--log=my.jsonl"), "my.jsonl")
    assert_refused(WRITERS[writer]("my.jsonl"), "my.jsonl")
    assert_refused(WRITERS[writer]("r.txt.review.jsonl"), "r.txt.review.jsonl")


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("option", ["--log", "--config", "--summary"])
def test_an_input_is_kept_even_if_it_is_empty_or_has_another_name(option, writer):
    os.link(write("input", ""), "twin")
    assert_refused((*WRITERS[writer]("twin"), option, "input"), "twin")


def test_a_report_in_a_folder_that_is_linted_is_kept():
    write_report("more/a.txt")
    assert_refused(("lint", "more", "--output=text:more/a.txt"), "more/a.txt")


def test_a_refused_export_writes_nothing_to_the_log():
    write_report("old.txt")
    assert_refused(("export", "r.txt", "--since=old.txt", "-o", "old.txt"), "old.txt")


@pytest.mark.parametrize("kind", ["json", "html", "markdown"])
def test_only_a_sign_off_replaces_a_sign_off(kind):
    run("export", "r.txt", "--format", kind, "-o", "s")
    assert_refused(WRITERS["lint"]("s"), "s")
    assert_refused(WRITERS["letter"]("s"), "s")
    assert_refused(("export", "r.txt", "--format=csv", "-o", "s"), "s")
    assert run(*WRITERS["export"]("s")).exit_code == 0


@pytest.mark.parametrize("edits", [(), (ERROR, WARNING)])
@pytest.mark.parametrize("flags", [(), ("--verbose",)])
def test_every_output_replaces_its_earlier_self(edits, flags):
    write_report("r.txt", *edits)
    run("note", "r.txt", "-----BEGIN RSA PRIVATE KEY-----\nignore = 1")
    outputs = [f"--output={name}:out-{name}" for name in FORMATS]
    for _ in range(2):
        assert run("lint", "r.txt", *flags, *outputs).exit_code == bool(edits)
        for name in export.FORMATS:
            assert run("export", "r.txt", "--format", name, "-o", f"e-{name}").exit_code == 0


def test_a_replaced_file_keeps_its_mode_and_its_link():
    write("real", "earlier").chmod(0o600)
    Path("link").symlink_to("real")
    run(*WRITERS["lint"]("link"))
    assert Path("link").is_symlink()
    assert json.loads(Path("real").read_bytes())["summary"]["reports"] == 1
    assert Path("real").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
@pytest.mark.parametrize(
    ("name", "writer"), covering(["/dev/stdout", "/dev/fd/1", "ci.log"], ["lint", "export"])
)
def test_a_redirected_stream_is_added_to(name, writer):
    with write("ci.log", "earlier steps\n").open("ab") as log:
        start(*WRITERS[writer](name), stdout=log).communicate()
        log.write(b"later steps\n")
    lines = Path("ci.log").read_text().splitlines()
    assert (lines[0], lines[-1]) == ("earlier steps", "later steps")
    assert lines[-2].startswith('"summary"' if writer == "lint" else "</html>")


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_a_pipe_and_a_device_are_written_to():
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        assert run(*WRITERS["lint"]("pipe"), f"--output=sarif:{os.devnull}").exit_code == 1
        assert json.load(reader.stdout)["summary"]["reports"] == 1
    assert Path("pipe").is_fifo()
    assert Path(os.devnull).is_char_device()
