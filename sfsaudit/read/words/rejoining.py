"""Decides whether the end of a line fell inside a word."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise, repeat

from sfsaudit.model.report import Generation
from sfsaudit.model.text import Span
from sfsaudit.read.pages.page import Page, Part, apart
from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.wrapping import breaks_softly, head_length, unbreakable_length

_IDENTIFIER = re.compile(r"^[a-z]+[A-Z]|[a-z][._][a-z]")
PUNCTUATION = ".,;:()[]\"'"


def bare(word: str) -> str:
    return word.strip(PUNCTUATION).lower()


class Usage:
    """The report's own words. Those in `prose`, outside the tables, are known to be whole."""

    def __init__(
        self, page: Page, generation: Generation, prose: Sequence[Span], maker: str = ""
    ) -> None:
        self.page = page
        self.generation = generation
        self.maker_words = frozenset(map(bare, maker.split()))
        self._prose = prose

    @cached_property
    def _prose_words(self) -> list[str]:
        text = " ".join(self.page[span] for span in self._prose)
        return _bare_words(text)

    @cached_property
    def whole_words(self) -> frozenset[str]:
        return frozenset(self._prose_words)

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(self._prose_words))

    @cached_property
    def _all_words(self) -> list[str]:
        return _bare_words(self.page.text)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self._all_words)

    @cached_property
    def neighbours(self) -> Counter[tuple[str, str]]:
        """Words side by side anywhere, if only by the chance of wrapping."""
        return Counter(pairwise(self._all_words))

    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted([*vocabulary.ALPHABETICAL, *self.counts])

    @cached_property
    def _by_length(self) -> tuple[str, list[int], list[int]]:
        """All words in a row, shortest first; the length of each, and where each begins."""
        words = sorted([*vocabulary.GROUP_OF, *self.counts], key=len)
        lengths = list(map(len, words))
        return " ".join(words), lengths, [0, *accumulate(lengths)]

    def begins_a_word(self, text: str) -> bool:
        """Whether a longer word of the report or of the vocabulary begins so."""
        at = bisect_right(self._alphabetical, text)
        return at < len(self._alphabetical) and self._alphabetical[at].startswith(text)

    def is_inside_a_word(self, text: str) -> bool:
        """Whether a longer word of the report or of the vocabulary holds this."""
        words, lengths, letters_before = self._by_length
        shorter = bisect_right(lengths, len(text))
        return words.find(text, letters_before[shorter] + shorter) >= 0

    def is_word(self, word: str) -> bool:
        return word in self.whole_words or vocabulary.is_known(word)

    def joins(self, left: str, right: str, used: int, width: int, lone_word: bool = False) -> bool:
        """Whether `right` continues the word `left`, which ended a line of `used` characters.

        `lone_word`: the column usually holds one word, as a parameter's name does.
        """
        if breaks_softly(left, right, self.generation):
            fitted = used + 1 + head_length(right, self.generation) <= width
            return not fitted and self.joins_softly(left, right)
        if used != width:
            return False
        is_long = unbreakable_length(left, right, self.generation) > width or len(right) == width
        return is_long and self.cut_odds(left, right, width) + lone_word > 0

    def joins_softly(self, left: str, right: str) -> bool:
        """Whether a word that could break at this sign runs on into the next."""
        if left[-1] not in "-/":
            is_inner = (
                right[0] in "-.,+/" and right[1].isalnum() and not _looks_like_path(right[1:])
            )
            return is_inner or bare(left + right) in self.counts
        if left == "/":
            return bare(left + right) in self.counts or _looks_like_path(right)
        if left == "-":
            return bool(re.fullmatch(r"-\w.*|[A-Za-z]|[a-z]\d+", right)) and right not in "aA"
        if left.endswith("-"):
            return right not in ("and", "or", "to") or bare(left + right) in self.counts
        return left.lower() != "w/" or bare(right) == "o"

    def cut_odds(self, left: str, right: str, width: int) -> float:
        """How much likelier it is that a full line cut one word than that it parted two."""
        first, second = bare(left), bare(right)
        joined = bare(left + right)
        if joined not in (first, second) and (joined in self.counts or vocabulary.is_known(joined)):
            return 6
        if (first, second) in self.pairs and first in self.whole_words:
            return -6
        odds = _shape_odds(left, right)
        if len(left) < width and len(left + right) <= width:
            odds -= 1.5
        if len(first) > 2 and self.is_word(first):
            odds -= 3
        if len(second) > 2 and self.is_word(second) and not _IDENTIFIER.search(left):
            odds -= 2.5 if right[0].isupper() or left.isalpha() else 1.5
        return odds

    def rejoin(self, lines: Sequence[Span], width: int, lone_word: bool = False) -> list[Part]:
        """The lines of one cell, each marked if it continues a word."""
        parts = apart(lines[:1])
        word = ""
        for above, line in pairwise(lines):
            text = self.page[above]
            words = text.split()
            word = word + words[0] if parts[-1][2] and len(words) == 1 else words[-1]
            right = self.page[line].split(None, 1)[0]
            word = word[-200:]
            parts.append((*line, self.joins(word, right, len(text), width, lone_word)))
        return parts


def _bare_words(text: str) -> list[str]:
    return list(map(str.strip, text.lower().split(), repeat(PUNCTUATION)))


def _looks_like_path(word: str) -> bool:
    top = bare(word).split("/")[0]
    return top in vocabulary.DIRECTORIES or (
        word.islower() and bool(re.search(r"/|\w_\w|[a-z]\d", word))
    )


def _shape_odds(left: str, right: str) -> float:
    """What the characters on either side of the cut suggest."""
    last, first = left[-1], right[0]
    if right in tuple(".,;:)") or first in "_.,:;)=" or last in "_=(" or (first == "-" != right):
        return 5
    if (first in "([" and not re.match(r"\((?:R|TM|\d\w?)\)", right)) or right in tuple("-+&/@"):
        return -4
    if right == "x" and not last.isalpha():
        return -2
    if last in ",;:)":
        is_list = last != ")" and bool(re.search(r"[,;:=/]", left[:-1]))
        return 1 if is_list and not first.isupper() else -3
    if last == ".":
        return -3 if first.isupper() or (left[:-1].isalpha() and len(left) < 12) else 2
    if re.fullmatch(r"[A-Z][a-z]+\W?", right):
        return 1.5 if _IDENTIFIER.search(left) else -2
    if re.match(r"[A-Z][a-z]{2}", left) and re.match(r"[A-Z]{2}[A-Z\d-]{2}", right):
        return -1
    if left.isalpha() and re.fullmatch(r"v?\d+(?:\.\d+)+\W?|\d{3,}\W?", right):
        return -1.5
    if re.fullmatch(r"[\d.]+", left) and re.fullmatch(r"[KMGTP]i?B\W?", right):
        return -3
    return 1
