"""How well each word suits each column, and each neighbour."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

from sfsaudit.read import typed
from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.unwrap.bounds import UNLIMITED
from sfsaudit.read.unwrap.traits import Traits, pair_features, traits_of
from sfsaudit.read.unwrap.weights import TEXTS, Weights
from sfsaudit.read.vocabulary import GROUP_OF
from sfsaudit.read.widths import figure_runs_on
from sfsaudit.read.wrapping import breaks_softly, head_length, unbreakable_length

Features = tuple[str, ...]
# An unfinished cell: its last word, the length of its last line, its words, an open bracket, and
# the score of ending it there.
OpenCell = tuple[int, int, int, bool, float]
# A way for a cell to go on: its score, the greatest width, the cell's words, glued or not.
Resumption = tuple[float, int, int, bool]

NEVER = -1e6
LONGEST_COUNT = 6
# What the author typed can end a line early: a second space, or a line break of their own.
EARLY_BREAK, _OWN_BREAK = -6.0, -8.0
_REACH = 16
_ZEROS = repeat(0.0)

# A typed cell is all but certain, so these are set, not fitted. None is a ban: a wrong cell must
# be read as printed, to be reported.
_MISTYPED_FIGURE, _MISTYPED_WORD, _EMPTY_TYPED = -9.0, -19.0, -16.0
_REMARK, _PLACEHOLDER = -9.0, -3.0
_WHOLE_AGAIN, _CUT_SEEN_WHOLE, _CUT, _CUT_OF_WHOLE = 8.0, 5.0, 3.0, -6.0


class Scores:
    """The scores of one table's words. Each is worked out when first asked for."""

    def __init__(
        self, usage: Usage, roles: Sequence[Role], words: Sequence[str], weights: Weights
    ) -> None:
        self.usage, self.roles, self.words = usage, roles, words
        self.traits = [traits_of(word) for word in words]
        self.heads = [head_length(word, usage.generation) for word in words]
        self.brackets = [word.count("(") - word.count(")") for word in words]
        self.is_typed = [role in TYPED for role in roles]
        self.is_text = [role in TEXTS for role in roles]
        self.features = self._word_features()
        # Words that are alike in every feature share their scores.
        self._alike = self._first_alike()
        self._tables = {
            event: [weights.table(event, role) for role in roles]
            for event in ("opens", "holds", "follows", "closes", "counts")
        }
        columns = range(len(roles))
        self.empty = [
            self._sum("counts", c, ("0",)) + _EMPTY_TYPED * self.is_typed[c] for c in columns
        ]
        self.counts = [
            [self._sum("counts", c, (str(n),)) for n in range(LONGEST_COUNT + 1)] for c in columns
        ]
        self._opens: dict[tuple[int, int], float] = {}
        self._closes: dict[tuple[int, int], float] = {}
        self._follows: dict[tuple[int, int, int, bool], float] = {}
        self._joined: dict[tuple[int, int, int, int], float] = {}
        self._holds: dict[tuple[int, int], float] = {}
        self._resumptions: dict[tuple[int, OpenCell, int, int], list[Resumption]] = {}

    def _word_features(self) -> list[Features]:
        """Add to each word's traits what the report itself says of it."""
        bares = [traits.bare for traits in self.traits]
        standings = [self._standing(traits) for traits in self.traits]
        self._mark_fragments(bares, standings)
        features = []
        for at, (word, standing) in enumerate(zip(bares, standings, strict=True)):
            before = word in bares[max(at - _REACH, 0) : at]
            after = word in bares[at + 1 : at + _REACH]
            echo = f"@{standing}{before:d}{after:d}"
            features.append((*self.traits[at].features, f"@{standing}", echo))
        return features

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

    def _first_alike(self) -> Sequence[int]:
        firsts: dict[tuple[str, str], int] = {}
        keys = zip(self.words, (features[-1] for features in self.features), strict=True)
        return [firsts.setdefault(key, at) for at, key in enumerate(keys)]

    def _sum(self, event: str, column: int, features: Features) -> float:
        return sum(map(self._tables[event][column].get, features, _ZEROS))

    def holds(self, column: int, word: int) -> float:
        key = (column, self._alike[word])
        if (score := self._holds.get(key)) is None:
            score = self._holds[key] = self._sum("holds", column, self.features[word])
        return score

    def opens(self, column: int, word: int) -> float:
        key = (column, self._alike[word])
        if (score := self._opens.get(key)) is None:
            score = self._sum("opens", column, self.features[word]) + self.holds(column, word)
            if self.is_typed[column]:
                score = _opening_penalty(self.roles[column], self.words[word]) or score
            self._opens[key] = score
        return score

    def closes(self, column: int, word: int) -> float:
        key = (column, self._alike[word])
        if (score := self._closes.get(key)) is None:
            score = self._sum("closes", column, self.features[word])
            score = self._closes[key] = max(score, -1) if self.is_typed[column] else score
        return score

    def pair_features(self, left: int, right: int) -> Features:
        first, second = self.traits[left], self.traits[right]
        features = pair_features(first, second)
        if first.bare == second.bare:
            return (*features, "twice")
        if (first.bare, second.bare) in self.usage.pairs:
            return (*features, "seen", "seen listed" if first.stem and second.stem else "seen own")
        if self.usage.neighbours.get((first.bare, second.bare), 0) > (right == left + 1):
            return (*features, "near" if right == left + 1 else "near, and apart here")
        return features

    def follows(self, column: int, left: int, right: int) -> float:
        """The score of `right` as the next word after `left`."""
        key = (column, self._alike[left], self._alike[right], right == left + 1)
        if (score := self._follows.get(key)) is None:
            if self.is_typed[column]:
                score = _following_penalty(self.roles[column], self.words[left], self.words[right])
            else:
                features = self.pair_features(left, right)
                score = self._sum("follows", column, features) + self.holds(column, right)
            self._follows[key] = score
        return score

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

    def _joins(self, column: int, left: int, right: int, width: int) -> float:
        """The score of `right` as the rest of the word `left`."""
        if self.is_typed[column]:
            return self._joins_typed(self.words[left], self.words[right]) if width else NEVER
        key = (column, self._alike[left], self._alike[right], width)
        if (score := self._joined.get(key)) is None:
            features = self.join_features(left, right, width)
            score = self._joined[key] = (
                self._sum("follows", column, features) if features else NEVER
            )
        return score

    def _joins_typed(self, first: str, second: str) -> float:
        """A figure is whole or cut as the report prints it elsewhere; sums play no part."""
        if not figure_runs_on(first, second):
            return NEVER
        if (first + second).lower() in typed.STAND_INS:
            return _WHOLE_AGAIN
        if second[0].isalpha():
            return 0.0 if len(second) == 1 else NEVER
        if first + second in self.usage.counts:
            return _CUT_SEEN_WHOLE
        return _CUT_OF_WHOLE if second.isdigit() and self.usage.counts[first] > 1 else _CUT

    def resumptions(self, column: int, cell: OpenCell, word: int, low: int) -> list[Resumption]:
        """The ways in which a word can start the cell's next line, in a column at least so wide."""
        spare = low - cell[1] - 1 - self.heads[word]
        if spare > 1 and not (self.is_text[column] and self.traits[cell[0]].closing in (".", ":")):
            return []
        key = (column, cell, word, low)
        if (found := self._resumptions.get(key)) is None:
            found = self._resumptions[key] = self._resume(column, cell, word, low, spare)
        return found

    def _resume(
        self, column: int, cell: OpenCell, word: int, low: int, spare: int
    ) -> list[Resumption]:
        last, used, words, _, _ = cell
        if spare >= 0 and not self.is_text[column]:
            return []
        more = min(words + 1, LONGEST_COUNT)
        apart = self.follows(column, last, word) + (more > words) * self.counts[column][more]
        if spare >= 0:
            return [(apart + (EARLY_BREAK if spare < 2 else _OWN_BREAK), UNLIMITED, more, False)]
        widest = low - spare - 1
        ways = [(apart, widest, more, False)]
        if self.traits[last].closing in ("-", "/") and widest > low:
            ways.append((self._joins(column, last, word, 0), widest - 1, words, True))
        if used == low:
            ways.append((self._joins(column, last, word, used), used, words, True))
        return [way for way in ways if way[0] > NEVER / 2]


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
    if role == "item":
        return NEVER
    if right[0] == "(" or (left[0] == "(" and left[-1] != ")") or right[-1] == ")":
        return _REMARK / 2
    return _REMARK if right[0].isalpha() else _MISTYPED_WORD
