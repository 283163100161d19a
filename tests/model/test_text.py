from sfsaudit.model.report import Source
from sfsaudit.model.text import Piece, Span, Text, printable

WRAPPED = Text(
    "Disk Shelf & tray",
    (Piece(0, 4, 10, 14), Piece(5, 6, 40, 46), Piece(11, 1, 46, 51), Piece(13, 4, 52, 56)),
)


def test_a_wrapped_cell_has_a_span_for_each_line():
    assert WRAPPED.spans == (Span(10, 14), Span(40, 56))


def test_a_slice_keeps_its_place_in_the_source():
    assert WRAPPED.slice(2, 7).spans == (Span(12, 14), Span(40, 42))


def test_an_entity_is_never_split():
    assert WRAPPED.slice(11, 12).spans == (Span(46, 51),)


def test_positions_count_every_kind_of_line_end_once():
    assert Source("r", "a\r\nb\rc\nd e", "").position(9) == (4, 3)


def test_escape_sequences_are_shown_not_obeyed():
    assert printable("a\x1b[2Jb\u202e") == "a\ufffd[2Jb\ufffd"
