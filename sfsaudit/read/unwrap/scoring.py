"""How well each word suits each column, and each neighbour."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress

from sfsaudit.read import typed
from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.unwrap._beam import LONGEST_COUNT, NEVER
from sfsaudit.read.unwrap.traits import Traits, traits_of
from sfsaudit.read.unwrap.weights import TEXTS, Features, Weigher, Weights
from sfsaudit.read.vocabulary import GROUP_OF
from sfsaudit.read.widths import figure_runs_on
from sfsaudit.read.wrapping import breaks_softly, unbreakable_length

_REACH = 16

# A typed cell is all but certain, so these are set, not fitted. None is a ban: a wrong cell must
# be read as printed, to be reported.
_MISTYPED_FIGURE, _MISTYPED_WORD, _EMPTY_TYPED = -9.0, -19.0, -16.0
_REMARK, _PLACEHOLDER, _WORST_TYPED_END = -9.0, -3.0, -1.0
_WHOLE_AGAIN, _CUT_SEEN_WHOLE, _CUT, _CUT_OF_WHOLE = 8.0, 5.0, 3.0, -6.0


class Scores:
    """The scores of one table's words. A list of scores has one for each column."""

    def __init__(
        self, usage: Usage, roles: Sequence[Role], words: Sequence[str], weights: Weights
    ) -> None:
        self.usage, self.roles, self.words = usage, roles, words
        self.traits = [traits_of(word) for word in words]
        self.is_typed = [role in TYPED for role in roles]
        self.is_text = [role in TEXTS for role in roles]
        self.features = self._word_features()
        self.holds = list(map(weights.weigher("holds", roles), self.features))
        self.opens = list(map(weights.weigher("opens", roles), self.features))
        self.closes = self._closing_scores(weights.weigher("closes", roles))
        weigh_count = weights.weigher("counts", roles)
        self.counts = [weigh_count((str(count),)) for count in range(LONGEST_COUNT + 1)]
        self.empty = [
            score + _EMPTY_TYPED * is_typed
            for score, is_typed in zip(self.counts[0], self.is_typed, strict=True)
        ]
        self._prose_pairs, self._neighbours = usage.pairs, usage.neighbours
        self._weigh_pair = weights.weigher("follows", roles)
        self._joined: dict[tuple[str, str, int], list[float]] = {}

    def _closing_scores(self, weigh: Weigher) -> list[list[float]]:
        closes = list(map(weigh, self.features))
        for column in compress(range(len(self.roles)), self.is_typed):
            for scores in closes:
                if scores[column] < _WORST_TYPED_END:
                    scores[column] = _WORST_TYPED_END
        return closes

    def _word_features(self) -> list[Features]:
        """Add to each word's traits what the report itself says of it."""
        bares = [traits.bare for traits in self.traits]
        standings = [self._standing(traits) for traits in self.traits]
        self._mark_fragments(bares, standings)
        before, after = _echoes(bares, _REACH), _echoes(bares[::-1], _REACH - 1)[::-1]
        return [
            traits.features + _place_features(standing, was_said, is_said_again)
            for traits, standing, was_said, is_said_again in zip(
                self.traits, standings, before, after, strict=True
            )
        ]

    def _standing(self, traits: Traits) -> str:
        if traits.stem or traits.shape in ("digit", "number", "sign"):
            return "listed"
        if traits.bare in self.usage.maker_words:
            return "maker"
        return "prose" if traits.bare in self.usage.whole_words else ""

    def _mark_fragments(self, bares: Sequence[str], standings: list[str]) -> None:
        """Find the halves of words that stand whole elsewhere in the report."""
        known = self.usage.counts
        for at, head in enumerate(bares):
            if standings[at] or len(head) < 3 or not self.words[at][-1].isalnum():
                continue
            for later in range(at + 1, min(at + _REACH, len(bares))):
                if (whole := head + bares[later]) != head and (whole in known or whole in GROUP_OF):
                    standings[at], standings[later] = "head", "tail"
                    break

    def opens_typed(self, column: int, word: int) -> float:
        """A penalty for a word that is no plain value of the column's type, or else 0."""
        return _opening_penalty(self.roles[column], self.words[word])

    def familiarity(self, left: int, right: int) -> Features:
        """Whether the report has the two words side by side elsewhere."""
        first, second = self.traits[left], self.traits[right]
        pair = first.bare, second.bare
        if first.bare == second.bare:
            return ("twice",)
        if pair in self._prose_pairs:
            return "seen", "seen listed" if first.stem and second.stem else "seen own"
        if self._neighbours.get(pair, 0) > (right == left + 1):
            return ("near" if right == left + 1 else "near, and apart here",)
        return ()

    def follows(self, left: int, right: int) -> list[float]:
        """The scores of `right` as the next word after `left`."""
        heads, tails = self.traits[left].as_left, self.traits[right].as_right
        return self._weigh_pair(self.familiarity(left, right), heads, tails)

    def follows_typed(self, column: int, left: int, right: int) -> float:
        return _following_penalty(self.roles[column], self.words[left], self.words[right])

    def join_features(self, left: int, right: int, width: int) -> Features | None:
        """Features of one word in two parts, broken softly if `width` is 0; None if impossible."""
        usage, first, second = self.usage, self.words[left], self.words[right]
        if not width:
            if not breaks_softly(first, second, usage.generation):
                return None
            joined = (first + second).lower().strip(".,;:()")
            is_known = joined in usage.counts or usage.is_word(joined)
            shapes = f"soft {self.traits[left].shape}>{self.traits[right].shape}"
            return "soft", f"soft {is_known}", shapes, f"soft {len(first) == 1}{first[-1]}"
        if unbreakable_length(first, second, usage.generation) <= width != len(second):
            return None
        odds = round(usage.cut_odds(first, second, width))
        shapes = f"cut {self.traits[left].shape}>{self.traits[right].shape}"
        return "cut", f"cut {odds}", f"cut {odds > 0}", shapes, f"cut to {min(len(second), 5)}"

    def joins(self, left: int, right: int, width: int) -> list[float]:
        """The scores of `right` as the rest of the word `left`."""
        key = (self.words[left], self.words[right], width)
        if (scores := self._joined.get(key)) is None:
            features = self.join_features(left, right, width)
            scores = self._weigh_pair(features) if features else [NEVER] * len(self.roles)
            self._joined[key] = scores
        return scores

    def joins_typed(self, left: int, right: int) -> float:
        """A figure is whole or cut as the report prints it elsewhere; sums play no part."""
        first, second = self.words[left], self.words[right]
        if not figure_runs_on(first, second):
            return NEVER
        if (first + second).lower() in typed.STAND_INS:
            return _WHOLE_AGAIN
        if second[0].isalpha():
            return 0.0 if len(second) == 1 else NEVER
        if first + second in self.usage.counts:
            return _CUT_SEEN_WHOLE
        return _CUT_OF_WHOLE if second.isdigit() and self.usage.counts[first] > 1 else _CUT


def _echoes(words: Sequence[str], reach: int) -> list[bool]:
    """Whether each word is among the `reach` words before it."""
    last: dict[str, int] = {}
    echoes = []
    for at, word in enumerate(words):
        echoes.append(word in last and at - last[word] <= reach)
        last[word] = at
    return echoes


@cache
def _place_features(standing: str, was_said: bool, is_said_again: bool) -> Features:
    return f"@{standing}", f"@{standing}{was_said:d}{is_said_again:d}"


@lru_cache(maxsize=8192)
def _opening_penalty(role: Role, word: str) -> float:
    if typed.expectation(role, word) is None:
        if word[-1].isdigit() or (role in ("size", "volatility", "yes_no") and word[-1].isalpha()):
            is_plain = role == "size" or word.replace(",", "").replace(".", "", 1).isalnum()
            is_flag = role not in ("volatility", "yes_no") or word in ("V", "NV", "Yes", "No")
            return 0 if is_plain and is_flag else _PLACEHOLDER
        return _PLACEHOLDER * (1 if word.lower() in ("n/a", "na", "dynamic", "none") else 2)
    if role == "item":
        return NEVER
    if len(word) > 3 and any(whole.startswith(word.lower()) for whole in typed.STAND_INS):
        return _PLACEHOLDER
    return _MISTYPED_FIGURE if word[0].isdigit() and role != "yes_no" else _MISTYPED_WORD


def _following_penalty(role: Role, left: str, right: str) -> float:
    if role == "size" and left[-1].isdigit() and re.fullmatch(r"(?i)[KMGTP]i?B?", right):
        return 4
    if typed.goes_on(role, left, right):
        return 0 if right[0] == "0" else _PLACEHOLDER
    if role == "item":
        return NEVER
    if right[0] == "(" or (left[0] == "(" and left[-1] != ")") or right[-1] == ")":
        return _REMARK / 2
    return _REMARK if right[0].isalpha() else _MISTYPED_WORD
