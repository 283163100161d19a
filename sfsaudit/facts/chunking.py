"""Cuts a sentence into noun phrases, by word lists and word shapes rather than by a tagger."""

from collections.abc import Iterator
from functools import cache

from sfsaudit.facts.kinds import refined
from sfsaudit.facts.mentions import Mention
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import Match, lexicon, word_set

_FIGURES = ("size", "speed", "raid", "layout")
_NAMES = ("word", "model")
_MODIFIERS = {*_FIGURES, "measure", "count", "times", "model", "version", "ordinal"}
_MULTIPLES = {"dual", "quad", "hex", "hexa", "octa", "twin", "single"}
_AUXILIARIES = {"is", "are", "was", "were", "been", "be", "also"}
_QUANTIFIERS = ("each", "every", "either", "all", "both", "no")
_CLASSIFIERS = {"unit", "piece", "pc", "no", "number"}
_ASIDES = {*_CLASSIFIERS, "(", "of", ",", "/"}
_ALWAYS_PARTS = {"port", "core", "bay"}
_PADDING = (Token("end", -9, -9, "\0", ""),) * 8


def mentions_in(sentence: Sentence) -> list[Mention]:
    chunker = _Chunker(sentence)
    return [refined(chunker.mention(run)) for run in chunker.runs()]


@cache
def _words(name: str) -> frozenset[str]:
    return word_set("inventory", name)


@cache
def _stop_words() -> frozenset[str]:
    return _words("determiner") | _words("preposition") | _words("having") | _words("function_word")


class _Chunker:
    """Methods take `start`, where the phrase being read began, and `at`, the token in question."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tokens = tokens = sentence.tokens
        # The padding lets a look past either end go without a bounds check.
        self._token = (*tokens, *_PADDING).__getitem__
        self.has_hyphen = "-" in sentence.text.text
        self.stop_words = _stop_words()
        self.roles = lexicon("inventory", "roles")
        self.nouns: dict[int, Match] = {}
        for match in lexicon("inventory", "nouns").matches(tokens):
            self.nouns.update(dict.fromkeys(range(match.first, match.last + 1), match))
        for at, token in enumerate(tokens if "vm" in sentence.text.text.lower() else ()):
            # Vendors coin their own short names for virtual machines.
            if (
                token.stem.endswith("vm")
                and len(token.stem) < 6
                and token.stem not in ("lvm", "kvm", "nvm")
            ):
                self.nouns.setdefault(at, Match("node", at, at))

    def runs(self) -> Iterator[range]:
        start = at = 0
        while at < len(self.tokens):
            if (
                start < at
                and self.tokens[at].stem in _ASIDES
                and (skipped := self._aside(start, at))
            ):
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

    def mention(self, run: range) -> Mention:
        start = run.start
        head, last = self._head(run)
        inside = self.tokens[start : last + 1]
        parts = {}
        for at in run:
            if self.tokens[at].whole and (kind := self._part_kind(start, at)):
                parts[kind] = self.tokens[at]
        plural = self.tokens[head.last if head else last].is_plural
        count = (
            self._count(start, plural)
            if inside[0].whole is not None and inside[0] not in parts.values()
            else None
        )
        words, figures = [], {}
        for token in reversed(inside[count is not None :]):
            if token.kind in _FIGURES:
                figures[token.kind] = token
            elif token.kind in _NAMES or (token.text.isdigit() and token not in parts.values()):
                words.append(token.stem)
        determiner, preposition = self._introduction(start, head)
        return Mention(
            sentence=self.sentence,
            first=start,
            last=last,
            kind=head.name if head else "",
            noun=self._noun(head) if head else "",
            words=frozenset(words),
            roles=self.roles.names(inside),
            determiner=determiner,
            preposition=preposition,
            plural=plural,
            count=None if inside[0].interval else count,
            interval=None if count is None else inside[0].interval,
            figures=figures,
            parts=parts,
        )

    def _noun(self, head: Match) -> str:
        if head.first == head.last:
            return self.tokens[head.first].stem
        return " ".join(t.stem for t in self.tokens[head.first : head.last + 1] if t.text != "-")

    def _joins(self, at: int, sign: str = "-") -> bool:
        return (
            self._token(at).text == sign
            and self._token(at + 1).start - self._token(at - 1).end <= 2
        )

    def _awaits_noun(self, start: int, at: int) -> bool:
        """Whether the phrase so far is a count and adjectives."""
        return start < at and bool(self.tokens[start].whole) and not self._has_head(start, at)

    def _has_head(self, start: int, end: int) -> bool:
        return any(at in self.nouns and not self._is_part(start, at) for at in range(start, end))

    def _is_all_of(self, start: int, at: int) -> bool:
        """Whether it is the `of the` of `all 12 of the clients`, which are 12 in all."""
        if at != start + 1 or self.tokens[at].stem != "of" or not self.tokens[start].whole:
            return False
        return self._token(start - 1).stem == "all" and self._token(at + 1).stem in ("the", "these")

    def _aside(self, start: int, at: int) -> int:
        """Return how many tokens to step over: `(R)`, `units of`, or a remark among adjectives."""
        token, following = self.tokens[at], self._token(at + 1)
        if token.text == "(" and following.stem in ("r", "tm") and self._token(at + 2).text == ")":
            return 3
        if self._is_all_of(start, at):
            return 2
        if at == start + 1 and self.tokens[start].whole and token.stem in _CLASSIFIERS:
            is_cut_short = following.text == "."
            has_of = self._token(at + 1 + is_cut_short).stem == "of"
            return 1 + is_cut_short + has_of if has_of or token.stem in ("no", "pc") else 0
        if token.text not in "(,/" or not self._awaits_noun(start, at):
            return 0
        if token.text == "/":
            return int(self._joins(at, "/") and at > start + 1 and at + 1 not in self.nouns)
        if token.text == ",":
            is_adjective = self.tokens[at - 1].kind in ("size", "measure") or at == start + 1
            return int(is_adjective and following.kind in ("measure", "model"))
        inside = self.tokens[at + 1 : at + 5]
        length = next((n for n, t in enumerate(inside) if t.kind not in ("word", "layout")), 0)
        return length + 2 if length and inside[length].text == ")" else 0

    def _is_nominal(self, start: int, at: int) -> bool:
        token = self.tokens[at]
        if token.kind != "word":
            return token.kind in _MODIFIERS or (start < at and self._joins(at))
        if at in self.nouns:
            return not self._is_verb(start, at)
        if self.has_hyphen and (self._joins(at - 1) or self._joins(at + 1)):
            return True
        if start < at and token.text.istitle():
            return token.stem not in _words("preposition")
        is_participle = token.stem.endswith(("ed", "given"))
        if (is_participle or token.stem == "total") and self._awaits_noun(start, at):
            following = self._token(at + 1)
            return following.kind not in ("sign", "end") and following.stem not in self.stop_words
        follows_noun = start < at and at - 1 in self.nouns and not self._is_part(start, at - 1)
        is_verb = is_participle and (follows_noun or self._token(at - 1).stem in _AUXILIARIES)
        return not is_verb and token.stem not in self.stop_words

    def _is_verb(self, start: int, at: int) -> bool:
        """Whether a noun is used as in `each client mounts 8 ...`."""
        token, following = self.tokens[at], self._token(at + 1)
        if token.stem not in _words("verb_too") or self.nouns[at].last > at:
            return False
        if at - 1 in self.nouns and self.tokens[at - 1].is_plural:
            return True
        if start < at and token.is_plural and self._token(start - 1).stem in ("each", "every", "a"):
            return True
        starts_object = _words("determiner") - {"each", "that"} | {"it", "them"}
        has_object = (
            following.kind in ("count", "times", "size", "path") or following.stem in starts_object
        )
        return (
            has_object
            and (token.is_plural or at == start)
            and self.tokens[start].whole in (None, 1)
        )

    def _starts_anew(self, start: int, at: int) -> bool:
        token, before = self.tokens[at], self.tokens[at - 1]
        if before.text == "-" or token.text == "-":
            return False
        # Names such as "xfs" only look plural.
        is_name = (
            at in self.nouns and self._awaits_noun(start, at)
        ) or before.stem in _CLASSIFIERS - {"unit", "piece"}
        if before.is_plural and (at - 1 in self.nouns or before.text.islower()) and not is_name:
            return not before.text.istitle() or not token.text[0].isupper()
        if token.kind in ("count", "times"):
            return self._is_new_count(start, at)
        if token.kind == "size" and self._is_size_after_noun(start, at):
            return False
        if token.kind in ("size", "speed"):
            return any(t.kind == token.kind for t in self.tokens[start:at]) or self._has_head(
                start, at
            )
        return False

    def _is_size_after_noun(self, start: int, at: int) -> bool:
        """Whether it is the size in `4 x NVMe disk 3.2 TB`."""
        noun, following = self.nouns.get(at - 1), self._token(at + 1)
        is_unsized = all(token.kind != "size" for token in self.tokens[start:at])
        is_last = following.kind in ("sign", "end")
        return noun is not None and noun.name in ("drive", "memory") and is_unsized and is_last

    def _is_new_count(self, start: int, at: int) -> bool:
        """Whether a number opens a phrase, rather than ending a name as in `Xeon Gold 6140`."""
        token, before = self.tokens[at], self.tokens[at - 1]
        if self._part_kind(start, at):
            is_processor = any(t.stem in _words("processor_brand") for t in self.tokens[start:at])
            return self._has_head(start, at) and not is_processor
        if token.kind == "times" or not token.text[0].isdigit():
            return token.stem not in _MULTIPLES
        if token.whole is None or before.stem in _words("label"):
            return False
        is_name = before.kind == "model" or (before.kind == "word" and before.text[0].isupper())
        follows_first_word = at == 1 and before.text.istitle() and token.whole < 1000
        return at - 1 in self.nouns or follows_first_word or not is_name

    def _part_kind(self, start: int, at: int) -> str:
        """Return the kind that a count inside a name counts: `port` for the 24 of `24-port`."""
        token = self._token(at)
        if token.kind != "count" or not token.whole or token.interval:
            return ""
        hyphened = self._token(at + 1).text == "-"
        noun = self.nouns.get(at + 1 + hyphened)
        if noun is None or hyphened or self.tokens[noun.last].is_plural:
            return noun.name if noun and hyphened else ""
        after = self._token(noun.last + 1)
        is_plain_word = (
            after.kind == "word"
            and after.stem not in self.stop_words
            and not after.stem.endswith("ed")
        )
        goes_on = is_plain_word or after.kind in _MODIFIERS
        is_typical = noun.name in _ALWAYS_PARTS and token.whole > 1
        if token.stem in _MULTIPLES and (goes_on or is_typical):
            return noun.name
        follows_count = start < at and self.tokens[at - 1].whole is not None
        return noun.name if (follows_count or is_typical) and (goes_on or start < at) else ""

    def _is_part(self, start: int, at: int) -> bool:
        first = self.nouns[at].first
        count = first - 1 - (self._token(first - 1).text == "-")
        return count >= start and bool(self._part_kind(start, count))

    def _head(self, run: range) -> tuple[Match | None, int]:
        """Return a phrase's last known noun, and its last token: a verb may trail the noun."""
        heads = [at for at in run if at in self.nouns and not self._is_part(run.start, at)]
        end, tail = run.stop - 1, self.tokens[run.stop - 1]
        if not heads or (heads[-1] < end and tail.is_plural and self.tokens[run.start].whole):
            return None, end
        head = self.nouns[heads[-1]]
        return head, min(head.last, end) if tail.text.islower() else end

    def _count(self, at: int, plural: bool) -> int | None:
        token, before = self.tokens[at], self._token(at - 1)
        is_numbering = (before.text in ("#", "=") and before.end == token.start) or (
            before.text in "/-" and self._token(at - 2).kind == "count"
        )
        is_no_count = self._joins(at + 1) or (token.whole == 1 and plural)
        return None if is_no_count or (is_numbering and token.text.isdigit()) else token.whole

    def _introduction(self, start: int, head: Match | None) -> tuple[str, str]:
        """Return the determiner and the preposition; `each of the 8 nodes` has `each`."""
        at, determiner = start - 1 - (self._token(start - 1).stem in ("altogether", "total")), ""
        while self._token(at).stem in _words("determiner"):
            determiner = determiner if determiner in _QUANTIFIERS else self._token(at).stem
            at -= 1
        if self._token(at).stem == "of" and self._token(at - 1).stem in ("each", "all", "both"):
            determiner, at = self._token(at - 1).stem, at - 2
        if not determiner and self._means_per(at, start, head):
            return "", "per"
        before = self._token(at).stem
        return determiner, before if before in _words("preposition") else ""

    def _means_per(self, at: int, start: int, head: Match | None) -> bool:
        """Whether a token is the slash of `2 ports/node`, or the `by` of `2 ports by node`."""
        if self.tokens[head.last if head else start].is_plural:
            return False
        shared = self._token(at - 1)
        is_figure = shared.kind in ("size", "count") or (at - 1 in self.nouns and shared.is_plural)
        is_bare_machine = (
            head is not None
            and head.name in ("node", "client", "array")
            and not self.tokens[start].whole
        )
        word = self._token(at).stem
        return (word == "/" and is_figure) or (
            word == "by" and is_bare_machine and (is_figure or at == 0 or at - 1 in self.nouns)
        )
