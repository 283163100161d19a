"""Whose a figure is: the `node` of `2 ports per node` or of `each node has 2 ports`."""

from collections.abc import Sequence

from sfsaudit.facts.mentions import MACHINES, Mention, between
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.vocabulary import word_set

STORES = frozenset({"group", "pool", "lun", "volume", "filesystem", "stripe"})
_HOLDERS = MACHINES | STORES | {"shelf", "switch", "adapter", "whole"}
_ONLY_IN_MACHINES = (*MACHINES, "cpu", "vcpu", "accelerator", "shelf", "switch", "adapter")
# What can have a kind of part, beside machines and the whole system.
_ALSO_HELD_BY: dict[str, frozenset[str]] = {
    "drive": STORES | {"shelf"},
    "port": frozenset({"adapter", "switch", "shelf", "port"}),
    "memory": frozenset({"adapter", "shelf", "drive", "cpu"}),
    "core": frozenset({"cpu"}),
    "thread": frozenset({"cpu", "core"}),
    "process": frozenset({"filesystem", "mount", "share", "path", "port"}),
    **dict.fromkeys(STORES, STORES | {"shelf"}),
    "lun": STORES | {"shelf", "drive"},
    **dict.fromkeys(_ONLY_IN_MACHINES, frozenset()),
}
_REACH = 7  # tokens between a figure and a "per node" that follows it
_CONTAINING = {"of", "with", "w/", "(", ":", "containing"}


class Owners:
    """Looks for owners among a sentence's mentions, and for pronouns in the sentences before."""

    def __init__(self, found: Sequence[Mention], earlier: Sequence[Mention]) -> None:
        self.found = found
        self.earlier = earlier
        self.tokens: Sequence[Token] = found[0].sentence.tokens if found else ()

    def after(self, at: int) -> Mention | None:
        """Find the owner in `2 ports per node`, `2 ports on each node` or `2 ports each`."""
        mention = self.found[at]
        if self._is_followed_by_each(mention.last + 1):
            return self._antecedent(mention.first, mention)
        for other in self.found[at + 1 : at + 4]:
            gap = [token.stem for token in between(mention, other)]
            if len(gap) > _REACH or {";", ",", "(", "and", "which", ":"} & set(gap):
                return None
            is_idiom = (gap == ["a"] and other.noun == "side") or gap == ["to", "a"]
            is_idiom |= (
                gap in (["on", "a"], ["in", "a"]) and other.kind in MACHINES and mention.is_definite
            )
            if (other.is_each and other.preposition not in ("", "by")) or is_idiom:
                return other
            if other.count is not None or other.kind in _HOLDERS:
                return None
        return None

    def before(self, at: int) -> Mention | None:
        """Find the owner in `each node has 2 ports` or `the nodes, each with 2 ports`."""
        mention = self.found[at]
        for index in range(mention.first - 1, -1, -1):
            word = self.tokens[index].stem
            is_new_predicate = (
                word == ","
                and self._stem(index + 1).endswith("ed")
                and self._stem(index + 2) == "as"
            )
            if word == ";" or is_new_predicate or self._opens_clause(at, index):
                return None
            if word not in ("each", "every", "per", "by"):
                continue
            named = self._mention_from(at, index)
            if named and named.is_each and (named.words or named.kind):
                # In "2 CPUs per node, 36 cores", the node belongs to the CPUs.
                if not self._is_taken(named) and can_hold(named, mention):
                    return named
            elif word == "each" and not self._ends_phrase(index + 1) and not mention.is_each:
                return self._antecedent(index, mention)
        return None

    def holder(self, at: int) -> Mention | None:
        """Find what has the parts in `the node has 2 ports` or `8 groups of 16 drives`."""
        mention = self.found[at]
        holders = [
            m
            for m in self.found[:at]
            if (m.kind != mention.kind or not m.kind) and can_hold(m, mention)
        ]
        if not holders:
            return None
        gap = [token.stem for token in between(holders[-1], mention)]
        if (len(gap) <= 2 and _CONTAINING & set(gap)) or (gap == [","] and not holders[-1].count):
            return holders[-1]
        return ([m for m in holders if not m.preposition] or holders)[-1]

    def is_direct(self, owner: Mention, at: int) -> bool:
        """Whether a figure is tied to its owner with no other subject or clause in between."""
        mention = self.found[at]
        if owner.sentence is not mention.sentence:
            return False
        if owner.first > mention.first:
            return not any(
                m.kind and m.preposition for m in self.found[at + 1 :] if m.last < owner.first
            )
        gap = {token.stem for token in between(owner, mention)}
        is_divided_again = (
            self._stem(mention.last + 1) in ("by", "per")
            and self._stem(mention.last + 2) not in word_set("inventory", "determiner")
        ) or (
            self._stem(mention.last + 2) in ("each", "every")
            and self._stem(mention.last + 1) in ("in", "on", "of", "for")
            and self._stem(mention.last + 1) != "and"
        )
        is_anothers = mention.determiner in ("its", "their") or (
            mention.preposition == "of" and mention.determiner == "the"
        )
        return not (gap & word_set("inventory", "new_clause") or is_divided_again or is_anothers)

    def others(self, at: int) -> list[Mention]:
        """Return each earlier `each ...` that no other figure has claimed."""
        mention = self.found[at]
        return [
            m
            for m in self.found[:at]
            if m.is_each and can_hold(m, mention) and not self._is_taken(m)
        ]

    def _stem(self, at: int) -> str:
        return self.tokens[at].stem if at < len(self.tokens) else ""

    def _is_followed_by_each(self, at: int) -> bool:
        at += self._stem(at) == "in"
        return self._stem(at) == "apiece" or (
            self._stem(at) == "each" and self._ends_phrase(at + 1)
        )

    def _ends_phrase(self, at: int) -> bool:
        is_sign = at < len(self.tokens) and self.tokens[at].kind == "sign"
        return is_sign or self._stem(at) in ("", "and", "for", "in", "on", "to")

    def _mention_from(self, at: int, index: int) -> Mention | None:
        return next((m for m in self.found[:at] if index < m.first <= index + 3), None)

    def _antecedent(self, index: int, mention: Mention) -> Mention | None:
        """Return the things that a bare `each` at a token stands for."""
        here = [m for m in self.found if m.last < index and _are_several(m, mention)]
        known = [m for m in here if m.kind]
        if best := [m for m in known if m.count] or known or here:
            return best[-1]
        return next(
            (
                m
                for m in self.earlier
                if _are_several(m, mention) and m.kind and can_hold(m, mention)
            ),
            None,
        )

    def _opens_clause(self, at: int, index: int) -> bool:
        """Whether a new subject starts at a token, as in `and the prime client has`."""
        subject = (
            self._mention_from(at, index)
            if self._stem(index) in ("and", ",", "while", "whereas")
            else None
        )
        if (
            subject is None
            or subject.kind not in _HOLDERS
            or subject.preposition
            or subject.is_each
        ):
            return False
        return subject.determiner in ("the", "a", "an") or self._stem(subject.last + 1) in word_set(
            "inventory", "having"
        )

    def _is_taken(self, owner: Mention) -> bool:
        at = self.found.index(owner)
        return any(
            (self.found[n].count or self.found[n].size) and self.after(n) is owner
            for n in range(max(at - 3, 0), at)
        )


def can_hold(holder: Mention, part: Mention) -> bool:
    if holder.kind in ("", "device"):
        is_name = holder.determiner in ("a", "the") and holder.text[0].isupper()
        is_subject = bool(holder.models) and not holder.preposition
        return not holder.size and bool(holder.words) and (is_subject or holder.is_each or is_name)
    return holder.kind in MACHINES | {"whole"} or holder.kind in _ALSO_HELD_BY.get(
        part.kind, _HOLDERS
    )


def _are_several(things: Mention, part: Mention) -> bool:
    return things.kind != part.kind and (things.plural or (things.count or 0) > 1)
