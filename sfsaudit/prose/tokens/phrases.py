"""Text to tokens, by the tree-sitter grammar: sizes, counts, versions, models, dates and words."""

import re
import threading
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from pathlib import Path
from string import ascii_letters
from unicodedata import category

import tomli
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from sfsaudit.model.finding import Mark
from sfsaudit.model.numerals import FRACTIONS, values_of
from sfsaudit.model.quantity import Quantity, size_unit, speed_unit
from sfsaudit.prose.grammar import _binding

_PROSE = Path(__file__).parents[1]
_COUNTS = ("count", "times")
_FIGURE_KINDS = {"size", "speed", "duration", "count", "times"}
_COLOURS = {"times": "count", "raid": "layout"} | {
    kind: kind
    for kind in ("size", "speed", "duration", "count", "version", "model", "date", "layout")
}
_DURATION_PREFIXES = (
    *(("ms", "ms"), ("milli", "ms"), ("mi", "min"), ("mo", "month")),
    *(("s", "s"), ("h", "h"), ("d", "d"), ("w", "week"), ("y", "year")),
)
_NOT_ASCII = re.compile(r"[^ -~]")
_STAND_INS = {
    "\u00d7": "x",
    "\u2019": "'",
    "\u201d": '"',
    "\u2010": "-",
    "\u2011": "-",
    "\u2013": "-",
    "\u2044": "/",
    "\u2264": "<",
    "\u2265": ">",
    **dict.fromkeys(FRACTIONS, "\x01"),
}
_DASH = re.compile(r"-|\.\.+")
_LETTERS = frozenset(ascii_letters + "/")
# Only a mark that touches its word: the [2] of "[2] 600 GB" is a count. Raised marks are blank too.
_FOOTNOTE = r"(?<=\w)(?:\[\^?[0-9]{1,2}\]|\^\w{1,2}\^|(?<=[0-9])\*+(?= [A-Za-z]))"
_parsers = threading.local()


class Token:
    """A phrase or word. `kind` is a capture of `phrases.scm`; `stem` is lower-case and singular.

    Sizes, speeds, durations, counts (7.5 too) and `24 x` have a `quantity`. A count without
    decimals has it as `whole` too. `rival` is the other way to read a figure such as `1,536 GB`.
    The `text` of a bound includes its words, and the `stem` does not.
    """

    __slots__ = ("end", "is_plural", "kind", "quantity", "rival", "start", "stem", "text", "whole")

    def __init__(
        self,
        kind: str,
        start: int,
        end: int,
        text: str,
        stem: str,
        quantity: Quantity | None = None,
    ) -> None:
        self.kind, self.start, self.end, self.text = kind, start, end, text
        self.stem, self.quantity = stem, quantity
        self.rival: tuple[Token, ...] = ()
        is_whole = quantity and kind in _COUNTS and quantity.value.as_tuple().exponent == 0
        self.whole = int(quantity.value) if quantity and is_whole else None
        self.is_plural = (
            kind == "word" and text[-1] in "sS" and text.lower() != stem and text[-2:-1].isalpha()
        )

    def __repr__(self) -> str:
        return f"Token({self.kind}, {self.text!r})"

    @property
    def interval(self) -> Quantity | None:
        """Its quantity, if that is a range or a bound."""
        return self.quantity if self.quantity and not self.quantity.is_exact else None

    def with_rival(self, *rival: "Token") -> "Token":
        if not rival:
            return self
        token = Token(self.kind, self.start, self.end, self.text, self.stem, self.quantity)
        token.rival = rival
        return token

    def mark(self, label: str = "", last: "Token | None" = None) -> Mark:
        """Mark this token, or all from it to `last`."""
        return Mark(self.start, (last or self).end, label)


# The checks ask for the same cells again and again. A report has some hundreds.
@lru_cache(maxsize=2048)
def tokens(text: str) -> tuple[Token, ...]:
    """Parse a sentence or a cell. Never pass text that crosses a cell border."""
    # Tree-sitter counts bytes, so each character is given as one.
    plain = text if text.isascii() and text.isprintable() else _NOT_ASCII.sub(_stand_in, text)
    if "[" in plain or "^" in plain or "*" in plain:
        plain = re.sub(_FOOTNOTE, lambda mark: "\t" * len(mark[0]), plain)
    found = []
    for kind, nodes in _captures(plain).items():
        for node in nodes:
            start, end = node.byte_range
            written = text[start:end]
            if kind == "word":
                found.append(Token(kind, start, end, written, stem(written)))
            elif kind in _FIGURE_KINDS:
                found.append(_figure(kind, node, text))
            else:
                found.append(Token(kind, start, end, written, written.lower()))
    found.sort(key=attrgetter("start"))
    return tuple(found)


def _captures(plain: str) -> dict[str, list[Node]]:
    """Parse, and once more wherever the lexer's longest match took too much."""
    if not hasattr(_parsers, "parser"):
        _parsers.parser = Parser(_language())
    while True:
        captures = QueryCursor(_query()).captures(_parsers.parser.parse(plain.encode()).root_node)
        # The dash of 96-120 hours becomes a sign, so that each end is a figure.
        cuts = {
            at: "~"
            for node in captures.pop("interval", ())
            for dash in islice(_DASH.finditer(plain, *node.byte_range), 1)
            for at in range(*dash.span())
        }
        # "A hundred tenants" holds no 110. No token spans a tab.
        for start, end in (node.byte_range for node in captures.pop("spelled", ())):
            gap = max(plain.rfind(" ", start, end), plain.rfind("-", start, end))
            if gap >= 0 and plain[end : end + 1].isalpha():
                cuts[gap] = "\t"
        # "Two-socket" holds no two seconds.
        for kind in ("duration", "measure"):
            for start, end in (node.byte_range for node in captures.get(kind, ())):
                if plain[end : end + 1].isalpha() and (dash := plain.rfind("-", start, end)) > 0:
                    cuts[dash + 1] = "z"
        if not cuts:
            return captures
        plain = "".join(cuts.get(at, character) for at, character in enumerate(plain))


def highlights(text: str) -> list[tuple[int, int, str]]:
    """Return the start, end and kind of each phrase that a viewer colours."""
    return [(t.start, t.end, _COLOURS[t.kind]) for t in tokens(text) if t.kind in _COLOURS]


@lru_cache(maxsize=2048)
def stems(text: str) -> tuple[str, ...]:
    """Return the stems of a text, without signs."""
    return tuple(token.stem for token in tokens(text) if token.kind != "sign")


def forget_texts() -> None:
    """Drop what was parsed, so that no report's time depends on the reports before it."""
    tokens.cache_clear()
    stems.cache_clear()


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Return a word in lower case, without a plural or possessive ending."""
    lower = word.lower().replace("\u2019", "'").removesuffix("'s")
    if lower in _spellings():
        return _spellings()[lower]
    is_name = len(word) > 2 and word[-2:].isupper() and not word.isupper()  # as "KeelOS"
    if is_name or len(lower) < 3 or not lower.endswith("s") or (word.isupper() and len(word) < 4):
        return lower
    if word[-2:].islower() and lower.endswith(("ss", "us", "is", "has", "was", "does", "its")):
        return lower[:-1] if lower.endswith(("nits", "bits", "mits", "sits", "cpus")) else lower
    if word.isupper() and lower not in ("luns", "ssds", "hdds", "cpus", "disks", "drives", "nodes"):
        return lower
    if lower.endswith(("sses", "tches", "xes")):
        return lower[:-2]
    if lower.endswith("ies") and lower != "series":
        return lower[:-3] + "y"
    return lower[:-1]


@cache
def _spellings() -> dict[str, str]:
    return tomli.loads((_PROSE / "words" / "spellings.toml").read_text("utf-8"))


@cache
def _language() -> Language:
    return Language(_binding.language())


@cache
def _query() -> Query:
    return Query(_language(), (_PROSE / "grammar" / "phrases.scm").read_text())


def _stand_in(match: re.Match[str]) -> str:
    is_letter = match[0].isalpha() and category(match[0]) != "Lm"
    return _STAND_INS.get(match[0], "z" if is_letter else " ")


def _figure(kind: str, node: Node, text: str) -> Token:
    start, end = node.byte_range
    written = text[start:end]
    if node.named_child_count:
        number = node.named_children[0]
        unit = text[number.end_byte : end]
        number = number.named_children[0] if number.type == "restated" else number
        numeral = text[number.start_byte : number.end_byte]
        numeral = numeral.strip("()[]xX\u00d7") if number.type == "bracketed" else numeral
    else:
        numeral = written.rstrip(ascii_letters + "/-\u00d7\u2010\u2011\u2013")
        unit = written[len(numeral) :]
    unit = _unit(kind, "".join(filter(_LETTERS.__contains__, unit)))
    ways = [
        Token(kind, start, end, written, written.lower(), Quantity(value, unit))
        for value in values_of(numeral)
    ] or [Token(kind, start, end, written, written.lower())]
    # A count is whole, and a link has no thousands of gigabits.
    return ways[0].with_rival(*ways[1:]) if kind in ("size", "duration") else ways[0]


def _unit(kind: str, spelling: str) -> str:
    if kind == "size":
        return size_unit(spelling.rstrip("sy")) or "GB"
    if kind == "speed":
        return speed_unit(spelling) or "Gb/s"
    if kind == "duration":
        return next(
            unit for start, unit in _DURATION_PREFIXES if spelling.lower().startswith(start)
        )
    return ""
