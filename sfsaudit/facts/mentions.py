"""Noun phrases that name a part of the system, as `(13) 600 GB SAS disks` or `each controller`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field

from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.frozen import entity
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import lexicon

MACHINES = frozenset({"node", "client", "array", "pair"})
_has_digit = re.compile(r"\d").search


@entity
class Mention:
    """Tokens `first` to `last` of a sentence. `kind` is a list of `[nouns]`, or empty if unknown.

    `parts` are counts inside the name, as the 24 of `24-port switch`, by their kind.
    `understood` is the noun phrase that a bare figure borrows. Where a range or a bound counts
    the things, it is the `interval`, and there is no `count`.
    """

    sentence: Sentence
    first: int
    last: int
    kind: str
    noun: str
    words: frozenset[str]
    roles: frozenset[str]
    determiner: str = ""
    preposition: str = ""
    plural: bool = False
    count: int | None = None
    figures: Mapping[str, Token] = field(default_factory=dict)
    parts: Mapping[str, Token] = field(default_factory=dict)
    understood: tuple[Token, ...] = ()
    interval: Quantity | None = None

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.sentence.tokens[self.first : self.last + 1] + self.understood

    @property
    def text(self) -> str:
        mark = self.mark()
        return self.sentence.text.text[mark.start : mark.end]

    @property
    def size(self) -> Quantity | None:
        return self.figures["size"].quantity if "size" in self.figures else None

    @property
    def speed(self) -> Quantity | None:
        return self.figures["speed"].quantity if "speed" in self.figures else None

    @property
    def models(self) -> frozenset[str]:
        return frozenset(filter(_has_digit, self.words))

    @property
    def is_each(self) -> bool:
        return self.determiner in ("each", "every", "either") or self.preposition == "per"

    @property
    def is_definite(self) -> bool:
        return self.determiner in ("all", "both", "the", "these")

    def mark(self, label: str = "") -> Mark:
        tokens = self.sentence.tokens
        return tokens[self.first].mark(label, tokens[self.last])

    def evidence(self, label: str = "") -> Evidence:
        return self.sentence.evidence(self.mark(label))


def between(left: Mention, right: Mention) -> tuple[Token, ...]:
    return left.sentence.tokens[left.last + 1 : right.first]


def cues(tokens: Sequence[Token]) -> frozenset[str]:
    """Return the lists of `[cues]` that have a term among the tokens."""
    return lexicon("inventory", "cues").names(tokens)


def up_to_break(tokens: Sequence[Token]) -> Sequence[Token]:
    """Return the tokens before a comma, or before the `and` or `for` that starts something new."""
    for at, token in enumerate(tokens):
        is_new = token.stem in ("and", "for", "a") and [
            t.stem for t in tokens[at + 1 : at + 2]
        ] != ["the"]
        if is_new or token.text in ",;:(":
            return tokens[:at]
    return tokens
