import sys

import pytest

from sfsaudit.prose._terms import find
from sfsaudit.prose.phrases import tokens
from sfsaudit.prose.vocabulary import Lexicon

LISTS = Lexicon(
    {
        "cache": ["cache", "write cache", "write back cache"],
        "memory": ["write cache"],
        "act": ["write", "back up"],
    }
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("", []),
        ("nothing here", []),
        ("two Caches", [("cache", 1, 1)]),
        ("write caches", [("cache", 0, 1), ("memory", 0, 1)]),
        ("a write-back cache", [("cache", 1, 4)]),
        ("write back up", [("act", 0, 0), ("act", 1, 2)]),
        ("write, cache", [("act", 0, 0), ("cache", 2, 2)]),
        ("write back-", [("act", 0, 0)]),
    ],
)
def test_the_longest_term_at_each_place_is_found_for_each_list(text, found):
    assert LISTS.matches(tokens(text)) == found
    assert LISTS.names(list(tokens(text))) == {name for name, _, _ in found}


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ([], "stem", tuple, ()),
        ({}, "stem", tuple, None),
        ({}, "stem", tuple, ["no token"]),
        ({"write": ("no term",)}, "stem", tuple, tokens("write")),
        ({"write": [((), "act")]}, "stem", tuple, tokens("write")),
        ({"write": ((("cache",), "act"),)}, "stem", tuple, (*tokens("write"), "no token")),
        ({"write": (((), "act"),)}, "stem", None, tokens("write")),
    ],
)
def test_wrong_arguments_raise(arguments):
    with pytest.raises((TypeError, AttributeError)):
        find(*arguments)


def test_no_reference_is_kept_or_lost():
    words = tokens("write-back cache")
    terms = ((("back", "cache"), "act".upper()),)
    watched = (words, words[0], words[2].stem, terms, terms[0][1])
    before = list(map(sys.getrefcount, watched))
    assert find({"write": terms}, "stem", len, words) == [3]
    assert list(map(sys.getrefcount, watched)) == before
