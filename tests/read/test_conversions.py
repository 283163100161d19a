"""A page that a program converted gives the page's result."""

import re
from functools import cache

import pytest

from sfsaudit.engine.run import audit
from sfsaudit.model.errors import UnreadableError
from sfsaudit.output.report_json import report_json
from sfsaudit.read import limits, read_bytes, read_path
from tests.support import reading
from tests.support.cases import OF_2014, report_text
from tests.support.linting import validated
from tests.support.reading import content, read_text
from tests.support.saving import CONVERSIONS, SAVED, page_of, saved_text

every_conversion = pytest.mark.parametrize("name", CONVERSIONS)
TEXTS = [name for name in CONVERSIONS if name.endswith((".txt", ".md"))]
EXACT = [name for name in CONVERSIONS if re.search("pandoc|python|markdownify|printed|page", name)]
PRINTOUT = "allflash-2014.pdftotext.txt"
PRINTED = saved_text(PRINTOUT)


@cache
def read_saved(name):
    return read_path(SAVED / name)


@cache
def serious(report):
    return {(f.severity, f.rule) for f in audit(report).findings if f.severity != "note"}


def figures(report):
    rows = reading.rows(report)
    return [
        cell.text for row in rows for c, cell in zip(row.columns, row.cells, strict=True) if c.typed
    ]


@every_conversion
def test_the_errors_of_the_page_and_nothing_more(name):
    report, page = read_saved(name), read_saved(page_of(name))
    assert {one for one in serious(page) if one[0] == "error"} <= serious(report) <= serious(page)
    assert figures(report) == figures(page)
    for part in ("headline", "titles", "fields", "totals", "problems"):
        assert content(report)[part] == content(page)[part]
    reading.assert_tied_to_source(report)
    validated(report_json(report), "report")


@pytest.mark.parametrize("name", EXACT)
def test_where_borders_survive_everything_is_read_exactly(name):
    assert content(read_saved(name)) == content(read_saved(page_of(name)))


@pytest.mark.parametrize("name", [name for name in TEXTS if "borders" not in name])
def test_a_wrong_cell_is_marked_as_guessed(name):
    report, page = read_saved(name), read_saved(page_of(name))
    cells = [cell for row in reading.rows(report) for cell in row.cells]
    true = [text for row in reading.cells(page) for text in row]
    for cell, text in zip(cells, true, strict=True):
        assert cell.guessed or cell.text.replace(" ", "") == text.replace(" ", "")


@every_conversion
def test_a_snapshot_reads_like_its_file(name):
    report = read_saved(name)
    again = read_bytes(report.source.text.encode("utf-8-sig"), name)
    assert (again.source.text, again.sections) == (report.source.text, report.sections)


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "no trailing blanks": lambda text: re.sub(r"(?m) +$", "", text),
    "title above": lambda text: "For review\n\n" + text,
    "quoted": lambda text: re.sub("(?m)^", "> ", text),
}


@pytest.mark.parametrize("name", [name for name in TEXTS if "dualhead" in name])
def test_habits(name):
    text, clean = saved_text(name), content(read_saved(name))
    for habit, save in HABITS.items():
        assert content(read_text(save(text))) == clean, habit


@pytest.mark.parametrize(
    ("name", "layout"),
    [("w3m.txt", "aligned"), ("pandoc-gfm.txt", "bordered"), ("mail.eml", "fixed")],
)
def test_layout_names(name, layout):
    assert read_saved(f"allflash-2014.{name}").layout == layout


def test_page_headers_and_footers_are_no_part_of_the_report():
    prose = reading.prose(read_saved(PRINTOUT))
    assert "Flash copy then keeps for 12 months unpowered." in prose
    assert "example.org" not in prose


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\f", ""),
        lambda text: text.replace("9:44", "9:43", 2),
        lambda text: re.sub(r"(?m)(\d)/6$", r"Page \1 of 6", text),
    ],
    ids=["no form feeds", "the clock ticks", "another counter"],
)
def test_other_page_furniture(change):
    assert content(read_text(change(PRINTED))) == content(read_saved(PRINTOUT))


@pytest.mark.parametrize("rule", ["━", "_", "=", "-"])
def test_rules_between_sections_and_a_graph_beside_the_curve(rule):
    text = saved_text("allflash-2014.w3m.txt")
    titles = "Performance|Product and Test Information|Component Software|Memory - Physical"
    decorated = re.sub(rf"(?m)^({titles})$", rule * 79 + r"\n\n\1", text)
    decorated = decorated.replace("400014  5203", "400014  5203   [Performance Graph]")
    assert content(read_text(decorated)) == content(read_text(text))


@pytest.mark.parametrize(
    "link", ["[Memory -\nPhysical](a.html)", '<a id="m">Memory -\nPhysical</a>']
)
def test_a_heading_that_was_wrapped_inside_its_link(link):
    text = saved_text("allflash-2014.pandoc-gfm.txt")
    linked = text.replace("## Memory - Physical", f"## {link}")
    assert linked != text
    assert content(read_text(linked)) == content(read_text(text))


def test_a_last_row_that_stands_apart_and_fills_its_columns():
    row = "snapshot.schedule none Default is hourly"
    text = re.sub(r"snapshot.schedule .*", f"\n   {row}\n", PRINTED)
    assert row in [" ".join(cells) for cells in reading.cells(read_text(text), "tuning")]


def test_a_rule_of_stars_is_no_heading():
    text = saved_text("genome-2020.python-html2text.md")
    assert content(read_text(text.replace("\n## ", "\n* * *\n\n## "))) == content(read_text(text))


def test_a_header_that_printing_repeats_does_not_split_the_table():
    text = saved_text("allflash-2014.w3m.txt")
    header = re.search(r".*Size in GiB.*\n", text)[0]
    paged = text.replace("Load generator RAM", f"\n\f{header}Load generator RAM")
    assert content(read_text(paged)) == content(read_text(text))


def test_a_missing_page_is_named_and_gives_no_sum():
    text = report_text(OF_2014).replace("Load generator RAM", "\fLoad generator RAM")
    first, rest = text.replace("Prime client RAM", "\fPrime client RAM").split("\f")[::2]
    report = read_text(f"{first}\nPage 1 of 3\n\f{rest}\nPage 3 of 3\n\f")
    assert ["page is missing" in problem.message for problem in report.problems] == [True]
    assert {rule for level, rule in serious(report) if level == "error"} == {"form.unreadable"}


def test_a_table_that_the_edge_of_the_paper_cut_gives_no_sum():
    text = saved_text("allflash-2014.w3m.txt")
    table = re.search(r"(?s) +Description +Size in GiB.*?3168", text)[0]
    report = read_text(text.replace(table, re.sub(r"(?m)^(.{65}).*", r"\1", table)))
    assert [problem.section for problem in report.problems] == ["memory"]
    assert not [rule for _, rule in serious(report) if rule.startswith("memory.")]


@pytest.mark.parametrize(
    ("name", "markup", "text"),
    [
        ("pandoc-gfm.txt", r"**384**", "384"),
        ("pandoc-gfm.txt", r"[384](https://example.org/a_(b))", "384"),
        ("pandoc-gfm.txt", r"384\*", "384*"),
        ("pandoc-gfm.txt", "384<sup>1</sup>", "384¹"),
        ("pandoc-gfm.txt", "384^1^", "384¹"),
        ("pandoc-gfm.txt", r"384 (a\|b &amp; c)", "384 (a|b & c)"),
        ("w3m.txt", "\x1b[1;31m384\x1b[0m  ", "384"),
        ("w3m.txt", "384^1", "384¹"),
        ("html2text.txt", "3\b38\b84\b4  ", "384"),
    ],
)
def test_markup_in_a_cell(name, markup, text):
    old = saved_text(f"allflash-2014.{name}")
    new = re.sub(r"(node DRAM[ |]+)384  ", lambda found: found[1] + markup, old)
    assert new != old
    assert reading.cells(read_text(new), "memory")[0][1:] == [text, "4", "V", "1536"]


@pytest.mark.parametrize("name", ["w3m.txt", "pandoc-gfm.txt"])
def test_too_many_lines(name):
    text = saved_text(f"allflash-2014.{name}") + "more\n" * limits.CONVERTED_LINES
    with pytest.raises(UnreadableError, match="10,000 lines"):
        read_text(text)
