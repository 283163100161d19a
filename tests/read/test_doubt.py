"""A row that may have been lost or misread gives no arithmetic error, and no clean pass."""

import re

import pytest

from sfsaudit.engine.run import audit
from sfsaudit.read.layouts.rows import Body
from sfsaudit.read.tables import table as table_reading
from tests.support import reading
from tests.support.cases import OF_2008, OF_2014, load_case, report_text
from tests.support.layouts import LAYOUTS
from tests.support.reading import content, read_text


def assert_withheld(report, *rules):
    result = audit(report)
    assert {f.rule for f in result.findings if f.severity == "error"} == {"form.unreadable"}
    for check in result.checks:
        if check.rule.id in rules:
            assert check.status == "unchecked"
            assert re.search("may have been lost or misread|not be read in full", check.detail)


def moved_below(text, row, last):
    """Move the line that holds `row` to a paragraph of its own below the one that holds `last`."""
    line = re.search(rf"(?m)^.*{row}.*\n", text)[0]
    return re.sub(
        rf"(?m)^.*{last}.*\n", lambda m: f"{m[0]}\n{line}", text.replace(line, ""), count=1
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_row_that_any_reader_drops(layout, monkeypatch):
    read_body = table_reading._read_body

    def dropping(usage, header, *rest):
        body = read_body(usage, header, *rest)
        return Body(body.rows[1:]) if header.form.kind == "memory" else body

    monkeypatch.setattr(table_reading, "_read_body", dropping)
    report = read_text(report_text(OF_2014, layout=layout))
    assert [problem.text.text for problem in report.problems] == ["Storage"]
    assert_withheld(report, "memory.grand-total", "memory.row-total")


@pytest.mark.parametrize("layout", ["fixed", "squeezed", "page-text", "tabbed"])
def test_a_row_below_the_total(layout):
    text = moved_below(report_text(OF_2014, layout=layout), "Prime client RAM", "Grand Total")
    report = read_text(text)
    assert [problem.text.text for problem in report.problems] == ["Prime client RAM 32 1 V 32"]
    assert_withheld(report, "memory.grand-total")


def test_a_row_with_a_cell_too_many():
    text = report_text(OF_2014, layout="tabbed").replace("RAM\t96\t", "RAM\t96\t7\t")
    assert_withheld(read_text(text), "memory.grand-total")


def test_a_table_in_two_parts():
    text = report_text(OF_2014, layout="tabbed")
    header = re.search(r"Description\tSize in.*\n", text)[0]
    text = text.replace("Prime client RAM", f"\nContinued.\n\n{header}Prime client RAM")
    assert_withheld(read_text(text), "memory.grand-total")


def test_a_load_point_with_a_page_footer_on_its_line():
    text = report_text(OF_2014, layout="page-text")
    text = text.replace("400014 5203", "400014 5203 Printed for the review by the lab")
    assert_withheld(read_text(text), "curve.points")


@pytest.mark.parametrize("layout", ["fixed", "html", "tabbed", "page-text"])
def test_a_file_cut_off_inside_a_figure(layout):
    text = report_text(OF_2014, layout=layout)
    result = audit(read_text(text[: text.rindex("3168") + 2]))
    assert {f.rule for f in result.findings if f.severity == "error"} == {"form.missing-section"}


def test_other_tables_are_still_checked():
    text = report_text(OF_2008, ('"total": ["1128"]', '"total": ["104"]'), layout="tabbed")
    result = audit(read_text(text.replace("\t256\t", "\t256\t7\t")))
    errors = {finding.rule for finding in result.findings if finding.severity == "error"}
    assert errors == {"form.unreadable", "memory.grand-total"}


@pytest.mark.parametrize("layout", ["fixed", "html", "tabbed"])
def test_a_sentence_with_figures_below_a_table_is_prose(layout):
    case = load_case(OF_2014)
    at = case["blocks"].index(reading.table_of(case, "memory")) + 1
    case["blocks"].insert(at, {"text": "4 nodes hold 2 x 16 GiB each, 128 in all."})
    report = reading.read_case(case, layout)
    assert not report.problems
    assert next(report.tables("memory"))[1].total["total"].text == "3168"


def product_set_as(rows):
    """The 2014 page, and the same with its product information in other rows."""
    page = report_text(OF_2014, layout="html")
    table = re.search(r"(?s)<tr><td>Tested by.*?(?=</table>)", page)[0]
    pairs = re.findall(r"(<td>.*?</td>)(<td>.*?</td>)", table)
    return page, page.replace(table, "".join(f"<tr>{''.join(row)}</tr>" for row in rows(pairs)))


ARRANGEMENTS = {
    "one row": lambda pairs: [sum(pairs, ())],
    "two pairs a row": lambda pairs: [pairs[at] + pairs[at + 1] for at in (0, 2, 4)],
    "labels above": lambda pairs: zip(*pairs, strict=True),
    "labels above, twice": lambda p: [*zip(*p[:3], strict=True), *zip(*p[3:], strict=True)],
    "one cell": lambda pairs: [["<td>", re.sub("</?td>", " ", "".join(sum(pairs, ())))]],
}


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
def test_product_information_in_other_rows(arrangement):
    page, other = product_set_as(ARRANGEMENTS[arrangement])
    assert content(read_text(other)) == content(read_text(page))


def test_labels_above_their_values_without_borders():
    _, page = product_set_as(lambda pairs: zip(*pairs, strict=True))
    page = re.sub(r"(?m)^<tr><td>Tested by.*", lambda m: m[0].replace("</td><td>", " "), page)
    assert [problem.section for problem in read_text(page).problems] == ["product"]
