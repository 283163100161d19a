import io
import json
import re
import sys
import zipfile
from pathlib import Path

import pytest

from sfsaudit.output.lint.writer import FORMATS
from tests.support.cases import OF_2008, report_text
from tests.support.linting import ERROR, WARNING, lint_json, run, write, write_report


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SFSAUDIT_REVIEWER", "Reviewer A")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.mark.parametrize("name", FORMATS)
def test_exit_status_is_the_same_in_every_format(name):
    write_report("error.txt", ERROR), write_report("warning.txt", WARNING)
    runs = (
        ["warning.txt"],
        ["warning.txt", "--fail-on=warning"],
        ["error.txt"],
        ["error.txt", "x"],
    )
    assert [run("lint", "--format", name, *more).exit_code for more in runs] == [0, 1, 1, 2]


def test_a_diagnostic_has_place_excerpt_working_and_counts():
    done = run("lint", write_report("r.txt", ERROR))
    assert re.search(
        r"^error\[memory.grand-total\]: .*\n  --> r.txt:\d+:\d+  Memory.*\n"
        r"   \| Grand Total.* \| 104\n   \| +\^\^\^ grand total\n",
        done.stdout,
    )
    assert "= 1128, not 104" in done.stdout
    assert re.search(
        r"1 report: 1 error.*\nChecks: \d+ passed, \d+ passed in part, \d+ failed, \d+ unch",
        done.stdout,
    )


def test_a_one_line_report_is_quoted_in_excerpts():
    done = run("lint", write_report("r.txt", WARNING, layout="flat"))
    quoted = [line for line in done.stdout.splitlines() if line.startswith("   |")]
    assert any("8.2.4" in line for line in quoted)
    assert max(map(len, quoted)) <= 100


def test_verbose_shows_the_working_of_what_passed():
    assert re.search(
        r"passed +memory.grand-total: .*= 1128", run("lint", "-v", write_report("r")).stdout
    )


def test_colour_follows_the_environment():
    write_report("r.txt", ERROR)
    forced = {"FORCE_COLOR": "1", "NO_COLOR": None, "TERM": "xterm"}
    assert "\x1b[1;31merror" in run("lint", "r.txt", env=forced).stdout
    assert "\x1b" not in run("lint", "r.txt", env=forced | {"NO_COLOR": "1"}).stdout
    assert "\x1b" not in run("lint", "r.txt").stdout


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_offsets_lines_and_columns_point_at_the_evidence(line_end):
    text = report_text(OF_2008, ERROR).replace("\n", line_end)
    _, document = lint_json(write("r.txt", "\ufeff" + text))
    evidence = document["reports"][0]["findings"][0]["evidence"][0]
    (span,) = evidence["spans"]
    assert text[span["start"] : span["end"]] == evidence["text"] == "104"
    assert text.split(line_end)[evidence["line"] - 1][evidence["column"] - 1 :].startswith("104")


def test_standard_input_and_a_zip():
    text, package = report_text(OF_2008, ERROR), io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("run/r.txt", text)
    status, document = lint_json("-", write("s.zip", package.getvalue()), input=text)
    piped, zipped = document["reports"]
    assert (status, piped["path"], zipped["member"]) == (1, "-", "run/r.txt")
    assert piped["sha256"] == zipped["sha256"]


@pytest.mark.parametrize(
    ("content", "said"),
    [(None, "no such file"), (b"", "empty"), (b"%PDF-1.7", "PDF"), (b"Dear all,", "not a SPEC")],
)
def test_a_bad_file_gets_one_line_and_the_batch_goes_on(content, said):
    if content is not None:
        write("bad.txt", content)
    alone = run("lint", "bad.txt")
    assert alone.exit_code == 2
    assert re.fullmatch(f"sfsaudit: bad.txt: .*{said}.*\n", alone.output)
    status, document = lint_json("bad.txt", write_report("good.txt"))
    assert (status, len(document["reports"]), len(document["unreadable"])) == (2, 1, 1)


def test_a_crashed_rule_is_told_and_exits_2(monkeypatch):
    monkeypatch.setattr("sfsaudit.checks.curve.headline.check", lambda *_: 1 / 0)
    done = run("lint", write_report("r.txt", ERROR))
    assert done.exit_code == 2
    assert "curve.headline crashed: ZeroDivisionError" in done.stderr
    assert "error[memory.grand-total]" in done.stdout


def test_a_crash_in_reading_loses_only_that_file(monkeypatch):
    monkeypatch.setattr("sfsaudit.batch.linting.read_path", lambda *_: 1 / 0)
    status, document = lint_json(write_report("a.txt"), write_report("b.txt"))
    assert (status, len(document["unreadable"])) == (2, 2)


def test_select_and_ignore_take_lists():
    write_report("r.txt", ERROR)
    status, document = lint_json(
        "r.txt", "--select", "memory,cpu.count", "--ignore=memory.grand-total"
    )
    ran = {check["rule"] for check in document["reports"][0]["checks"]}
    assert (status, ran) == (0, {"memory.row-total", "memory.stated", "cpu.count"})
    assert "ignores memory" in run("lint", "r.txt", "--ignore=memory").stdout


def test_a_waiver_counts_lapses_and_can_be_ignored():
    report = write_report("r.txt", ERROR)
    fingerprint = lint_json(report)[1]["reports"][0]["findings"][0]["fingerprint"]
    assert run("decide", report, fingerprint, "dismiss", "--reason=Agreed.").exit_code == 0
    status, document = lint_json(report)
    finding = document["reports"][0]["findings"][0]
    assert (status, finding["waived"], finding["waiver"]) == (0, True, "Reviewer A: Agreed.")
    assert "Review log: 1 waived" in run("lint", report).stdout
    for name in ("text", "concise", "github", "gitlab", "sarif"):
        assert "add up to 1128" not in run("lint", report, "--format", name).stdout
    assert "<failure" not in run("lint", report, "--format=junit", "--select=memory").stdout
    assert run("lint", report, "--no-waivers").exit_code == 1
    write_report(report, (ERROR[0], '"total": ["105"]'))
    changed = run("lint", report)
    assert changed.exit_code == 1
    assert f"stale waiver {fingerprint[:8]}" in changed.stdout


@pytest.mark.usefixtures("fresh_systems")
def test_outputs_are_written_beside_the_console_and_repeat_exactly():
    write_report("reports/r.txt", ERROR, WARNING)
    outputs = [f"--output={name}:reports/out/{name}.txt" for name in FORMATS]
    assert run("lint", "reports", *outputs).stdout.startswith("error[")
    first = {path: path.read_bytes() for path in Path("reports/out").iterdir()}
    assert len(first) == len(FORMATS)
    assert json.loads(first[Path("reports/out/json.txt")])["summary"]["findings"]["error"] == 1
    assert run("lint", "reports", *outputs).exit_code == 1
    assert {path: path.read_bytes() for path in Path("reports/out").iterdir()} == first
    assert run("lint", "reports").exit_code == 1


@pytest.mark.parametrize("target", ["r.txt", "other.txt", "r.txt.review.jsonl"])
def test_an_output_never_replaces_a_report_or_a_log(target):
    write_report("r.txt"), write_report("other.txt"), write("r.txt.review.jsonl", "")
    before = Path(target).read_bytes()
    done = run("lint", "r.txt", "--output", f"json:{target}")
    assert (done.exit_code, Path(target).read_bytes()) == (2, before)
    assert "will not write over" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--output", "out.json"], "expected FORMAT:FILE"),
        (["--output=json:a", "--output=sarif:./a"], "named twice"),
        (["--output", "json:r.txt/out"], "cannot write r.txt/out"),
        (["--select", "memroy"], 'did you mean "memory"?'),
        (["--config", "none.toml"], "none.toml: No such file"),
        (["--log", "none.jsonl"], "none.jsonl: no such review log"),
        (["s.txt", "--summary", "sum.txt"], "--summary belongs to one report"),
    ],
)
def test_wrong_usage_exits_2(arguments, said):
    done = run("lint", write_report("r.txt"), *arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert said in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")
@pytest.mark.parametrize("name", FORMATS)
def test_any_file_name_is_shown_safely(name):
    write_report("r/caf\udce9 \x1b[31m\n.txt", ERROR)
    done = run("lint", "r", "--format", name)
    assert done.exit_code == 1
    assert "\x1b" not in done.output
