"""The formatter's markup is unknown, so none may matter."""

import re
from html import escape

import pytest

from tests.support import reading
from tests.support.cases import report_text
from tests.support.covering import covering
from tests.support.reading import NAMES, content, read_text

MENU = "".join(
    f'<li><a href="#s{n}">{title}</a>'
    for n, title in enumerate(["Performance", "Memory", "Stable Storage", "Other Notes"])
)
CODE = "<script>if (a<b) x = '<td>9</td>'</script><style>td { color: red }</style><!-- <p>old -->"


def in_body(page, before, after=""):
    return page.replace("<body>", f"<body>{before}").replace("</body>", f"{after}</body>")


MARKUP = {
    "unclosed": lambda page: re.sub(r"</(?:td|th|tr|p|body|html)>", "", page),
    "upper case": lambda page: re.sub(r"</?\w+", lambda tag: tag[0].upper(), page),
    "headings as divs": lambda page: re.sub(r"<(/?)h\d>", r"<\1div>", page),
    "headings of one level": lambda page: re.sub(r"<(/?)h\d>", r"<\1h4>", page),
    "headings as tables": lambda page: re.sub(
        r"<h\d>(.*?)</h\d>", r"<table><tr><td><b><a name=x>\1</a></b></td></tr></table>", page
    ),
    "headings in bold": lambda page: re.sub(r"<h\d>(.*?)</h\d>", r"<br><b>\1</b><br>", page),
    "no th": lambda page: re.sub(r"<(/?)th\b", r"<\1td", page),
    "table parts": lambda page: page.replace("<table>", '<table class="a">\n<tbody>'),
    "indented": lambda page: re.sub(r"(</?t[dhr][^>]*>)", r"\n\t  \1\n   ", page),
    "wrapped": lambda page: re.sub(r"(\w) (\w)", "\\1\n\\2", page),
    "blocks in cells": lambda page: re.sub(r"<td>(.*?)</td>", r"<td><p>\1</p></td>", page),
    "inline tags": lambda page: re.sub(r"(?<=>)(\w)(\w)", r"<b>\1</b><font>\2</font>", page),
    "entities": lambda page: page.replace("GB", "&#71;&#x42;").replace(" of ", "&nbsp;of "),
    "filled cells": lambda page: page.replace("<td></td>", "<td>&nbsp;</td>"),
    "code": lambda page: page.replace("<h2>", f"{CODE}<h2>"),
    "odd comments": lambda page: page.replace(
        "<h2>", "<!--><!-- a -- > <td>1 --!><![CDATA[x]]><![if x]></ td><?php ?><h2>"
    ),
    "markup in the title": lambda page: page.replace("</title>", " <!-- <body><td>9</title>"),
    "unclosed title": lambda page: page.replace("</title>", ""),
    "elements that show nothing": lambda page: page.replace(
        "<h2>",
        "<noframes><p>Old</noframes><noembed><!--</noembed><iframe><table></iframe >"
        "<script src='a>b'/><style>x</style media><h2>",
    ),
    "a tag in an attribute": lambda page: page.replace("<td>", '<td title="<title> <!--">'),
    "odd attributes": lambda page: page.replace("</td>", '</td a=">">').replace(
        "<td>", "<td b==c d='>' e=f/ >"
    ),
    "layout table": lambda page: in_body(
        page, f"<table><tr><td><ul>{MENU}</ul><td><table><tr><td>", "</table></table>"
    ),
    "menu below the headline": lambda page: page.replace("<h2>", f"<ul>{MENU}</ul><h2>", 1),
    "navigation": lambda page: page.replace("<h2>", "<nav>Home | Results</nav><h2>"),
    "site footer": lambda page: in_body(page, "", "<div>Contact | Site map</div>"),
    "fragment": lambda page: page[page.index("<h1>") : page.index("</body>")],
    "xhtml": lambda page: '<?xml version="1.0"?>\n' + page.replace("<br>", "<br />"),
    "one line": lambda page: page.replace("\n", ""),
    "prose in tables": lambda page: re.sub(
        r"<p>(.*?)</p>", r"<table><tr><td>\1</td></tr></table>", page
    ),
}


@pytest.mark.parametrize(("name", "markup"), covering(NAMES, MARKUP))
def test_markup(name, markup):
    page = report_text(name, layout="html")
    report = read_text(MARKUP[markup](page))
    assert (report.layout, content(report)) == ("html", content(read_text(page)))
    reading.assert_tied_to_source(report)


@pytest.mark.parametrize("name", NAMES)
def test_the_text_report_inside_a_page(name):
    text = report_text(name)
    report = read_text(f"<html><body><pre>\n{escape(text)}</pre></body></html>")
    assert content(report) == content(read_text(text))
    reading.assert_tied_to_source(report)


def test_markup_quoted_in_a_text_report_is_text():
    text = report_text(NAMES[1], ("No other hardware changes.", "See <table> and <td>."))
    report = read_text(text)
    assert report.layout == "fixed"
    assert "See <table> and <td>." in reading.prose(report)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: f"<xmp>\n{text}</xmp></body></html>",
        lambda text: f"<plaintext>\n{text}",
        lambda text: f"<textarea\nrows=9>\n{text.replace('&', '&amp;')}</TEXTAREA></body></html>",
    ],
    ids=["xmp", "plaintext", "textarea"],
)
def test_the_text_report_in_an_element_that_holds_no_markup(wrap):
    remark = "Set <b> to <!-- 2 &lt; 3."
    text = report_text(NAMES[1], ("No other hardware changes.", remark))
    report = read_text("<html><body>" + wrap(text))
    assert remark in reading.prose(report)
    assert content(report) == content(read_text(text))
    reading.assert_tied_to_source(report)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("384<sup>1</sup>", "384¹"),
        ("384<SUP><a href=#n>12</a></SUP>", "384¹²"),
        ("384<sup>&#50;</sup>", "384²"),
        ("384<sup>(a)</sup>", "384⁽ᵃ⁾"),
        ("384<sup>1", "384¹"),
    ],
)
def test_a_superscript_is_no_digit(markup, text):
    page = report_text(NAMES[1], layout="html").replace("<td>384</td>", f"<td>{markup}</td>")
    report = read_text(page)
    assert reading.cells(report, "memory")[0][1:3] == [text, "4"]
    reading.assert_tied_to_source(report)


def test_a_raised_ordinal_or_trademark_stays_plain():
    page = report_text(NAMES[1], layout="html")
    page = page.replace("No other hardware", "No 2<sup>nd</sup> Xeon<sup>(R)</sup>")
    assert "No 2nd Xeon(R) changes." in reading.prose(read_text(page))
