import pytest

from sfsaudit.read import read_path
from tests.support.auditing import audit_case, audit_report, status_of
from tests.support.cases import OF_2020, load_case
from tests.support.linting import write, write_report

ROWS = next(b["rows"] for b in load_case(OF_2020)["blocks"] if b.get("table") == "performance")
LINES = [
    f"{load} {load}000.00 {ops}.712 {latency} {megabytes}900.5 1.0 1.0 300 24 4 1 1 1 1 1 GENOMICS"
    for load, latency, ops, megabytes in ROWS
]
SUMMARY = "\n".join(LINES)


@pytest.fixture
def against(tmp_path):
    def against(summary):
        report = write_report(tmp_path / "report.txt", case=OF_2020)
        read = read_path(report, write(tmp_path / "sfssum.txt", summary))
        return audit_report(read, only="curve")

    return against


def test_without_a_summary_nothing_passes():
    assert status_of(audit_case(OF_2020, only="curve"), "curve.run-summary") == "unchecked"


def test_rounded_and_truncated_figures_agree(against):
    assert status_of(against(SUMMARY), "curve.run-summary") == "passed"


@pytest.mark.parametrize(
    ("summary", "severity", "said"),
    [
        (SUMMARY.replace("0.191", "0.491"), "error", "has 0.2 ms, and the run summary 0.491"),
        (SUMMARY.replace("480012.", "480021."), "error", "has 480012 ops/s"),
        (SUMMARY.replace("40736900", "41736900"), "error", "has 40736 MB/s"),
        ("\n".join(LINES[:-1]), "error", "at load 2400 the report has a point"),
        (SUMMARY + " INVALID_RUN", "error", "marks 1 load point INVALID_RUN"),
        (f"{LINES[0]} INVALID_RUN\n{SUMMARY}", "warning", "a later row for the same load"),
        (f"{SUMMARY}\n{LINES[0].replace('240', '2640')}", "warning", "leaves out 1 load point"),
        (SUMMARY.replace("GENOMICS", "VDA"), "error", "the run summary is of VDA"),
    ],
    ids=["latency", "ops", "MB", "lacking", "invalid", "repeated", "extra", "workload"],
)
def test_one_difference_is_one_finding(against, summary, severity, said):
    (finding,) = against(summary).findings
    assert (finding.rule, finding.severity) == ("curve.run-summary", severity)
    assert said in finding.message
