"""How well each word suits each column, and each neighbour."""

import re
from functools import lru_cache

from sfsaudit.read import typed
from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.unwrap._beam import LONGEST_COUNT, NEVER
from sfsaudit.read.unwrap.joining import join_features
from sfsaudit.read.unwrap.setting import Setting
from sfsaudit.read.unwrap.weights import TEXTS, Weights
from sfsaudit.read.widths import figure_runs_on

WORD_EVENTS = ("opens", "holds", "closes")

# A typed cell is all but certain, so these are set, not fitted. None is a ban: a wrong cell must
# be read as printed, to be reported.
_MISTYPED_FIGURE, _MISTYPED_WORD, _EMPTY_TYPED = -9.0, -19.0, -16.0
_REMARK, _PLACEHOLDER = -9.0, -3.0
_WHOLE_AGAIN, _CUT_SEEN_WHOLE, _CUT, _CUT_OF_WHOLE = 8.0, 5.0, 3.0, -6.0


class Scores:
    """The scores of one table's words. A list of scores has one for each column."""

    def __init__(self, setting: Setting, weights: Weights) -> None:
        self.setting, self.usage = setting, setting.usage
        self.words, self.traits = setting.words, setting.traits
        self.roles = roles = setting.roles
        self.is_typed = [role in TYPED for role in roles]
        self.is_text = [role in TEXTS for role in roles]
        self.features = setting.word_features()
        self.of_words = list(map(weights.weigher(WORD_EVENTS, roles), self.features))
        weigh_count = weights.weigher(("counts",), roles)
        self.counts = [weigh_count((str(count),)) for count in range(LONGEST_COUNT + 1)]
        self.empty = [
            score + _EMPTY_TYPED * is_typed
            for score, is_typed in zip(self.counts[0], self.is_typed, strict=True)
        ]
        self._weigh_pair = weights.weigher(("follows",), roles)
        self._joined: dict[tuple[str, str, int], list[float]] = {}
        self._followed: dict[tuple[str, str, bool], list[float]] = {}

    def of_word(self, word: int, event: str, column: int) -> float:
        return self.of_words[word][WORD_EVENTS.index(event) * len(self.roles) + column]

    def opens_typed(self, column: int, word: int) -> float:
        """A penalty for a word that is no plain value of the column's type, or else 0."""
        return _opening_penalty(self.roles[column], self.words[word])

    def follows(self, left: int, right: int) -> list[float]:
        """The scores of `right` as the next word after `left`."""
        key = self.words[left], self.words[right], right == left + 1
        if (scores := self._followed.get(key)) is None:
            heads, tails = self.traits[left].as_left, self.traits[right].as_right
            scores = self._weigh_pair(self.setting.of_pair(left, right), heads, tails)
            self._followed[key] = scores
        return scores

    def follows_typed(self, column: int, left: int, right: int) -> float:
        return _following_penalty(self.roles[column], self.words[left], self.words[right])

    def joins(self, left: int, right: int, width: int) -> list[float]:
        """The scores of `right` as the rest of the word `left`, broken softly if `width` is 0."""
        key = self.words[left], self.words[right], width
        if (scores := self._joined.get(key)) is None:
            features = join_features(self.setting, left, right, width)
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
