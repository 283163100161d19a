"""Ranges and bounds. Each becomes one token, and so stands where a plain figure would."""

from collections.abc import Sequence
from dataclasses import replace

from sfsaudit.model import bounds
from sfsaudit.model.numerals import values_of
from sfsaudit.model.quantity import Quantity, between, speed_unit
from sfsaudit.prose.tokens.compounds import MEASURED, is_small_word, noun_phrase
from sfsaudit.prose.tokens.phrases import Token, tokens
from sfsaudit.prose.vocabulary import word_set

_BOUNDED = (*MEASURED, "count", "times")
_LONGEST_PHRASE = 4
_ENDS_A_BOUND = {phrase.split()[-1] for phrase in bounds.BEFORE} | {"=", "."}
_STARTS_A_BOUND = {phrase.split()[0] for phrase in bounds.AFTER}
_THROUGH = ("to", "through", "thru")
_LEAST_DRIVE = 100  # in "24-600GB drives", a smaller first number counts them


def with_intervals(text: str, found: Sequence[Token]) -> tuple[Token, ...]:
    """Join the tokens of each range and of each bound."""
    done = list(found)
    for join in (_join_range, _join_bound):
        at = 0
        while at < len(done):
            if done[at].kind in _BOUNDED or done[at].kind == "range":
                at = join(text, done, at)
            at += 1
    return tuple(done)


def _merge(text: str, done: list[Token], first: int, last: int, like: Token) -> int:
    """Put one token in place of `first` to `last`, and return its index."""
    start, end = done[first].start, done[last].end
    done[first : last + 1] = [
        Token(like.kind, start, end, text[start:end], like.stem, like.quantity)
    ]
    return first


def _figure(text: str, kind: str, first: Token, last: Token, quantity: Quantity) -> Token:
    written = text[first.start : last.end]
    return Token(kind, first.start, last.end, written, written.lower(), quantity)


def _stem(done: Sequence[Token], at: int) -> str:
    return done[at].stem if 0 <= at < len(done) else ""


def _join_range(text: str, done: list[Token], at: int) -> int:
    low = done[at]
    if low.kind == "range":
        return _count_range(text, done, at)
    last = next((n for n in range(at + 1, min(at + 5, len(done))) if done[n].quantity), at)
    high, opener = done[last], _stem(done, at - 1)
    if last == at or not low.quantity or not high.quantity or high.kind not in _BOUNDED:
        return at
    joint = text[low.end : high.start].strip().lower()
    is_dash = bool(joint) and not joint.strip(bounds.DASHES + ".\u2026") and joint != "."
    # A battery that lasts "48 or 96 hours" is sure of only 48. Sizes so joined are two sizes.
    joints = (*_THROUGH, "or", "/") if high.kind == "duration" else _THROUGH
    if not is_dash and joint.strip("- ") not in (("and",) if opener == "between" else joints):
        return at
    is_bare = low.kind == "count"
    lower = replace(low.quantity, unit=high.quantity.unit) if is_bare else low.quantity
    span = between(lower, high.quantity)
    if not span or (is_bare and not _is_lower_end(done, at, last, is_dash=is_dash)):
        return at
    is_had = _stem(done, at - 2) in word_set("figures", "before_bound")
    has_opener = opener == "between" or (opener == "from" and is_had)
    return _merge(text, done, at - has_opener, last, _figure(text, high.kind, low, high, span))


def _is_lower_end(done: Sequence[Token], at: int, last: int, *, is_dash: bool) -> bool:
    """Whether a bare number opens a range, rather than naming or counting something."""
    if done[last].kind not in MEASURED:
        return _stem(done, at - 1) == "between" or _counts_what_follows(done, at, last)
    if _stem(done, at - 1) in word_set("inventory", "label") - {"size"}:
        return False
    names = noun_phrase(done[last + 1 :]) if done[last].kind == "size" else []
    are_things = any(t.is_plural or t.stem in word_set("figures", "sized_thing") for t in names)
    count = done[at].whole
    return not (is_dash and are_things and count is not None and count < _LEAST_DRIVE)


def _counts_what_follows(done: Sequence[Token], first: int, last: int) -> bool:
    """Whether it is `20-24 SSDs`, and neither `clients 1-6 mount` nor `2-10 GbE ports`."""
    names = noun_phrase(done[last + 1 :])
    before = done[first - 1] if first else None
    if not any(token.is_plural for token in names):
        return False
    is_part = names[0].stem in word_set("figures", "part") and not names[0].is_plural
    is_free = not before or before.text in ":(,;" or is_small_word(before)
    return is_free and not is_part and not speed_unit(names[0].text)


def _count_range(text: str, done: list[Token], at: int) -> int:
    token = done[at]
    low, _, high = token.text.translate(dict.fromkeys(map(ord, bounds.DASHES), "-")).partition("-")
    lows, highs = values_of(low), values_of(high)
    span = between(Quantity(lows[0]), Quantity(highs[0])) if lows and highs else None
    if span and _counts_what_follows(done, at, at):
        done[at] = _figure(text, "count", token, token, span)
    return at


def _join_bound(text: str, done: list[Token], at: int) -> int:
    if not (quantity := done[at].quantity) or quantity.form == "range":
        return at
    if _stem(done, at - 1) in _ENDS_A_BOUND:
        for first in range(max(at - _LONGEST_PHRASE, 0), at):
            bound = bounds.BEFORE.get(text[done[first].start : done[at].start].strip().lower())
            if bound and _bounds_the_figure(done, first, at):
                return _merge(text, done, first, at, _bounded(done[at], bound))
    if _stem(done, at + 1) in _STARTS_A_BOUND:
        for last in reversed(range(at + 1, min(at + _LONGEST_PHRASE, len(done)))):
            bound = bounds.AFTER.get(text[done[at].end : done[last].end].strip().lower())
            if bound and _trails_the_figure(done, at, last):
                return _join_trailing(text, done, at, last, bound)
    return at


def _bounded(token: Token, bound: bounds.Bound) -> Token:
    quantity = token.quantity.bounded(bound) if token.quantity else None
    return Token(token.kind, token.start, token.end, token.text, token.stem, quantity)


def _bounds_the_figure(done: Sequence[Token], first: int, figure: int) -> bool:
    word, before = done[first].stem, _stem(done, first - 1)
    if word in word_set("figures", "place"):
        if done[figure].kind in MEASURED:
            return before not in word_set("figures", "before_place") | {"-"}
        return before in word_set("figures", "before_bound")
    if word == "up":
        return before not in word_set("figures", "before_up") | {"-"}
    return word != ">" or before not in ("-", "=", ">")


def _trails_the_figure(done: Sequence[Token], figure: int, last: int) -> bool:
    following = done[last + 1] if last + 1 < len(done) else None
    if done[last].text == "+":
        return done[figure].end == done[last].start and not (following and following.quantity)
    if done[figure + 1].stem in ("or", "and"):
        is_new_clause = done[figure + 1].stem == "and" and bool(noun_phrase(done[last + 1 :]))
        return not is_new_clause and _stem(done, last + 1) not in ("to", "than")
    return following is None or following.kind == "sign" or is_small_word(following)


def _join_trailing(text: str, done: list[Token], at: int, last: int, bound: bounds.Bound) -> int:
    """In `48+ hours` and `72 or more hours` the bound parts the number from its unit."""
    figure = done[at]
    if figure.kind == "count" and figure.quantity and last + 1 < len(done):
        whole = tokens(f"{figure.quantity.value:f} {done[last + 1].text}")
        if len(whole) == 1 and whole[0].kind in MEASURED and whole[0].quantity:
            last += 1
            figure = _figure(text, whole[0].kind, figure, done[last], whole[0].quantity)
    return _merge(text, done, at, last, _bounded(figure, bound))
