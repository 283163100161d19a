"""The value of a number as people write it: `7,68`, `3 072`, `1½`, `three dozen`."""

import re
from decimal import Decimal

LARGEST = 10**13  # more is an id or noise, and products of it would outgrow Decimal
FRACTIONS = {
    "½": (1, 2), "⅓": (1, 3), "⅔": (2, 3), "¼": (1, 4), "¾": (3, 4),
    "⅛": (1, 8), "⅜": (3, 8), "⅝": (5, 8), "⅞": (7, 8),
}  # fmt: skip
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_MULTIPLES = {
    "single": 1, "dual": 2, "twin": 2, "quad": 4, "hex": 6, "hexa": 6, "octa": 8, "pair": 2,
}  # fmt: skip
_ADDED = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
    **_MULTIPLES,
}
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 1000}
_PARTS = {"half": 2, "quarter": 4, "quarters": 4}
_FILLERS = ("a", "an", "and", "of")
# A cell that reads "Dual" holds a stray word of a description, and no figure.
CELL_WORDS = (*(_ADDED.keys() - _MULTIPLES), *_FACTORS, *_PARTS, *_FILLERS)

# Few numbers need these, so they are compiled on use.
_FRACTION = rf"(?:([0-9]+)[\s-]?)??(?:([{''.join(FRACTIONS)}])|([0-9])[/\u2044]([0-9]))"
_GROUPED = r"([1-9][0-9]{0,2}([,.'\u2019\s])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?"
_UNGROUPED = r"([0-9]+|(?=\.[0-9]))(?:[.,]([0-9]+))?"


def values_of(numeral: str) -> tuple[Decimal, ...]:
    """Return what a numeral can stand for: nothing if it is none, and two values for `1,536`.

    The English reading comes first. A value keeps its printed decimals.
    """
    if numeral.isascii() and numeral.replace(".", "", 1).isdigit() and numeral[-4:-3] != ".":
        values = [Decimal(numeral)]
    elif numeral[:1].isalpha() or numeral[-1:].isalpha():
        values = _spelled(numeral.lower().replace("-", " ").split())
    else:
        values = _fraction(numeral) or _in_digits(numeral)
    return tuple(value for value in values if value < LARGEST)


def _in_digits(numeral: str) -> list[Decimal]:
    values = []
    if grouped := re.fullmatch(_GROUPED, numeral):
        values.append(Decimal(f"{re.sub('[^0-9]', '', grouped[1])}.{grouped[3] or ''}"))
    if plain := re.fullmatch(_UNGROUPED, numeral):
        values.append(Decimal(f"{plain[1]}.{plain[2] or ''}"))
    return values if "," in numeral else values[::-1]


def _fraction(numeral: str) -> list[Decimal]:
    """Only the usual fractions count: `2/4` and `10/40` give alternatives."""
    if not (match := re.fullmatch(_FRACTION, numeral)):
        return []
    top, bottom = FRACTIONS.get(match[2]) or (int(match[3]), int(match[4]))
    is_run_together = match[3] and match.end(1) == match.start(3)
    if is_run_together or (top, bottom) not in FRACTIONS.values():
        return []
    part = Decimal(top) / bottom
    return [Decimal(match[1] or 0) + (round(part, 2) if bottom == 3 else part)]


def _spelled(words: list[str]) -> list[Decimal]:
    thousands = group = last = Decimal(0)
    for before, word in zip(["", *words], words, strict=False):
        if word in _ADDED or (word.isdecimal() and not before):
            last = Decimal(_ADDED.get(word, word))
            group += last
        elif word in _PARTS:
            # The three of "three quarters" was counted as whole ones.
            taken = last if before in _ADDED else Decimal(0)
            one = _FACTORS["dozen"] if "dozen" in words[: words.index(word)] else 1
            group += (taken or Decimal(1)) * one / _PARTS[word] - taken
        elif word == "thousand":
            thousands, group = (group or Decimal(1)) * _FACTORS[word], Decimal(0)
        elif word in _FACTORS:
            group = (group or Decimal(1)) * _FACTORS[word]
        elif word not in _FILLERS:
            return []
    if set(words) <= set(_FILLERS):
        return []
    total = thousands + group
    return [total.to_integral_value() if total == total.to_integral_value() else total]
