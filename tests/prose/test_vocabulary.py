import pytest

from sfsaudit.prose.tokens.phrases import tokens
from sfsaudit.prose.vocabulary import Lexicon, Match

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
    assert LISTS.matches(tokens(text)) == [Match(*one) for one in found]
    assert LISTS.names(list(tokens(text))) == {name for name, _, _ in found}
