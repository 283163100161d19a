"""Settles a figure with two readings, such as `1,536 GB`, by the report's other figures."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property

from sfsaudit.model.cell_figures import readings, sizes_in
from sfsaudit.model.quantity import Base, Quantity, apart
from sfsaudit.model.report import Report
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token

_SAME = Decimal("1.005")  # figures this close restate one another
_OUT_OF_SCALE = 200  # no size is this many times the largest of the others
_WITH_UNIT = ("size", "duration", "measure", "rate", "speed")
_DECIMAL_MARK = r"(?<=[0-9])([.,])(?:[0-9]{1,2}|[0-9]{4,})(?![0-9])"


class Notation:
    """What a report's plain figures say about its doubtful ones."""

    def __init__(self, report: Report, sentences: Sequence[Sentence]) -> None:
        self._report, self._sentences = report, sentences

    def settled(self, ways: Sequence[Quantity], times: int = 1) -> Quantity | None:
        """Choose a reading of a figure that there are `times` of; the English one comes first.

        It is the one that is restated elsewhere, or else the one in the report's own notation, if
        that is in scale. Failing that, the figure has the form `either`.
        """
        if len(ways) < 2:
            return next(iter(ways), None)
        lesser, greater = sorted(ways, key=lambda way: way.value)
        # Nobody writes 4 as 4,000.
        if ways[0] is greater and not lesser.value % 1:
            return greater
        if len(restated := [way for way in ways if self._is_restated(way, times)]) == 1:
            return restated[0]
        is_out_of_scale = self._is_out_of_scale(greater, times)
        if "," not in self._decimal_marks:
            if ways[0] is lesser or not is_out_of_scale:
                return ways[0]
        elif is_out_of_scale:
            return lesser
        elif "." not in self._decimal_marks:
            return ways[1]
        if not lesser.is_exact:
            return greater if lesser.least is None else lesser
        return Quantity(ways[0].value, ways[0].unit, "either", ways[1].value)

    def size_in(self, text: str, times: int = 1) -> Quantity | None:
        """Return the size that a cell or a field starts with."""
        return self.settled(sizes_in(text), times)

    def reread(self, sentence: Sentence) -> list[Token]:
        """Return a sentence's written tokens, with each doubtful figure settled."""
        done: list[Token] = []
        for token in sentence.written:
            chosen = self._chosen(token, _times(sentence)) if token.rival else (token,)
            while done and done[-1].start >= chosen[0].start:
                done.pop()
            done += chosen
        return done

    def _chosen(self, token: Token, times: int) -> tuple[Token, ...]:
        rival = token.rival[-1]
        if not token.quantity or not rival.quantity:
            return (token,)
        if rival.start == token.start:
            quantity = self.settled((token.quantity, rival.quantity), times)
            return (Token(token.kind, token.start, token.end, token.text, token.stem, quantity),)
        is_rival = self._is_restated(rival.quantity, times)
        return (
            token.rival if is_rival and not self._is_restated(token.quantity, times) else (token,)
        )

    def _is_restated(self, size: Quantity, times: int) -> bool:
        return size.dimension == "size" and any(
            apart(size.amount(base) * by, other) <= _SAME
            for base in (Base.DECIMAL, Base.BINARY)
            for by in {1, times}
            for other in self._amounts
        )

    def _is_out_of_scale(self, size: Quantity, times: int) -> bool:
        is_comparable = size.dimension == "size" and self._largest > 0
        return is_comparable and size.amount() * times > self._largest * _OUT_OF_SCALE

    @cached_property
    def _amounts(self) -> frozenset[Decimal]:
        return frozenset(
            size.amount(base) for size, _ in self._sizes() for base in (Base.DECIMAL, Base.BINARY)
        )

    @cached_property
    def _largest(self) -> Decimal:
        return max((size.amount() * times for size, times in self._sizes()), default=Decimal(0))

    def _sizes(self) -> Iterator[tuple[Quantity, int]]:
        """The sizes that can be read in only one way, each with the quantity of its row."""
        for sentence in self._sentences:
            for token in sentence.written:
                if token.kind == "size" and token.quantity and not token.rival:
                    yield token.quantity, _times(sentence)
        for _, row in self._report.rows("memory", "disks"):
            for key in ("size", "total", "usable"):
                if len(ways := readings(row[key].text)) == 1 and ways[0].dimension != "duration":
                    yield Quantity(ways[0].value, ways[0].unit or "GB"), 1

    @cached_property
    def _decimal_marks(self) -> frozenset[str]:
        """The marks in the author's own figures. The curve is a program's, and does not count."""
        figures = [t.text for s in self._sentences for _, t in s.phrases if t.kind in _WITH_UNIT]
        for _, row in self._report.rows("memory", "disks"):
            figures += (row[key].text for key in ("size", "total", "usable"))
        return frozenset(re.findall(_DECIMAL_MARK, " ".join(figures)))


def _times(sentence: Sentence) -> int:
    return (sentence.row["qty"].count if sentence.row else None) or 1
