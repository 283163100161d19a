"""Where a layout parts its cells by single spaces, the `1 536` of one cell may be read as two."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from sfsaudit.model.report import Report, Row

_SPACE_PARTED = ("flat", "squeezed", "page-text")
_REACH = 24  # characters that hold the words next to a row's figures
_BEFORE, _MOST_WORDS = 2, 9


def regrouped(report: Report, row: Row, *keys: str) -> Iterator[list[str]]:
    """Yield each way to deal the words in and beside some adjacent cells to those cells."""
    first, last = row[keys[0]], row[keys[-1]]
    if report.layout not in _SPACE_PARTED or any(row[key].corrected for key in keys):
        return
    if not first.spans or not last.spans:
        return
    text, start, end = report.source.text, first.spans[0].start, last.spans[-1].end
    before = text[max(start - _REACH, 0) : start].split()[-_BEFORE:]
    after = text[end : end + _REACH].split()[:1]
    own = [word for key in keys for word in row[key].text.split()]
    for lead in range(len(before) + 1):
        for tail in range(len(after) + 1):
            words = [*before[len(before) - lead :], *own, *after[:tail]]
            if len(words) <= _MOST_WORDS:
                yield from _dealt(words, len(keys))
    # The unit after the last figure may be a word of a wrapped description.
    if len(own) <= _MOST_WORDS:
        yield from _dealt(own[:-1], len(keys))


def _dealt(words: list[str], cells: int) -> Iterator[list[str]]:
    for cuts in combinations(range(1, len(words)), cells - 1):
        yield [" ".join(words[a:b]) for a, b in pairwise((0, *cuts, len(words)))]
