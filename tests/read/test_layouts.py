"""Each layout gives the report that was printed."""

import copy
import re
from collections import Counter
from itertools import chain

import pytest

from sfsaudit.model.report import Fields, Table
from tests.support import layouts, reading
from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case, report_text
from tests.support.layouts import LAYOUTS, render
from tests.support.reading import INTACT, NAMES, read_case, read_text, table_of
from tests.support.shared import PUBLISHED, published_case, published_path

every_layout = pytest.mark.parametrize("layout", LAYOUTS)
every_case = pytest.mark.parametrize("name", NAMES)
LEAST_SHARE = {"fixed": 0.99, "squeezed": 0.95, "flat": 0.92, "page-text": 0.9}


def assert_read(report, case):
    headline = report.headline
    assert (headline.vendor.text, headline.product.text) == (case["vendor"], case["product"])
    assert (headline.value.text, headline.response_time.text) == (case["value"], case["ort"])
    assert (report.benchmark, headline.unit) == (case["benchmark"], case["unit"])
    assert (report.generated and report.generated.text) == case["generated"]
    assert len(report.curve) == len(table_of(case, "performance")["rows"])
    assert reading.fields(report) == reading.true_fields(case)
    assert reading.prose(report) == reading.true_prose(case)
    assert not report.problems
    truth = reading.true_cells(case)
    right = Counter(chain(*truth)) & Counter(chain(*reading.cells(report)))
    assert right.total() / sum(map(len, truth)) >= LEAST_SHARE.get(report.layout, 1)
    printed = [block for block in case["blocks"] if "table" in block]
    for table, block in list(zip(reading.blocks(report, Table), printed, strict=True))[1:]:
        for index, column in enumerate(table.columns):
            if column.typed or report.layout in ("html", "tabbed"):
                read = [row.cells[index].text for row in table.rows]
                assert read == [" ".join(row[index].split()) for row in block["rows"]]
    reading.assert_tied_to_source(report)


@every_case
@every_layout
def test_fictional_reports(name, layout):
    case = load_case(name)
    report = read_case(case, layout)
    assert (report.layout, report.generation) == (layout, case["generation"])
    assert_read(report, case)


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_reports_as_found(name):
    assert_read(read_text(published_path(name).read_text("utf-8")), published_case(name))


def test_words_broken_by_a_narrow_column_are_whole_again():
    report = read_text(published_path("hp-2008").read_text("utf-8"))
    assert ["vx_ninode", "6200000"] in [row[:2] for row in reading.cells(report, "tuning")]
    report = read_text(published_path("e8-2014").read_text("utf-8"))
    model = reading.rows(report, "bom")[4]["model"]
    assert model.text == "MSN2700-CS2F"
    assert [report.excerpt(span) for span in model.spans] == ["MSN2700-CS", "2F"]


@every_case
@pytest.mark.parametrize("align", ["^", ">", "<^>", ">^<"])
def test_cells_aligned_any_way(name, align, monkeypatch):
    expected = reading.content(read_case(load_case(name)))
    left_aligned = layouts._row

    def aligned(cells, widths, dialect, usual, low=False):
        chosen = usual if usual == "><<" else (align * 6)[: len(widths)]
        return left_aligned(cells, widths, dialect, chosen, low)

    monkeypatch.setattr(layouts, "_row", aligned)
    assert reading.content(read_case(load_case(name))) == expected


def test_a_row_edited_out_of_line_is_still_read():
    text = report_text(OF_2014).replace("Load generator RAM        96", "Load generator RAM 96")
    assert ["Load generator RAM", "96", "16", "V", "1536"] in reading.cells(read_text(text))


@every_layout
def test_repeated_sections_keep_their_variant(layout):
    report = read_case(load_case(OF_2020), layout)
    assert [(s.title, s.variant) for s in report.find("memory", "memory_notes")] == [
        ("Memory - Physical", "physical"),
        ("Memory Notes", "physical"),
        ("Memory - Virtual", "virtual"),
        ("Memory Notes", "virtual"),
    ]
    assert [table.total["total"].text for _, table in report.tables("memory")] == ["7680", "3856"]
    captions = [table.caption.text for _, table in report.tables("tuning")]
    assert captions == ["Storage servers and hypervisor hosts", "NVMe SSDs", "SkeinFS servers"]


@every_layout
@pytest.mark.parametrize("caption", ["Stable Storage", "Memory", "Performance"])
def test_a_box_may_hold_a_title_of_the_form(layout, caption):
    case = load_case(OF_2020)
    next(block for block in case["blocks"] if block.get("box") == "NVMe SSDs")["box"] = caption
    assert_read(read_case(case, layout), case)


@every_layout
def test_several_load_generator_types(layout):
    case = load_case(OF_2008)
    at = reading.index_of(case, "Load Generators") + 1
    second = copy.deepcopy(case["blocks"][at])
    second["pairs"][0][1] = "LG2"
    second["pairs"][2][1] = "Intel Xeon E5620 " + "with a long remark on the processor " * 4
    case["blocks"].insert(at + 1, second)
    report = read_case(case, layout)
    assert reading.fields(report) == reading.true_fields(case)
    assert [type(block) for block in report.find("load_generators")[0].blocks] == [Fields, Fields]


@every_layout
@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("Licensee Locations", "San Jose, CA\nUSA"),
        ("Licensee Locations", "Research Triangle Park, North Carolina"),
        ("Licensee Locations", "Austin, TX\nPune, India"),
        ("Licensee Locations", "Singapore"),
        ("Date Tested", "May 28th, 2024"),
        ("SFS License Number", "000063"),
        ("Total Exported Capacity", "81920 GB (both volumes together)"),
        ("Fileset Size", "11250.0 GB (at the peak)"),
        ("Other Software", ""),
        ("Filesystem Creation Options", "mkfs -o " + ",".join(f"opt{n}=on" for n in range(14))),
        ("Filesystem Config", "Each is striped over high-capacity read/write groups. " * 16),
    ],
)
def test_values_of_labels(layout, label, value):
    case = load_case(OF_2008)
    reading.pair_of(case, label)[1] = value
    assert_read(read_case(case, layout), case)


@every_layout
def test_prose_broken_at_slashes(layout):
    case = load_case(OF_2008)
    sentence = "It serves I/O over TCP/IP from /vol/data and logs to /var/log/messages."
    paragraphs = [{"text": f"{'x' * pad} is one. {sentence}"} for pad in range(8, 64)]
    at = reading.index_of(case, "Other Notes") + 1
    case["blocks"][at:at] = paragraphs
    assert reading.prose(read_case(case, layout)) == reading.true_prose(case)


@every_layout
def test_an_unknown_section_is_kept_as_prose(layout):
    case = load_case(OF_2014)
    at = reading.index_of(case, "Component Software")
    case["blocks"][at:at] = [{"h1": "Energy Use"}, {"text": "The rack drew 4 kW."}]
    report = read_case(case, layout)
    assert "The rack drew 4 kW." in reading.prose(report)
    assert not report.problems
    if layout not in ("page-text", "tabbed"):
        assert [section.title for section in report.find("unknown")] == ["Energy Use"]


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout != "flat"])
def test_prose_below_a_table_is_no_row(layout):
    case = load_case(OF_2014)
    at = case["blocks"].index(table_of(case, "switches")) + 1
    case["blocks"].insert(at, {"text": "The management switch is not listed, and carried no load."})
    assert_read(read_case(case, layout), case)


@every_layout
def test_mistakes_are_read_as_printed(layout):
    case = load_case(OF_2014)
    memory, parts = table_of(case, "memory"), table_of(case, "bom")
    memory["rows"][0][4], memory["total"] = "1563", ["3186"]
    memory["rows"][1][1:3] = ["4", "16"]
    del parts["rows"][3]
    parts["rows"][6][0] = parts["rows"][5][0]
    del table_of(case, "performance")["rows"][4]
    report = read_case(case, layout)
    assert_read(report, case)
    assert next(report.tables("memory"))[1].total["total"].text == "3186"


@every_layout
@pytest.mark.parametrize("ports", ["N/A", "dynamic", "None", "2.5"])
def test_stand_ins_for_a_figure(layout, ports):
    case = load_case(OF_2014)
    table_of(case, "switches")["rows"][0][3] = ports
    assert_read(read_case(case, layout), case)


@every_layout
def test_a_figure_wider_than_its_column(layout):
    case = load_case(OF_2008)
    parts, disks = table_of(case, "bom"), table_of(case, "disks")
    parts["rows"][2][1] = "1152"
    disks["rows"][0][1:], disks["total"] = ["11520", "1091.4 TB"], ["11532", "1091.6 TB"]
    parts["widths"], disks["widths"] = [3, 3, 12, 8, 8, 41], [68, 4, 6]
    report = read_case(case, layout)
    assert_read(report, case)
    assert reading.texts(next(report.tables("disks"))[1].total) == ["Total", *disks["total"]]


@pytest.mark.parametrize("layout", ["fixed", "html", "tabbed", "squeezed", "page-text"])
def test_an_empty_typed_cell(layout):
    case = load_case(OF_2014)
    table_of(case, "bom")["rows"][2][1] = ""
    assert_read(read_case(case, layout), case)


@every_layout
def test_an_empty_table(layout):
    case = load_case(OF_2008)
    table_of(case, "tuning")["rows"] = []
    assert_read(read_case(case, layout), case)


@pytest.mark.parametrize("layout", [*INTACT, "page-text"])
def test_columns_in_another_order(layout, monkeypatch):
    case = load_case(OF_2014)
    titles = "Description|Number of Instances|Size in GiB|Nonvolatile|Total GiB"
    monkeypatch.setitem(layouts.HEADERS_2014, "memory", titles)
    _, row = next(read_case(case, layout).rows("memory"))
    assert (row["instances"].text, row["size"].text) == ("384", "4")


@pytest.mark.parametrize("layout", ["tabbed", "page-text", "html"])
def test_a_line_break_inside_a_cell(layout):
    case = load_case(OF_2014)
    row = table_of(case, "bom")["rows"][0]
    row[5] = row[5].replace(" Per node", "\nPer node").replace(" 2 x Xeon", "\n2 x Xeon")
    assert_read(read_case(case, layout), case)


@pytest.mark.parametrize("layout", ["page-text", "tabbed", "fixed"])
@pytest.mark.parametrize(
    ("name", "lost"),
    [
        (OF_2008, "Memory"),
        (OF_2008, "Performance"),
        (OF_2008, "Server Software"),
        (OF_2008, "Disks and Filesystems"),
        (OF_2014, "Product and Test Information"),
        (OF_2014, "Switches - Physical"),
        (OF_2020, "Memory - Virtual"),
    ],
)
def test_a_lost_heading_loses_nothing(layout, name, lost):
    case = load_case(name)
    del case["blocks"][reading.index_of(case, lost)]
    if layout == "fixed" and lost.startswith("Product"):
        case["blocks"] = [block for block in case["blocks"] if block.get("box") != case["product"]]
    report = read_case(case, layout)
    assert_read(report, case)
    assert sum(section.heading is None for section in report.sections) == 1


@pytest.mark.parametrize("layout", ["page-text", "tabbed"])
@every_case
def test_lost_column_titles(layout, name):
    titles = r"(?m)^(?:Item No|Description|LG No|Name|Parameter Name)[ \t](?:[A-Z]).*\n"
    assert_read(read_text(re.sub(titles, "", report_text(name, layout=layout))), load_case(name))


@every_layout
@every_case
def test_a_lost_title_line(layout, name):
    text = re.sub(
        r"(?:<h1>)?SPEC[^\n=<]*? Result(?!:)(?:</h1>)?", "", render(load_case(name), layout)
    )
    assert_read(read_text(text), load_case(name))


def test_a_lost_vendor_line():
    text = re.sub(
        r"Tarnwick Data Systems, Inc. : .*\n", "", report_text(OF_2008, layout="page-text")
    )
    headline = read_text(text).headline
    assert (headline.vendor.text, headline.product.text, headline.value.text) == ("", "", "96184")


def test_a_border_that_could_lie_elsewhere_is_marked():
    case = load_case(OF_2014)
    table_of(case, "transport")["rows"][0] = ["1", "Ethernet 100", "4", "8 in all"]
    unsure = reading.rows(read_case(case, "page-text"), "network")[0]
    assert unsure["ports"].guessed
    assert not unsure["item"].guessed
    for layout in INTACT:
        tables = reading.blocks(read_case(case, layout), Table)
        assert not any(cell.guessed for t in tables for row in t.rows for cell in row.cells)


def test_a_fileset_size_with_no_prose_after_it():
    case = load_case(OF_2008)
    at = reading.index_of(case, "Network Configuration")
    while "text" in case["blocks"][at - 1]:
        del case["blocks"][(at := at - 1)]
    assert reading.fields(read_case(case, "flat")) == reading.true_fields(case)
