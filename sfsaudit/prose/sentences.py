"""Every sentence of a report, from prose, cells and fields, with its tokens and its place."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter

from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.report import Cell, Field, Row, Section, Table
from sfsaudit.model.text import Text
from sfsaudit.model.walking import Placed
from sfsaudit.prose.tokens.compounds import compounded
from sfsaudit.prose.tokens.intervals import with_intervals
from sfsaudit.prose.tokens.phrases import Token, stem
from sfsaudit.prose.vocabulary import lexicon, word_set

_STOP = re.compile(r"[.!?][\"')\]]?\s+(?=[A-Z0-9(\[\"'*/-]|[a-z]+[A-Z0-9])")
# A run-on "sentence" is cut here, which keeps the work on each one bounded.
_LONGEST = 1200
_START = attrgetter("start")
_PLAIN = ("word", "sign")
_TITLE = Section("title", "Title", 1, ())


@dataclass(frozen=True, eq=False)
class Sentence:
    """A sentence of prose, of a field (`key`) or of a cell (`table`, `row`, the column's `key`).

    `phrases` has the `tokens` that are neither words nor signs, each with its index. `origin` is
    `prose`, `field`, or the kind of the table. `written` has the tokens before those of each range
    and bound were joined. They are `settled` if some figure had two readings.
    """

    text: Text
    section: Section
    key: str = ""
    place: str = ""
    table: Table | None = None
    row: Row | None = None
    guessed: bool = False
    settled: Sequence[Token] = ()
    # Worked out once, since every check reads them.
    written: Sequence[Token] = field(init=False)
    tokens: tuple[Token, ...] = field(init=False)
    phrases: list[tuple[int, Token]] = field(init=False)
    origin: str = field(init=False)

    def __post_init__(self) -> None:
        written = self.settled or compounded(self.text.text)
        tokens = with_intervals(self.text.text, written)
        vars(self).update(
            written=written,
            tokens=tokens,
            phrases=[(at, token) for at, token in enumerate(tokens) if token.kind not in _PLAIN],
            origin=self.table.kind if self.table else "field" if self.key else "prose",
        )

    @cached_property
    def hedges(self) -> tuple[int, ...]:
        """The tokens, by index, that start a hedge such as "up to"."""
        return tuple(
            bisect_right(self.tokens, self.written[match.first].start, key=_START) - 1
            for match in lexicon("sentences", "cues").matches(self.written)
            if match.name == "hedge" and not self._is_name(match.first)
        )

    def _is_name(self, index: int) -> bool:
        return (
            index > 0
            and self.written[index].text.istitle()
            and self.written[index - 1].text[0].isupper()
        )

    def evidence(self, *marks: Mark) -> Evidence:
        return Evidence(self.section.title, self.text, marks, self.place, self.guessed, self.row)

    def shares_passage(self, other: "Sentence") -> bool:
        """Whether both stand in one section's prose, or in one row."""
        return self.section is other.section and self.row is other.row

    def clause(self, index: int) -> range:
        """Return the tokens around one, up to a comma, a bracket or a word such as "but"."""
        after = bisect_right(self._borders, index)
        return range(
            self._borders[max(after - 1, 0)], self._borders[min(after, len(self._borders) - 1)]
        )

    @cached_property
    def _borders(self) -> list[int]:
        openers = word_set("sentences", "clause_opener")
        inner = (
            at
            for at, token in enumerate(self.tokens)
            if token.text in ",;:()" or token.stem in openers
        )
        return [0, *inner, len(self.tokens)]

    def is_negated(self, index: int) -> bool:
        """Whether a negation stands before a token in its clause."""
        negations = word_set("sentences", "negation")
        return any(t.stem in negations for t in self.tokens[self.clause(index).start : index])


def split_sentences(text: Text) -> list[Text]:
    """Split at full stops, but not after an abbreviation."""
    abbreviations = word_set("sentences", "abbreviation")
    written, bounds, start = text.text, [], 0
    for stop in _STOP.finditer(written):
        last_word = written[max(start, stop.start() - 8) : stop.start()].rpartition(" ")[2]
        if stem(last_word.lstrip("(")) not in abbreviations:
            bounds.append((start, stop.start() + len(stop[0].rstrip())))
            start = stop.end()
    bounds.append((start, len(written.rstrip())))
    cuts = [
        (at, min(at + _LONGEST, end)) for at0, end in bounds for at in range(at0, end, _LONGEST)
    ]
    return [text] if cuts == [(0, len(written))] else [text.slice(*cut) for cut in cuts]


def sentences_of(texts: Iterable[Placed]) -> Iterator[Sentence]:
    """Yield them in reading order. Typed cells are figures, not sentences."""
    row, row_name = None, ""
    for one in texts:
        if one.role in ("heading", "caption") or one.is_typed or one.is_total:
            continue
        if one.row is not row:
            row, row_name = one.row, place_of(one.row) if one.row else ""
        place = row_name or one.title
        for part in split_sentences(one.text):
            yield Sentence(part, one.section, one.key, place, one.table, row, one.guessed)


def titles_of(product: Cell, texts: Iterable[Placed]) -> Iterator[Sentence]:
    """Yield the product's name and the tables' captions."""
    yield Sentence(product, _TITLE, "product_name", guessed=product.guessed)
    for one in texts:
        if one.role == "caption":
            key = "product_name" if one.section.key == "product" else "caption"
            yield Sentence(one.text, one.section, key, "caption")


def cell_evidence(section: Section, row: Row, key: str, label: str = "") -> Evidence:
    """Return a whole cell as evidence."""
    title = next((column.title for column in row.columns if column.key == key), key)
    place = ", ".join(filter(None, (place_of(row), " ".join(title.split()))))
    return replace(_whole(section, row[key], place, label), row=row)


def field_evidence(section: Section, field: Field, label: str = "") -> Evidence:
    """Return a field's whole value as evidence."""
    return _whole(section, field.value, field.title, label)


def place_of(row: Row) -> str:
    """Name a row as a reader would: by its item number, or by how it starts."""
    if item := row["item"].text:
        return f"item {item}"
    words = row.cells[0].text.split()
    return f'row "{" ".join(words[:5])}{"..." if len(words) > 5 else ""}"'


def _whole(section: Section, cell: Cell, place: str, label: str) -> Evidence:
    return Evidence(section.title, cell, (Mark(0, len(cell.text), label),), place, cell.guessed)
