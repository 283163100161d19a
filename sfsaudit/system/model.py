"""The tested system of one report. Each aspect is worked out when a check first asks for it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.model.report import Report
from sfsaudit.model.walking import Placed, texts_of
from sfsaudit.prose.nouns import Nouns
from sfsaudit.prose.sentences import Sentence, sentences_of, titles_of
from sfsaudit.prose.tokens.notation import Notation
from sfsaudit.system.observing.claims import Claim, claims_of
from sfsaudit.system.observing.parts import Part
from sfsaudit.system.observing.survey import Survey

_Aspect = TypeVar("_Aspect")
MOST_FIGURES = 3_000  # ten times the usual number


class System:
    def __init__(self, report: Report) -> None:
        self.report = report
        self._found: dict[Callable[[System], Any], Any] = {}

    @cached_property
    def texts(self) -> tuple[Placed, ...]:
        return tuple(texts_of(self.report.sections))

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(
            replace(sentence, settled=self.notation.reread(sentence))
            if any(token.rival for token in sentence.written)
            else sentence
            for sentence in self._as_written
        )

    @cached_property
    def titles(self) -> tuple[Sentence, ...]:
        """The product's name and the tables' captions."""
        return tuple(titles_of(self.report.headline.product, self.texts))

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.report, self._as_written)

    @cached_property
    def nouns(self) -> dict[Sentence, Nouns]:
        return {sentence: Nouns(sentence) for sentence in (*self.titles, *self.sentences)}

    @cached_property
    def claims(self) -> list[Claim]:
        return self._stated[0]

    @cached_property
    def parts(self) -> list[Part]:
        return self._stated[1]

    @cached_property
    def survey(self) -> Survey:
        if len(self.claims) > MOST_FIGURES:
            raise BeyondLimitError(f"a report of over {MOST_FIGURES:,} figures is not tied out")
        return Survey(*self._stated)

    @cached_property
    def _stated(self) -> tuple[list[Claim], list[Part]]:
        return claims_of(self.report, self.texts, self.nouns.values())

    @cached_property
    def _as_written(self) -> tuple[Sentence, ...]:
        return tuple(sentences_of(self.texts))

    def of(self, find: Callable[["System"], _Aspect]) -> _Aspect:
        """Return `find(self)`, worked out once: `system.of(banks)`."""
        if find not in self._found:
            self._found[find] = find(self)
        found: _Aspect = self._found[find]
        return found
