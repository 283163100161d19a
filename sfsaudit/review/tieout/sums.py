"""A reviewer's own sum: figures of the report joined by + - x /, held against another."""

from collections.abc import Sequence
from dataclasses import dataclass

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.ledger import Entry
from sfsaudit.prose.amounts import Amount, exactly, shortened
from sfsaudit.prose.figures import Figure
from sfsaudit.review.tieout.ticks import TickedFigures
from sfsaudit.system.model import System
from sfsaudit.system.observing.workings import number

SIGNS = ("+", "-", "x", "/")
Step = Entry | float | str  # terms and signs by turns
_UNNUMBERED = ("raid", "layout")


@dataclass(frozen=True)
class Sum:
    """It `fits` if it comes to the `figure`, within the rounding of what is printed."""

    figure: Entry
    terms: tuple[Entry, ...]
    working: str
    fits: bool


def parsed(text: str, figures: TickedFigures) -> list[Step]:
    """Read `5be1c09a x 0c44d1e7 + 2`. A word of eight characters is a figure's id."""
    steps: list[Step] = []
    for word in text.replace("*", " x ").replace("+", " + ").replace("/", " / ").split():
        if word in SIGNS:
            steps.append(word)
        elif len(word) == 8 and word.isalnum():
            steps.append(figures.find(word).entry)
        else:
            steps.append(constant(word))
    return steps


def constant(word: str) -> float:
    try:
        if 0 <= (value := float(word)) < 1e18:
            return value
    except ValueError:
        pass
    raise SfsauditError(f'"{word}" is no figure\'s id, no number and none of + - x /')


def written(steps: Sequence[Step]) -> str:
    return " ".join(
        step.text.rstrip(" x")
        if isinstance(step, Entry)
        else step
        if isinstance(step, str)
        else f"{step:g}"
        for step in steps
    )


def worked_out(system: System, entry: Entry, steps: Sequence[Step]) -> Sum:
    """Products come before sums, as on paper."""
    terms, signs = steps[::2], steps[1::2]
    is_whole = len(steps) % 2 and all(isinstance(sign, str) for sign in signs)
    if not is_whole or any(isinstance(term, str) for term in terms):
        raise SfsauditError("a sum has figures and signs by turns, and ends with a figure")
    if entry in terms:
        raise SfsauditError(f"{entry.text} cannot be worked out from itself")
    stated = figure_of(system, entry)
    total, sign, product = exactly(0), 1, _amount(system, terms[0])
    kinds: list[set[str]] = [_kind(terms[0])]
    for step, term in zip(signs, terms[1:], strict=True):
        amount = _amount(system, term)
        if step in ("+", "-"):
            total, sign, product = total.plus(product, sign), 1 if step == "+" else -1, amount
            kinds.append(_kind(term))
        else:
            product = _scaled(product, amount, is_divided=step == "/")
            kinds[-1] ^= _kind(term)
    if any(kind != kinds[0] for kind in kinds):
        raise SfsauditError(f"{written(steps)} adds up figures of different kinds")
    total = total.plus(product, sign)
    assert stated.amount
    fits = stated.amount.meets(total)
    used = tuple(term for term in terms if isinstance(term, Entry))
    return Sum(
        entry, used, f"{written(steps)} = {stated.text if fits else _like(stated, total)}", fits
    )


def _kind(term: Step) -> set[str]:
    return {term.kind} - {"count"} if isinstance(term, Entry) else set()


def _like(figure: Figure, total: Amount) -> str:
    """Of the bases that a size may be in, the one that gives the roundest number was meant."""
    if not (figure.kind != "count" and figure.amount and (printed := figure.printed)):
        return number(total.value)
    ratios = [mine / own for mine in total.readings for own in figure.amount.readings if own]
    values = [round(printed.value * ratio, 6) for ratio in ratios] or [total.value]
    roundest = min(values, key=lambda value: len(f"{value:.6f}".rstrip("0")))
    return f"{number(roundest)} {printed.unit}".strip()


def figure_of(system: System, entry: Entry) -> Figure:
    starts = {span.start for span in entry.spans}
    figure = next((one.figure for one in system.claims if one.figure.offset in starts), None)
    if not figure or not figure.amount or figure.kind in _UNNUMBERED:
        raise SfsauditError(f'"{entry.text}" is no amount, so it has no place in a sum')
    return figure


def _amount(system: System, term: Step) -> Amount:
    amount = figure_of(system, term).amount if isinstance(term, Entry) else exactly(float(term))
    assert amount
    return shortened(amount)


def _scaled(one: Amount, other: Amount, *, is_divided: bool) -> Amount:
    """A size keeps its decimal and its binary reading."""
    if is_divided and not all(other.readings):
        raise SfsauditError("the sum divides by zero")
    ends = ((one.readings[at], other.readings[at]) for at in (0, -1))
    readings = dict.fromkeys(a / b if is_divided else a * b for a, b in ends)
    return Amount(tuple(readings), min(one.low, other.low), max(one.high, other.high))
