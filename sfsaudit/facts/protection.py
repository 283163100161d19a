"""What RAID, erasure coding and replication take from raw capacity."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from sfsaudit.facts.gathered import Facts
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import lexicon

_MIRRORS = {"1", "10", "1+0", "1/0"}
_PARITY_OF_LEVEL = {
    "4": 1,
    "5": 1,
    "50": 1,
    "6": 2,
    "60": 2,
    "dp": 2,
    "tec": 3,
    "z": 1,
    "z1": 1,
    "z2": 2,
    "z3": 3,
}


def layouts(facts: Facts) -> list[tuple[Sentence, Token]]:
    """Each `N+M`, or `N data and M parity`, that describes how drives are protected."""
    return [
        (sentence, token)
        for sentence in facts.sentences
        for at, token in _layouts_in(sentence)
        if is_protection(token) and not any(hedge < at for hedge in sentence.hedges)
    ]


def _layouts_in(sentence: Sentence) -> list[tuple[int, Token]]:
    found = [
        (at, token)
        for at, token in sentence.phrases
        if token.kind == "layout" and _is_named(sentence, at)
    ]
    return sorted([*found, *_spelt_out(sentence)], key=lambda layout: layout[1].end)


def _is_named(sentence: Sentence, at: int) -> bool:
    near = sentence.tokens[max(at - 6, 0) : at + 5]
    is_said = any(t.kind == "raid" for t in near) or lexicon("inventory", "protection").names(near)
    return bool(is_said) or sentence.key == "protection"


def _spelt_out(sentence: Sentence) -> Iterator[tuple[int, Token]]:
    """Yield `8 data and 2 parity` as the layout 8+2."""
    found = sentence.tokens
    for at, token in enumerate(found):
        if token.stem != "parity" or at <= 3:
            continue
        parity = found[at - 1 - (found[at - 1].stem == "of")].whole
        data = next((n for n in range(at - 3, max(at - 6, 0), -1) if found[n].stem == "data"), 0)
        first = found[max(data - 1 - 2 * (found[data - 1].stem == "of"), 0)]
        if (
            parity
            and data
            and first.whole
            and not any(t.interval for t in (first, *found[data:at]))
        ):
            text = sentence.text.text[first.start : token.end]
            yield data, Token("layout", first.start, token.end, text, f"{first.whole}+{parity}")


def split(layout: Token) -> tuple[int, int]:
    """Return the data and parity members of `22+2`."""
    data, parity = map(int, re.findall("[0-9]+", layout.stem))
    return data, parity


def members(layout: Token) -> int:
    return sum(split(layout))


def is_protection(layout: Token) -> bool:
    """Whether `N+M` can be a drive layout, rather than a sum or an N+1 redundancy."""
    data, parity = split(layout)
    return data > 1 and 0 < parity <= min(data, 8)


def level(raid: Token) -> str:
    """Return a RAID level, with all mirrors as one."""
    name = raid.stem.removeprefix("raid").strip("- ")
    return "1" if name in _MIRRORS else name


def parity_of(raid: Token) -> int | None:
    return _PARITY_OF_LEVEL.get(level(raid))


def _copies(found: Sequence[Token]) -> int | None:
    """Return the least number of copies in `3-way`, `two copies` or `RF3`."""
    words = [token for token in found if token.text != "-"]
    stated = [
        left.whole
        for left, right in pairwise(words)
        if right.stem in ("way", "copy", "replica") and left.whole
    ]
    stated += [int(token.stem[2]) for token in found if token.stem in ("rf2", "rf3")]
    return min(stated, default=None)


def efficiency(found: Sequence[Token]) -> Decimal | None:
    """Return the largest share of raw capacity that the named protection leaves, if it is known."""
    shares = [
        Decimal(split(token)[0]) / members(token)
        for token in found
        if token.kind == "layout" and is_protection(token)
    ]
    levels = {level(token) for token in found if token.kind == "raid"}
    if shares or levels - {"1"}:
        return max(shares, default=None)
    if copies := _copies(found):
        return Decimal(1) / copies
    is_mirrored = levels or "mirror" in lexicon("inventory", "protection").names(found)
    return Decimal("0.5") if is_mirrored else None
