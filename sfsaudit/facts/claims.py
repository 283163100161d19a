"""What each mention claims: for whom its figure holds, and whether it is meant as the whole truth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import Mention, mentions_in
from sfsaudit.facts.phrases import Token
from sfsaudit.facts.sentences import Sentence
from sfsaudit.facts.vocabulary import lexicon, word_set
from sfsaudit.model.finding import Evidence

Scope = Literal["each", "total", "open"]

MACHINES = frozenset({"node", "client", "array", "pair"})
_STORES = frozenset({"group", "pool", "lun", "volume", "filesystem", "stripe"})
_HOLDERS = MACHINES | _STORES | {"shelf", "switch", "adapter", "whole"}
# What can have a kind of part, beside machines and the whole system.
_ALSO_HELD_BY = {
    "drive": _STORES | {"shelf"},
    "port": {"adapter", "switch", "shelf", "port"},
    "memory": {"adapter", "shelf", "drive", "cpu"},
    "core": {"cpu"},
    "thread": {"cpu", "core"},
    "process": {"filesystem", "mount", "share", "path", "port"},
    **dict.fromkeys(_STORES, _STORES | {"shelf", "drive"}),
    **dict.fromkeys(
        ("client", "node", "array", "pair", "cpu", "vcpu", "shelf", "switch", "adapter"), set()
    ),
}
_TELLING_FIELDS = {"filesystem_config", "filesystem_creation_options", "product_name"}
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

    @property
    def is_called_total(self) -> bool:
        return _is_called_total(self.mention)

    @property
    def is_had(self) -> bool:
        """Whether it stands right after "has", "with" or the like, and so is all that there is."""
        before = self.sentence.tokens[: self.mention.first][-1:]
        return any(t.stem in word_set("inventory", "having") or t.text in ":(," for t in before)

    def evidence(self) -> Evidence:
        label = {"total": "in total", "open": "stated"}.get(self.scope)
        owner = self.owner.noun if self.owner else ""
        return self.mention.evidence(label or f"per {owner or 'unit'}")


def mentions(facts: Facts) -> dict[Sentence, tuple[Mention, ...]]:
    """The noun phrases of each sentence, in reading order."""
    return {sentence: mentions_in(sentence) for sentence in facts.sentences if _may_claim(sentence)}


def claims(facts: Facts) -> dict[str, list[Claim]]:
    """Every mention that has a count, a size or counted parts, by its kind."""
    by_kind: dict[str, list[Claim]] = {}
    for found in facts.of(mentions).values():
        for at, mention in enumerate(found):
            if (
                mention.count is not None
                or mention.size
                or mention.parts
                or "layout" in mention.figures
            ):
                claim = _claim(found, at)
                by_kind.setdefault(claim.mention.kind, []).append(claim)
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


def _may_claim(sentence: Sentence) -> bool:
    if sentence.origin == "field":
        return sentence.key in _TELLING_FIELDS
    if sentence.origin in ("tuning", "software"):
        return sentence.key == "description"
    return sentence.section.key != "diagrams" and sentence.key != "vendor"


def _claim(found: Sequence[Mention], at: int) -> Claim:
    mention = _with_understood_noun(found, at)
    after, before = _owner_after(found, at), _owner_before(found, at)
    holder = _holder(found, at)
    if (
        holder
        and holder.kind in _STORES
        and [token.stem for token in between(holder, mention)] == ["of"]
    ):
        before = None
    scope: Scope = "open"
    owner = after or before
    if after is None and (_is_called_total(mention) or mention.is_each):
        scope, owner = ("open" if before else "total"), before or holder
    elif (
        owner is None
        and holder
        and holder.count == 1
        and holder.kind in MACHINES
        and (holder.preposition == "of" or holder.first == 0)
        and mention.kind in ("memory", "cpu")
    ) or owner:
        scope = "each"
    others = [
        m
        for m in found[:at]
        if m is not owner
        and _can_hold(m, mention)
        and (
            (m.is_each and not _is_taken(found, m))
            or (m is holder and before and m.first > before.first)
        )
    ]
    return Claim(
        mention, scope, owner or holder, tuple(others), _is_supposed(mention),
        _is_complete(found, at, scope),
    )  # fmt: skip


def _is_called_total(mention: Mention) -> bool:
    tokens = mention.sentence.tokens
    before = tokens[max(mention.first - 4, 0) : mention.last + 1]
    return "total" in cues((*before, *_up_to_sign(tokens[mention.last + 1 :][:6])))


def _with_understood_noun(found: Sequence[Mention], at: int) -> Mention:
    """In `64 processes, 16 to each mount` and `4 ports, 2 of them cabled`, the noun carries over."""
    mention = found[at]
    earlier = [m for m in found[:at] if m.kind in ("process", "port") and m.count]
    if not mention.count or mention.words or mention.figures or not earlier:
        return mention
    last, tokens = earlier[-1], mention.sentence.tokens
    after = _up_to_sign(tokens[mention.last + 1 :][:5])
    if last.kind == "process":
        carries_over = "total" in cues(after) or any(
            t.stem in ("to", "per", "on", "for") for t in after[:1]
        )
    else:
        is_of_which = [t.stem for t in tokens[mention.first - 2 : mention.first]] == ["of", "which"]
        carries_over = "total" in cues(after) or (is_of_which and "used" in cues(after))
    return replace(mention, kind=last.kind, noun=last.kind) if carries_over else mention


def _up_to_sign(tokens: Sequence[Token]) -> Sequence[Token]:
    stops = (
        at
        for at, token in enumerate(tokens)
        if token.text in ",;:("
        or (
            token.stem in ("and", "for", "a")
            and at < len(tokens) - 1
            and tokens[at + 1].stem != "the"
        )
    )
    return tokens[: next(stops, len(tokens))]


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
        if other.determiner == "a" and (
            other.noun == "side" or (words == ["to", "a"] and mention.count and not mention.words)
        ):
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
        if word == ";" or _opens_clause(found, at, index):
            return None
        if word not in ("each", "every", "per"):
            continue
        earlier = [m for m in found[:at] if index < m.first <= index + 3 and m.is_each]
        if earlier:
            # In "2 CPUs per node, 36 cores", the node belongs to the CPUs.
            if not _is_taken(found, earlier[0]) and _can_hold(earlier[0], mention):
                return earlier[0]
        elif (word == "each" and index + 1 not in heads) or tokens[index + 1].stem.endswith("ed"):
            if not _ends_phrase(tokens, index + 1) and not mention.is_each:
                return _previous_plural([m for m in found if m.last < index], mention)
    return None


def _opens_clause(found: Sequence[Mention], at: int, index: int) -> bool:
    """Whether a new subject starts at a token, as in `and the prime client has`."""
    tokens = found[at].sentence.tokens
    if tokens[index].stem not in ("and", ",", "while", "whereas"):
        return False
    subject = next((m for m in found[:at] if index < m.first <= index + 3), None)
    return (
        subject is not None
        and subject.kind in _HOLDERS
        and not subject.preposition
        and (
            subject.determiner in ("the", "a")
            or tokens[subject.last + 1].stem in word_set("inventory", "having")
        )
    )


def _is_taken(found: Sequence[Mention], owner: Mention) -> bool:
    at = found.index(owner)
    return any(
        (found[n].count or found[n].size) and _owner_after(found, n) is owner
        for n in range(max(at - 3, 0), at)
    )


def _can_hold(holder: Mention, part: Mention) -> bool:
    if holder.kind in ("", "device"):
        is_name = holder.determiner in ("a", "the") and holder.text[0].isupper()
        return not holder.size and (bool(holder.models) or holder.is_each or is_name)
    return holder.kind in MACHINES | {"whole"} or holder.kind in _ALSO_HELD_BY.get(
        part.kind, _HOLDERS
    )


def _holder(found: Sequence[Mention], at: int) -> Mention | None:
    """Find what has the parts in `the node has 2 ports` or `8 groups of 16 drives`."""
    holders = [
        m
        for m in found[:at]
        if (m.kind != found[at].kind or not m.kind) and _can_hold(m, found[at])
    ]
    if not holders:
        return None
    gap = [token.stem for token in between(holders[-1], found[at])]
    if (len(gap) <= 2 and set(gap) & {"of", "with", "w/", "(", ":", "containing"}) or (
        gap == [","] and not holders[-1].count
    ):
        return holders[-1]
    subjects = [m for m in holders if not m.preposition]
    return (subjects or holders)[-1]


def _is_supposed(mention: Mention) -> bool:
    sentence = mention.sentence
    tokens = sentence.tokens
    start = max((at for at in range(mention.first) if tokens[at].text == ";"), default=0)
    hedges = [
        at for at in sentence.hedges if start <= at <= mention.first or at == mention.last + 1
    ]
    if hedges and "tested" not in cues(tokens[hedges[-1] + 1 : mention.first]):
        return True
    clause = sentence.clause(mention.first)
    return (
        mention.determiner == "no"
        or (
            mention.preposition == "for"
            and tokens[mention.first - 2].stem in ("bay", "slot", "space")
        )
        or sentence.is_negated(mention.first)
        or "supposed" in cues(tokens[clause.start : clause.stop])
    )


def _is_complete(found: Sequence[Mention], at: int, scope: Scope) -> bool:
    mention = found[at]
    sentence = mention.sentence
    tokens = sentence.tokens
    lead = tokens[max(mention.first - 2, 0) : mention.last + 1]
    if [token.stem for token in lead[:2]] in (["has", "only"], ["have", "only"], ["had", "only"]):
        lead = lead[2:]
    if [token.stem for token in tokens[mention.last + 1 :][:2]] in (
        ["among", "them"],
        ["of", "them"],
    ):
        return False
    if (
        "some" in cues(lead)
        or mention.preposition == "per"
        or any(token.kind == "ordinal" for token in lead)
    ):
        return False
    if (
        sentence.section.key == "product"
        and sentence.origin == "prose"
        and "tested" not in cues(tokens)
    ):
        return False
    if scope != "open" or mention.determiner in ("all", "the", "each", "these", "its"):
        return True
    if mention.count == 1:
        return False
    before = [token.stem for token in tokens[: mention.first]]
    return (
        sentence.origin != "prose"
        or bool(set(before) & word_set("inventory", "having"))
        or not before
        or before[-1] in ":,("
    )
