"""A waiver lapses when any printed figure that its finding rests on changes, under every rule."""

import os
import random
import re
import shutil
from functools import cache

import pytest

from sfsaudit.engine import builtin_rules
from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import read_path
from sfsaudit.review.actions.deciding import waive_all
from sfsaudit.review.opening import open_review
from sfsaudit.review.waivers import audit_with_log
from tests.support.cases import OF_2008, OF_2014, OF_2020, batch_cases, load_case, report_text
from tests.support.layouts import LAYOUTS, render, with_fault
from tests.support.linting import ROOT
from tests.support.reviews import A, only, run

ROUNDS = int(os.environ.get("SFSAUDIT_PROPERTY_SEEDS", "1"))
EDITS_A_ROUND = 8
FIGURE = re.compile(r"\d+(?:\.\d+)?")
SUMMARY = "240 240000.00 240000.0 0.9 1000.0 1.0 1.0 300 24 4 1 1 1 1 1 GENOMICS"
# For the rules that no case plants a fault for.
OTHER_FAULTS = {
    "curve.run-summary": (OF_2020,),
    "curve.throughput": (OF_2020, ('"61147"', '"6147"')),
    "disks.utilisation": (OF_2008,),
    "form.unreadable": (OF_2008, ('"48", "2", "96", "V"', '"48", "2", "96", "W7"')),
    "form.proofreading": (OF_2008, ("What is left", "It is as in item 41. What is left")),
    "curve.stated": (
        OF_2014,
        (
            "100 per load generator",
            "100 per load generator. At the peak of 1800 builds all was well",
        ),
    ),
    "names.setting": (OF_2008, ("What is left", "nfs.tcp.window was set to 65536. What is left")),
    "names.quantity": (OF_2008, ("was two KH7400", "was 4 KH7400")),
    "network.bandwidth": (OF_2020, ('"200 GbE (RoCE v2)", "16"', '"25 GbE (RoCE v2)", "16"')),
}


@cache
def cases():
    return [load_case(name) for name in (OF_2008, OF_2014, OF_2020, *batch_cases())]


def faulty_texts(rule, chance):
    if rule == "form.missing-section":
        yield report_text(OF_2008, layout="tabbed")[:5000]
    if rule in OTHER_FAULTS:
        yield report_text(*OTHER_FAULTS[rule], layout="tabbed")
    planted = [(case, fault) for case in cases() for fault in case["faults"]]
    chance.shuffle(planted)
    planted.sort(key=lambda pair: pair[1]["rule"] != rule)
    yield from (render(with_fault(*pair), "tabbed") for pair in planted[:100])


def figures_behind(finding, text):
    """Return the figures that a finding quotes, and all others that read like one that it shows."""
    shown = FIGURE.findall(f"{finding.message} {finding.working}")
    quoted = [span for piece in finding.evidence for span in piece.quote.spans]
    is_of_curve = finding.rule == "curve.response-time"
    return [
        figure
        for figure in FIGURE.finditer(text, 0, quoted[-1].end if is_of_curve else len(text))
        if is_of_curve
        or figure[0] in shown
        or any(span.start <= figure.start() < span.end for span in quoted)
    ]


def what_it_says(finding):
    wording = re.sub(r"item \d+", "", f"{finding.message} {finding.working}")
    marked = [piece.focus.text for piece in finding.evidence if piece.marks]
    return sorted(FIGURE.findall(" ".join((wording, *marked))))


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("rule", [one.id for one in builtin_rules() if one.topic != "based-on"])
def test_no_waiver_outlives_a_figure(tmp_path, rule, seed):
    chance, path, settings = random.Random(seed), tmp_path / "r.txt", only(rule)
    summary = tmp_path / "sfssum.txt" if rule == "curve.run-summary" else None
    if summary:
        summary.write_text(SUMMARY)
    for text in faulty_texts(rule, chance):
        path.write_text(text)
        review = open_review(path, reviewer=A, settings=settings, summary=summary)
        if waive_all(review, "Fine."):
            break
    waived = {state.fingerprint: state.finding for state in review.findings}
    assert waived, "no sample fails this rule"

    def waived_in(edited):
        path.write_text(edited)
        logged = audit_with_log(path, read_path(path, summary), settings)
        return [
            finding for finding in logged.audit.findings if finding.fingerprint in logged.waived
        ]

    assert len(waived_in(f"\n{text}")) == len(waived)
    figures = [one for finding in waived.values() for one in figures_behind(finding, text)]
    for figure in chance.sample(figures, min(len(figures), EDITS_A_ROUND)):
        last = figure.end() - 1
        try:
            still = waived_in(f"{text[:last]}{(int(text[last]) + 1) % 10}{text[last + 1 :]}")
        except UnreadableError:
            continue
        for finding in still:
            assert what_it_says(finding) == what_it_says(waived[finding.fingerprint]), figure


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
