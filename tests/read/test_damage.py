"""What cannot be read is refused by name, or is a problem of the report. It never passes."""

import re

import pytest

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits, read_bytes, read_path
from tests.support import reading
from tests.support.cases import OF_2008, OF_2014, load_case, report_text
from tests.support.layouts import LAYOUTS
from tests.support.reading import NAMES, read_case, read_text, table_of

every_layout = pytest.mark.parametrize("layout", LAYOUTS)
PAGE = report_text(OF_2014, layout="page-text")
SFS97 = (
    "SPECsfs97_R1.v3 Result\nA : B\nSPECsfs97_R1.v3 = 9 Ops/Sec (Overall Response Time = 2 msec)"
)


def refusal(data):
    with pytest.raises(UnreadableError) as caught:
        read_bytes(data if isinstance(data, bytes) else data.encode(), "input")
    return caught.value


@pytest.mark.parametrize(
    ("data", "cause", "unrelated"),
    [
        (b"", "empty", False),
        (b" \n\n", "empty", False),
        (bytes(range(256)) * 9, "binary", True),
        (b"%PDF-1.7\n", "PDF", True),
        ("Milk, eggs, bread\n", "not a SPEC SFS", True),
        ("<html><body><p>Hello</p></body></html>", "not a SPEC SFS", True),
        (SFS97, "SFS97", False),
        ('<?xml version="1.0"?><specSFS2014_Result/>', "XML source", True),
        ("SPEC(R) CPU2017 Integer Rate Result\n", "another benchmark", True),
        ("Business Requested Achieved Avg Lat\n", "run summary", True),
        (PAGE[:60], "no headline", False),
        (PAGE[: PAGE.index("Business")], "cut off", False),
        (re.sub(r"(?m)^\d+ \d\.\d+ \d+ \d+\n", "", PAGE), "load table is missing", False),
        (re.sub(r"(?m)^(\d+) (\d\.\d+) (\d+) (\d+)$", r"\1\2\3\4", PAGE), "glued", False),
        (PAGE + PAGE, "more than one report", False),
        (PAGE + " " * limits.REPORT_BYTES, "5,000,000 bytes", False),
        ("<html>" + "<div>" * 300, "HTML nesting", False),
        (PAGE.replace("Grand Total", "RAM 1 1 V 1\n" * 2001 + "Grand Total"), "2,000 rows", False),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 24 else "",
)
def test_refusals(data, cause, unrelated):
    error = refusal(data)
    assert cause in error.reason
    assert error.unrelated == unrelated


def test_paths_that_are_no_file(tmp_path):
    with pytest.raises(UnreadableError, match="no such file"):
        read_path(tmp_path / "absent.txt")
    with pytest.raises(UnreadableError, match="folder"):
        read_path(tmp_path)


@every_layout
@pytest.mark.parametrize("name", NAMES)
def test_a_cut_is_named_once_and_damages_all_after_it(name, layout):
    text = report_text(name, layout=layout)
    for share in (0.2, 0.35, 0.5, 0.65, 0.8):
        report = read_text(text[: int(len(text) * share)])
        kinds = [problem.kind for problem in report.problems]
        assert kinds.count("cut-off") == 1
        assert "unreadable" not in kinds
        assert report.is_damaged(report.sections[-1].key)
        assert report.is_damaged("other_notes")
        assert not report.is_damaged("performance")


@every_layout
def test_a_cut_inside_the_last_section(layout):
    text = report_text(NAMES[2], layout=layout)
    report = read_text(text[: text.rindex("further marks")])
    assert [problem.kind for problem in report.problems] == ["cut-off"]


@every_layout
def test_a_report_without_its_footer_is_whole(layout):
    assert not read_case({**load_case(OF_2014), "generated": None}, layout).problems


@every_layout
@pytest.mark.parametrize(
    ("first", "following", "key"),
    [
        ("Memory - Physical", "Stable Storage", "memory"),
        ("Stable Storage", "Solution Under Test Configuration Notes", "stable_storage"),
        ("Component Software", "Hardware Configuration and Tuning - Physical", "software"),
    ],
)
def test_a_missing_section(layout, first, following, key):
    case = load_case(OF_2014)
    del case["blocks"][reading.index_of(case, first) : reading.index_of(case, following)]
    problems = read_case(case, layout).problems
    assert [(problem.kind, problem.section) for problem in problems] == [("missing-section", key)]


@every_layout
def test_a_heading_without_its_table(layout):
    case = load_case(OF_2008)
    case["blocks"].remove(table_of(case, "memory"))
    problems = read_case(case, layout).problems
    assert [(problem.kind, problem.section) for problem in problems] == [("unreadable", "memory")]


@every_layout
@pytest.mark.parametrize(
    ("kind", "column", "text"),
    [("memory", 1, "3B4"), ("memory", 3, "X"), ("bom", 1, "4O"), ("performance", 2, "8OOO3")],
)
def test_a_typed_cell_that_is_no_figure(layout, kind, column, text):
    case = load_case(OF_2014)
    table_of(case, kind)["rows"][1][column] = text
    (problem,) = read_case(case, layout).problems
    assert (problem.kind, problem.section, problem.text.text) == ("unreadable", kind, text)


@every_layout
def test_a_load_point_that_lost_a_figure(layout):
    case = load_case(OF_2014)
    table_of(case, "performance")["rows"][2][3] = ""
    report = read_case(case, layout)
    assert [problem.section for problem in report.problems] == ["performance"]
    assert [point.load for point in report.curve][1:3] == [320, 640]


def test_a_row_with_too_many_cells():
    text = report_text(OF_2014, layout="tabbed").replace("RAM\t96\t", "RAM\t96\t7\t")
    (problem,) = read_text(text).problems
    assert problem.text.text == "Load generator RAM 96 7 16 V 1536"
