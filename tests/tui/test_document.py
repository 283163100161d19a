import pytest
from rich.cells import cell_len

from sfsaudit.read import read_bytes
from sfsaudit.tui.document.lines import wrap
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
    wrapped = Readable(report_of(case, "fixed")).wrapped(width)
    shown = [""] * len(wrapped.passages)
    for line in wrapped.lines:
        column = 0
        for run in line.runs:
            assert run.x >= column
            text = wrapped.passages[run.passage].shown[run.start : run.end]
            shown[run.passage] += text
            column = run.x + cell_len(text)
        assert column <= width
    assert ["".join(text.split()) for text in shown] == [
        "".join(passage.shown.split()) for passage in wrapped.passages.all
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_word_on_the_screen_maps_to_its_source_and_back(layout):
    report = report_of(OF_2008, layout)
    for document in (Readable(report), Raw(report.source)):
        passages, wrapped = document.passages, document.wrapped(78)
        found = passages.search("KeelOS")
        assert len(found) > 3
        for stretch in found:
            position = stretch.first
            spans = passages.quote([stretch]).spans
            assert "".join(map(report.excerpt, spans)).lower() == "keelos"
            assert passages.covering(spans) == [stretch]
            assert passages.nearest(passages.source_offset(position)) == position
            assert wrapped.position_at(*wrapped.locate(position)) == position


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
