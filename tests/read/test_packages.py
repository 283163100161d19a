"""Zips, run summaries and standard input."""

import hashlib
import io
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits, read_bytes, read_path
from sfsaudit.read.files.summary import read_summary
from tests.support.cases import OF_2008, OF_2014, OF_2020, report_text
from tests.support.shared import shared

REPORT = report_text(OF_2014)
SUMMARY = """\
  Business  Requested   Achieved  Avg Lat  Total  Read  Write  Run  Workload  Valid
    Metric    Op Rate    Op Rate     (ms)   KBps  KBps   KBps  Sec      Name    Run
       160   80000.00  80003.120    0.312  9.500   4.5    5.0  300   SWBUILD
       320  160000.00  150006.00    0.344  19.00   9.0   10.0  300   SWBUILD INVALID_RUN
"""


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_the_text_report_of_a_package_is_read_with_its_summary():
    members = {
        "run/readme.txt": "Our SPEC submission",
        "run/report.html": report_text(OF_2014, layout="html"),
        "run/report.txt": REPORT,
        "run/sfssum_trial.txt": SUMMARY.replace(" 160 ", " 10 "),
        "run/sfssum_final.txt": SUMMARY,
        "__MACOSX/run/._report.txt": b"\0\5",
    }
    report = read_bytes(zipped(members), "submission.zip")
    assert (report.source.name, report.source.member) == ("submission.zip", "run/report.txt")
    assert report.source.sha256 == hashlib.sha256(REPORT.encode()).hexdigest()
    assert report.summary.name == "run/sfssum_final.txt"


def test_a_package_with_only_the_page():
    report = read_bytes(zipped({"r.html": report_text(OF_2014, layout="html")}), "r.zip")
    assert (report.layout, report.summary) == ("html", None)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"notes.txt": "nothing"}), "no text or HTML report"),
        (zipped({}), "no text or HTML report"),
        (zipped({"a.txt": REPORT, "b.txt": report_text(OF_2020)}), "2 reports"),
        (zipped({"a.txt": REPORT})[:900], "damaged"),
        (zipped({"a.txt": REPORT + " " * limits.REPORT_BYTES}), "too large"),
        (zipped({str(n): "" for n in range(limits.ZIP_MEMBERS + 1)}), "members"),
        (zipped({"a.txt": REPORT, "sfssum_a.txt": "?"}), "run summary sfssum_a.txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_packages(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_bytes(data, "submission.zip")


def test_a_package_that_unpacks_to_too_much(monkeypatch):
    monkeypatch.setattr(limits, "ZIP_UNPACKED_BYTES", 100_000)
    with pytest.raises(UnreadableError, match="unpacked"):
        read_bytes(zipped({"a.txt": REPORT, "log": "0" * 100_000}), "submission.zip")


def test_summary_points():
    first, second = read_summary(SUMMARY.replace("\n", "\r\n").encode("utf-16"), "s").points
    assert (first.load, first.ops, first.latency) == (160, Decimal("80003.120"), Decimal("0.312"))
    assert (first.workload, first.valid, first.line) == ("SWBUILD", True, 3)
    assert (second.workload, second.valid) == ("SWBUILD", False)


def test_a_real_summary():
    (point,) = read_summary(shared("sfssum-eda-2020.txt").read_bytes(), "s").points
    assert (point.load, point.requested_ops, point.workload) == (1, 450, "EDA_BLENDED")


def test_a_summary_cut_inside_a_row():
    with pytest.raises(UnreadableError, match="line 4"):
        read_summary(SUMMARY[:-40].encode(), "s")


def test_a_named_summary_replaces_that_of_the_package(tmp_path):
    package, summary = tmp_path / "r.zip", tmp_path / "sfssum.txt"
    package.write_bytes(zipped({"r.txt": REPORT, "sfssum_a.txt": "?"}))
    with pytest.raises(UnreadableError, match=r"run summary .*no such file"):
        read_path(package, summary)
    summary.write_text(SUMMARY)
    assert read_path(package, summary).summary.name == str(summary)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(REPORT.encode())))
    assert read_path(Path("-")).source.text == REPORT


SUMMARY_OF_2008 = "   9600    9612    0.6   2883600  300 3 T 4  1153440000   4  96  2  2 2008\n"


@pytest.mark.parametrize(
    ("case", "content", "cause"),
    [
        (OF_2014, '<?xml version="1.0"?>\n<summary id="a"><run/></summary>', "the XML summary"),
        (OF_2014, '<summary id="a">\n<metric name="op rate">1 2 3</metric>', "the XML summary"),
        (OF_2014, SUMMARY_OF_2008, "of a SPECsfs2008 run"),
        (OF_2008, f"INVALID {SUMMARY_OF_2008}", "of a SPECsfs2008 run"),
        (OF_2008, SUMMARY, "the report is of SPECsfs2008"),
    ],
    ids=["xml", "bare xml", "2008", "2008 invalid", "2008 report"],
)
def test_a_summary_that_is_not_read_is_refused_by_name(tmp_path, case, content, cause):
    (tmp_path / "r.txt").write_text(report_text(case))
    (tmp_path / "sum").write_text(content)
    with pytest.raises(UnreadableError, match=cause):
        read_path(tmp_path / "r.txt", tmp_path / "sum")


METHODS = [
    zipfile.ZIP_BZIP2,
    zipfile.ZIP_LZMA,
    getattr(zipfile, "ZIP_ZSTANDARD", zipfile.ZIP_DEFLATED),
]


@pytest.mark.parametrize("method", METHODS)
def test_any_compression_is_read_or_called_damaged(method):
    data = zipped({"r.txt": REPORT}, method)
    assert read_bytes(data, "r.zip").source.text == REPORT
    for start in (35, 44, 400):
        with pytest.raises(UnreadableError, match="the zip is damaged"):
            read_bytes(data[:start] + b"\xff" * 40 + data[start + 40 :], "r.zip")


def test_a_compression_that_this_python_lacks_is_named(monkeypatch):
    data = zipped({"r.txt": REPORT}, zipfile.ZIP_LZMA)
    monkeypatch.setattr(zipfile, "lzma", None)
    with pytest.raises(UnreadableError, match="compressed with LZMA"):
        read_bytes(data, "r.zip")
