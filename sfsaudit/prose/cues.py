"""The terms of a word list as they stand in a sentence: affirmed or denied, and near what."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.prose.vocabulary import lexicon, word_set

# How many tokens a negation reaches over, forwards and backwards.
_REACH, _SHORT_REACH = 12, 4


@dataclass(frozen=True, eq=False)
class Cue:
    """Tokens `first` to `last` of a sentence, and the name of what they stand for."""

    sentence: Sentence
    name: str
    first: int
    last: int

    @property
    def text(self) -> str:
        tokens = self.sentence.tokens
        return self.sentence.text.text[tokens[self.first].start : tokens[self.last].end]

    @cached_property
    def denied(self) -> bool:
        """Whether the sentence says "no X", "not in X", "X is not used" or "X is disabled"."""
        tokens = self.sentence.tokens
        return _denied_before(tokens, self.first) or _denied_after(tokens, self.last)

    def before(self, reach: int) -> list[str]:
        """Return the stems of the tokens before it."""
        return [t.stem for t in self.sentence.tokens[max(self.first - reach, 0) : self.first]]

    def after(self, reach: int) -> list[str]:
        return [t.stem for t in self.sentence.tokens[self.last + 1 : self.last + 1 + reach]]

    def distance(self, other: "Cue") -> int:
        """Return 1 for a neighbour, and 0 for a cue that overlaps it."""
        return max(other.first - self.last, self.first - other.last, 0)

    def evidence(self, label: str = "") -> Evidence:
        tokens = self.sentence.tokens
        return self.sentence.evidence(tokens[self.first].mark(label, tokens[self.last]))


class Cued:
    """A sentence with the terms of the table `cues` of one word file."""

    def __init__(self, sentence: Sentence, file: str) -> None:
        self.sentence = sentence
        matches = lexicon(file, "cues").matches(sentence.tokens)
        self.cues = [Cue(sentence, one.name, one.first, one.last) for one in matches]
        self.names = {one.name for one in matches}

    def has(self, *names: str) -> bool:
        return not self.names.isdisjoint(names)

    def all(self, *names: str) -> list[Cue]:
        return [cue for cue in self.cues if cue.name in names] if self.has(*names) else []

    def affirmed(self, *names: str) -> Cue | None:
        """Return the first of these cues that is not denied."""
        for cue in self.cues:
            if cue.name in names and not cue.denied:
                return cue
        return None

    def nearest(self, to: Cue, *names: str, reach: int = _REACH) -> Cue | None:
        near = [cue for cue in self.all(*names) if cue.distance(to) <= reach]
        return min(near, key=to.distance, default=None)


def _denied_before(tokens: Sequence[Token], first: int) -> bool:
    negations, stops = word_set("cues", "negation"), word_set("cues", "stop")
    for at in range(first - 1, max(first - 2 * _REACH, 0) - 1, -1):
        word = tokens[at].stem
        if word in negations:
            return _reaches(tokens, at, first)
        if word in stops or (word == "and" and first - at > 1):
            return False
        if word == "," and not _is_list([t.stem for t in tokens[at + 1 : first + _REACH]]):
            return False
    return False


def _reaches(tokens: Sequence[Token], negation: int, first: int) -> bool:
    between = [token.stem for token in tokens[negation + 1 : first]]
    if len(between) >= _REACH and between.count(",") < 2:
        return False
    if between[:1] in (["only"], ["less"], ["matter"], ["fewer"]):
        return False
    if tokens[negation].stem in word_set("cues", "short_negation"):
        return len(between) <= _SHORT_REACH and word_set("cues", "link").isdisjoint(between)
    return True


def _is_list(ahead: list[str]) -> bool:
    """Whether the words after a comma go on with "no A, B or C"."""
    end = next((at for at, word in enumerate(ahead) if word in ("or", "nor")), None)
    return end is not None and word_set("cues", "link").isdisjoint(ahead[:end])


def _denied_after(tokens: Sequence[Token], last: int) -> bool:
    ahead = _past_brackets([token.stem for token in tokens[last + 1 : last + 1 + 2 * _REACH]])
    if ahead[:2] in (["-", "free"], ["-", "less"]):
        return True
    absent, copulas = word_set("cues", "absent"), word_set("cues", "copula")
    for at, word in enumerate(ahead[:_REACH]):
        follows_copula = at > 0 and ahead[at - 1] in copulas
        if word in absent:
            return at == 0 or follows_copula
        if word in word_set("cues", "verb_negation"):
            return not word_set("cues", "present").isdisjoint(ahead[at + 1 : at + 4])
        if follows_copula and word not in copulas:
            return False
        if not follows_copula and _ends_subject(ahead, at):
            return False
    return False


def _ends_subject(ahead: list[str], at: int) -> bool:
    if ahead[at] == ",":
        return not _is_list(
            ["or" if word == "and" else word for word in ahead[at + 1 : at + _REACH]]
        )
    is_new_clause = ahead[at] == "and" and at > 1 and "," not in ahead[:at]
    return is_new_clause or ahead[at] in word_set("cues", "subject_end")


def _past_brackets(ahead: list[str]) -> list[str]:
    """Skip the rest of a list in brackets, or a gloss in brackets: "X (its name) is not used"."""
    if ")" not in ahead:
        return ahead
    inside = ahead[: ahead.index(")")]
    says_more = not word_set("cues", "statement").isdisjoint(inside)
    return ahead if says_more or "(" in inside[2:] else ahead[len(inside) + 1 :]
