"""The noun phrases of a sentence: what they name, and the words that tell it from its like."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.prose.vocabulary import lexicon, word_set

_LONGEST = 9  # tokens
_IN_A_PHRASE = ("size", "speed", "measure", "raid", "layout", "model", "version")
_OF_DRIVES = frozenset(("flash", "spinning", "sas", "sata"))
_DRIVE_SPEED = re.compile(r"(5\.4|7\.2|10|15)k(\.\d|rpm)?$")
_NONE: frozenset[str] = frozenset()
_VAGUE = ("system", "unit")  # "client systems" are clients


@dataclass(frozen=True)
class Phrase:
    """Tokens `first` up to `end`. `noun` is a kind of part, or empty; `head` is its last word."""

    noun: str
    head: str
    words: frozenset[str]
    tags: frozenset[str]
    first: int
    end: int


class Nouns:
    """Finds the phrases of one sentence. `keys` has each token as it is matched elsewhere."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.tokens = sentence, sentence.tokens
        tokens = sentence.tokens
        self.nouns: dict[int, str] = {}
        self.tags: dict[int, set[str]] = {}
        self.cues: dict[int, str] = {}
        self._inner: set[int] = set()
        self._stems = {at: token.stem for at, token in enumerate(tokens)}
        self._starting_at: dict[int, Phrase] = {}
        for noun in lexicon("statements", "nouns").matches(tokens):
            self.nouns[noun.last] = noun.name
            self._inner.update(range(noun.first, noun.last))
        for tag in lexicon("statements", "tags").matches(tokens):
            self.tags.setdefault(tag.last, set()).add(tag.name)
        for cue in lexicon("statements", "cues").matches(tokens):
            self.cues[cue.first] = cue.name
        for at, token in sentence.phrases:
            if token.kind == "speed" and token.stem.endswith("e"):
                self.tags.setdefault(at, set()).add("ethernet")
            elif _DRIVE_SPEED.match(token.stem):
                self.tags.setdefault(at, set()).add("spinning")
        self.all_tags = frozenset().union(*self.tags.values())
        small = small_words()
        self.keys = ["" if t.stem in small else key_of(t) for t in tokens]
        # The A of "Type-A" is a name, and no article
        for at, token in enumerate(tokens):
            if (
                len(token.text) == 1
                and at
                and token.text.isupper()
                and self.keys[at - 1 - (self.stem(at - 1) == "-")]
            ):
                self.keys[at] = "" if token.text == "R" else f"#{token.stem}"
                self._inner.add(at)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(filter(None, self.keys))

    @cached_property
    def phrases(self) -> list[Phrase]:
        """Those that name a kind of part, from left to right."""
        found, at = [], 0
        while at < len(self.tokens):
            end, head = self._extent(at)
            if head >= 0 or (end > at and self._may_be_drives(at, end)):
                phrase = self._starting_at[at] = self._phrase(at, end, head)
                if phrase.noun:
                    found.append(phrase)
            at = end if end > at else at + 1
        return found

    def stem(self, at: int) -> str:
        return self._stems.get(at, "")

    def tags_of(self, first: int, end: int) -> frozenset[str]:
        found = _NONE
        for at in self.tags:
            if first <= at < end:
                found = found.union(self.tags[at])
        return found

    def after(self, first: int) -> Phrase:
        """Return the phrase that starts at a token. It may be empty."""
        if first not in self._starting_at:
            self._starting_at[first] = self._phrase(first, *self._extent(first))
        return self._starting_at[first]

    def _extent(self, first: int) -> tuple[int, int]:
        """Return the end of the phrase that starts at a token, and its head or -1."""
        tokens, small = self.tokens, small_words()
        end, head, limit = first, -1, min(len(tokens), first + _LONGEST)
        while end < limit:
            token = tokens[end]
            is_word = token.kind == "word"
            if not is_word and (width := self.attribute_width(end) or self._trademark_width(end)):
                end += width
                continue
            if is_word or end in self.nouns:
                if token.stem in small and not self._is_bound(end, head):
                    break
                if head >= 0 and token.is_plural and self._is_verb(end):
                    break
                if end in self.nouns and not (self._is_weak(end, head)):
                    head = end
                if token.is_plural and end not in self._inner:
                    head = end if end in self.nouns or head < 0 else head
                    end += 1 + (self.keys[end + 1 : end + 2] in (["#a"], ["#b"], ["#c"]))
                    break
            elif not (token.kind in _IN_A_PHRASE or self._is_joint(end) or self.is_name(end)):
                break
            end += 1
        return end, head

    def before(self, end: int) -> Phrase:
        """Return the phrase that ends just before a token."""
        first, small = end, small_words()
        while first > max(0, end - _LONGEST):
            token = self.tokens[first - 1]
            is_word = token.kind == "word" and token.stem not in small
            if not (is_word or token.kind in _IN_A_PHRASE or self._is_joint(first - 1)):
                break
            first -= 1
        head = -1
        for at in range(first, end):
            if at in self.nouns and not self._is_weak(at, head):
                head = at
        return self._phrase(first, end, head)

    def attribute_width(self, at: int) -> int:
        """Count the tokens of a `2-port` or `dual controller` that describes another noun."""
        token = self.tokens[at]
        if token.kind != "count":
            return 0
        if self.stem(at + 1) == "-" and at + 2 < len(self.tokens):
            return 3 * (
                self.tokens[at + 1].start == token.end and self.tokens[at + 2].kind == "word"
            )
        if token.stem in word_set("statements", "factor") and self.stem(at + 1).endswith("ed"):
            return 2  # dual ported
        is_singular = self.stem(at + 1) in word_set("statements", "attribute") and (
            not self.tokens[at + 1].is_plural
        )
        is_of_part = self.stem(at + 1) in ("port", "core", "socket", "bay") and (
            at + 2 < len(self.tokens) and bool(self.keys[at + 2])
        )
        is_of_part = is_of_part or self.nouns.get(at + 2) == "whole"
        return 2 * (is_singular and (is_of_part or token.stem in word_set("statements", "factor")))

    def is_name(self, at: int) -> bool:
        """Whether a bare number is a part of a name, as in `Nexus 5010` and `RHEL 9.2`."""
        token = self.tokens[at]
        if token.kind != "count" or not at or not token.text[0].isdigit() or "," in token.text:
            return False
        before = self.tokens[at - 1]
        if before.stem in word_set("statements", "versioned"):
            return True
        is_word = before.kind == "word" or (before.kind == "model" and token.whole is None)
        if not is_word or before.stem in small_words():
            return False
        if before.text.islower() or "mtu" in self.tags.get(at - 1, ()):
            return False
        if token.whole is None:
            return not self.cues.get(at - 1) and self.stem(at + 1) not in ("million", "billion")
        is_counting = self.stem(at + 1) == "-" or (
            at + 1 in self.nouns and self.tokens[at + 1].is_plural
        )
        is_proper = at > 1 or len(token.text) > 3 or before.text[1:].lower() != before.text[1:]
        is_known = self.nouns.get(at - 1, "cpu") != "cpu" and self.stem(at - 2) != "enterprise"
        is_counting = is_counting or bool(self.attribute_width(at))
        return is_proper and not is_known and (len(token.text) > 3 or not is_counting)

    def _phrase(self, first: int, end: int, head: int) -> Phrase:
        last = head if head >= 0 else end - 1
        word = self.keys[last] if last >= first else ""
        noun = self.nouns.get(head, "")
        words, tags = frozenset(filter(None, self.keys[first:end])), self.tags_of(first, end)
        if not noun and words:
            signs = {word[0] for word in words}
            is_sized = "$" in signs and not _OF_DRIVES.isdisjoint(tags)
            noun = "drive" if is_sized or "%" in signs else ""
        if not noun and "spinning" in tags:
            noun = "drive"
        if noun in ("node", "array") and "client" in tags and "server" not in tags:
            noun = "client"
        elif noun == "pair" and any(self.tokens[at].kind == "raid" for at in range(first, end)):
            noun = "group"
        return Phrase(noun, word, words, tags, first, end)

    def _may_be_drives(self, first: int, end: int) -> bool:
        """Whether a phrase without a noun has what `600GB SAS` or `10K` has."""
        return any(at in self.tags or self.keys[at][:1] == "%" for at in range(first, end))

    def _is_bound(self, at: int, head: int) -> bool:
        """Whether a small word belongs to the phrase all the same."""
        is_participle = head < 0 and self._stems[at].endswith("ed") and self._leads_on(at)
        return at in self._inner or is_participle or self._is_joined(at)

    def _is_weak(self, at: int, head: int) -> bool:
        noun, earlier = self.nouns[at], self.nouns.get(head, "")
        is_of_kind = noun == "device" and (
            earlier in ("drive", "adapter", "dimm") or (earlier == "node" and head == at - 1)
        )
        is_vague = self.stem(at) in _VAGUE and earlier in ("node", "client", "drive")
        return is_of_kind or (noun == "whole" and head >= 0) or (is_vague and head == at - 1)

    def _trademark_width(self, at: int) -> int:
        if self._stems[at] in ("\u00ae", "\u2122"):
            return 1
        return 3 * (self._stems[at] == "(" and self.stem(at + 1) in ("r", "tm"))

    def _leads_on(self, at: int) -> bool:
        return at + 1 < len(self.tokens) and bool(self.keys[at + 1])

    def _is_verb(self, at: int) -> bool:
        """Whether `mounts` follows a noun as in `each client mounts the`."""
        following = self.tokens[at + 1 : at + 2]
        is_object = following and (
            following[0].quantity
            or following[0].stem in word_set("statements", "determiner")
            or following[0].stem == "every"
        )
        return bool(is_object) and self.nouns.get(at - 1) in ("client", "node", "array")

    def _is_joint(self, at: int) -> bool:
        token = self.tokens[at]
        return (
            token.text in "-/"
            and 0 < at < len(self.tokens) - 1
            and (self.tokens[at - 1].end == token.start and self.tokens[at + 1].start == token.end)
        )

    def _is_joined(self, at: int) -> bool:
        """Whether a small word is a part of one such as `stand-by` or `on-board`."""
        stems = self._stems
        return (
            (stems.get(at - 1) == "-" and self._is_joint(at - 1))
            or (stems.get(at + 1) == "-" and self._is_joint(at + 1))
        ) and stems[at] not in word_set("statements", "each")


@cache
def small_words() -> frozenset[str]:
    names = ("each", "determiner", "preposition", "verb", "function_word")
    return frozenset().union(*(word_set("statements", name) for name in names))


def key_of(token: Token) -> str:
    """A size or speed is marked by its first sign, so that unlike ones can be told to differ."""
    if token.kind == "word":
        return token.stem
    if token.kind == "model":
        return "#" + (token.stem[:-1] if token.text[-1] == "s" else token.stem)
    if token.quantity and token.kind in ("size", "speed"):
        return f"{'$' if token.kind == 'size' else '@'}{token.quantity.value.normalize():f}"
    if token.kind == "measure" and token.stem.rstrip(" rpm").endswith(("k", "000", "200")):
        return "%" + token.stem[:2]
    return ""
