"""Word lists, which are data in `words/`, and how to find their terms among tokens."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import tomli

from sfsaudit.prose.tokens.phrases import Token, stem


@dataclass(frozen=True)
class Match:
    """Tokens `first` to `last`, which spell a term of the list `name`."""

    name: str
    first: int
    last: int


_Term = tuple[tuple[str, ...], str]  # its stems after the first, and the name of its list


class Lexicon:
    """Named lists of terms. A term matches by stems, with a space or a hyphen between its words."""

    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        self._by_first: dict[str, tuple[_Term, ...]] = {}
        for name, terms in lists.items():
            for term in terms:
                first, *rest = map(stem, term.split())
                self._by_first[first] = (*self._by_first.get(first, ()), (tuple(rest), name))
        for first, alike in self._by_first.items():
            if len(alike) > 1:
                self._by_first[first] = tuple(sorted(alike, key=lambda term: -len(term[0])))

    def matches(self, tokens: Sequence[Token]) -> list[Match]:
        """Return the longest term at each place, left to right, once for each list that has it."""
        found, by_first, taken = [], self._by_first, -1
        for first, token in enumerate(tokens):
            if token.stem in by_first and first > taken:
                for rest, name in by_first[token.stem]:
                    last = _end_of(rest, tokens, first) if rest else first
                    if last >= max(first, taken):
                        found.append(Match(name, first, taken := last))
        return found

    def names(self, tokens: Sequence[Token]) -> frozenset[str]:
        """Return the lists that have a term among the tokens."""
        return frozenset([match.name for match in self.matches(tokens)])


def _end_of(rest: Sequence[str], tokens: Sequence[Token], at: int) -> int:
    """Return the last token of a term that starts at `at` and goes on with `rest`, or -1."""
    for word in rest:
        at += 1
        if at < len(tokens) and tokens[at].stem == "-":
            at += 1
        if at >= len(tokens) or tokens[at].stem != word:
            return -1
    return at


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
