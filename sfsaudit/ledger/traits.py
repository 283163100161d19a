"""What the ranker sees of a link: nouns, owners, tags and places, and never a figure's value.

Most traits come in a few thousand combinations, which are remembered between reports.
"""

from functools import lru_cache
from math import ceil

from sfsaudit.prose.statements import Owner
from sfsaudit.system.claims import Claim
from sfsaudit.system.observations import SIDES, Observation

Traits = tuple[str, ...]
_Words = frozenset[str]

_remembered = lru_cache(maxsize=16384)
_MARKS = {"#": "model", "$": "size", "@": "speed", "%": "rpm"}
_FACETS = (
    frozenset(("data", "metadata", "parity", "spare", "boot", "log", "cache")),
    frozenset(("client", "prime", "admin", "server")),
    frozenset(("flash", "spinning")),
    frozenset(("nv", "ram", "flash")),
    frozenset(("front", "back", "trunk", "admin")),
    frozenset(("used", "unused", "installed")),
    frozenset(("raw", "usable", "exported", "fileset")),
)
_TOPICS = {
    **dict.fromkeys(("network", "switches", "benchmark"), "network"),
    **dict.fromkeys(("storage", "filesystem"), "storage"),
    **dict.fromkeys(("hardware", "software", "tuning"), "tuning"),
    "memory": "memory",
    "processing": "cpu",
}
_DOUBTS = frozenset(("hedged", "denied", "some", "supposed", "far supposed", "about", "attribute"))
_JOINTS = ("(", "or", "and", "of", "x", ",", ":")
_NO_WORDS: _Words = frozenset()


def of_nothing(claim: Claim) -> Traits:
    """The traits of the chance that no link is the right one."""
    kind, noun, sentence = claim.figure.kind, _known(claim.noun), claim.figure.sentence
    return (
        f"none {kind}",
        f"none {kind} {noun}",
        f"none {kind} told {claim.how}",
        f"none {kind} at {claim.origin}",
        f"none {noun} at {claim.origin}",
        f"none in {sentence.section.key}",
        f"none {kind} in {sentence.section.key}",
        f"none {kind} {noun} of {claim.owner}",
        f"none {kind} cue {_cue(claim)}",
        *[f"none {cue}" for cue in sorted(claim.cues)],
        *[f"none {kind} tag {tag}" for tag in sorted(claim.tags)],
    )


def of_way(how: str, claim: Claim) -> Traits:
    kind, noun = claim.figure.kind, _known(claim.noun)
    return (
        f"{how} {kind} {noun}",
        f"{how} {kind} at {claim.origin}",
        f"{how} {kind} cue {_cue(claim)}",
        f"{how} cue {_cue(claim)} {claim.owner}",
        *[f"{how} {cue}" for cue in sorted(claim.cues)],
        *[f"{how} has {owner.cue}" for owner in claim.owners],
    )


def of_owner(claim: Claim, owner: Owner, place: int, rank: int, fit: float) -> Traits:
    return (
        f"per {claim.figure.kind} {owner.cue} {rank}",
        f"per {owner.cue} place {min(place, 2)}",
        f"per {owner.cue} {owner.phrase.noun}",
        f"per fit {min(int(fit), 6)} place {min(place, 1)}",
    )


def of_row(claim: Claim) -> Traits:
    kind = claim.figure.kind
    return (f"per row {kind} {claim.origin}", f"per row {kind} cue {_cue(claim)}")


def of_parts(claim: Claim, parts: Observation) -> Traits:
    return (
        f"per {claim.figure.kind} {_known(claim.noun)} {_known(parts.noun)}",
        f"per from {parts.origin}",
        *[f"per {cue}" for cue in sorted(claim.cues)],
    )


def of_source(claim: Claim, source: Observation, kinship: str) -> tuple[Traits, ...]:
    kind, theirs = claim.figure.kind, source.claim
    nearness, words = _nearness(claim, theirs), source.words
    owner = claim.owners[0].phrase if claim.owners else None
    shared = claim.context & words
    return (
        _of_kinds(kind, kinship, claim.noun, source.noun, source.origin, claim.head == source.name),
        _of_places(
            kind,
            (claim.origin, claim.figure.sentence.section.key),
            (theirs.origin, theirs.figure.sentence.section.key),
            source.origin,
            _joint(claim, theirs) if nearness == "sentence" else nearness,
        ),
        _of_wording(
            kind,
            min(len(claim.words & words), 3),
            -1 if claim.is_typed else min(len(claim.words), 4),
            min(len(shared - claim.words), 4),
            -1 if theirs.is_typed else min(len(claim.words & theirs.words), 3),
            min(len(owner.words & words), 2) if owner else -1,
        ),
        _of_tags(kind, claim.tags, claim.mentions & source.tags, source.tags),
        _of_theirs(
            kind,
            theirs.how,
            theirs.cues & _DOUBTS,
            owner.tags & SIDES if owner else None,
            source.sides,
        ),
        _of_marks(kind, _marks(claim.words), _marks(claim.context), _marks(words)),
    )


@_remembered
def _of_kinds(
    kind: str, kinship: str, ours: str, theirs: str, origin: str, is_headed: bool
) -> Traits:
    noun = _known(ours)
    return (
        f"{kind} {kinship}",
        f"{kind} {noun} by {_known(theirs)}",
        f"{kind} from {origin}",
        f"{kind} {noun} from {origin}",
        f"{kind} {noun} same head {is_headed}",
    )


@_remembered
def _of_places(
    kind: str, ours: tuple[str, str], theirs: tuple[str, str], origin: str, nearness: str
) -> Traits:
    """A place is an origin with its section."""
    topics = {_TOPICS.get(place[1].partition("_")[0], place) for place in (ours, theirs)}
    return (
        f"{kind} at {ours[0]} from {origin}",
        f"{kind} {nearness}",
        f"{kind} {nearness} from {origin}",
        f"{kind} {nearness} at {ours[0]} {ours[0] == theirs[0]}",
        f"{kind} same topic {len(topics) == 1}",
    )


@_remembered
def _of_wording(kind: str, shared: int, own: int, around: int, close: int, owned: int) -> Traits:
    return (
        f"{kind} words {shared} of {own}",
        f"{kind} around {around} {own < 0} {close < 0}",
        f"{kind} phrase words {close}",
        f"{kind} owner words {owned}",
    )


@_remembered
def _of_theirs(kind: str, how: str, doubts: _Words, owners: _Words | None, sides: _Words) -> Traits:
    of_owner = () if owners is None else _of_sides(owners, sides, "owner")
    return (f"{kind} their {how}", *(f"their {cue}" for cue in sorted(doubts)), *of_owner)


def of_standing(kind: str, rank: int, likeness: float, behind: float, support: str) -> Traits:
    """How a source's words compare with all others', and with those of its own origin."""
    rounded = max(min(round(likeness), 6), -2)
    return _of_standing(kind, rank.bit_length(), rounded, min(ceil(behind - 1e-9), 3), support)


@_remembered
def _of_standing(kind: str, rank: int, likeness: int, behind: int, support: str) -> Traits:
    names = ("rank", "likeness", "behind", "support")
    return tuple(
        f"{kind} {n} {v}" for n, v in zip(names, (rank, likeness, behind, support), strict=True)
    )


def of_pairing(claim: Claim, source: Observation, how: str, parts: Observation | None) -> Traits:
    kind, sides = claim.figure.kind, source.sides
    if parts is None:
        ours = claim.owner or (claim.part.noun if claim.part else "")
        return _of_owners(kind, how, ours, source.owner, source.origin)
    is_one_row = parts.claim.part is source.claim.part is not None
    return _of_sharing(
        kind, source.owner, source.origin, sides, parts.noun, parts.sides, is_one_row
    )


@_remembered
def _of_owners(kind: str, how: str, ours: str, theirs: str, origin: str) -> Traits:
    return (
        f"{kind} {how} from {origin}",
        f"{kind} {how} same {ours == theirs} {bool(ours)} {bool(theirs)}",
        f"{kind} {how} {ours} as {_known(theirs)}",
    )


@_remembered
def _of_sharing(
    kind: str, owner: str, origin: str, sides: _Words, noun: str, theirs: _Words, is_one_row: bool
) -> Traits:
    is_machine = noun in ("node", "client", "pair", "array", "machine")
    return (
        f"{kind} per from {origin}",
        f"{kind} per {_known(noun)} of {_known(owner)}",
        f"{kind} per own row {is_one_row}",
        *(_of_sides(theirs, sides, "parts") if is_machine else ()),
    )


def of_remainder(claim: Claim, source: Observation) -> Traits:
    nearness = _nearness(claim, source.claim)
    return ("rest", f"rest {_known(claim.noun)}", f"rest from {source.origin}", f"rest {nearness}")


def of_size_quotient(claim: Claim, source: Observation) -> Traits:
    nearness = _nearness(claim, source.claim)
    return ("by size", f"by size {_known(claim.noun)} {source.noun}", f"by size {nearness}")


def names_setting(claim: Claim, setting: Claim) -> bool:
    """Whether a setting's own name stands in a claim's sentence."""
    name = setting.part.row["name"].text.lower() if setting.part else ""
    return len(name) > 2 and name in claim.figure.sentence.text.text.lower()


def _known(noun: str) -> str:
    return "other" if noun[:1] == "~" else noun


def _cue(claim: Claim) -> str:
    return claim.owners[0].cue if claim.owners else ""


def _nearness(claim: Claim, other: Claim) -> str:
    here, there = claim.figure.sentence, other.figure.sentence
    if here is there:
        return "sentence"
    if claim.part and other.part:
        if claim.part is other.part:
            return "row"
        rows = "like rows" if claim.part.noun == other.part.noun else "unlike rows"
        return rows if here.section is there.section else f"far {rows}"
    if "setting" in (claim.noun, other.noun):
        pair = (other, claim) if claim.noun == "setting" else (claim, other)
        return "by name" if names_setting(*pair) else "by words"
    return "section" if here.section is there.section else "far"


def _joint(claim: Claim, other: Claim) -> str:
    """Tell what stands between two figures of one sentence: `(` restates, and `and` does not."""
    first, last = sorted((claim.figure.at, other.figure.at))
    between = claim.figure.sentence.tokens[first + 1 : last]
    if any(token.quantity for token in between[:-1]):
        return "beyond figures"
    stems = {token.stem for token in between}
    return "beyond " + next((joint for joint in _JOINTS if joint in stems), "words")


@_remembered
def _of_tags(kind: str, ours: _Words, around: _Words, theirs: _Words) -> Traits:
    told = [f"{kind} both {tag}" for tag in ours & theirs]
    told += [f"{kind} only ours {tag}" for tag in ours - theirs]
    told += [
        f"{kind} {'around' if tag in around else 'only theirs'} {tag}" for tag in theirs - ours
    ]
    for number, facet in enumerate(_FACETS):
        if ours & facet and theirs & facet:
            told.append(f"facet {number} {'agrees' if ours & theirs & facet else 'differs'}")
    return tuple(sorted(told))


def _of_sides(ours: _Words, theirs: _Words, what: str) -> Traits:
    return tuple(f"{what} {side} {side in ours} {side in theirs}" for side in sorted(ours | theirs))


@_remembered
def _of_marks(kind: str, near: _Words, far: _Words, theirs: _Words) -> Traits:
    """Models, sizes and speeds name a part more surely than words do."""
    signs = {word[0] for word in theirs}
    return tuple(
        f"{kind} {reach} {_MARKS[sign]} {any(word[0] == sign for word in ours & theirs)}"
        for reach, ours in (("near", near), ("far", far))
        for sign in sorted(signs & {word[0] for word in ours})
    )


@lru_cache(maxsize=2048)
def _marks(words: _Words) -> _Words:
    return frozenset([word for word in words if word[0] in _MARKS]) or _NO_WORDS
