"""Where the words of a line stand on paper."""

import re
from dataclasses import dataclass
from unicodedata import combining, east_asian_width

_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class PrintedRun:
    """Characters `start` up to `end` of the text, printed from position `left` up to `right`."""

    start: int
    end: int
    left: int
    right: int


def placed_words(text: str, start: int, end: int) -> list[PrintedRun]:
    """The words from `start` up to `end`, which lie in one line."""
    words: list[PrintedRun] = []
    done, position = text.rfind("\n", 0, start) + 1, 0
    for word in _WORD.finditer(text, done, end):
        blanks = text[done : word.start()].replace("\f", "")
        stop = position % 8
        left = position - stop + len((" " * stop + blanks).expandtabs())
        done, position = word.end(), left + _width(word[0])
        if word.start() >= start:
            words.append(PrintedRun(word.start(), done, left, position))
    return words


def runs_of(words: list[PrintedRun]) -> list[PrintedRun]:
    """Join the words that are no more than a space apart."""
    runs = words[:1]
    for word in words[1:]:
        if word.left - runs[-1].right > 1:
            runs.append(word)
        else:
            runs[-1] = joined(runs[-1], word)
    return runs


def joined(first: PrintedRun, last: PrintedRun) -> PrintedRun:
    return PrintedRun(first.start, last.end, first.left, last.right)


def _width(word: str) -> int:
    if word.isascii():
        return len(word)
    return sum(1 + (east_asian_width(char) in "WF") for char in word if not combining(char))
