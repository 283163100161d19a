import pytest
from rich.cells import cell_len

from sfsaudit.read import read_bytes
from sfsaudit.tui.document.lines import wrap
from sfsaudit.tui.document.passages import Position
from sfsaudit.tui.document.raw import Raw
from sfsaudit.tui.document.readable import Readable
from sfsaudit.tui.widgets.curve import round_ticks
from tests.support.cases import OF_2008, OF_2014, OF_2020, report_text
from tests.support.layouts import LAYOUTS


def report_of(case, layout):
    return read_bytes(report_text(case, layout=layout).encode(), "r.txt")


@pytest.mark.parametrize("width", [40, 78, 158])
@pytest.mark.parametrize("case", [OF_2008, OF_2014, OF_2020])
def test_every_character_is_shown_once_and_inside_the_window(case, width):
    sheet = Readable(report_of(case, "fixed")).sheet(width)
    shown = [""] * len(sheet.passages)
    for line in sheet.lines:
        column = 0
        for x, number, start, end in line.runs:
            assert x >= column
            shown[number] += sheet.passages[number].shown[start:end]
            column = x + cell_len(sheet.passages[number].shown[start:end])
        assert column <= width
    assert ["".join(text.split()) for text in shown] == [
        "".join(passage.shown.split()) for passage in sheet.passages.all
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_word_on_the_screen_maps_to_its_source_and_back(layout):
    report = report_of(OF_2008, layout)
    for document in (Readable(report), Raw(report.source)):
        passages, sheet = document.passages, document.sheet(78)
        found = passages.search("KeelOS")
        assert len(found) > 3
        for stretch in found:
            position = Position(stretch.passage, stretch.start)
            spans = passages.quote([stretch]).spans
            assert "".join(map(report.excerpt, spans)).lower() == "keelos"
            assert passages.covering(spans) == [stretch]
            assert passages.nearest(passages.source_offset(position)) == position
            assert sheet.position_at(*sheet.locate(position)) == position


def test_what_was_cut_off_is_said_in_the_report():
    text = report_text(OF_2014)
    report = read_bytes(text[: text.index("Memory Notes")].encode(), "r.txt")
    shown = [passage.shown for passage in Readable(report).passages.all]
    assert report.problems
    assert all(f"Not read: {problem.message}" in shown for problem in report.problems)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("", [""]),
        ("one two three", ["one two", "three"]),
        ("/vol/a,/vol/b", ["/vol/a,/", "vol/b"]),
        ("abcdefghij", ["abcdefgh", "ij"]),
        ("日本語日本語", ["日本語日", "本語"]),
    ],
)
def test_wrapping(text, lines):
    assert [text[start:end] for start, end in wrap(text, 8)] == lines


def test_ticks_are_round_even_for_a_flat_curve():
    assert round_ticks(96184, 6) == [0, 20000, 40000, 60000, 80000]
    assert round_ticks(0, 6) == [0, 0.2]
