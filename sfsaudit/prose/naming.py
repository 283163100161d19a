"""What each figure of a sentence counts or measures, from the words around it."""

from collections.abc import Sequence
from dataclasses import replace

from sfsaudit.prose.figures import Figure
from sfsaudit.prose.nouns import Nouns, Phrase
from sfsaudit.prose.vocabulary import word_set

_NOTHING = Phrase("", "", frozenset(), frozenset(), 0, 0)
_OF_DRIVES = ("pack", "group", "stripe")
_MEASURED = {
    "size": (
        *("memory", "dimm", "drive", "device", "capacity", "pool", "volume", "filesystem", "lun"),
        *("block", "stripe"),
    ),
    "speed": ("port", "network", "adapter", "switch", "cable"),
}
_OF_STRIPES = frozenset(("data", "parity"))
_FABRICS = frozenset(("ethernet", "fc", "infiniband"))
_DRIVE_TAGS = frozenset(("flash", "sas", "sata"))

Named = tuple[Phrase, str]  # with how it was told


def _may_have(figure: Figure, noun: str) -> bool:
    """In `the RAM of a client is 64 GB`, the size is the RAM's."""
    return noun in _MEASURED.get(figure.kind, (noun,))


class Naming:
    """Figures are named in order, since one without a noun may take that of an earlier one."""

    def __init__(self, nouns: Nouns, figures: Sequence[Figure]) -> None:
        self._nouns = nouns
        self.by_place = {figure.at: figure for figure in figures}
        self.phrases: dict[Figure, Phrase] = {}
        each = word_set("statements", "each")
        self.eaches = [
            (at, phrase)
            for at, token in enumerate(nouns.tokens)
            if (token.stem in each or (token.stem == "by" and nouns.stem(at + 2) == ":"))
            and (phrase := self.named_after(at + 1)).head
        ]

    def named_after(self, at: int) -> Phrase:
        """Return the phrase of `of the 8 nodes`, `a node` or `each node`."""
        nouns, skipped = self._nouns, word_set("statements", "determiner")
        while nouns.stem(at) in ("of", "each", "every") or nouns.stem(at) in skipped:
            at += 1
        if at in self.by_place and self.by_place[at].kind == "count":
            at += not nouns.attribute_width(at)
        return nouns.after(at)

    def name(self, figure: Figure) -> Named:
        named = self._count(figure) if figure.kind == "count" else self._measure(figure)
        self.phrases[figure] = named[0]
        return named

    def _following(self, figure: Figure) -> tuple[Phrase, str, int]:
        nouns, at = self._nouns, figure.at
        first = at + 1 + (nouns.stem(at + 1) in ("million", "billion", "thousand"))
        if nouns.stem(first) in word_set("statements", "piece") and figure.kind == "count":
            rest = first + 1 + (nouns.stem(first + 1) == ".")
            rest += nouns.stem(rest) == "of"
            if (phrase := nouns.after(rest)).end > rest:
                return phrase, "named", rest
        if nouns.stem(first) == "of":
            return self.named_after(first), "of", first
        return nouns.after(first), "named", first

    def _measure(self, figure: Figure) -> Named:
        phrase, how, first = self._following(figure)
        before = self._nouns.before(figure.at)
        tags = phrase.tags | self._nouns.tags_of(before.first, first)
        phrase = replace(phrase, words=phrase.words | before.words, tags=tags)
        if figure.kind == "size" and not phrase.noun and tags & {*_DRIVE_TAGS, "spinning"}:
            phrase = replace(phrase, noun="drive")
        if phrase.noun and (how == "named" or _may_have(figure, phrase.noun)):
            return phrase, how
        return self._implied(figure, phrase)

    def _count(self, figure: Figure) -> Named:
        nouns = self._nouns
        if own := self._mtu(figure) or self._compound(figure):
            return own
        phrase, how, first = self._following(figure)
        if phrase.noun == "pack" and phrase.head == "pk":
            return replace(phrase, noun="drive", head="drive"), "named"
        if self._is_of_stripe(phrase):
            return replace(phrase, noun="drive", tags=phrase.tags | self._role(phrase)), "named"
        is_sized = any(key.startswith("$") for key in nouns.keys[first : first + 1])
        if not phrase.noun and is_sized:
            ahead = phrase.tags or nouns.tags_of(first, first + 6) & {"spinning"}
            is_of_drives = not ahead.isdisjoint((*_DRIVE_TAGS, "spinning"))
            phrase = replace(phrase, noun="drive" if is_of_drives else "dimm")
        if phrase.noun:
            return phrase, how
        if phrase.end > first and nouns.tokens[phrase.end - 1].is_plural:
            return phrase, "named"
        return self._unnamed_count(figure, phrase) or self._implied(figure, phrase)

    def _is_of_stripe(self, phrase: Phrase) -> bool:
        """Whatever `14 data columns and 2 parity` are called, each is a drive of the stripe."""
        is_vague = phrase.noun in ("", "block")
        return is_vague and self._nouns.all_tags >= _OF_STRIPES and bool(self._role(phrase))

    def _role(self, phrase: Phrase) -> frozenset[str]:
        end = phrase.end + 2 * (self._nouns.stem(phrase.end) == "of")
        return self._nouns.tags_of(phrase.first, end) & _OF_STRIPES

    def _mtu(self, figure: Figure) -> Named | None:
        nouns, at = self._nouns, figure.at
        if (
            "mtu"
            not in nouns.tags_of(at - 7 - 5 * (nouns.stem(at - 1) in ("to", "is", "was")), at + 3)
            or nouns.stem(at - 1) == "the"
        ):
            return None
        after = nouns.after(at + 1)
        is_counting = after.end > at + 1 and nouns.tokens[after.end - 1].is_plural
        if (after.noun or is_counting) and after.noun != "block" and "mtu" not in after.tags:
            return None
        return replace(_NOTHING, noun="mtu", head="mtu", first=at, end=at + 1), "named"

    def _compound(self, figure: Figure) -> Named | None:
        """Name a count that is part of a word: `16C`, `4P`, `64K`, `dual-port`."""
        nouns, at = self._nouns, figure.at
        if nouns.tokens[at].kind == "model":
            if figure.text.endswith("C"):
                return replace(_NOTHING, noun="core", head="core", first=at, end=at + 1), "named"
            before = nouns.before(at)
            is_link = not before.noun and before.tags & _FABRICS
            return replace(before, noun="port" if is_link else before.noun, end=at + 1), "named"
        if nouns.tokens[at].kind == "measure":
            noun = nouns.nouns.get(at + 1) or ("ops" if "iops" in figure.text.lower() else "block")
            return replace(nouns.after(at + 1), noun=noun), "named"
        if not (width := nouns.attribute_width(at)):
            return None
        last = at + width - 1
        noun, head, rest = nouns.nouns.get(last, ""), nouns.keys[last], nouns.after(last + 1)
        return Phrase(noun, head, rest.words | {head}, rest.tags, at + 1, last + 1), "attribute"

    def _unnamed_count(self, figure: Figure, phrase: Phrase) -> Named | None:
        nouns, at = self._nouns, figure.at
        following = self.by_place.get(at + 1)
        if following and following.kind == "speed":
            return replace(phrase, noun="port", head="port"), "named"
        if nouns.stem(at - 1) == "of" and nouns.nouns.get(at - 2) in _OF_DRIVES:
            return replace(phrase, noun="drive", head="drive"), "members"
        if nouns.stem(at - 1) in ("x", "*", "\u00d7") and (before := nouns.before(at - 1)).noun:
            return replace(before, end=at + 1), "named"
        return (phrase, "bare") if nouns.stem(at - 1) in ("qty", "quantity", "x") else None

    def _implied(self, figure: Figure, phrase: Phrase) -> Named:
        nouns = self._nouns
        for earlier, said in reversed(self.phrases.items()):
            if earlier.kind == figure.kind and said.noun and not nouns.attribute_width(earlier.at):
                words, tags = phrase.words | said.words, phrase.tags or said.tags
                return replace(phrase, noun=said.noun, words=words, tags=tags), "again"
        for last in sorted(
            nouns.nouns, key=lambda at: (not _may_have(figure, nouns.nouns[at]), -at)
        ):
            is_owner = any(one.first <= last < one.end for _, one in self.eaches)
            if last < figure.at and not is_owner:
                said = nouns.before(last + 1)
                words, tags = phrase.words | said.words, phrase.tags | said.tags
                return replace(phrase, noun=said.noun, words=words, tags=tags), "earlier"
        return phrase, "bare"
