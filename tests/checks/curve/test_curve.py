import json
import random
from itertools import pairwise

import pytest

from tests.support.auditing import audit_case, audit_rendered, new_findings, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case
from tests.support.covering import covering, each_with
from tests.support.shared import shared

CASE_OF = {"2008": OF_2008, "2014": OF_2014, "2020": OF_2020}
RESPONSE_TIME = "curve.response-time"


def mean_latency(rows, generation):
    points = [(float(row[0 if generation == "2008" else 2]), float(row[1])) for row in rows]
    points = [(0, 0), *points] if generation == "2008" else points
    area = sum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(points))
    return area / (points[-1][0] - points[0][0])


def with_curve(generation, rows, layout="fixed", only="curve", **headline):
    """Audit a case with other load points; unless told otherwise, its headline fits them."""
    case, rows = load_case(CASE_OF[generation]), [list(map(str, row)) for row in rows]
    next(b for b in case["blocks"] if b.get("table") == "performance")["rows"] = rows
    fitting = {"value": rows[-1][0], "ort": f"{mean_latency(rows, generation):.2f}"}
    return audit_rendered(case | fitting | headline, layout, only=only)


def steady(loads, rate=None):
    return [(n, "1.0") if rate is None else (n, "1.000", n * rate, n) for n in loads]


def raised(result):
    return [(finding.rule, finding.severity) for finding in result.findings]


@pytest.mark.parametrize(
    ("case", "old", "new", "rule", "severity", "layout"),
    each_with(
        [
            (OF_2008, '"value": "96184"', '"value": "96814"', "curve.headline", "error"),
            (OF_2014, '"value": "1600"', '"value": "1440"', "curve.headline", "error"),
            (OF_2008, '"ort": "1.34"', '"ort": "1.43"', "curve.response-time", "error"),
            (OF_2014, '"ort": "0.76"', '"ort": "0.67"', "curve.response-time", "error"),
            (OF_2020, '"ort": "0.38"', '"ort": "0.83"', "curve.response-time", "error"),
            (OF_2014, '["800", "0.507", "400014", "5203"], ', "", "curve.points", "warning"),
            (OF_2020, '["720", "0.207", "720057", "61147"], ', "", "curve.points", "error"),
            (OF_2020, '"480012"', '"450012"', "curve.op-rate", "error"),
            (OF_2020, '"480012"', '"510012"', "curve.op-rate", "warning"),
            (OF_2014, '"160006"', '"150006"', "curve.op-rate", "note"),
        ],
        ["fixed", "flat", "html"],
    ),
)
def test_one_edit_fails_exactly_one_rule(case, old, new, rule, severity, layout):
    found = new_findings(case, (old, new), layout=layout)
    assert [(finding.rule, finding.severity) for finding in found] == [(rule, severity)]


def test_a_wrong_response_time_has_one_fingerprint_in_text_and_html():
    edit = ('"ort": "0.76"', '"ort": "0.57"')
    text, page = (audit_case(OF_2014, edit, layout=way, only="curve") for way in ("fixed", "html"))
    assert text.findings[0].fingerprint == page.findings[0].fingerprint


@pytest.mark.parametrize("generation", CASE_OF)
def test_random_curves_pass_as_measured_and_fail_misreported(generation):
    rng = random.Random(generation)
    for _ in range(15):
        step, latency, rows = rng.choice([1, 2, 30, 700]), rng.uniform(0.05, 3), []
        for load in range(step, step * rng.randint(11, 17), step):
            latency *= rng.uniform(0.85, 1.12) if generation == "2008" else rng.uniform(0.9, 1.7)
            ops = load * (500 if generation == "2008" else 10) * rng.uniform(0.99, 1.002)
            rows.append((ops, latency) if generation == "2008" else (load, latency, ops, 1))
        true = mean_latency(rows, generation)
        decimals = 1 if generation == "2008" else 3
        printed = [(round(r[0]), f"{r[1]:.{decimals}f}", *map(round, r[2:])) for r in rows]
        for ort, status in ((true, "passed"), (true * 1.08 + 0.13, "failed")):
            result = with_curve(
                generation, printed, rng.choice(["fixed", "html"]), RESPONSE_TIME, ort=f"{ort:.2f}"
            )
            assert status_of(result, RESPONSE_TIME) == status, (printed, ort)


def test_zeros_that_pad_a_latency_are_no_precision():
    rows = [(n, "0.600", n * 500, n) for n in range(1, 11)]
    assert raised(with_curve("2014", rows, "html", ort="0.64")) == []
    rows[0] = (1, "0.601", 500, 1)
    assert raised(with_curve("2014", rows, "html", ort="0.64")) == [
        ("curve.response-time", "error")
    ]


@pytest.mark.parametrize(
    ("generation", "rows", "headline"),
    [
        ("2008", steady([*range(1000, 10001, 1000), 10150, 10180]), {}),
        ("2008", steady([*range(1000, 10001, 1000), 9900]), {"value": "10000"}),
        ("2008", [*steady(range(1000, 10000, 1000)), (10000, "20.0")], {}),
        ("2020", steady([1, 3, 4, 6, 7, 9, 10, 12, 13, 15], 1000), {}),
        ("2020", steady(range(10, 101, 10), 950), {}),
        ("2014", [(n, "35.000", n * 500, n) for n in range(1, 11)], {}),
    ],
    ids=["crowded end", "past the peak", "20 ms", "whole steps", "95%", "no limit after 2008"],
)
def test_traps_stay_quiet(generation, rows, headline):
    assert raised(with_curve(generation, rows, **headline)) == []


@pytest.mark.parametrize(
    ("generation", "loads", "severity", "said"),
    [
        ("2008", range(1000, 9001, 1000), "note", "has 9 load points"),
        ("2020", [10, 20, 40, 30, 50, 60, 70, 80, 90, 100], "error", "does not rise from 40"),
        ("2020", range(55, 101, 5), "error", "point 1 is 55, more than 30%"),
        ("2020", [*range(10, 61, 10), *range(80, 131, 10)], "note", "steps by 20 from 60 to 80"),
    ],
)
def test_badly_placed_points(generation, loads, severity, said):
    result = with_curve(generation, steady(loads, None if generation == "2008" else 1000))
    assert raised(result) == [("curve.points", severity)]
    assert said in result.findings[0].message


def test_a_2008_point_above_the_limit():
    result = with_curve("2008", [*steady(range(1000, 10000, 1000)), (10000, "20.1")])
    assert raised(result) == [("curve.latency-limit", "error")]
    assert result.findings[0].evidence[0].focus.text == "20.1"


def test_an_unconfirmed_rate_gives_a_note():
    rows = steady(range(10, 101, 10), 100)
    result = with_curve("2014", rows, benchmark="SPEC SFS2014_vdi", unit="Desktops")
    assert raised(result) == [("curve.op-rate", "note")]


@pytest.mark.parametrize(("case", "cell"), [(OF_2008, '"48118"'), (OF_2020, '"1200075"')])
def test_a_partly_read_curve_neither_passes_nor_fails(case, cell):
    result = audit_case(case, (cell, '"12OO"'), only="curve")
    statuses = {check.status for check in result.checks if check.rule.id != "curve.stated"}
    assert statuses == {"unchecked", "not-applicable"}


def published_curves():
    return json.loads(shared("curves.json").read_bytes())


def audit_curve(curve, layout, **options):
    headline = {key: curve[key] for key in ("benchmark", "value", "unit", "ort")}
    return with_curve(curve["generation"], curve["rows"], layout, **headline | options)


def test_published_curves_pass():
    for curve, layout in covering(published_curves(), ["fixed", "html"]):
        assert raised(audit_curve(curve, layout)) == [], curve["id"]


@pytest.mark.parametrize("layout", ["fixed", "html"])
def test_published_response_times_pass_and_fail_misreported(layout):
    for curve in published_curves():
        wrong = f"{float(curve['ort']) * 1.05 + 0.1:.2f}"
        for ort, expected in ((curve["ort"], []), (wrong, [(RESPONSE_TIME, "error")])):
            result = audit_curve(curve, layout, only=RESPONSE_TIME, ort=ort)
            assert raised(result) == expected, curve["id"]
