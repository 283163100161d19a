"""Settles models and versions. A name's family and neighbours choose its slot, not its digits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sfsaudit.ledger.settled import Settled, aside
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.nouns import small_words
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.claims import Claim
from sfsaudit.system.model import System

_PARTS = re.compile(r"(\D*)(\d.*)")
_NUMBERS = re.compile(r"\d+")
_LONGEST_FAMILY = 60
_MARGIN = 0.5  # by which a rival's words may fit better before the name is in doubt
_FILLERS = frozenset(("version", "release", "ver", "r", "tm", "model", "cpu", "processor"))
_VERSIONED = ("v", "nfsv", "smb", "smbv")
_FAMILY = {"version": 3.0, "model": 4.0, "after": 2.5, "same": 0.0}


class Name(NamedTuple):
    """`family` has the letters before its first digit, and the words before those."""

    claim: Claim
    letters: str
    rest: str
    family: frozenset[str]
    key: str
    shape: str
    is_listed: bool


def settle_names(claims: Sequence[Claim], system: System) -> Iterator[tuple[Figure, Settled]]:
    names = [_name(claim) for claim in claims]
    shapes = Counter(name.shape for name in names)
    endings = Counter(filter(None, map(_ending, names)))
    spoken_of = {_series(name) for name in names if not name.is_listed} - {""}
    families: dict[str, list[Name]] = {}
    for name in names:
        for key in name.family:
            families.setdefault(key, []).append(name)
    for name in names:
        kin = {
            id(other): other
            for key in sorted(name.family)
            for other in families[key][:_LONGEST_FAMILY]
            if other.claim.figure.sentence is not name.claim.figure.sentence
        }
        is_usual = shapes[name.shape] > 1 and len(name.shape) > 1
        is_usual = is_usual or endings[_ending(name)] > 1 or _series(name) in spoken_of
        yield name.claim.figure, _settle(name, list(kin.values()), system, is_usual)


def _series(name: Name) -> str:
    """Return the first digit and the length of a model's number: `5xxx`."""
    number = re.match(r"\d{3,}", name.rest)
    return number[0][0].ljust(len(number[0]), "x") if number else ""


def _ending(name: Name) -> str:
    """Return a name's last letters, which a slip in its digits leaves as they are."""
    return "".join(re.findall(r"[a-z]+", name.claim.figure.text.lower())[-1:])


def _settle(name: Name, kin: Sequence[Name], system: System, is_usual: bool) -> Settled:
    """`is_usual`: the report has another name of this shape, of which this may be a slip."""
    figure = name.claim.figure
    is_short = len(name.rest) < 6 and not name.rest[:3].isdigit()
    if figure.kind == "model" and is_short and name.letters in word_set("statements", "standard"):
        return aside("the name of a standard, not of a part")
    same = [one for one in kin if _is_same(name, one)]
    rivals = [one for one in kin if one not in same and one.family & name.family - {name.key}]
    if not (same or rivals):
        is_plain = figure.kind == "model" and name.letters[:4] in ("", "raid")  # or no name
        is_alone = figure.sentence.origin != "prose" and not (is_usual or is_plain)
        return aside("only its table states it") if is_alone else Settled("open")
    ours, theirs = (
        sorted(((_likeness(name, one, system), one) for one in names), key=lambda pair: -pair[0])
        for names in (same, rivals)
    )
    whole = [pair for pair in ours if _bears_out(pair[1], name)]
    sources = tuple(one.claim.figure for _, one in whole or ours or theirs[:1])
    working = f"{sources[0].sentence.section.title} gives {sources[0].text}"
    if whole and not (theirs and theirs[0][0] > ours[0][0] + _MARGIN):
        return Settled("tied", working, sources)
    if not ours and name.is_listed and theirs[0][1].is_listed:
        return Settled("open")  # two rows, so most likely two things
    return Settled("open", f"{'may be' if ours else 'differs from'}: {working}", sources)


def _name(claim: Claim) -> Name:
    figure = claim.figure
    assert claim.statement
    text = figure.text.removesuffix("s" if figure.text[-2:-1].isdigit() else "").lower()
    parts = _PARTS.fullmatch(text)
    letters, rest = (re.sub(r"[\W_]", "", parts[1]), parts[2]) if parts else (text, "")
    before = claim.statement.nouns.tokens[max(figure.at - 4, 0) : figure.at]
    words = [token.stem for token in before[::-1] if token.kind == "word"]
    named = [word for word in words if word not in _FILLERS and word not in small_words()]
    is_bare = not letters and len(rest) < 3
    if figure.kind == "version" or is_bare or letters in _VERSIONED:
        product = letters.removesuffix("v")
        initials = "".join(token.text[0].lower() for token in before if token.text[0].isupper())
        products = {product} if product else {*named[:2], initials[-4:], *_named_in(claim)} - {""}
        family = {f"version {word}" for word in products}
        # A long version is its own name; a short one needs its product.
        letters, key = "", f"same {rest}" if rest.count(".") > 1 else ""
    else:
        digits = _NUMBERS.match(rest)
        family = {f"model {letters}"} if letters else {f"after {word}" for word in named[:1]}
        key = f"same {digits[0] if digits and len(digits[0]) > 2 else rest}"
    shape = _NUMBERS.sub(lambda run: "0" * len(run[0]), rest)
    is_listed = figure.sentence.origin != "prose"
    return Name(claim, letters, rest, frozenset(family | {key} - {""}), key, shape, is_listed)


def _named_in(claim: Claim) -> list[str]:
    """Return the products that a bare version in a row is of."""
    row = claim.part.row if claim.part else None
    if row and row["name"].text.lower() in ("vers", "nfsvers"):
        return ["nfs"]
    is_bare = row and claim.figure.sentence.key == "version" and not claim.figure.at
    return re.findall(r"[a-z]+", row["component"].text.lower()) if row and is_bare else []


def _is_same(one: Name, other: Name) -> bool:
    """`5010` is `C5010P`, and `8.3` is `8.3.1`; but `DCX-7160` is not `DCS-7160`."""
    short, long = sorted((one, other), key=lambda name: len(name.letters) + len(name.rest))
    few, many = sorted((one.letters, other.letters), key=len)
    if not many.endswith(few) or (len(few) == 1 < len(many) and len(short.rest) < 3):
        return False
    if short.rest == long.rest:
        return True
    if not long.rest.startswith(short.rest):
        return False
    following = long.rest[len(short.rest)]
    return not following.isalnum() or (short.rest[-1].isdigit() and following.isalpha())


def _bears_out(other: Name, name: Name) -> bool:
    """`8.3.1` bears out `8.3`, but not the other way round."""
    return len(_NUMBERS.findall(other.rest)) >= len(_NUMBERS.findall(name.rest))


def _likeness(name: Name, other: Name, system: System) -> float:
    ours, theirs = name.claim, other.claim
    rarity = system.rarity.get
    own = {f"#{name.letters}{name.rest}", f"#{other.letters}{other.rest}"}
    shared = sorted(ours.context & theirs.context - own)
    likeness = max(
        (_FAMILY[key.partition(" ")[0]] for key in name.family & other.family), default=0
    )
    likeness = max(likeness, 2.5 * (name.key == other.key))
    likeness += sum(rarity(word, 1) for word in shared) / (2 + len(theirs.context) / 20)
    likeness += len(ours.words & theirs.context - own) + 2 * (ours.part is theirs.part is not None)
    likeness += 0.5 * other.is_listed + 0.5 * (theirs.origin.endswith("product_name"))
    likeness += 1.0 * (_noun(ours) == _noun(theirs) != "")
    likeness -= 1.0 * (("client" in ours.mentions) != ("client" in theirs.mentions))
    return likeness - 2.0 * ("hedged" in theirs.cues)


def _noun(claim: Claim) -> str:
    noun = claim.statement.phrase.noun if claim.statement else ""
    return noun or (claim.part.noun if claim.part else "")
