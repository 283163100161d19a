"""Bare figures that take their noun from elsewhere, as in `Load generators: 8` or `two of them`."""

from collections.abc import Sequence
from dataclasses import replace

from sfsaudit.facts.mentions import MACHINES, Mention, between, cues, up_to_break
from sfsaudit.prose.vocabulary import word_set

_CARRIED = ("process", "port", "cpu", "vcpu", "filesystem", "drive", "lun")


def completed(found: Sequence[Mention]) -> tuple[Mention, ...]:
    """Return a sentence's mentions, with the understood nouns filled in."""
    done = list(found)
    for at, mention in enumerate(found):
        is_bare = mention.count and not mention.kind and not mention.words and not mention.figures
        if is_bare and (source := _label(done, at) or _antecedent(done, at)):
            done[at] = replace(
                mention,
                kind=source.kind,
                noun=source.noun,
                roles=source.roles,
                words=source.words,
                figures=source.figures,
                understood=source.tokens,
                plural=True,
            )
        elif is_bare and _fills_bays(found, at):
            done[at] = replace(mention, kind="drive", noun="drive", plural=True)
    return tuple(
        _under_label(mention, found[0]) if mention.kind == "node" else mention for mention in done
    )


def _under_label(node: Mention, first: Mention) -> Mention:
    """In `KH7400: two CPUs per node`, the nodes are those of that model."""
    following = first.sentence.tokens[first.last + 1 : first.last + 2]
    if node.is_each and following and following[0].text == ":" and first.models:
        return replace(node, words=node.words | first.models)
    return node


def _fills_bays(found: Sequence[Mention], at: int) -> bool:
    """Whether it is the 12 of `12 of the 24 bays are populated`."""
    bays = found[at + 1] if at + 1 < len(found) else None
    if (
        bays is None
        or bays.kind != "bay"
        or bays.preposition != "of"
        or bays.words & {"dimm", "memory", "pcie", "pci"}
    ):
        return False
    after = {token.stem for token in bays.sentence.tokens[bays.last : bays.last + 4]} | bays.words
    is_about_drives = bays.noun == "bay" or bays.sentence.section.key.startswith("storage")
    return is_about_drives and bool(after & {"populated", "occupied", "filled", "used"})


def _label(found: Sequence[Mention], at: int) -> Mention | None:
    """Find the noun of `SSDs per node: 10` or `the number of clients is 8`."""
    lead = [m for m in found[:at] if m.kind or m.words - {"number", "count", "quantity"}]
    gap = [token.stem for token in between(found[at - 1], found[at])] if at else []
    if not lead or gap not in ([":"], ["="], ["is"], ["was"]) or any(m.count for m in lead):
        return None
    is_label = gap == [":"] or bool(found[0].words & {"number", "count", "quantity"})
    head = lead[0]
    is_counted = head.kind and head.plural and not head.is_each
    return (
        head
        if is_label and is_counted and all(m.is_each or m.preposition for m in lead[1:])
        else None
    )


def _antecedent(found: Sequence[Mention], at: int) -> Mention | None:
    """Find the noun of `64 processes, 16 to each mount` or `..., and each controller has one`."""
    mention = found[at]
    source = next((m for m in reversed(found[:at]) if m.count and m.kind not in MACHINES), None)
    if source is None or source.kind not in _CARRIED:
        return None
    tokens = mention.sentence.tokens
    after = up_to_break(tokens[mention.last + 1 :][:5])
    following = [token.stem for token in after]
    before = [token.stem for token in tokens[max(mention.first - 2, 0) : mention.first]]
    if source.kind == "process" and following[:1] in (["to"], ["per"], ["on"], ["for"]):
        return source
    if source.kind == "port" and before == ["of", "which"] and "used" in cues(after):
        return source
    # A second owner with its own figure: the clause is a copy of the first.
    owner = next((m for m in reversed(found[:at]) if m.kind), source)
    gap = [token.stem for token in between(owner, mention)]
    is_had = not gap or gap[-1] in word_set("inventory", "having") or gap[-1].endswith("ed")
    is_parallel = (
        owner.is_each
        and owner.kind in MACHINES
        and not owner.preposition
        and owner.first > source.last
    )
    is_bare = following in ([], ["."]) or following[:2] == ["of", "them"]
    is_total = "total" in cues(after) and source.kind in ("process", "port")
    return source if is_total or (is_parallel and is_had and is_bare) else None
