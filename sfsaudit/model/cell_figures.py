"""The figure in a typed cell or a field, with its unit, bound or footnote mark."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache

from sfsaudit.model import bounds
from sfsaudit.model.numerals import CELL_WORDS, FRACTIONS, values_of
from sfsaudit.model.quantity import Quantity, between, size_unit

# Superscripts are taken as they stand: NFKC would make 3841 of 384¹.
_RAISED = "\u00b9\u00b2\u00b3\u00aa\u00ba\u02b0-\u02e4\u1d2c-\u1d61\u1d9c-\u1dbf\u2070-\u207f"
_LABEL = r"(?:[0-9]{1,2}|[a-z]|\*+|(?i:note) ?[0-9])"
FOOTNOTE = (
    rf"(?:[{_RAISED}](?:,?[{_RAISED}])*+|(?:\\?\*)++(?![0-9]|\s+[0-9])|[\u2020\u2021\u00a7]"
    r"|#$|(?<= )[0-9]\)$"
    rf"|\[\^?{_LABEL}\]|\({_LABEL}\)|\^\({_LABEL}\)|\^{_LABEL}\^?)"
)
_COUNTED = (
    r"(?i)[x\u00d7]|pcs?|(?:piece|unit|instance|module|port|drive|disk|ssd|hdd|cpu|chip|"
    r"build|job|stream|database|desktop|client)s?|process(?:es|ors?)?|(?:io|o)ps(?:/s(?:ec)?)?"
)
_LONGEST = 200  # no figure is longer, and the work on a cell stays bounded
_PLAIN_SIZE = re.compile(r"([0-9.]+) ?([A-Za-z]+)")
_TIMES = {"us": "us", "usec": "us", "\u00b5s": "us", "\u03bcs": "us", "ms": "ms", "msec": "ms"}


@lru_cache(maxsize=1024)
def readings(text: str, *, remark: bool = False) -> tuple[Quantity, ...]:
    """Return what a cell can stand for, the English reading first; nothing if it is no figure.

    With `remark`, anything may follow the figure.
    """
    if text.isascii() and text.replace(".", "", 1).isdigit():
        return tuple(map(Quantity, values_of(text)))
    if (plain := _PLAIN_SIZE.fullmatch(text)) and (unit := size_unit(plain[2])):
        return tuple(Quantity(value, unit) for value in values_of(plain[1]))
    if text.lower() in ("", "n/a", "none"):
        return ()
    if len(text) > _LONGEST:
        return readings(text[:_LONGEST], remark=True) if remark else ()
    bare = " ".join(re.sub(rf"(?<=\S)\s?{FOOTNOTE}", " ", " ".join(text.split())).split())
    for pattern, read in zip(_patterns(), (_range, _single), strict=True):
        match = pattern.match(bare) if remark else pattern.fullmatch(bare)
        if match and (found := read(match)):
            return found
    return ()


def parse_number(text: str) -> Decimal | None:
    """Return the value of a cell that holds one exact number, with no unit of measure."""
    return next((one.value for one in readings(text) if one.is_exact and not one.unit), None)


def sizes_in(text: str) -> tuple[Quantity, ...]:
    """Return the readings of the size that a cell starts with; a remark may follow it."""
    return tuple(one for one in readings(text, remark=True) if one.dimension == "size")


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A range and a single figure. Plain cells need neither, so they are compiled on use."""
    word = rf"(?:{_any_of(CELL_WORDS)})\b"
    numeral = (
        rf"(?:[0-9]+[ -]?)?(?:[{''.join(FRACTIONS)}]|[0-9][/\u2044][0-9])"
        rf"|\.?[0-9]+(?:[.,'\u2019][0-9]+| [0-9]{{3}}(?![0-9]))*+|{word}(?:[ -]{word}){{0,9}}"
    )
    unit = r"[ -]?(?P<{}>(?!(?:or|and|to|at|max\w*|min\w*)\b)[a-z\u00b5\u03bc\u00d7][a-z/]*+)"
    return (
        re.compile(
            rf"(?i)(?:from |(?P<between>between ))?(?P<low>{numeral})(?:{unit.format('own')})?"
            rf"(?(between) and |(?: ?(?:[{bounds.DASHES}]+|\.\.+|\u2026) ?| to ))"
            rf"(?P<high>{numeral})(?:{unit.format('unit')})?"
        ),
        re.compile(
            rf"(?i)(?:(?P<before>{_any_of(bounds.BEFORE)}) ?)?(?P<value>{numeral})(?P<plus>\+)?"
            rf"(?:{unit.format('unit')})?"
            rf"(?: ?\(?(?P<after>{_any_of(bounds.AFTER)})\)?(?= ?$| \(|[.,;]))?"
        ),
    )


def _range(match: re.Match[str]) -> tuple[Quantity, ...]:
    lows = _quantities(match["low"], match["own"] or match["unit"])
    highs = _quantities(match["high"], match["unit"])
    found = between(lows[0], highs[0]) if lows and highs else None
    return (found,) if found else ()


def _single(match: re.Match[str]) -> tuple[Quantity, ...]:
    found = _quantities(match["value"], match["unit"])
    before, after = match["before"] or "", match["plus"] or match["after"] or ""
    bound = bounds.BEFORE.get(before.lower()) or bounds.AFTER.get(after.lower())
    return tuple(one.bounded(bound) for one in found) if bound else found


def _quantities(numeral: str, spelling: str | None) -> tuple[Quantity, ...]:
    unit = _unit(spelling) if spelling else ""
    return () if unit is None else tuple(Quantity(value, unit) for value in values_of(numeral))


def _unit(spelling: str) -> str | None:
    """Return the unit of measure; none for a word such as `ports`, which only names the column."""
    if re.fullmatch(_COUNTED, spelling):
        return ""
    if rate := re.fullmatch(r"([KkMG])B(?:/[Ss](?:ec)?|ps)", spelling):
        return f"{rate[1].upper()}B/s"
    return _TIMES.get(spelling.lower()) or size_unit(spelling)
