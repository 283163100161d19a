"""Numbers that span several tokens, and are one only in context: `3 072 GiB`, `1 1/2 TiB`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from sfsaudit.model.numerals import values_of
from sfsaudit.prose.tokens.phrases import Token, tokens
from sfsaudit.prose.vocabulary import word_set

MEASURED = ("size", "duration")
_FREQUENCIES = ("rpm", "mhz", "t/s", "iops")
_LONGEST_NAME = 4  # words between a figure and its noun


def compounded(text: str) -> Sequence[Token]:
    """Return the tokens of a text, with each such number as one."""
    done: list[Token] = []
    found = tokens(text)
    for at, token in enumerate(found):
        if token.quantity and done and token.text[0].isdecimal():
            if done[-1].kind == "count" and done[-1].end + 1 == token.start:
                _add_thousands(text, done, token, found[at + 1 :])
                continue
            if done[-1].stem in "/\u2044" and token.kind in MEASURED:
                _add_fraction(text, done, token)
                continue
        elif token.kind in ("measure", "rate") and done and _is_grouped(text, done[-1], token):
            start = done.pop().start
            written = text[start : token.end]
            done.append(Token(token.kind, start, token.end, written, written.lower()))
            continue
        done.append(token)
    return done


def _is_grouped(text: str, first: Token, last: Token) -> bool:
    """Whether it is `7 200 RPM`. No rule compares these, but the 7 must not count drives."""
    is_frequency = last.kind == "rate" or last.stem.endswith(_FREQUENCIES)
    is_one = first.kind == "count" and values_of(text[first.start : last.start] + _numeral(last))
    return bool(is_one) and first.end < last.start and (is_frequency or last.text[0] == "0")


def noun_phrase(following: Sequence[Token]) -> list[Token]:
    """Return the words that a figure stands before, up to the first small word or sign."""
    return list(
        takewhile(
            lambda token: token.kind != "sign" and not is_small_word(token),
            following[:_LONGEST_NAME],
        )
    )


def is_small_word(token: Token) -> bool:
    lists = ("determiner", "preposition", "having", "function_word")
    return any(token.stem in word_set("inventory", name) for name in lists)


def _numeral(token: Token) -> str:
    return token.text[: len(token.text) - len(token.text.lstrip("0123456789.,"))]


def _as_one(text: str, first: Token, last: Token) -> Token | None:
    """Read all from one token to another as one number, in the last one's unit."""
    values = values_of(text[first.start : last.start] + _numeral(last))
    if not values or not last.quantity:
        return None
    written = text[first.start : last.end]
    quantity = replace(last.quantity, value=values[0])
    return Token(last.kind, first.start, last.end, written, written.lower(), quantity)


def _add_fraction(text: str, done: list[Token], last: Token) -> None:
    """Only before a unit is `1/2` a half: `nodes 1/2` are two."""
    for length in (3, 2):
        first = done[-length] if len(done) >= length else None
        if first and first.kind in ("count", "range") and (one := _as_one(text, first, last)):
            done[-length:] = [one]
            return
    done.append(last)


def _add_thousands(text: str, done: list[Token], last: Token, after: Sequence[Token]) -> None:
    """`3 072 GiB` is one size, and `24 600 GB drives` is a count and a size."""
    first, before = done[-1], done[-2] if len(done) > 1 else None
    one = _as_one(text, first, last) if last.kind in (*MEASURED, "count") else None
    if one and (last.text[0] == "0" or " " in first.text or last.kind == "duration"):
        done[-1] = one
    elif not one or (before and _takes_a_number(before)):
        done.append(last)
    elif last.kind == "count":
        names = noun_phrase(after)
        is_plain = names and names[0].stem not in word_set("figures", "part") | {"-"}
        is_one = is_plain and any(token.is_plural for token in names)
        done[-1:] = [one] if is_one else [first, last]
    elif not noun_phrase(after):
        done[-1] = one
    elif _counts_things(before, first, last, noun_phrase(after)):
        done.append(last.with_rival(one))
    else:
        done[-1] = one.with_rival(first, last)


def _takes_a_number(before: Token) -> bool:
    """Whether it is the `slot` of `slot 1 512 GB`."""
    is_part = before.stem in ("node", "controller", "shelf", "port", "pool", "client")
    is_label = before.stem in word_set("inventory", "label") - {"size"}
    return is_label or (is_part and not before.is_plural) or before.text == "#"


def _counts_things(before: Token | None, count: Token, size: Token, names: list[Token]) -> bool:
    if before and (before.kind in ("count", "times") or before.stem in ("a", "an")):
        return False
    if any(token.is_plural for token in names):
        return count.whole != 1
    # Who spaces thousands also spaces the unit.
    if " " not in size.text:
        return True
    is_thing = any(token.stem in word_set("figures", "sized_thing") for token in names)
    return is_thing and (count.whole == 1 or before is not None)
