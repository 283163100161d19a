"""Common misspellings, from codespell's dictionary."""

from bisect import bisect_left, bisect_right
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_PAGE = 2048  # bytes


def corrections_of(word: str) -> list[str]:
    """The file is in a dictionary's order, so only the pages of a word's first letters are read."""
    entries, initials = _dictionary()
    entry = f"\n{word}->".encode(errors="replace")
    first, last = bisect_left(initials, entry[:3]), bisect_right(initials, entry[:3])
    start = entries.find(entry, max(first - 1, 0) * _PAGE, (last + 1) * _PAGE)
    if start < 0:
        return []
    listed = entries[start + len(entry) : entries.index(b"\n", start + 1)].decode()
    return [one.strip() for one in listed.split(",") if one.strip()]


@cache
def _dictionary() -> tuple[bytes, list[bytes]]:
    """Return the entries, one a line, and how each page starts. No code of codespell's runs."""
    spec = find_spec("codespell_lib")
    assert spec
    assert spec.origin
    path = Path(spec.origin).with_name("data") / "dictionary.txt"
    entries = b"\n" + path.read_bytes() + b"\n"
    starts = (entries.index(b"\n", at) for at in range(0, len(entries), _PAGE))
    return entries, [entries[start : start + 3].lower() for start in starts]
