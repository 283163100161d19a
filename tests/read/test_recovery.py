"""Recovered cells: bills of materials as vendors write them, and prose below tables."""

import re
from collections import Counter

import pytest

from benchmarks import cells
from sfsaudit.model.report import Paragraph
from sfsaudit.read.words.wrapping import soft_breaks
from tests.support import reading
from tests.support.cases import CASES, OF_2008, OF_2014, load_case
from tests.support.layouts import LAYOUTS, render
from tests.support.reading import read_case, read_text, table_of

flattened = pytest.mark.parametrize("layout", ["flat", "squeezed"])


def with_bill(name, *rows):
    case = load_case(name)
    table_of(case, "bom")["rows"] = [[str(n), *row.split("|")] for n, row in enumerate(rows, 1)]
    return case


def without_blank_lines(case, layout):
    return read_text(re.sub(r"\n+", "\n", render(case, layout)))


def test_bills_that_the_weights_have_not_seen():
    counts = cells.score(cells.cases_in(CASES / "bills/unfitted.json"), ("flat", "page-text"))
    for layout, least in (("flat", 0.85), ("page-text", 0.94)):
        exact = sum(count for (_, is_right, _), count in counts[layout].items() if is_right)
        assert exact / counts[layout].total() >= least
    both = sum(counts.values(), Counter())
    assert both[False, False, True] >= 9 * both[False, False, False]
    assert both[False, True, True] < both[False, True, False]
    assert not both[True, False, True] + both[True, False, False]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_part_number_broken_before_its_hyphen(layout):
    case = with_bill(OF_2014, "2|Switch|Orvane|QW6810-48SQ-EI|Carries the traffic of all clients")
    assert reading.rows(read_case(case, layout), "bom")[0]["model"].text == "QW6810-48SQ-EI"


@pytest.mark.parametrize(
    ("word", "breaks"), [("X100-AB-CD", (4, 8)), ("dual-port", (5,)), ("X100-12", ())]
)
def test_where_the_formatter_of_2014_breaks_a_word(word, breaks):
    assert soft_breaks(word, "2014") == breaks


@flattened
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((OF_2014, kind) for kind in ("bom", "software", "storage", "switches", "processing")),
        *((OF_2008, kind) for kind in ("disks", "network", "test_bom")),
    ],
)
@pytest.mark.parametrize(
    "prose",
    [
        "The management switch is not listed, and carried no load.",
        "All parts came from stock and were left as they arrived. No firmware was changed, and 2 "
        "spare drives stayed in their boxes.",
    ],
)
def test_prose_right_below_a_table(layout, name, kind, prose):
    case = load_case(name)
    table = table_of(case, kind)
    table["rows"][-1] = [
        cell.replace(".", "") if " " in cell and not cell[-1].isupper() else cell
        for cell in table["rows"][-1]
    ]
    expected = reading.cells(without_blank_lines(case, layout))
    case["blocks"].insert(case["blocks"].index(table) + 1, {"text": prose})
    report = without_blank_lines(case, layout)
    assert reading.cells(report) == expected
    assert prose in [block.body.text for block in reading.blocks(report, Paragraph)]
    assert not report.problems


@flattened
@pytest.mark.parametrize(
    "text",
    [
        "The switch is shared by all of the nodes and load generators in the rack.",
        "48 ports of 25GbE. The switch is shared by all of the nodes in the rack.",
    ],
)
def test_sentences_in_the_last_cell_stay_there(layout, text):
    first = "4|Storage Node|Orvane|SN-400|2U node with 24 drives"
    case = with_bill(OF_2014, first, f"1|Top of Rack Switch|Halden|HS-4825|{text}")
    assert reading.cells(without_blank_lines(case, layout), "bom") == table_of(case, "bom")["rows"]


def test_a_last_sentence_that_could_be_prose_leaves_its_cell_guessed():
    text = "48 ports of 25GbE. The switch is shared by all of the nodes in the rack."
    first = "4|Storage Node|Orvane|SN-400|2U node with 24 drives"
    row = reading.rows(
        read_case(with_bill(OF_2014, first, f"1|Switch|Halden|HS-4825|{text}"), "flat"), "bom"
    )[1]
    assert (row["description"].guessed, row["qty"].guessed) == (True, False)


@pytest.mark.parametrize("layout", ["flat", "squeezed", "page-text"])
def test_figures_that_their_types_fix_are_not_guessed(layout):
    for name in reading.NAMES:
        rows = reading.rows(read_case(load_case(name), layout), "memory")
        assert not [row["total"].text for row in rows if row["total"].guessed]


def test_a_flag_is_no_start_of_prose():
    case = load_case(OF_2014)
    row = table_of(case, "storage")["rows"][-1]
    row[1:] = [
        "480 GB SSD for the operating system and for images, holds no data",
        "RAID 1",
        "No",
        "28",
    ]
    assert reading.cells(read_case(case, "flat"), "storage")[-1] == row
