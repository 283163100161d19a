"""Every figure of a sentence, from the grammar's tokens: none is left out for being obscure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from sfsaudit.model.bounds import BEFORE
from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.amounts import Amount, amount_of, bounded, exactly, rounded
from sfsaudit.prose.nouns import Nouns
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.prose.vocabulary import word_set

_DIGITS_TO_LAST = re.compile(r".*\d(?=\D+$)")
_NUMBER = re.compile(r"[\d,]*\.?\d+")
_PREFIXES = "KMGT"
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "billion": 1e9}
# A unit in lower case, with the kind of its figure and what it stands for.
_UNITS = {
    "ghz": ("clock", 1e9),
    "mhz": ("clock", 1e6),
    "khz": ("clock", 1e3),
    "%": ("percent", 1),
    "percent": ("percent", 1),
    "u": ("height", 1),
    "ru": ("height", 1),
    "rpm": ("rpm", 1),
}
_COLUMN_UNITS = {"size": "GiB", "total": "GiB", "response_time": "ms"}
_CODE = re.compile(r"(?:[A-Za-z_]+-)*[\w.]*\d[\w.]*")
_SHORT_FORM = re.compile(r"x([0-9]{1,3})|([0-9]{1,3})(C|g|[kK](?:rpm|RPM))")
_ARTICLES = ("each", "every", "per", "a", "an", "the")
_WITH_UNITS = {"size", "speed", "rate", "duration"} | {
    kind for kind, scale in _UNITS.values() if scale != 1
}
_ABOUT = 0.04
_LARGEST = 1e24  # so that no product of figures overflows
_OF_NAMES = ("model", "version", "os", "operating_system", "other_software", "filesystem_software")
_DRIVE_SPEEDS = ("5.4", "7.2", "10", "15")
# How many drives of a group a level spends on parity. A mirror and a bare stripe stand apart.
MIRROR, NO_PROTECTION = 0.5, 0.1
_PARITY = {
    **dict.fromkeys(("4", "5", "50", "z", "z1"), 1.0),
    **dict.fromkeys(("6", "60", "dp", "z2"), 2.0),
    **dict.fromkeys(("tec", "z3"), 3.0),
    **dict.fromkeys(("1", "10", "1+0", "1/0"), MIRROR),
    "0": NO_PROTECTION,
}


@dataclass(frozen=True)
class Printed:
    value: float
    unit: str


@dataclass(frozen=True, eq=False)
class Figure:
    """Token `at` of a sentence. A model, version, date, label or range has no `amount`."""

    sentence: Sentence
    at: int
    kind: str
    amount: Amount | None
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence.text.text[self.start : self.end]

    @cached_property
    def offset(self) -> int:
        """Where it starts in the source; a corrected cell that was empty has no place there."""
        pieces = self.sentence.text.slice(self.start, self.end).pieces
        return pieces[0].start if pieces else -1

    @property
    def printed(self) -> "Printed | None":
        """The number as it is printed, and its unit."""
        if not (found := _NUMBER.search(self.text)):
            return None
        value, rest = float(found[0].replace(",", "")), self.text[found.end() :]
        if quantity := self.quantity:  # it knows `937,28` and `937 280`
            value, rest = float(quantity.value), _DIGITS_TO_LAST.sub("", rest)
        return Printed(value, rest.strip(" -*") or _COLUMN_UNITS.get(self.sentence.key, ""))

    @property
    def quantity(self) -> Quantity | None:
        return self.sentence.tokens[self.at].quantity if self.kind in _WITH_UNITS else None

    @cached_property
    def scale(self) -> float:
        """What its unit stands for, in the last of its readings."""
        printed = self.printed if self.kind in _WITH_UNITS else None
        if not (self.amount and printed and printed.value):
            return 1
        return float(f"{self.amount.readings[-1] / printed.value:.12g}")

    def evidence(self, label: str = "") -> Evidence:
        return self.sentence.evidence(Mark(self.start, self.end, label))


def figures_in(sentence: Sentence, nouns: Nouns) -> Iterator[Figure]:
    for at, token in sentence.phrases:
        if token.kind == "model" and "-" in token.text:
            # Each part of an order code can be checked: the VG8 of VG8-DM-8A.
            for part in _CODE.finditer(token.text):
                start, end = (token.start + offset for offset in part.span())
                yield Figure(sentence, at, "model", None, start, end)
        elif token.kind != "path" or any(map(str.isdigit, token.text)):
            yield Figure(
                sentence, at, *_read(token, at, nouns, sentence.key), token.start, token.end
            )


def _read(token: Token, at: int, nouns: Nouns, column: str) -> tuple[str, Amount | None]:
    if token.kind == "count" and column in _OF_NAMES and token.text[0].isdigit():
        if token.whole is None or column != "model":
            return "version", None
        if len(token.text) > 2 and not nouns.attribute_width(at):
            return "model", None
    kind, amount = _plain(token, at, nouns)
    if amount and amount.value > _LARGEST:
        return "measure", None
    if amount and {nouns.cues.get(at - 1), nouns.cues.get(at - 2)} & {"about"}:
        return kind, amount.widened(_ABOUT)
    if (
        amount
        and kind in _WITH_UNITS
        and not token.quantity
        and (bound := _bound_before(at, nouns))
    ):
        return kind, bounded(amount, bound)
    if amount and kind == "count" and amount.value >= 10_000 and not amount.value % 1000:
        return kind, amount.widened(min(1000 / amount.value, _ABOUT))
    return kind, amount


def _bound_before(at: int, nouns: Nouns) -> str | None:
    """A rate or a clock is no Quantity, so no token has taken in its `over`."""
    words = [token.text.lower() for token in nouns.tokens[max(at - 3, 0) : at]]
    phrases = (" ".join(words[first:]) for first in range(len(words)))
    return next(filter(None, map(BEFORE.get, phrases)), None)


def _plain(token: Token, at: int, nouns: Nouns) -> tuple[str, Amount | None]:
    if token.kind in ("count", "times"):
        return _count(token, at, nouns)
    if token.quantity:
        return token.kind, amount_of(token.quantity)
    if token.kind == "model" and (short := _SHORT_FORM.fullmatch(token.text)):
        return _short_form(short)
    if token.kind == "raid":
        return "raid", exactly(_PARITY[token.stem[4:].strip("- ")])
    if token.kind == "layout":
        data, parity = map(int, re.findall(r"\d+", token.text))
        return "layout", exactly(data + parity / 100)
    if token.kind in ("rate", "measure") and (number := _NUMBER.match(token.text)):
        return _measure(number[0], token.text[number.end() :].strip(" -"), at, nouns)
    return {"ordinal": "label", "rate": "measure"}.get(token.kind, token.kind), None


def _short_form(found: re.Match[str]) -> tuple[str, Amount]:
    """Read what the grammar takes for a model: `x4`, `16C`, `32g`, `15krpm`."""
    value = float(found[1] or found[2])
    match (found[3] or "").lower():
        case "krpm":
            return "rpm", exactly(value * 1e3)
        case "g":
            return "size", Amount((value * 1e9, value * 2**30))
    return "count", exactly(value)


def _count(token: Token, at: int, nouns: Nouns) -> tuple[str, Amount | None]:
    if not token.quantity:
        return "measure", None
    before, after = nouns.stem(at - 1), nouns.stem(at + 1)
    if nouns.is_name(at):
        is_version = token.whole is None or before in word_set("statements", "versioned")
        return "version" if is_version else "model", None
    if token.kind == "count" and token.text[0].isdigit():
        if _is_label(at, nouns):
            return "label", None
        if "/" in (before, after) and _is_beside_number(at, nouns):
            return "measure", None
    if after in _MULTIPLES and token.quantity.is_exact:
        decimals = -int(token.quantity.value.as_tuple().exponent)
        return "count", rounded(float(token.quantity.value), decimals, _MULTIPLES[after])
    return "count", amount_of(token.quantity)


def _is_label(at: int, nouns: Nouns) -> bool:
    """`slot 1`, `slots 3 and 5`, `#2`; but not `each node 2 ports`."""
    before = at - 1
    while nouns.stem(before) in ("and", ",", "to", "or", "through") and before > 1:
        if nouns.tokens[before - 1].kind != "count":
            return False
        before -= 2
    if nouns.stem(before) in ("slot", "item", "bay"):
        return not nouns.after(at + 1).noun
    is_named = nouns.stem(before) in word_set("statements", "label") or nouns.stem(before) == "#"
    # A part that has an article is already named: "the switch 19 were lit".
    is_each = before in nouns.nouns and (
        nouns.tokens[before].is_plural
        or nouns.stem(nouns.before(before + 1).first - 1) in _ARTICLES
    )
    following = nouns.after(at + 1)
    counts = following.end > at + 1 and nouns.tokens[following.end - 1].is_plural and following.noun
    return is_named and not is_each and not counts


def _is_beside_number(at: int, nouns: Nouns) -> bool:
    """Whether a count is one side of `1/6` or `10/100/1000`."""
    for step in (-1, 1):
        if nouns.stem(at + step) == "/" and 0 <= at + 2 * step < len(nouns.tokens):
            left, right = sorted((at, at + 2 * step))
            if nouns.tokens[at + 2 * step].quantity:
                return nouns.tokens[right].start - nouns.tokens[left].end == 1
    return False


def _measure(digits: str, unit: str, at: int, nouns: Nouns) -> tuple[str, Amount | None]:
    value, decimals = float(digits.replace(",", "")), len(digits.partition(".")[2])
    lower, after = unit.lower(), nouns.stem(at + 1)
    if lower in _UNITS:
        kind, scale = _UNITS[lower]
        return kind, exactly(value) if scale == 1 else rounded(value, max(decimals, 1), scale)
    if lower.startswith("byte"):
        return "count", exactly(value)
    if lower == "iops" or (lower in _MULTIPLES and nouns.nouns.get(at + 1) == "ops"):
        return "count", rounded(value, decimals, _MULTIPLES.get(lower, 1))
    if lower == "k":
        is_of_drive = after == "rpm" or digits in _DRIVE_SPEEDS
        return ("rpm", exactly(value * 1e3)) if is_of_drive else ("size", Amount((value * 1024,)))
    if lower.endswith(("/s", "/sec", "ps")) and "B" in unit:
        power = _PREFIXES.index(unit[0].upper()) + 1
        return "rate", rounded(value, decimals, 1000.0**power, 1000.0**2 * 1024.0 ** (power - 2))
    return "measure", None
