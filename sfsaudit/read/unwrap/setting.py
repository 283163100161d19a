"""What the rest of the table and of the report says of a word, and of two words together."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress, count, pairwise

from sfsaudit.read.forms import Role
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.unwrap.rows import item_starts, place_features
from sfsaudit.read.unwrap.traits import Traits, traits_of
from sfsaudit.read.unwrap.weights import Features
from sfsaudit.read.vocabulary import GROUP_OF

_REACH = 16


class Setting:
    """A table's words. No `line_starts`: any word may have begun a line.

    The rows are known only roughly here: by their item numbers, or as the lines of a web page.
    """

    def __init__(
        self,
        usage: Usage,
        roles: tuple[Role, ...],
        words: Sequence[str],
        is_wrapped: bool,
        line_starts: Sequence[bool] | None,
    ) -> None:
        self.usage, self.roles, self.words, self.is_wrapped = usage, roles, words, is_wrapped
        self.traits = [traits_of(word) for word in words]
        self.bares = [traits.bare for traits in self.traits]
        self.line_starts = line_starts
        self.item_starts = item_starts(words, roles, line_starts) if roles[0] == "item" else []
        lines = () if is_wrapped or not line_starts else compress(count(), line_starts)
        self._rows = list(pairwise([*(self.item_starts or lines), len(words)]))
        rows_of = dict.fromkeys(self.bares, 0)  # a bit for each row that has the word
        for number, (start, end) in enumerate(self._rows):
            for bare in self.bares[start:end]:
                rows_of[bare] |= 1 << number % 60
        self._rows_at = [rows_of[bare] for bare in self.bares]

    def identifiers(self) -> list[int]:
        """The words that look like the name of a parameter, and stand before a value."""
        return [
            at
            for at, (name, value) in enumerate(pairwise(self.traits))
            if name.shape in ("snake", "dotted", "camel")
            and not name.closing
            and (value.bare[:1].isdigit() or value.tag == "setting")
        ]

    def word_features(self) -> list[Features]:
        traits, bares = self.traits, self.bares
        standings = list(map(self._standing, traits))
        self._mark_fragments(standings)
        before, after = _echoes(bares, _REACH), _echoes(bares[::-1], _REACH - 1)[::-1]
        features = [
            own.features + _standing_features(standing, was_said, is_said_again)
            for own, standing, was_said, is_said_again in zip(
                traits, standings, before, after, strict=True
            )
        ]
        # Elsewhere wrapping and the typed columns tell enough, and the time is better saved.
        if "vendor" in self.roles or not self.is_wrapped:
            spreads = [rows.bit_count() for rows in self._rows_at]
            mode = "w" if self.is_wrapped else "u"
            for at, more in enumerate(place_features(traits, self._rows, spreads, mode)):
                features[at] += more
        return features

    def _standing(self, traits: Traits) -> str:
        if traits.stem or traits.shape in ("digit", "number", "sign"):
            return "listed"
        if traits.bare in self.usage.maker_words:
            return "maker"
        return "prose" if traits.bare in self.usage.whole_words else ""

    def _mark_fragments(self, standings: list[str]) -> None:
        """Find the halves of words that stand whole elsewhere in the report."""
        known, bares = self.usage.counts, self.bares
        for at, head in enumerate(bares if self.is_wrapped else ()):
            if standings[at] or len(head) < 3 or not self.words[at][-1].isalnum():
                continue
            for later in range(at + 1, min(at + _REACH, len(bares))):
                if (whole := head + bares[later]) != head and (whole in known or whole in GROUP_OF):
                    standings[at], standings[later] = "head", "tail"
                    break

    def company(self, left: int, right: int) -> str:
        """Whether the two words keep to the same rows."""
        return _company(self._rows_at[left], self._rows_at[right])

    def of_pair(self, left: int, right: int) -> Features:
        """Whether the report has the two words side by side elsewhere."""
        first, second = self.traits[left], self.traits[right]
        pair, is_next = (first.bare, second.bare), right == left + 1
        if first.bare == second.bare:
            seen = "twice"
        elif pair in self.usage.pairs:
            seen = "seen listed" if first.stem and second.stem else "seen own"
        elif self.usage.neighbours.get(pair, 0) > is_next:
            seen = "near" if is_next else "near, and apart here"
        else:
            seen = ""
        company = _company(self._rows_at[left], self._rows_at[right])
        return _pair_features(seen, company, is_next, not second.stem)


def _echoes(words: Sequence[str], reach: int) -> list[bool]:
    """Whether each word is among the `reach` words before it."""
    last: dict[str, int] = {}
    echoes = []
    for at, word in enumerate(words):
        echoes.append(word in last and at - last[word] <= reach)
        last[word] = at
    return echoes


@cache
def _standing_features(standing: str, was_said: bool, is_said_again: bool) -> Features:
    return f"@{standing}", f"@{standing}{was_said:d}{is_said_again:d}"


@lru_cache(maxsize=4096)
def _company(ours: int, theirs: int) -> str:
    both = ours & theirs
    return f"with {both == ours:d}{both == theirs:d}{min(both.bit_count(), 3)}"


@cache
def _pair_features(seen: str, company: str, is_next: bool, is_own: bool) -> Features:
    return f"pair {seen}{is_next:d}", f"{company} {is_next:d}{is_own:d}"
