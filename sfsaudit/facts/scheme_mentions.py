"""Where a report names a protection scheme: a layout such as `8+2`, or a RAID level."""

from collections.abc import Hashable
from typing import NamedTuple

from sfsaudit.facts.count_wording import says
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.protection import layouts, level, split
from sfsaudit.model.finding import Evidence
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import lexicon

_SIDE_ROLES = frozenset({"boot", "log", "cache", "metadata", "client"})
_REACH = 2  # tokens between a layout and its level


class Scheme(NamedTuple):
    sentence: Sentence
    token: Token

    @property
    def meaning(self) -> Hashable:
        """What two spellings of one scheme share."""
        return split(self.token) if self.token.kind == "layout" else level(self.token)

    @property
    def is_of_data(self) -> bool:
        """Whether its sentence tells how the tested data drives are protected."""
        sentence = self.sentence
        if sentence.section.key == "product" or says(sentence.tokens, "comparison"):
            return False
        roles = lexicon("inventory", "roles").names(sentence.tokens)
        return "data" in roles or not roles & _SIDE_ROLES

    @property
    def is_striped_over(self) -> bool:
        """Whether its sentence has a RAID 0, which is a layer above or below the protection."""
        return any(token.kind == "raid" and level(token) == "0" for token in self.sentence.tokens)

    @property
    def level_beside(self) -> Token | None:
        """The RAID level that stands next to a layout, if just one does."""
        tokens = self.sentence.tokens
        at = sum(token.start < self.token.start for token in tokens)
        near = tokens[max(at - _REACH, 0) : at + _REACH + 1]
        levels = [token for token in near if token.kind == "raid"]
        return levels[0] if len(levels) == 1 else None

    def evidence(self, label: str) -> Evidence:
        return self.sentence.evidence(self.token.mark(label))


def stated_layouts(facts: Facts) -> list[Scheme]:
    return [Scheme(sentence, token) for sentence, token in facts.of(layouts)]


def stated_levels(facts: Facts) -> list[Scheme]:
    return [
        Scheme(sentence, token)
        for sentence in facts.sentences
        for at, token in sentence.phrases
        if token.kind == "raid" and not sentence.hedges and not sentence.is_negated(at)
    ]
