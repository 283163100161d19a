"""Where the title of each column stands, however the titles were wrapped."""

from collections.abc import Sequence

from sfsaudit.read.pages.page import Page
from sfsaudit.read.pages.placing import PrintedRun
from sfsaudit.read.tables.headers import letters

# From one printed position up to another.
Reach = tuple[int, int]


def title_reaches(
    page: Page, titles: Sequence[str], lines: Sequence[Sequence[PrintedRun]]
) -> list[Reach] | None:
    """Deal the header's words to the columns, so that each spells its title, left to right."""
    words = [(word, not at) for line in lines for at, word in enumerate(line)]
    spelt = [letters(page.text[word.start : word.end]) for word, _ in words]
    deals: list[tuple[tuple[str, ...], tuple[int, ...]]] = [(tuple(map(letters, titles)), ())]
    for text, (_, starts_line) in zip(spelt, words, strict=True):
        deals = [
            ((*rests[:column], rests[column][len(text) :], *rests[column + 1 :]), (*dealt, column))
            for rests, dealt in deals[:200]
            for column in range(0 if starts_line else dealt[-1], len(titles))
            if rests[column].startswith(text)
        ]
    options = [
        [
            _reach([w for (w, _), at in zip(words, dealt, strict=True) if at == c])
            for c in range(len(titles))
        ]
        for rests, dealt in deals
        if not any(rests)
    ]
    return min(options, key=lambda reaches: sum(b - a for a, b in reaches), default=None)


def _reach(words: Sequence[PrintedRun]) -> Reach:
    return min(word.left for word in words), max(word.right for word in words)
