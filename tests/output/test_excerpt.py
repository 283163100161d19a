from sfsaudit.model.finding import Mark
from sfsaudit.output.lint.excerpt import excerpt


def drawn(quote, *marks, width=40):
    spans = [Mark(quote.index(word), quote.index(word) + len(word), label) for word, label in marks]
    return [line[0][0] for line in excerpt(quote, spans, width, "")]


def test_labels_share_a_row_where_they_fit():
    assert drawn(
        "2 nodes with 4 ports (8)", ("2", "nodes"), ("4", "ports in each"), ("8", "sum")
    ) == [
        "2 nodes with 4 ports (8)",
        "^ nodes      ^ ports in each",
        "                      ^ sum",
    ]


def test_a_long_quote_is_cut_between_words_around_each_mark():
    filler = "word " * 500
    assert drawn(f"12 {filler}48 {filler}96", ("12", "a"), ("48", "b"), ("96", "the total")) == [
        "12 word word word word word word...",
        "^^ a",
        "...word word word 48 word word word...",
        "                  ^^ b",
        "...word word word word word word 96",
        "                       the total ^^",
    ]


def test_wide_letters_and_escape_codes_keep_the_carets_in_place():
    assert drawn("\u65e5\u672c \x1b 48", ("48", "")) == ["\u65e5\u672c \ufffd 48", "       ^^"]
