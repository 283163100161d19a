"""Waive a rule's findings, then change the figures that they rest on, one at a time."""

import random
import re
from functools import cache

from sfsaudit.engine import builtin_rules
from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import read_path
from sfsaudit.review.actions.deciding import waive_all
from sfsaudit.review.opening import open_review
from sfsaudit.review.waivers import audit_with_log
from tests.support.cases import OF_2008, OF_2014, OF_2020, batch_cases, load_case, report_text
from tests.support.layouts import render, with_fault
from tests.support.reviews import A, only

WAIVABLE = [rule.id for rule in builtin_rules() if rule.topic != "based-on"]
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


def changes_under_a_waiver(rule, folder, count):
    """Yield, for up to `count` figures, whether no waiver outlived its change, and which it was."""
    chance, path, settings = random.Random(0), folder / "r.txt", only(rule)
    summary = folder / "sfssum.txt" if rule == "curve.run-summary" else None
    if summary:
        summary.write_text(SUMMARY)
    for text in faulty_texts(rule, chance):
        path.write_text(text)
        review = open_review(path, reviewer=A, settings=settings, summary=summary)
        if waive_all(review, "Fine."):
            break
    waived = {state.fingerprint: state.finding for state in review.findings}
    assert waived, f"no sample fails {rule}"

    def waived_in(edited):
        path.write_text(edited)
        logged = audit_with_log(path, read_path(path, summary), settings)
        return [
            finding for finding in logged.audit.findings if finding.fingerprint in logged.waived
        ]

    assert len(waived_in(f"\n{text}")) == len(waived), f"a blank line ends a waiver of {rule}"
    figures = [one for finding in waived.values() for one in figures_behind(finding, text)]
    for figure in chance.sample(figures, min(len(figures), count)):
        last = figure.end() - 1
        try:
            still = waived_in(f"{text[:last]}{(int(text[last]) + 1) % 10}{text[last + 1 :]}")
        except UnreadableError:
            continue
        is_sound = all(what_it_says(one) == what_it_says(waived[one.fingerprint]) for one in still)
        yield is_sound, f"{rule}: {figure[0]} at offset {figure.start()}"
