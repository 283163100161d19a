"""Word lists, which are data in `words/`, and how to find their terms among tokens."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import tomli

from sfsaudit.facts.phrases import Token, stem


class Match(NamedTuple):
    """Tokens `first` to `last`, which spell a term of the list `name`."""

    name: str
    first: int
    last: int


_match = partial(tuple.__new__, Match)  # a third of the cost of calling the class


class Lexicon:
    """Named lists of terms. A term matches by stems, with a space or a hyphen between its words."""

    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        self._by_first: dict[str, list[tuple[list[str], str]]] = {}
        for name, terms in lists.items():
            for term in terms:
                first, *rest = map(stem, term.split())
                self._by_first.setdefault(first, []).append((rest, name))
        for entries in self._by_first.values():
            if len(entries) > 1:
                entries.sort(key=lambda entry: -len(entry[0]))

    def matches(self, tokens: Sequence[Token]) -> Iterator[Match]:
        """Yield the longest term at each place, left to right, once for each list that has it."""
        by_first, taken, end = self._by_first, -1, len(tokens) - 1
        for first, token in enumerate(tokens):
            if token.stem not in by_first or first <= taken:
                continue
            second = tokens[first + 1].stem if first < end else ""
            for rest, name in by_first[token.stem]:
                if rest and rest[0] != second != "-":
                    continue
                last = _end_of(rest, tokens, first) if rest else first
                if last is not None and last >= taken:
                    taken = last
                    yield _match((name, first, last))

    def names(self, tokens: Sequence[Token]) -> frozenset[str]:
        """Return the lists that have a term among the tokens."""
        for token in tokens:
            if token.stem in self._by_first:
                return frozenset([match.name for match in self.matches(tokens)])
        return frozenset()


@cache
def lexicon(file: str, table: str) -> Lexicon:
    """Return the table `table` of `words/FILE.toml`, whose values are terms parted by commas."""
    return Lexicon({name: _terms(listed) for name, listed in _load(file)[table].items()})


@cache
def word_set(file: str, name: str) -> frozenset[str]:
    """Return the stems of the single words listed under `name` in the table `sets`."""
    return frozenset(stem(word) for word in _terms(_load(file)["sets"][name]))


@cache
def _load(file: str) -> dict[str, dict[str, str]]:
    return tomli.loads((Path(__file__).with_name("words") / f"{file}.toml").read_text("utf-8"))


def _terms(listed: str) -> list[str]:
    return [term.strip() for term in listed.split(",") if term.strip()]


def _end_of(rest: list[str], tokens: Sequence[Token], at: int) -> int | None:
    for wanted in rest:
        at += 1
        if at < len(tokens) and tokens[at].text == "-":
            at += 1
        if at >= len(tokens) or tokens[at].stem != wanted:
            return None
    return at
