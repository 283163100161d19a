"""What each mention claims: for whom its figure holds, and whether it is meant as the whole truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import Mention, mentions_in
from sfsaudit.facts.phrases import Token
from sfsaudit.facts.sentences import Sentence
from sfsaudit.facts.vocabulary import lexicon, word_set
from sfsaudit.model.finding import Evidence

Scope = Literal["each", "total", "open"]

MACHINES = frozenset({"node", "client", "array", "pair"})
_HOLDERS = MACHINES | {"shelf", "group", "pool", "lun", "volume", "filesystem", "switch", "adapter", "cpu", "whole"}
_NO_CLAIMS = {"tuning", "software"}
_REACH = 7  # tokens between a figure and a "per node" that follows it


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    """A mention in its sentence.

    With scope `each` the figure holds for every `owner`; `open` leaves unsaid whether it is for one
    owner or for all. `rivals` are other owners that the sentence could mean. A claim that is
    `supposed` (hedged, negated, marketing) is never compared; one that is not `complete` may count
    only some of the parts, and so is wrong only if it exceeds them all.
    """

    mention: Mention
    scope: Scope
    owner: Mention | None
    rivals: tuple[Mention, ...]
    supposed: bool
    complete: bool

    @property
    def sentence(self) -> Sentence:
        return self.mention.sentence

    @property
    def count(self) -> int:
        return self.mention.count or 0

    @property
    def clause(self) -> tuple[Token, ...]:
        span = self.sentence.clause(self.mention.first)
        return self.sentence.tokens[span.start : max(span.stop, self.mention.last + 1)]

    def evidence(self) -> Evidence:
        label = {"total": "in total", "open": "stated"}.get(self.scope)
        owner = self.owner.noun if self.owner else ""
        return self.mention.evidence(label or f"per {owner or 'unit'}")


def mentions(facts: Facts) -> dict[Sentence, tuple[Mention, ...]]:
    """The noun phrases of each sentence, in reading order."""
    return {s: mentions_in(s) for s in facts.sentences if s.origin not in _NO_CLAIMS or s.key == "description"}


def claims(facts: Facts) -> dict[str, list[Claim]]:
    """Every mention that has a count, a size or counted parts, by its kind."""
    by_kind: dict[str, list[Claim]] = {}
    for found in facts.of(mentions).values():
        for at, mention in enumerate(found):
            if mention.count is not None or mention.size or mention.parts or "layout" in mention.figures:
                by_kind.setdefault(mention.kind, []).append(_claim(found, at))
    return by_kind


def claims_of(facts: Facts, *kinds: str) -> list[Claim]:
    """The claims that may be compared."""
    by_kind = facts.of(claims)
    return [claim for kind in kinds for claim in by_kind.get(kind, ()) if not claim.supposed]


def counted(facts: Facts, *kinds: str) -> list[Claim]:
    return [claim for claim in claims_of(facts, *kinds) if claim.count]


def cues(tokens: Sequence[Token]) -> frozenset[str]:
    return lexicon("inventory", "cues").names(tokens)


def between(left: Mention, right: Mention) -> tuple[Token, ...]:
    return left.sentence.tokens[left.last + 1 : right.first]


def _claim(found: Sequence[Mention], at: int) -> Claim:
    mention = found[at]
    tokens = mention.sentence.tokens
    near = (*tokens[max(mention.first - 4, 0) : mention.first], *tokens[mention.last + 1 :][:2])
    after, before = _owner_after(found, at), _owner_before(found, at)
    holder = _holder(found, at)
    scope: Scope = "open"
    owner = after or before
    if after is None and ("total" in cues(near) or mention.is_each):
        scope, owner = ("open" if before else "total"), before or holder
    elif owner:
        scope = "each"
    others = [m for m in found if m is not mention and m is not owner and (m.is_each or m is holder)]
    return Claim(
        mention, scope, owner or holder, tuple(others), _is_supposed(mention),
        _is_complete(found, at, scope),
    )  # fmt: skip


def _owner_after(found: Sequence[Mention], at: int) -> Mention | None:
    """Find the owner in `2 ports per node`, `2 ports on each node` or `2 ports each`."""
    mention = found[at]
    tokens = mention.sentence.tokens
    following = found[at + 1 :]
    stop = following[0].first if following else len(tokens)
    gap = [token.stem for token in tokens[mention.last + 1 : stop + 1]]
    if gap[:1] == ["apiece"] or (gap[:1] == ["each"] and _ends_phrase(tokens, mention.last + 2)):
        return _previous_plural(found[:at], mention)
    if gap[:2] == ["in", "each"] and _ends_phrase(tokens, mention.last + 3):
        return _previous_plural(found[:at], mention)
    for other in following[:3]:
        words = [token.stem for token in between(mention, other)]
        if len(words) > _REACH or {";", ",", "(", "and", "which"} & set(words):
            return None
        if other.preposition == "per" or (other.is_each and other.preposition not in ("", "by")):
            return other
        if other.determiner == "a" and other.noun == "side":
            return other
        if other.count is not None or other.kind in _HOLDERS:
            return None
    return None


def _ends_phrase(tokens: Sequence[Token], at: int) -> bool:
    if at >= len(tokens):
        return True
    return tokens[at].kind == "sign" or tokens[at].stem in ("and", "for", "in", "on", "to")


def _previous_plural(before: Sequence[Mention], mention: Mention) -> Mention | None:
    earlier = [m for m in before if m.kind != mention.kind and (m.plural or (m.count or 0) > 1)]
    known = [m for m in earlier if m.kind]
    best = [m for m in known if m.count] or known or earlier
    return best[-1] if best else None


def _owner_before(found: Sequence[Mention], at: int) -> Mention | None:
    """Find the owner in `each node has 2 ports` or `the nodes, each with 2 ports`."""
    mention = found[at]
    tokens = mention.sentence.tokens
    heads = {m.first for m in found}
    for index in range(mention.first - 1, -1, -1):
        word = tokens[index].stem
        if word == ";":
            return None
        if word not in ("each", "every", "per"):
            continue
        earlier = [m for m in found[:at] if index < m.first <= index + 3 and m.is_each]
        if earlier:
            # In "2 CPUs per node, 36 cores", the node belongs to the CPUs.
            if not _is_taken(found, earlier[0]):
                return earlier[0]
        elif word == "each" and index + 1 not in heads or tokens[index + 1].stem.endswith("ed"):
            if not _ends_phrase(tokens, index + 1) and not mention.is_each:
                return _previous_plural([m for m in found if m.last < index], mention)
    return None


def _is_taken(found: Sequence[Mention], owner: Mention) -> bool:
    at = found.index(owner)
    return any(
        (found[n].count or found[n].size) and _owner_after(found, n) is owner
        for n in range(max(at - 3, 0), at)
    )


def _holder(found: Sequence[Mention], at: int) -> Mention | None:
    """Find what has the parts in `the node has 2 ports` or `8 groups of 16 drives`."""
    holders = [m for m in found[:at] if m.kind != found[at].kind and (m.kind in _HOLDERS or m.models and not m.kind)]
    if not holders:
        return None
    gap = [token.stem for token in between(holders[-1], found[at])]
    if len(gap) <= 2 and set(gap) & {"of", "with", "w/", "(", ":", "containing"} or gap == [","]:
        return holders[-1]
    subjects = [m for m in holders if not m.preposition]
    return (subjects or holders)[-1]


def _is_supposed(mention: Mention) -> bool:
    sentence = mention.sentence
    tokens = sentence.tokens
    start = max((at for at in range(mention.first) if tokens[at].text == ";"), default=0)
    hedges = [at for at in sentence.hedges if start <= at <= mention.last + 1]
    if hedges and "tested" not in cues(tokens[hedges[-1] + 1 : mention.first]):
        return True
    clause = sentence.clause(mention.first)
    return (
        mention.determiner == "no"
        or sentence.is_negated(mention.first)
        or "supposed" in cues(tokens[clause.start : clause.stop])
    )


def _is_complete(found: Sequence[Mention], at: int, scope: Scope) -> bool:
    mention = found[at]
    sentence = mention.sentence
    tokens = sentence.tokens
    lead = tokens[max(mention.first - 2, 0) : mention.last + 1]
    if "some" in cues(lead) or any(token.kind == "ordinal" for token in lead):
        return False
    if sentence.section.key == "product" and sentence.origin == "prose" and "tested" not in cues(tokens):
        return False
    if scope != "open" or mention.determiner in ("all", "the", "each", "these", "its"):
        return True
    if mention.count == 1:
        return False
    before = [token.stem for token in tokens[: mention.first]]
    return sentence.origin != "prose" or bool(set(before) & word_set("inventory", "having")) or not before or before[-1] in ":,("
