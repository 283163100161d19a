"""All that the ranker can see of a figure and of a source. Neither has the figure's own value."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sfsaudit.ledger.linking.places import Place, Words
from sfsaudit.ledger.linking.spellings import Spelling
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.observations import Observation
from sfsaudit.system.observing.owners import KINDRED

Several = Words | tuple[object, ...]

FABRICS = frozenset(("ethernet", "fc", "infiniband", "sas"))
_NONE: Words = frozenset()
_NO_NAME = Spelling("", _NONE, _NONE, _NONE, "", False, False)
# A setting's value is a bare number, where prose gives bytes, seconds or percent.
_AS_SETTINGS = ("count", "size", "duration", "percent")
_JOINTS = ("(", "or", "=", "i.e.", "and", "of", "x", ",", ":")
_SAME_ROLE = {"dimm": "memory", "adapter": "memory", "pool": "capacity", "filesystem": "capacity"}
_TELLING = {
    "memory": ("nv", "flash", "cache"),
    "capacity": ("fileset", "raw", "usable", "exported"),
    "drive": ("spare", "parity", "boot", "log", "cache", "metadata"),
    "port": ("trunk", "admin", "unused", "back", "used", "installed"),
    "switch": ("admin", "back"),
    "node": ("standby", "admin", "metadata", "virtual"),
    "client": ("prime",),
}
_TOPICS = {
    **dict.fromkeys(("network", "switches", "benchmark"), "network"),
    **dict.fromkeys(("storage", "filesystem"), "storage"),
    **dict.fromkeys(("hardware", "software", "tuning"), "tuning"),
}


class OfClaim(NamedTuple):
    """Each field is a word, an object, a number, or several of these."""

    figure: object
    sentence: object
    row: object
    section: object
    passage: object
    previous: object
    fellows: Several
    order: int
    at: int
    kind: str
    kinds: Several
    noun: str
    head: str
    how: str
    guesses: Several
    accepts: Several
    vague: Several
    origin: str
    is_typed: str
    section_key: str
    topic: str
    row_noun: str
    unit: str
    owner: str
    owner_cue: str
    owner_cues: Several
    owner_words: Several
    owner_tags: Several
    cues: Several
    tags: Several
    mentions: Several
    fabric: Several
    realm: str
    words: Several
    near: Several
    far: Several
    context: Several
    earlier: Several
    values: Several
    beside: Several
    before: Several
    after: Several
    joint: str
    setting: Several
    setting_name: Several
    telling: Several
    crowd: Several
    machines: Several
    side: str
    role: str
    exact: str
    forms: Several
    as_good: Several
    family: Several
    shape: str


class OfSource(NamedTuple):
    claim: int
    figures: Several
    kind: str
    kinds: Several
    noun: str
    name: str
    origin: str
    sort: str
    owner: str
    tags: Several
    fabric: Several
    realm: str
    words: Several
    near: Several
    far: Several
    machines: Several
    side: Several
    role: str


def of_claim(place: Place, spelling: Spelling | None, machines: Several, side: str) -> OfClaim:
    claim, name = place.claim, spelling or _NO_NAME
    figure, part, sentence = claim.figure, claim.part, claim.figure.sentence
    kind = "version" if name.is_version else figure.kind
    owner = claim.owners[0] if claim.owners else None
    previous = place.passage[place.order - 1].figure if place.order else None
    previous = previous if previous and previous.sentence is sentence else None
    is_setting = claim.noun == "setting" and part is not None
    is_vague = claim.how not in ("named", "field") or claim.noun[:1] in ("", "~")
    is_virtual_port = claim.noun in ("port", "adapter") and kind == "count"
    is_virtual_port = is_virtual_port and claim.tags & {"virtual", "physical"} == {"virtual"}
    return OfClaim(
        figure,
        sentence,
        part,
        sentence.section,
        place.passage,
        previous,
        tuple([fellow.figure for fellow in place.fellows[:6]]),
        place.order,
        figure.at,
        kind,
        _AS_SETTINGS if is_setting and kind == "count" else ("name" if spelling else kind,),
        _known(claim.noun),
        claim.head,
        claim.how,
        tuple([noun for noun in list(claim.nouns)[1:] if noun[0] != "~"]),
        _accepted(kind, tuple(claim.nouns)),
        claim.words if is_vague else _NONE,
        claim.origin,
        "typed" * claim.is_typed,
        sentence.section.key,
        _topic(sentence.section.key),
        part.noun if part else "",
        "" if spelling or kind == "count" else _unit(claim),
        claim.owner or (part.noun if part and not claim.is_typed else ""),
        owner.cue if owner else "",
        tuple({one.cue: None for one in claim.owners}),
        owner.phrase.words if owner else _NONE,
        owner.phrase.tags if owner else _NONE,
        claim.cues,
        claim.tags,
        claim.mentions,
        claim.tags & FABRICS if claim.noun != "drive" and not spelling else _NONE,
        "virtual" * is_virtual_port,
        claim.words,
        place.near,
        claim.context - place.near,
        claim.context,
        place.earlier - claim.context,
        place.values,
        *_around(claim),
        _joint(claim, previous.at) if previous else "",
        claim.context if is_setting else _NONE,
        _parts_of_name(part.row["name"].text) if is_setting and part else _NONE,
        _NONE if claim.is_typed else claim.words - {claim.head},
        (min(len(sentence.phrases), 8), f"long {len(sentence.tokens).bit_length()}"),
        machines,
        side,
        _role(kind, claim.noun, claim.tags, claim.mentions),
        name.exact,
        name.forms,
        name.as_good,
        name.family,
        name.shape,
    )


def of_source(source: Observation, number: int, members: Sequence[OfClaim]) -> OfSource:
    """`members` are the claims that it is worked out from, its own first."""
    said = members[0]
    is_own = source.stated.figures == (said.figure,) and source.kind == source.claim.figure.kind
    noun, is_virtual = _known(source.noun), "virtual" in source.tags | source.claim.mentions
    kinds = said.kinds if is_own else (source.kind,)
    return OfSource(
        number,
        source.stated.figures,
        said.kind if is_own else source.kind,
        kinds,
        noun,
        source.name,
        source.origin,
        f"{source.origin} {noun}",
        source.owner,
        source.tags,
        source.tags & FABRICS,
        "virtual" if is_virtual and "physical" not in source.tags else "physical",
        source.words,
        said.near if is_own or not source.claim.is_typed else source.words,
        said.far if is_own else _NONE,
        said.machines if is_own else tuple({part: 0 for one in members for part in one.machines}),
        frozenset([one.side for one in members if one.side]),
        _role(source.kind, source.noun, source.tags, _NONE),
    )


@lru_cache(maxsize=4096)
def _role(kind: str, noun: str, tags: Words, mentions: Words) -> str:
    """Name the property: `size memory nv`, `count drive spare`. A lone tag nearby counts too."""
    noun = _SAME_ROLE.get(noun, noun) if kind == "size" else noun
    telling = _TELLING.get(noun, ())
    nearby = [tag for tag in telling if tag in mentions]
    tag = next((tag for tag in telling if tag in tags), nearby[0] if len(nearby) == 1 else "")
    return f"{kind} {_known(noun)} {tag}"


def _known(noun: str) -> str:
    return "other" if noun[:1] == "~" else noun


@lru_cache(maxsize=4096)
def _accepted(kind: str, nouns: tuple[str, ...]) -> Words:
    """Only counts are told apart by their nouns alone: ports are not drives."""
    if "setting" in nouns[:1]:
        return _NONE
    if kind != "count":
        return frozenset([kind, "model", "version"] if kind in ("model", "version") else [kind])
    return frozenset([*map(_known, nouns), *(KINDRED.get(nouns[0], ()) if nouns else ())])


@cache
def _topic(section: str) -> str:
    first = section.partition("_")[0]
    return _TOPICS.get(first, first)


def _unit(claim: Claim) -> str:
    printed = claim.figure.printed
    return re.sub("(?<=b)ytes?", "", printed.unit.lower()) if printed else ""


def _around(claim: Claim) -> tuple[Several, Several, Several]:
    """Return the tokens next to a figure, by place, and the words before and after it."""
    if claim.is_typed:
        return (), (), ()
    tokens, at = claim.figure.sentence.tokens, claim.figure.at
    beside = [
        f"{place - at} {token.stem if token.kind in ('word', 'sign') else token.kind.upper()}"
        for place, token in enumerate(tokens[max(at - 2, 0) : at + 3], max(at - 2, 0))
        if place != at
    ]
    before = [token.stem for token in tokens[max(at - 7, 0) : at] if token.kind == "word"]
    after = [token.stem for token in tokens[at + 1 : at + 6] if token.kind == "word"]
    return tuple(beside), frozenset(before), frozenset(after)


def _joint(claim: Claim, previous: int) -> str:
    """Tell what stands before a figure, back to the last: `(` restates, and `and` does not."""
    stems = [token.stem for token in claim.figure.sentence.tokens[previous + 1 : claim.figure.at]]
    joint = next((joint for joint in _JOINTS if joint in stems), "words" if stems else "nothing")
    return joint + " close" * (len(stems) < 3)


def _parts_of_name(name: str) -> Words:
    whole = name.lower()
    return frozenset([whole, *"".join(c if c.isalnum() else " " for c in whole).split()])
