import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sfsaudit.prose.tokens.phrases import highlights, stem, tokens


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("(13) 600 GB SAS disks", [("count", "13"), ("size", "600 GB")]),
        ("24 x 750GB", [("times", "24"), ("size", "750 GB")]),
        ("24\u00d7750GB", [("times", "24"), ("size", "750 GB")]),
        ("[2] .75 TB", [("count", "2"), ("size", "0.75 TB")]),
        ("two (2) modules", [("count", "2")]),
        ("twenty-two disks, a dozen SSDs", [("count", "22"), ("count", "12")]),
        ("one hundred twenty tenants", [("count", "120")]),
        ("1,024 GIB", [("size", "1024 GiB")]),
        ("2 100 GbE ports", [("count", "2"), ("speed", "100 Gb/s")]),
        ("a 72-hour battery", [("duration", "72 h")]),
        ("4 SSDs", [("count", "4")]),
    ],
)
def test_figures(text, phrases):
    assert [(t.kind, str(t.quantity)) for t in tokens(text) if t.quantity] == phrases


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("22+2", "layout"),
        ("14D+2P", "layout"),
        ("RAID 10", "raid"),
        ("V4.0", "version"),
        ("7.2P3", "version"),
        ("2.6.18-194.el5", "version"),
        ("VD-2240S", "model"),
        ("512547-B21", "model"),
        ("M.2", "model"),
        ("July 26, 2010", "date"),
        ("19-Apr-2011", "date"),
        ("1..12", "range"),
        ("/vol/a", "path"),
        ("15K", "measure"),
    ],
)
def test_one_phrase(text, kind):
    assert [token.kind for token in tokens(text)] == [kind]


def test_a_slash_between_words_starts_no_path():
    assert [token.text for token in tokens("read/write")] == ["read", "/", "write"]


def test_offsets_count_characters_not_bytes():
    text = "G\u00f6teborg\u2122 has 48 GB"
    assert [(text[start:end], kind) for start, end, kind in highlights(text)] == [("48 GB", "size")]


@pytest.mark.parametrize(
    ("word", "wanted"),
    [
        ("Shelves", "shelf"),
        ("vCPUs", "vcpu"),
        ("switches", "switch"),
        ("process", "process"),
        ("SAS", "sas"),
        ("svr", "server"),
    ],
)
def test_stems(word, wanted):
    assert stem(word) == wanted


PARTS = [
    "1",
    "024",
    ",",
    ".",
    " ",
    "x",
    "GB",
    "(",
    ")",
    "two",
    "a pair of",
    "+",
    "-",
    "/",
    "[",
    "]",
    "s",
    "\u00e9",
    "\0",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.one_of(st.text(), st.lists(st.sampled_from(PARTS)).map("".join)))
def test_any_text_parses_into_ordered_tokens(text):
    end = 0
    for token in tokens(text):
        assert end <= token.start < token.end <= len(text)
        end = token.end
