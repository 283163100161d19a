"""Noun phrases that name a part of the system, as `(13) 600 GB SAS disks` or `each controller`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache

from sfsaudit.facts.phrases import Token
from sfsaudit.facts.sentences import Sentence
from sfsaudit.facts.vocabulary import Match, lexicon, word_set
from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.model.quantity import Quantity

_MODIFIERS = {
    "size",
    "speed",
    "measure",
    "count",
    "times",
    "layout",
    "raid",
    "model",
    "version",
    "ordinal",
}
_MULTIPLES = {"dual", "quad", "hex", "hexa", "octa", "twin", "single"}
_ETHERNET_SPEEDS = {
    Decimal(n) for n in ("1", "2.5", "10", "25", "40", "50", "56", "100", "200", "400", "800")
}
_QUANTIFIERS = ("each", "every", "either", "all", "both", "no")
_AUXILIARIES = {"is", "are", "was", "were", "been", "be", "also"}
_CLASSIFIERS = {"unit", "piece", "pc"}
_ALWAYS_PARTS = {"port", "core", "bay"}


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """Tokens `first` to `last` of a sentence. `kind` is a list of `[nouns]`, or empty if unknown.

    `parts` are counts inside the name, as the 24 of `24-port switch`, by their kind.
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

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.sentence.tokens[self.first : self.last + 1]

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
        return frozenset(word for word in self.words if any(map(str.isdigit, word)))

    @property
    def is_each(self) -> bool:
        return self.determiner in ("each", "every", "either") or self.preposition == "per"

    def mark(self, label: str = "") -> Mark:
        tokens = self.sentence.tokens
        return tokens[self.first].mark(label, tokens[self.last])

    def evidence(self, label: str = "") -> Evidence:
        return self.sentence.evidence(self.mark(label))


def mentions_in(sentence: Sentence) -> tuple[Mention, ...]:
    chunker = _Chunker(sentence)
    return tuple(chunker.mention(run) for run in chunker.runs())


@cache
def _stop_words() -> frozenset[str]:
    names = ("determiner", "preposition", "having", "function_word")
    return frozenset().union(*(word_set("inventory", name) for name in names))


class _Chunker:
    """Cuts a sentence into noun phrases, by word lists and word shapes rather than by a tagger."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tokens = tokens = sentence.tokens
        self.nouns: dict[int, Match] = {}
        for match in lexicon("inventory", "nouns").matches(tokens):
            self.nouns.update(dict.fromkeys(range(match.first, match.last + 1), match))
        for at, token in enumerate(tokens):
            if token.kind == "word" and token.stem.endswith("vm") and len(token.stem) < 6:
                self.nouns.setdefault(at, Match("node", at, at))

    def runs(self) -> Iterator[range]:
        start = at = 0
        while at < len(self.tokens):
            if start < at and (skipped := self._aside(start, at)):
                at += skipped
                continue
            nominal = self._is_nominal(start, at)
            if start < at and (not nominal or self._starts_anew(start, at)):
                yield range(start, at)
                start = at
            at += 1
            if not nominal:
                start = at
        if start < len(self.tokens):
            yield range(start, len(self.tokens))

    def _token(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else Token("end", -1, -1, "\0", "")

    def _is_hyphen(self, at: int) -> bool:
        sign = self._token(at)
        return sign.text == "-" and self._token(at - 1).end + 2 > self._token(at + 1).start - 1

    def _has_head(self, start: int, end: int) -> bool:
        return any(at in self.nouns and not self._is_part(start, at) for at in range(start, end))

    def _aside(self, start: int, at: int) -> int:
        """Return how many tokens to step over: `(R)`, or a comma or remark amid the adjectives."""
        sign, following = self.tokens[at].text, self._token(at + 1)
        if sign == "(" and following.stem in ("r", "tm") and self._token(at + 2).text == ")":
            return 3
        if at == start + 1 and self.tokens[start].whole and self.tokens[at].stem in _CLASSIFIERS:
            return 2 * (following.stem == "of")
        if sign not in "(," or self.tokens[start].whole is None or self._has_head(start, at):
            return 0
        if sign == ",":
            is_adjective = self.tokens[at - 1].kind in ("size", "measure") or at == start + 1
            return int(is_adjective and following.kind in ("measure", "model"))
        inside = self.tokens[at + 1 : at + 5]
        length = next(
            (n for n, token in enumerate(inside) if token.kind not in ("word", "layout")), 0
        )
        return length + 2 if length and inside[length].text == ")" else 0

    def _is_nominal(self, start: int, at: int) -> bool:
        token = self.tokens[at]
        if token.kind == "sign":
            return start < at and self._is_hyphen(at)
        if token.kind != "word":
            return token.kind in _MODIFIERS
        if at in self.nouns:
            return not self._is_verb(start, at)
        if self._is_hyphen(at - 1) or self._is_hyphen(at + 1):
            return True
        if start < at and (
            token.text.istitle()
            or (
                token.stem == "total"
                and self._token(at - 1).whole
                and at + 1 < len(self.tokens)
                and self._token(at + 1).stem not in _stop_words()
            )
        ):
            return token.stem not in word_set("inventory", "preposition")
        if (
            start < at
            and self.tokens[start].whole
            and token.stem.endswith("ed")
            and not self._has_head(start, at)
        ):
            return self._token(at + 1).stem not in _stop_words()
        if (
            start == at
            and token.stem.endswith(("ed", "given"))
            and self._token(at - 1).stem in _AUXILIARIES
        ):
            return False
        after_noun = start < at and at - 1 in self.nouns and not self._is_part(start, at - 1)
        return token.stem not in _stop_words() and not (after_noun and token.stem.endswith("ed"))

    def _is_verb(self, start: int, at: int) -> bool:
        token, following = self.tokens[at], self._token(at + 1)
        if token.stem not in word_set("inventory", "verb_too") or self.nouns[at].last > at:
            return False
        before = self._token(at - 1)
        takes_object = following.kind in (
            "count",
            "times",
            "size",
            "path",
        ) or following.stem in word_set("inventory", "determiner") - {"each", "that"} | {
            "it",
            "them",
        }
        if at - 1 in self.nouns and before.is_plural:
            return True
        is_singular = self._token(start - 1).stem in ("each", "every", "a")
        if start < at and is_singular and token.is_plural:
            return True
        is_finite = token.is_plural or at == start
        return takes_object and is_finite and self.tokens[start].whole in (None, 1)

    def _starts_anew(self, start: int, at: int) -> bool:
        token, before = self.tokens[at], self.tokens[at - 1]
        if before.text == "-" or token.text == "-":
            return False
        if before.is_plural and (
            at - 1 in self.nouns
            or (before.text.islower() and not (at in self.nouns and self.tokens[start].whole))
        ):
            return not before.text.istitle() or not token.text[0].isupper()
        if token.kind in ("count", "times"):
            return self._is_new_count(start, at)
        if token.kind in ("size", "speed"):
            repeats = any(other.kind == token.kind for other in self.tokens[start:at])
            return repeats or self._has_head(start, at)
        return False

    def _is_new_count(self, start: int, at: int) -> bool:
        token, before = self.tokens[at], self.tokens[at - 1]
        if self._part_kind(start, at):
            return self._has_head(start, at) and not self._is_processor(start, at)
        if token.kind == "times" or not token.text[0].isdigit():
            return token.stem not in _MULTIPLES
        if token.whole is None or before.stem in word_set("inventory", "label"):
            return False
        is_name = before.kind == "model" or (before.kind == "word" and before.text[0].isupper())
        opens = at == 1 and before.text.istitle() and token.whole < 1000
        return at - 1 in self.nouns or opens or not is_name

    def _is_processor(self, start: int, end: int) -> bool:
        brands = word_set("inventory", "processor_brand")
        return any(token.stem in brands for token in self.tokens[start:end])

    def _part_kind(self, start: int, at: int) -> str:
        """Return the kind that a count inside a name counts: `port` for the 24 of `24-port`."""
        token = self._token(at)
        hyphened = self._token(at + 1).text == "-"
        noun = self.nouns.get(at + 1 + hyphened)
        if token.kind != "count" or token.whole is None or not noun:
            return ""
        if self.tokens[noun.last].is_plural and not hyphened:
            return ""
        after = self._token(noun.last + 1)
        goes_on = after.kind in _MODIFIERS or (
            after.kind == "word"
            and after.stem not in _stop_words()
            and not after.stem.endswith("ed")
        )
        if hyphened or (
            token.stem in _MULTIPLES
            and (goes_on or (noun.name in _ALWAYS_PARTS and token.whole > 1))
        ):
            return noun.name
        follows_count = start < at and self.tokens[at - 1].whole is not None
        is_part = follows_count or (noun.name in _ALWAYS_PARTS and token.whole > 1)
        return noun.name if is_part and (goes_on or start < at) else ""

    def _is_part(self, start: int, at: int) -> bool:
        first = self.nouns[at].first
        count = first - 1 - (self._token(first - 1).text == "-")
        return count >= start and bool(self._part_kind(start, count))

    def mention(self, run: range) -> Mention:
        start = run.start
        heads = [at for at in run if at in self.nouns and not self._is_part(start, at)]
        head = self.nouns[heads[-1]] if heads else None
        tail = self.tokens[run.stop - 1]
        if head and head.last < run.stop - 1 and tail.is_plural and self.tokens[start].whole:
            head = None
        last = (
            head.last
            if head and self.tokens[head.last + 1 : run.stop] and tail.text.islower()
            else run.stop - 1
        )
        inside = self.tokens[start : last + 1]
        parts = {kind: self.tokens[at] for at in run if (kind := self._part_kind(start, at))}
        figures = {
            t.kind: t for t in reversed(inside) if t.kind in ("size", "speed", "raid", "layout")
        }
        count = (
            inside[0].whole
            if inside[0] not in parts.values() and not self._is_hyphen(start + 1)
            else None
        )
        noun = " ".join(t.stem for t in self.tokens[head.first : head.last + 1]) if head else ""
        roles = lexicon("inventory", "roles").names(inside)
        determiner, preposition = self._introduction(start)
        plural = self.tokens[head.last if head else last].is_plural
        if (count == 1 and plural) or (count is not None and self._is_label(start)):
            count = None
        mention = Mention(
            self.sentence, start, last, head.name if head else "", noun,
            _words(inside, count is not None, parts), roles, determiner, preposition, plural, count, figures, parts,
        )  # fmt: skip
        return _refined(mention, self._is_processor(start, run.stop))

    def _is_label(self, at: int) -> bool:
        before = self._token(at - 1)
        return self.tokens[at].text.isdigit() and (
            (before.text in ("#", "=") and before.end == self.tokens[at].start)
            or (before.text in "/-" and self._token(at - 2).kind == "count")
        )

    def _introduction(self, start: int) -> tuple[str, str]:
        """Return the determiner and the preposition; `each of the 8 nodes` has `each`."""
        determiners = word_set("inventory", "determiner")
        at, determiner = start - 1, ""
        while self._token(at).stem in determiners:
            determiner, at = (
                determiner if determiner in _QUANTIFIERS else self._token(at).stem,
                at - 1,
            )
        if self._token(at).stem == "of" and self._token(at - 1).stem in ("each", "all", "both"):
            determiner, at = self._token(at - 1).stem, at - 2
        before = self._token(at)
        if before.text == "/" and not self._token(start).is_plural:
            shared = self._token(at - 1)
            if shared.kind in ("size", "count") or (at - 1 in self.nouns and shared.is_plural):
                return determiner, "per"
        return determiner, before.stem if before.stem in word_set(
            "inventory", "preposition"
        ) else ""


def _words(
    inside: tuple[Token, ...], is_counted: bool, parts: Mapping[str, Token]
) -> frozenset[str]:
    return frozenset(
        token.stem
        for token in inside[is_counted:]
        if token.kind in ("word", "model") or (token.text.isdigit() and token not in parts.values())
    )


def _refined(mention: Mention, is_processor: bool) -> Mention:
    """Settle the kind where the head noun alone does not."""
    kind, speed = mention.kind, mention.speed
    if kind in ("node", "array") and mention.roles & {"client", "prime"}:
        return replace(mention, kind="client")
    if kind == "pair" and (
        "raid" in mention.figures or mention.words & {"mirrored", "boot", "raid"}
    ):
        return replace(mention, kind="group")
    if kind == "array" and mention.figures.keys() & {"raid", "layout"} and mention.noun == "array":
        return replace(mention, kind="group")
    if is_processor and kind in ("", "memory"):
        return replace(mention, kind="cpu", noun="processor")
    if kind in ("device", "adapter") and lexicon("inventory", "memory").names(mention.tokens) - {
        "flash"
    }:
        return replace(mention, kind="memory")
    if (
        kind in ("", "device")
        and mention.size
        and lexicon("inventory", "media").names(mention.tokens)
    ):
        return replace(mention, kind="drive", noun="drive")
    if kind == "" and mention.size and mention.words & {"sas", "sata"}:
        return replace(mention, kind="drive", noun="drive")
    if kind == "" and "port" in mention.parts and (mention.parts["port"].whole or 0) > 8:
        return replace(mention, kind="switch", noun="switch")
    if kind in ("filesystem", "port") and mention.determiner == "both" and mention.count is None:
        return replace(mention, count=2, determiner="all" if kind == "filesystem" else "")
    if kind == "" and speed and mention.count:
        return replace(mention, kind="port", noun="port")
    if kind == "port" and speed and mention.count is None and _is_count(mention.figures["speed"]):
        return replace(mention, count=int(speed.value), figures={})
    return mention


def _is_count(speed: Token) -> bool:
    """Whether `8 GbE` counts ports, there being no Ethernet of that speed."""
    return speed.stem.endswith(" gbe") and bool(
        speed.quantity and speed.quantity.value not in _ETHERNET_SPEEDS
    )
