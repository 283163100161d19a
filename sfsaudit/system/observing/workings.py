"""Arithmetic on a report's figures, which can be shown, and turned round to any figure in it."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.amounts import Amount, exactly
from sfsaudit.prose.figures import Figure

Sign = Literal["", "+", "-", "x", "/"]


class Working:
    """One figure or constant, or `terms` joined by a `sign`. `figures` are all that it rests on.

    A figure is `partly` read where other values would give the same, as 14+2 and 13+3 give 16.
    """

    __slots__ = ("amount", "figures", "label", "partly", "sign", "terms")

    def __init__(
        self,
        amount: Amount,
        label: str,
        figures: tuple[Figure, ...] = (),
        sign: Sign = "",
        terms: Sequence["Working"] = (),
        *,
        partly: bool = False,
    ) -> None:
        self.amount, self.label, self.figures = amount, label, figures
        self.sign, self.terms, self.partly = sign, terms, partly

    def __str__(self) -> str:
        if not self.sign:
            return self.label
        first, *rest = self.terms
        is_product = self.sign in "x/"
        shown = [_bracketed(first, "+-" * is_product)]
        shown += (_bracketed(term, _BINDS_LESS[self.sign]) for term in rest)
        joined = f" {self.sign} ".join(shown)
        return f"{self.label} ({joined})" if self.label else joined

    @property
    def value(self) -> float:
        """In the last of its readings, which for a size is the binary one."""
        return self.amount.readings[-1]

    def called(self, label: str) -> "Working":
        return Working(self.amount, label, self.figures, self.sign, self.terms, partly=self.partly)

    def evidence(self, label: str = "") -> tuple[Evidence, ...]:
        return tuple(figure.evidence(label) for figure in dict.fromkeys(self.figures))

    def needs(self, figure: Figure, result: float) -> float | None:
        """Return how many times its printed value a figure must be for this to come to `result`."""
        if not self.sign:
            return None if self.partly or not self.value else result / self.value
        holders = [at for at, term in enumerate(self.terms) if figure in term.figures]
        if len(holders) != 1:
            return None
        own = self.terms[holders[0]]
        others = [term.value for term in self.terms if term is not own]
        if self.sign in "x/" and not (result and all(others)):
            return None
        match self.sign, holders[0]:
            case "+", _:
                wanted = result - sum(others)
            case "-", 0:
                wanted = result + sum(others)
            case "-", _:
                wanted = others[0] - sum(others[1:]) - result
            case "x", _:
                wanted = result / others[0]
            case _, 0:
                wanted = result * others[0]
            case _:
                wanted = others[0] / result
        return own.needs(figure, wanted) if wanted > 0 else None


_BINDS_LESS = {"+": "", "-": "+-", "x": "+-", "/": "+-x/"}


def _bracketed(term: Working, signs: str) -> str:
    return f"({term})" if term.sign and term.sign in signs and not term.label else str(term)


def constant(value: float, label: str = "") -> Working:
    return Working(exactly(value), label or number(value))


def added(terms: Sequence[Working]) -> Working:
    if len(terms) == 1:
        return terms[0]
    return _joined(reduce(Amount.plus, [term.amount for term in terms]), "+", terms)


def less(whole: Working, *parts: Working) -> Working:
    amount = whole.amount
    for part in parts:
        amount = amount.plus(part.amount, -1)
    return _joined(amount, "-", (whole, *parts))


def times(count: Working, each: Working) -> Working:
    return _joined(each.amount.times(count.value), "x", (count, each))


def share_of(whole: Working, share: Working) -> Working:
    return _joined(whole.amount.times(share.value), "x", (whole, share))


def over(whole: Working, count: Working) -> Working:
    return _joined(whole.amount.shared_by(count.value), "/", (whole, count))


def how_many(whole: Working, each: Working) -> Working:
    """Return how often one size or count goes into another, to the nearest whole number."""
    return _joined(exactly(round(whole.value / each.value)), "/", (whole, each))


def _joined(amount: Amount, sign: Sign, terms: Sequence[Working]) -> Working:
    return Working(amount, "", sum([term.figures for term in terms], ()), sign, terms)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.3g}"
