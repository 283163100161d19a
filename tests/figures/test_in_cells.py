"""Figures in typed cells and fields, as people write them, in every layout."""

import json
from decimal import Decimal

import pytest

from tests.support.auditing import audit_case, audit_rendered, outcomes_alone, serious_rules
from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case, report_text
from tests.support.covering import covering, each_with
from tests.support.edits import raised_by
from tests.support.layouts import LAYOUTS

ROW = '"384", "4", "V", "1536"'
GRAND = '"total": ["3168"]'
TOTALS = ("memory.row-total", "memory.grand-total")
MARKS = ["*", "**", "\u00b9", "\u00b9\u00b2", "\u2020", "[1]", " [1]", " (1)", "(a)", "^1^"]


def row(size="384", instances="4", total="1536"):
    return ROW, json.dumps([size, instances, "V", total], ensure_ascii=False)[1:-1]


def grand(total):
    return GRAND, f'"total": ["{total}"]'


def new_text(value):
    return value[1] if isinstance(value, tuple) else None


def statuses(name, *edits, layout, rules=TOTALS):
    """The rules that warn, and whether some named ones compared everything."""
    result = audit_case(name, *edits, layout=layout)
    outcomes = {type(one).__name__ for rule in rules for one in result.check(rule).outcomes}
    return serious_rules(result), outcomes


RIGHT_ROWS = [
    *(row(total=f"1536{mark}") for mark in MARKS),
    *(row(size=f"384{mark}") for mark in ("*", "\u00b9", " (1)")),
    *(row(instances=figure) for figure in ("4*", "4\u00b2", "4x", "4 (1)")),
    *(row(size=figure) for figure in ("384 GiB", "384GiB", "384 GB", "384,0", "0.375 TiB")),
    *(row(total=f) for f in ("1,536", "1.536", "1 536", "1'536", "1.5 TiB", "1,5 TiB")),
    row(total="1\u00bd TiB"),
    row("384 GiB", "4", "1536 GiB*"),
]
RIGHT_GRANDS = [
    *(grand(f"3168{mark}") for mark in ("*", "\u00b9", "[1]", " (1)", " GiB")),
    *(grand(f) for f in ("3,168", "3.168", "3 168", "3.09 TiB", "3,1 TiB", "3 168 GiB")),
]


@pytest.mark.parametrize(
    ("in_row", "in_grand", "layout"), covering(RIGHT_ROWS, RIGHT_GRANDS, LAYOUTS), ids=new_text
)
def test_right_memory_totals_pass(in_row, in_grand, layout):
    assert statuses(OF_2014, in_row, in_grand, layout=layout) == (set(), {"Passed"})


@pytest.mark.parametrize("edit", RIGHT_ROWS + RIGHT_GRANDS, ids=new_text)
def test_right_memory_totals_add_up_in_every_layout(edit):
    for layout in LAYOUTS:
        assert outcomes_alone(report_text(OF_2014, edit, layout=layout), TOTALS) == {"Passed"}, (
            layout
        )


@pytest.mark.parametrize(
    ("edit", "rule", "layout"),
    each_with(
        [
            *(
                (row(total=figure), "memory.row-total")
                for figure in (
                    "1563*",
                    "1563\u00b9",
                    "1563 (1)",
                    "1563 GiB",
                    "1,563",
                    "1.8 TiB",
                    "2 TiB",
                )
            ),
            (row(size="348 GiB"), "memory.row-total"),
            *(
                (grand(figure), "memory.grand-total")
                for figure in ("3186*", "3186[1]", "3186 GiB", "3,186", "3.186", "3 186", "3.5 TiB")
            ),
        ],
        LAYOUTS,
    ),
    ids=new_text,
)
def test_wrong_memory_totals_are_errors(edit, rule, layout):
    assert raised_by(OF_2014, edit, layout=layout).get(rule) == "error"


def test_a_row_in_another_unit_hides_no_wrong_grand_total():
    assert raised_by(OF_2014, row(total="1.5 TiB"), grand("3186")) == {
        "memory.grand-total": "error"
    }


def test_a_total_that_rounds_to_a_whole_terabyte_only_from_afar_is_no_error():
    assert raised_by(OF_2014, row(total="2 TB"))["memory.row-total"] == "warning"


def test_the_grand_total_settles_a_row_that_multiplies_out_either_way():
    edits = ('"512", "2", "1024"', '"1.024", "2", "2.048"'), ('["1128"]', '["2152"]')
    assert statuses(OF_2008, *edits, layout="html")[1] == {"Passed"}


@pytest.mark.parametrize(
    ("edit", "raised"),
    [
        (row(size="256-384"), {}),
        (row(total=">1500"), {}),
        (row(instances="2 to 4"), {}),
        (row(size="128-256"), {"memory.row-total": "error"}),
        (row(total="under 1000"), {"memory.row-total": "error"}),
        (grand("at least 4000"), {"memory.grand-total": "error"}),
    ],
)
def test_an_interval_in_a_cell_is_wrong_only_if_all_of_it_is(edit, raised):
    assert raised_by(OF_2014, edit, layout="html") == raised
    assert "Passed" in statuses(OF_2014, edit, layout="html")[1]
    assert statuses(OF_2014, edit, layout="html")[1] != {"Passed"}


@pytest.mark.parametrize(
    ("old", "right", "wrong", "layout"),
    each_with(
        [
            ('"256", "91.4 TB"', '"256*", "91.4 TB"', '"265*", "91.4 TB"'),
            ('"256", "91.4 TB"', '"256", "91,4 TB"', '"256", "81,4 TB"'),
            ('"256", "91.4 TB"', '"256", "91.4 TB\u00b9"', '"256", "81.4 TB\u00b9"'),
            ('"256", "91.4 TB"', '"256", "91,400 TB"', '"256", "81,400 TB"'),
            ('"268", "91.6 TB"', '"268\u00b9", "91,6 TB"', '"286\u00b9", "91,6 TB"'),
        ],
        LAYOUTS,
    ),
)
def test_the_disk_table_adds_up_however_it_is_written(old, right, wrong, layout):
    raised, outcomes = statuses(OF_2008, (old, right), layout=layout, rules=["disks.total"])
    assert (raised, outcomes - {"Unchecked"}) == (set(), {"Passed"})
    assert raised_by(OF_2008, (old, wrong), layout=layout).get("disks.total") == "error"


@pytest.mark.parametrize(
    ("name", "old", "template", "right", "wrong", "rule", "layout"),
    each_with(
        [
            (OF_2014, '"3", "96", "SSD"', '"3", "{}", "SSD"', "96*", "69*", "disks.bom"),
            (OF_2014, '"Yes", "96"', '"Yes", "{}"', "96\u00b9", "69\u00b9", "disks.bom"),
            (OF_2014, '"32", "13"', '"32", "{}"', "13*", "33*", "network.switch-ports"),
            (OF_2014, '"1", "8", "CPU"', '"1", "{}", "CPU"', "8\u2020", "6\u2020", "cpu.count"),
            (OF_2014, '"256 TiB"', '"{}"', "256,0 TiB", "356,5 TiB", "disks.capacity"),
            (OF_2014, '"256 TiB"', '"{}"', "262 144 GiB*", "362 144 GiB*", "disks.capacity"),
            (
                OF_2014,
                '"256 TiB"',
                '"{}"',
                "at least 250 TiB",
                "at least 350 TiB",
                "disks.capacity",
            ),
            (OF_2020, '"450 TiB"', '"{}"', "400-450 TiB", "600-650 TiB", "disks.capacity"),
            (OF_2008, '"11250.0 GB"', '"{}"', "11.250,0 GB", "21.250,0 GB", "disks.fileset"),
            (OF_2008, '"11250.0 GB"', '"{}"', "5-20 TB", "20-30 TB", "disks.fileset"),
            (OF_2008, 'per LG", "64"', 'per LG", "{}"', "64 (1)", "48 (1)", "access.processes"),
            (OF_2008, '"1..12"', '"{}"', "1\u201312", "1 to 14", "access.generators"),
        ],
        LAYOUTS,
    ),
)
def test_other_cells_and_fields(name, old, template, right, wrong, rule, layout):
    assert raised_by(name, (old, template.format(right)), layout=layout) == {}
    assert rule in raised_by(name, (old, template.format(wrong)), layout=layout)


def test_a_range_of_items_is_compared_with_nothing():
    result = audit_case(OF_2014, ('"3", "96", "SSD"', '"3", "90-96", "SSD"'), layout="html")
    assert serious_rules(result) == set()
    assert "not checked: the bill of materials" in result.check("disks.bom").detail


def test_a_switch_cannot_use_more_than_it_has_by_a_bound():
    edit = ('"32", "13"', '"32", ">40"')
    assert raised_by(OF_2014, edit) == {"network.switch-ports": "warning"}


def grouped(text, mark):
    return f"{int(text):,}".replace(",", mark)


NOTATIONS = {
    "comma": (lambda text: text.replace(".", ","), str),
    "continental": (lambda text: text.replace(".", ","), lambda text: grouped(text, ".")),
    "thin space": (str, lambda text: grouped(text, "\u202f")),
    "swiss": (str, lambda text: grouped(text, "\u2019")),
    "marks": (lambda text: f"{text}*", lambda text: f"{text}\u00b9"),
    "unit": (lambda text: f"{text} ms", str),
    "bracket": (str, lambda text: f"{text} (1)"),
}


def curve_in(notation, name):
    """Return a case whose curve is written another way, and the loads that it stands for."""
    latency, count = NOTATIONS[notation]
    case = load_case(name)
    rows = next(b["rows"] for b in case["blocks"] if b.get("table") == "performance")
    wanted = [Decimal(cells[0]) for cells in rows]
    rows[:] = [[count(first), latency(ms), *map(count, rest)] for first, ms, *rest in rows]
    case.update(value=count(case["value"]), ort=latency(case["ort"]).removesuffix(" ms"))
    return case, wanted


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", [OF_2008, OF_2014])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_curve_reads_the_same_in_any_notation(notation, name, layout):
    case, loads = curve_in(notation, name)
    result = audit_rendered(case, layout, only=("curve.response-time", "curve.headline"))
    assert [point.load for point in result.report.curve] == loads
    assert {check.status for check in result.checks} == {"passed"}


@pytest.mark.parametrize(
    ("notation", "name", "layout"), covering(NOTATIONS, [OF_2008, OF_2014], LAYOUTS)
)
def test_no_rule_objects_to_the_notation_of_a_curve(notation, name, layout):
    assert serious_rules(audit_rendered(curve_in(notation, name)[0], layout)) == set()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_wrong_total_in_groups_is_quoted_whole(layout):
    findings = audit_case(OF_2014, row(total="1 563"), layout=layout).findings
    assert "384 x 4 = 1536, not 1563" in [finding.working for finding in findings]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_space_between_thousands_that_looks_like_a_border_gives_no_error(layout):
    result = audit_case(OF_2008, ('"256", "91.4 TB"', '"256", "93 594 GB"'), layout=layout)
    has_borders = layout in ("fixed", "html", "tabbed")
    assert result.check("disks.total").status == ("passed" if has_borders else "unchecked")


@pytest.mark.parametrize("edit", [row(instances="4 nodes"), row(total="~1536")])
def test_prose_is_not_held_against_another_row_when_its_own_is_unread(edit):
    assert raised_by(OF_2014, edit) == {}


def test_a_unit_that_may_belong_to_a_wrapped_description_gives_neither_error_nor_tick():
    outcomes = statuses(OF_2014, row(total="1536 TiB"), layout="page-text")
    assert outcomes == (set(), {"Passed", "Unchecked"})
