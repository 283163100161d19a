"""Ties a reviewer's own finding to words of the report, so that it follows them when they move."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.ledger import Entry
from sfsaudit.model.report import Report, Section
from sfsaudit.model.text import Piece, Span, Text
from sfsaudit.model.walking import texts_of
from sfsaudit.review.places.cells import cells_of, overlap
from sfsaudit.review.places.details import squeezed

LONGEST_QUOTE = 5000
_CONTEXT = 24
_RAW = "source"
NOWHERE = {"section": "", "quote": "", "before": "", "after": "", "unique": False}

Quote = Entry | Text | Span | str


class _SectionText:
    """The text of one section, searched without regard to spaces."""

    def __init__(self, key: str, title: str, text: Text) -> None:
        self.key, self.title, self.text = key, title, text
        self.letters = squeezed(text.text)

    @cached_property
    def offsets(self) -> list[int]:
        return [at for at, character in enumerate(self.text.text) if not character.isspace()]


@dataclass(frozen=True)
class _Match:
    section: _SectionText
    start: int
    end: int

    @property
    def before(self) -> str:
        return self.section.letters[max(self.start - _CONTEXT, 0) : self.start]

    @property
    def after(self) -> str:
        return self.section.letters[self.end : self.end + _CONTEXT]

    @property
    def evidence(self) -> Evidence:
        offsets = self.section.offsets
        quote = self.section.text.slice(offsets[self.start], offsets[self.end - 1] + 1)
        if self.section.key == _RAW:
            quote = _joined([quote.slice(*word.span()) for word in re.finditer(r"\S+", quote.text)])
        return Evidence(self.section.title, quote, (Mark(0, len(quote.text)),))


class Anchors:
    """Searches the recovered text first; what is not there, such as a header, in the source."""

    def __init__(self, report: Report) -> None:
        self._source = source = report.source.text
        headline = report.headline
        head = [headline.vendor, headline.product, headline.value, headline.response_time]
        self._recovered = [_SectionText("headline", "Headline", _joined(head))] + [
            _SectionText(section.key, section.title, _joined(list(_texts(section))))
            for section in report.sections
        ]
        whole = Text(source, (Piece(0, len(source), 0, len(source)),))
        self._raw = _SectionText(_RAW, "Report text", whole)
        self._guessed = [place.cell for place in cells_of(report) if place.cell.guessed]

    def anchor(self, quote: Quote, occurrence: int | None = None) -> dict[str, Any]:
        """Return what the log keeps of a selection. `occurrence`, from 1, picks among repeats."""
        if isinstance(quote, Entry):
            return {**self.anchor(quote.place.quote), "figure": quote.id}
        if isinstance(quote, Span):
            words, spans = self._source[quote.start : quote.end], (quote,)
            matches = self._at(words, spans)
        elif isinstance(quote, Text):
            words, matches = quote.text, self._at(quote.text, quote.spans)
        else:
            words, matches = quote, self._matches(quote)
        match = _chosen(matches, words, occurrence)
        repeats = _find(words, [match.section])
        return {
            "section": match.section.key,
            "quote": match.evidence.quote.text,
            "before": match.before,
            "after": match.after,
            "unique": len(repeats) == 1,
        }

    def locate(self, anchor: Mapping[str, Any]) -> Evidence | None:
        """Find an anchor's words. Words that were not unique must have kept a neighbour."""

        def likeness(match: _Match) -> tuple[int, bool]:
            sides = [(match.before, anchor["before"]), (match.after, anchor["after"])]
            kept = sum(now == then != "" for now, then in sides)
            return kept, match.section.key == anchor["section"]

        sections = [self._raw] if anchor["section"] == _RAW else self._recovered
        best = max(_find(anchor["quote"], sections), key=likeness, default=None)
        if best is None:
            return None
        neighbours, same_section = likeness(best)
        is_telling = same_section or len(anchor["quote"]) > _CONTEXT
        if not (neighbours or (anchor["unique"] and is_telling)):
            return None
        evidence = best.evidence
        return replace(evidence, guessed=any(overlap(evidence.quote, c) for c in self._guessed))

    def _matches(self, words: str) -> list[_Match]:
        return _find(words, self._recovered) or _find(words, [self._raw])

    def _at(self, words: str, spans: Sequence[Span]) -> list[_Match]:
        """Return the match that starts where a selection does."""
        if not spans:
            return self._matches(words)
        start, end = spans[0].start, spans[0].end
        start = end - len(self._source[start:end].lstrip())
        for sections in (self._recovered, [self._raw]):
            for match in _find(words, sections):
                if any(span.start <= start < span.end for span in match.evidence.spans):
                    return [match]
        return self._matches(words)


def _find(words: str, sections: Sequence[_SectionText]) -> list[_Match]:
    if not (wanted := squeezed(words)) or len(wanted) > LONGEST_QUOTE:
        return []
    pattern = re.compile(re.escape(wanted))
    return [
        _Match(section, *found.span())
        for section in sections
        for found in pattern.finditer(section.letters)
    ]


def _chosen(matches: list[_Match], words: str, occurrence: int | None) -> _Match:
    if not 0 < len(squeezed(words)) <= LONGEST_QUOTE:
        raise SfsauditError(f"quote between 1 and {LONGEST_QUOTE} characters of the report")
    if not matches:
        raise SfsauditError(f'the report does not say "{words}"; quote it exactly')
    if occurrence is None and len(matches) == 1:
        return matches[0]
    if occurrence is not None and 1 <= occurrence <= len(matches):
        return matches[occurrence - 1]
    places = ", ".join(f"{n} in {match.section.title}" for n, match in enumerate(matches[:8], 1))
    raise SfsauditError(
        f'"{words}" has {len(matches)} occurrence{"s" * (len(matches) > 1)} ({places}); '
        "quote more of it, or pick one with --occurrence"
    )


def _texts(section: Section) -> Iterator[Text]:
    for placed in texts_of([section]):
        if placed.role == "field":
            yield Text(placed.title)
        yield placed.text


def _joined(texts: Sequence[Text]) -> Text:
    kept = [text for text in texts if text.text]
    pieces, at = [], 0
    for text in kept:
        pieces += [Piece(at + one.at, one.length, one.start, one.end) for one in text.pieces]
        at += len(text.text) + 1
    return Text(" ".join(text.text for text in kept), tuple(pieces))
