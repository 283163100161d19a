"""Text to tokens, by the tree-sitter grammar: sizes, counts, versions, models, dates and words."""

import re
import threading
from decimal import Decimal
from functools import cache, lru_cache
from operator import attrgetter
from pathlib import Path

import tomli
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from sfsaudit.facts.grammar import _binding
from sfsaudit.model.finding import Mark
from sfsaudit.model.quantity import LARGEST, Quantity, size_unit, speed_unit

_COUNTS = ("count", "times")
_FIGURE_KINDS = {"size", "speed", "duration", "count", "times"}
_COLOURS = {"times": "count", "raid": "layout"} | {
    kind: kind
    for kind in ("size", "speed", "duration", "count", "version", "model", "date", "layout")
}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
    "single": 1,
    "dual": 2,
    "twin": 2,
    "quad": 4,
    "hex": 6,
    "hexa": 6,
    "octa": 8,
    "dozen": 12,
    "pair": 2,
    **dict.fromkeys(("a", "of", "and"), 0),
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
}
_parsers = threading.local()


class Token:
    """A phrase or word. `kind` is a capture of `phrases.scm`; `stem` is lower-case and singular.

    Sizes, speeds, durations, counts (7.5 too) and `24 x` have a `quantity`. A count without
    decimals has it as `whole` too.
    """

    __slots__ = ("end", "is_plural", "kind", "quantity", "start", "stem", "text", "whole")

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
        self.whole = (
            int(quantity.value) if quantity and kind in _COUNTS and "." not in text else None
        )
        self.is_plural = (
            kind == "word" and text[-1] in "sS" and text.lower() != stem and text[-2:-1].isalpha()
        )

    def __repr__(self) -> str:
        return f"Token({self.kind}, {self.text!r})"

    def mark(self, label: str = "", last: "Token | None" = None) -> Mark:
        """Mark this token, or all from it to `last`."""
        return Mark(self.start, (last or self).end, label)


# The checks ask for the same cells again and again. A report has some hundreds.
@lru_cache(maxsize=2048)
def tokens(text: str) -> tuple[Token, ...]:
    """Parse a sentence or a cell. Never pass text that crosses a cell border."""
    if not hasattr(_parsers, "parser"):
        _parsers.parser = Parser(_language())
    # Tree-sitter counts bytes, so each character is given as one.
    plain = text if text.isascii() and text.isprintable() else _NOT_ASCII.sub(_stand_in, text)
    captures = QueryCursor(_query()).captures(_parsers.parser.parse(plain.encode()).root_node)
    found = []
    for kind, nodes in captures.items():
        for node in nodes:
            start, end = node.byte_range
            written = text[start:end]
            if kind == "word":
                found.append(Token(kind, start, end, written, stem(written)))
            else:
                quantity = _quantity(kind, node) if kind in _FIGURE_KINDS else None
                found.append(Token(kind, start, end, written, written.lower(), quantity))
    found.sort(key=attrgetter("start"))
    return tuple(found)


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
    return tomli.loads((Path(__file__).with_name("words") / "spellings.toml").read_text("utf-8"))


@cache
def _language() -> Language:
    return Language(_binding.language())


@cache
def _query() -> Query:
    return Query(
        _language(), Path(__file__).with_name("grammar").joinpath("phrases.scm").read_text()
    )


def _stand_in(match: re.Match[str]) -> str:
    return _STAND_INS.get(match[0], "z" if match[0].isalpha() else " ")


def _quantity(kind: str, node: Node) -> Quantity | None:
    written = (node.text or b"").decode()
    if node.named_child_count:
        figure = node.named_children[0]
        unit = written[figure.end_byte - node.start_byte :]
        value = _value(figure.named_children[0] if figure.type == "restated" else figure)
    else:
        unit = written.lstrip("0123456789.,")
        value = Decimal(written.removesuffix(unit).replace(",", ""))
    return Quantity(value, _unit(kind, unit.strip(" -"))) if value < LARGEST else None


def _value(figure: Node) -> Decimal:
    written = (figure.text or b"").decode().lower()
    if figure.type != "number_word":
        return Decimal(written.strip("()[]x").replace(",", ""))
    total = 0
    for word in written.replace("-", " ").split():
        total = total * 100 if word == "hundred" else total + _NUMBER_WORDS[word]
    return Decimal(total)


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
