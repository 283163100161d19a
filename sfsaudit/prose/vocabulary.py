"""Word lists, which are data in `words/`, and how to find their terms among tokens."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import tomli

from sfsaudit.prose import _terms
from sfsaudit.prose.phrases import Token, stem


class Match(NamedTuple):
    """Tokens `first` to `last`, which spell a term of the list `name`."""

    name: str
    first: int
    last: int


_match = partial(tuple.__new__, Match)  # a third of the cost of calling the class
_name = itemgetter(0)


class Lexicon:
    """Named lists of terms. A term matches by stems, with a space or a hyphen between its words."""

    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        self._by_first: dict[str, tuple[_terms.Term, ...]] = {}
        for name, terms in lists.items():
            for term in terms:
                first, *rest = map(stem, term.split())
                self._by_first[first] = (*self._by_first.get(first, ()), (tuple(rest), name))
        for first, alike in self._by_first.items():
            if len(alike) > 1:
                self._by_first[first] = tuple(sorted(alike, key=lambda term: -len(term[0])))

    def matches(self, tokens: Sequence[Token]) -> list[Match]:
        """Return the longest term at each place, left to right, once for each list that has it."""
        return _terms.find(self._by_first, "stem", _match, tokens)

    def names(self, tokens: Sequence[Token]) -> frozenset[str]:
        """Return the lists that have a term among the tokens."""
        return frozenset(_terms.find(self._by_first, "stem", _name, tokens))


@cache
def lexicon(file: str, table: str) -> Lexicon:
    """Return the table `table` of `words/FILE.toml`, whose values are terms parted by commas."""
    return Lexicon({name: _parted(listed) for name, listed in lists_in(file)[table].items()})


@cache
def word_set(file: str, name: str) -> frozenset[str]:
    """Return the stems of the single words listed under `name` in the table `sets`."""
    return frozenset(stem(word) for word in _parted(lists_in(file)["sets"][name]))


@cache
def lists_in(file: str) -> dict[str, dict[str, str]]:
    return tomli.loads((Path(__file__).with_name("words") / f"{file}.toml").read_text("utf-8"))


def _parted(listed: str) -> list[str]:
    return [term.strip() for term in listed.split(",") if term.strip()]
