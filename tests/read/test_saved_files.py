"""A file as people save it reads like the clean one."""

import re

import pytest

from sfsaudit.read import read_bytes
from tests.support import reading
from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case, report_text
from tests.support.covering import covering
from tests.support.layouts import LAYOUTS, render
from tests.support.reading import content, read_text

MAIL = "From: a@example.org\nSubject: SPEC SFS2014_swbuild Result: draft 2\n\nPlease check:\n\n"


def unexpanded(text):
    """Tabs for the spaces before each tab stop, as some editors save them."""
    lines = (re.findall(".{1,8}", line) for line in text.splitlines())
    return "".join(
        "".join(re.sub("  +$", "\t", cut) if len(cut) == 8 else cut for cut in cuts) + "\n"
        for cuts in lines
    )


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "doubled line ends": lambda text: text.replace("\n", "\r\r\n"),
    "trailing blanks": lambda text: text.replace("\n", "  \n"),
    "blank lines around": lambda text: f"\n\n\n{text}\n\n \n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "form feeds": lambda text: re.sub(r"((?:.*\n){17})", "\\1\f", text),
    "mail headers": lambda text: MAIL + text,
    "title above": lambda text: "Our submission, for review\n" + text,
    "quoted": lambda text: MAIL + re.sub("(?m)^", "> ", text),
    "quoted twice": lambda text: re.sub("(?m)^", ">> ", text).replace(" \n", "\n"),
}
TEXT_HABITS = {
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs for spaces": unexpanded,
    "indented": lambda text: re.sub("(?m)^(?=.)", "    ", text),
    "signature below": lambda text: text + "\n-- \nSent from the lab\n",
}
CASES = covering((OF_2008, OF_2020), LAYOUTS)


@pytest.mark.parametrize(("name", "layout"), CASES)
def test_habits(name, layout):
    text = report_text(name, layout=layout)
    clean = content(read_text(text))
    for habit, save in {**HABITS, **(TEXT_HABITS if layout != "html" else {})}.items():
        report = read_text(save(text))
        assert (report.layout, content(report)) == (layout, clean), habit
        reading.assert_tied_to_source(report)


@pytest.mark.parametrize("layout", ["fixed", "html", "page-text"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(layout, encoding):
    text = report_text(OF_2020, ("Paderborn", "Würzburg"), layout=layout)
    report = read_bytes(text.encode(encoding), "report")
    assert report.source.text == text
    assert content(report) == content(read_text(text))


@pytest.mark.parametrize(("name", "layout"), CASES)
def test_upper_case_headings(name, layout):
    case = load_case(name)
    clean = content(read_text(render(case, layout)))
    for block in case["blocks"]:
        block.update({key: block[key].upper() for key in ("h1", "h2") if key in block})
    shouted = content(read_text(render(case, layout)))
    assert shouted == {**clean, "titles": shouted["titles"]}
    assert shouted["titles"][: len(clean["titles"])] == clean["titles"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_thousands_separators(layout):
    case = load_case(OF_2014)
    clean = read_text(render(case, layout))
    for kind in ("performance", "memory"):
        for row in reading.table_of(case, kind)["rows"]:
            row[:] = [f"{int(cell):,}" if cell.isdigit() else cell for cell in row]
    reading.table_of(case, "memory")["total"], case["value"] = ["3,168"], "1,600"
    report = read_text(render(case, layout))
    assert not report.problems
    assert content(report)["curve"] == content(clean)["curve"]
    assert report.headline.value.number == 1600
    table = next(report.tables("memory"))[1]
    assert [row["total"].number for row in (*table.rows, table.total)] == [1536, 64, 1536, 32, 3168]


@pytest.mark.parametrize("name", [OF_2008, OF_2014])
@pytest.mark.parametrize("layout", ["fixed", "squeezed", "page-text", "tabbed"])
def test_blank_lines_removed(name, layout):
    text = report_text(name, layout=layout)
    assert content(read_text(re.sub("\n+", "\n", text))) == content(read_text(text))


@pytest.mark.parametrize("name", [OF_2008, OF_2014])
def test_one_line_folded_by_a_mail_program(name):
    text = report_text(name, layout="flat")
    folded = re.sub(r"(.{1,72})(?: |$)", "\\1\n", text)
    assert content(read_text(folded)) == content(read_text(text))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("word", ["Paderborn®", "Würzburg", "“Paderborn”", "€5"])
def test_one_odd_character_decides_the_encoding(word, encoding):
    text = report_text(OF_2020, ("Paderborn", word))
    assert read_bytes(text.encode(encoding), "report").source.text == text


@pytest.mark.parametrize(
    "start", ["\ufeff", '<meta charset="latin-1">', "Ã©Â® " * 900, "\x85\r\r\n", "┌─┬─┐" * 900]
)
def test_a_snapshot_comes_back_exactly(start):
    text = start + "\n" + report_text(OF_2020)
    assert read_bytes(b"\xef\xbb\xbf" + text.encode(), "report").source.text == text
