"""Amounts of memory that stand outside the memory table's figures."""

from collections.abc import Sequence

from sfsaudit.facts.claims import Claim, claims_of, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention, between, cues
from sfsaudit.facts.units import units_in
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.phrases import Token, tokens
from sfsaudit.prose.vocabulary import lexicon, word_set

_SORTS = ("nonvolatile", "flash", "cache", "main")
_JOINTS = (["of"], ["from"], ["by"], ["with"], ["at"], ["("], ["of", "each"])
_MODULES = {"dimm", "rdimm", "lrdimm", "module"}
_LEAST_MEGABYTES = 256  # less is a processor's cache or a buffer


@entity
class Amount:
    """`modules` times `size` of memory. `sort` is a list of `[memory]`.

    Unless it is `whole`, it may be only a part of some memory, such as a cache. Unless it
    `is_named`, it is a bare size that only its context makes one of memory.
    """

    claim: Claim
    size: Quantity
    modules: int
    sort: str
    words: frozenset[str]
    whole: bool
    is_named: bool
    evidence: Evidence

    def __str__(self) -> str:
        return f"{self.modules} x {self.size}" if self.modules > 1 else str(self.size)


def amounts(facts: Facts) -> list[Amount]:
    stated = claims_of(facts, "memory", "device", "", "capacity", "other", "adapter")
    found = (
        _amount(facts, claim, size)
        for claim in stated
        if (size := claim.mention.size) and _may_be_memory(claim, size)
    )
    return [amount for amount in found if amount]


def sort_of(found: Sequence[Token]) -> str:
    names = lexicon("inventory", "memory").names(found)
    return next((sort for sort in _SORTS if sort in names), "")


def _may_be_memory(claim: Claim, size: Quantity) -> bool:
    mention, origin = claim.mention, claim.sentence.origin
    is_small = size.unit[0] in "KM" and size.value < _LEAST_MEGABYTES
    if is_small or mention.words & {"l1", "l2", "l3"} or origin in ("tuning", "processing"):
        return False
    return mention.kind == "memory" or origin not in ("disks", "storage")


def _amount(facts: Facts, claim: Claim, size: Quantity) -> Amount | None:
    mention, sentence = claim.mention, claim.sentence
    found = facts.of(mentions)[sentence]
    at = found.index(mention)
    if (named := _named_memory(facts, found, at)) is None:
        return None
    before = found[at - 1] if at else None
    first = before if before and _counts_modules(before, mention) else mention
    last = named if named.first > mention.last else mention
    modules = first.count or 1
    if counts := first.interval:
        other = counts.other and counts.other * size.value
        size = Quantity(counts.value * size.value, size.unit, counts.form, other)
    own_words = (*first.tokens, *named.tokens)
    is_whole = (
        _is_all(claim) and not _is_one_module(first, named, before) and not _is_share(claim, last)
    )
    mark = sentence.tokens[first.first].mark(claim.label, sentence.tokens[last.last])
    return Amount(
        claim=claim,
        size=size,
        modules=modules,
        sort=sort_of(own_words) or _sort_from_context(claim) or "main",
        words=frozenset(token.stem for token in own_words),
        whole=is_whole and (bool(named.kind) or modules > 1 or _is_had(claim)),
        is_named=named in (mention, last) or (named.first == 0 and claim.is_had),
        evidence=sentence.evidence(mark),
    )


def _stems(found: Sequence[Token]) -> list[str]:
    return [token.stem for token in found]


def _is_counted(mention: Mention) -> bool:
    return mention.count is not None or mention.interval is not None


def _counts_modules(before: Mention, sized: Mention) -> bool:
    """Whether it is the `12 modules` of `12 modules of 64 GiB`."""
    is_modules = before.kind in ("memory", "device") and _is_counted(before) and not before.size
    return is_modules and _stems(between(before, sized)) in _JOINTS


def _named_memory(facts: Facts, found: Sequence[Mention], at: int) -> Mention | None:
    """Return the mention that makes a size one of memory: itself, a neighbour, or none."""
    mention = found[at]
    if mention.kind not in ("", "device"):
        return mention if mention.kind == "memory" else None
    for following in found[at + 1 : at + 2]:
        is_joined = _stems(between(mention, following)) in _JOINTS
        if is_joined and not following.size and following.kind not in MACHINES:
            return following if following.kind == "memory" else None
    if mention.words - word_set("inventory", "plain") - {"module", "ecc"}:
        return None
    topics = (m for m in reversed(found[:at]) if m.kind not in {*MACHINES, "whole", "", "device"})
    topic = next(topics, None)
    if topic and (topic.kind != "memory" or not topic.size):
        return topic if topic.kind == "memory" else None
    is_memory_item = any(unit.kind == "memory" for unit in units_in(facts, mention.sentence.row))
    return mention if is_memory_item or mention.sentence.section.key.startswith("memory") else None


def _sort_from_context(claim: Claim) -> str:
    """A bare size takes its sort from its sentence, or from the row that it describes."""
    row = claim.sentence.row
    described = tokens(row["type"].text or row["description"].text) if row else ()
    return sort_of(claim.sentence.tokens[: claim.mention.first]) or sort_of(described)


def _is_all(claim: Claim) -> bool:
    is_plain_size = claim.scope == "open" and claim.mention.count is None
    return claim.complete or (is_plain_size and claim.sentence.section.key != "product")


def _is_one_module(first: Mention, named: Mention, before: Mention | None) -> bool:
    """Whether the size is that of one of several modules, as in `32 GiB DIMMs are fitted`."""
    follows_modules = before is not None and before.kind == "device" and not between(before, first)
    is_uncounted = not _is_counted(first) and bool(_MODULES & named.words)
    return is_uncounted or (follows_modules and (first.count or 1) == 1)


def _is_share(claim: Claim, last: Mention) -> bool:
    """Whether the words around it make it a part, as `reserves`, `for its log` or `of the` do."""
    sentence, first = claim.sentence, claim.mention.first
    lead = sentence.tokens[sentence.clause(first).start : first]
    tail = sentence.tokens[last.last + 1 : last.last + 5]
    ends = (
        at for at, t in enumerate(tail) if t.text in ",;(" or t.stem in ("and", "which", "that")
    )
    tail = tail[: next(ends, None)]
    after = _stems(tail[:2])
    if after[:1] == ["of"] and after[1:] in (["the"], ["it"], ["its"], ["this"], ["that"]):
        return True
    size = claim.mention.size
    if size and not size.least and _stems(lead[-1:]) in (["use"], ["used"], ["using"]):
        return True
    is_derived = _stems(lead[-2:]) in (["that", "is"], ["i.e."])
    if not last.kind and (is_derived or {"for", "to", "as"} & set(after)):
        return True
    # What a virtual machine is allotted is all that it has.
    is_guests = claim.scope == "each" and claim.owner is not None and "virtual" in claim.owner.roles
    is_allotted = is_guests and _stems(lead[-1:]) in (["allocated"], ["given"])
    return "share" in cues(tail if is_allotted else (*lead, *tail))


def _is_had(claim: Claim) -> bool:
    """Whether a bare size is what its owner has, as in `each client has 96 GiB`."""
    sentence, owner = claim.sentence, claim.owner
    if sentence.origin in ("memory", "bom") or claim.scope == "total":
        return True
    if owner is None:
        return False
    before = "".join(_stems(sentence.tokens[: claim.mention.first][-1:]))
    ends_list = (
        before == "," and owner.preposition == "per" and owner.last >= len(sentence.tokens) - 2
    )
    is_known = claim.mention.is_definite and claim.scope == "each"
    return (
        claim.is_had or before in ("assigned", "allocated", "given", "to") or ends_list or is_known
    )
