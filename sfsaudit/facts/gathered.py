"""The facts of one report. Each kind is worked out when a check first asks for it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from sfsaudit.model.report import Report
from sfsaudit.prose.notation import Notation
from sfsaudit.prose.sentences import Sentence, sentences_of

_Fact = TypeVar("_Fact")


class Facts:
    def __init__(self, report: Report) -> None:
        self.report = report
        self._found: dict[Callable[[Facts], Any], Any] = {}

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(
            replace(sentence, settled=self.notation.reread(sentence))
            if any(token.rival for token in sentence.written)
            else sentence
            for sentence in self._as_written
        )

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.report, self._as_written)

    @cached_property
    def _as_written(self) -> tuple[Sentence, ...]:
        return tuple(sentences_of(self.report))

    def of(self, find: Callable[["Facts"], _Fact]) -> _Fact:
        """Return `find(self)`, worked out once: `facts.of(memory_rows)`."""
        if find not in self._found:
            self._found[find] = find(self)
        found: _Fact = self._found[find]
        return found

    def forget(self) -> None:
        """Free the facts now. They refer back to this, so only a slow collection would."""
        self._found.clear()


def gather(report: Report) -> Facts:
    return Facts(report)
