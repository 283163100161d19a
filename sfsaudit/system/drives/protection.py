"""What RAID, erasure coding and replication leave of raw capacity."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sfsaudit.prose.tokens.phrases import Token

_MIRRORS = ("1", "10", "1+0", "1/0")
_MIRRORING = ("mirror", "mirrored", "mirroring")
_MOST_PARITY = 8


def split(layout: Token) -> tuple[int, int]:
    """Return the data and parity members of `22+2`."""
    data, parity = map(int, re.findall("[0-9]+", layout.stem))
    return data, parity


def is_protection(layout: Token) -> bool:
    """Whether `N+M` can be a drive layout, rather than a sum or an N+1 redundancy."""
    data, parity = split(layout)
    return data > 1 and 0 < parity <= min(data, _MOST_PARITY)


def kept_by(found: Sequence[Token]) -> tuple[int, int] | None:
    """Return the largest share that the named protection leaves, as so many of so many drives."""
    layouts = [split(t) for t in found if t.kind == "layout" and is_protection(t)]
    levels = {t.stem.removeprefix("raid").strip("- ") for t in found if t.kind == "raid"}
    if layouts or levels.difference(_MIRRORS):
        shares = ((data, data + parity) for data, parity in layouts)
        return max(shares, key=lambda share: share[0] / share[1], default=None)
    if copies := _copies(found):
        return 1, copies
    return (1, 2) if levels or any(token.stem in _MIRRORING for token in found) else None


def _copies(found: Sequence[Token]) -> int | None:
    """Return the least number of copies in `3-way`, `two copies` or `RF3`."""
    words = [token for token in found if token.text != "-"]
    stated = [
        left.whole
        for left, right in pairwise(words)
        if right.stem in ("way", "copy") and left.whole
    ]
    stated += [int(token.stem[2]) for token in found if token.stem in ("rf2", "rf3")]
    return min(stated, default=None)
