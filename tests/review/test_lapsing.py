"""A waiver lapses when any printed figure that its finding rests on changes, under every rule."""

import re
import shutil

import pytest

from sfsaudit.checks.belonging import RULES as NEED_THE_LEDGER
from sfsaudit.review.opening import open_review
from tests.support.cases import OF_2014, load_case
from tests.support.lapsing import WAIVABLE, changes_under_a_waiver
from tests.support.layouts import LAYOUTS, render, with_fault
from tests.support.linting import ROOT
from tests.support.reviews import A, run

# The ledger's rules name their figures in one way, and each trial of them costs a tie-out.
SAMPLED = [rule for rule in WAIVABLE if rule not in NEED_THE_LEDGER] + sorted(NEED_THE_LEDGER)[::4]


@pytest.mark.parametrize("rule", SAMPLED)
def test_no_waiver_outlives_a_figure(tmp_path, rule):
    """A seeded sample of benchmarks/sweeps.py."""
    count = 1 if rule in NEED_THE_LEDGER else 3
    assert [
        what for lapses, what in changes_under_a_waiver(rule, tmp_path, count) if not lapses
    ] == []


@pytest.fixture
def report(tmp_path):
    return shutil.copy(ROOT / "examples/reports/faulty-2014.txt", tmp_path / "r.txt")


def test_other_latencies_reopen_a_waived_response_time(report):
    run("waive-all", report, "--reason=Fine.")
    run("note", report, "curve.response-time", "Asked by phone.")
    given_for = report.read_text()
    report.write_text(re.sub(r"(?m)^( +\d+ +)0\.(\d +\d+ +\d+)$", r"\g<1>2.\2", given_for))
    linted = run("lint", report, status=1).stdout
    assert "error[curve.response-time]" in linted
    assert "(curve.response-time), dismissed by Reviewer A: its evidence changed" in linted
    review = open_review(report, reviewer=A)
    state = review.find("curve.response-time")
    assert (state.state, state.fate, len(state.notes)) == ("open", "changed", 1)
    assert [one.finding.rule for one in review.lapsed] == ["curve.response-time"]
    report.write_text(given_for)
    run("lint", report)


def test_a_corrected_latency_reopens_it_until_that_is_undone(report):
    run("waive-all", report, "--reason=Fine.")
    run("correct", report, "performance/5/latency", "9.5")
    run("lint", report, status=1)
    run("undo", report)
    run("lint", report)


def test_a_waiver_survives_every_layout_but_not_the_last_decimal_of_a_page(tmp_path):
    case = load_case(OF_2014)
    for fault in case["faults"][:8]:
        case = with_fault(case, fault) if fault["rule"].startswith(("curve.r", "memory")) else case
    latency = next(b["rows"] for b in case["blocks"] if b.get("table") == "performance")[4][1]
    path = tmp_path / "r.txt"
    path.write_text(page := render(case, "html"))
    run("waive-all", path, "--reason=Fine.")
    for layout in LAYOUTS:
        path.write_text(render(case, layout))
        run("lint", path, "--fail-on=note")
    path.write_text(page.replace(f">{latency}<", f">{float(latency) + 0.001:.3f}<"))
    assert "error[curve.response-time]" in run("lint", path, status=1).stdout


def test_a_waiver_whose_text_is_not_on_record_applies_to_no_other(report):
    run("waive-all", report, "--reason=Fine.")
    log = report.with_name("r.txt.review.jsonl")
    log.write_text("".join(log.read_text().splitlines(keepends=True)[1:]))
    run("lint", report)
    report.write_text(report.read_text() + "\n")
    run("lint", report, status=1)
