"""How a model or version may be written elsewhere: `5010` is `C5010P`, and `8.3` is `8.3.1`."""

import re
from dataclasses import dataclass

from sfsaudit.prose.nouns import small_words
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.observing.claims import Claim

_PARTS = re.compile(r"(\D*)(\d.*)")
_RUNS = re.compile(r"\d+|[a-z]+")
_FILLERS = frozenset(("version", "release", "ver", "r", "tm", "model", "cpu", "processor"))
_VERSIONED = ("v", "nfsv", "smb", "smbv")
_LONGEST = 12  # runs of letters or digits


@dataclass(frozen=True)
class Spelling:
    """`forms` are all that it bears out, and `as_good` those of them that lose no number.

    `family` has the letters before its first digit, or else the names before it.
    """

    exact: str
    forms: frozenset[str]
    as_good: frozenset[str]
    family: frozenset[str]
    shape: str
    is_version: bool
    is_standard: bool


def spelling_of(claim: Claim) -> Spelling:
    figure = claim.figure
    text = figure.text.removesuffix("s" if figure.text[-2:-1].isdigit() else "").lower()
    parts = _PARTS.fullmatch(text)
    letters, rest = (re.sub(r"[\W_]", "", parts[1]), parts[2]) if parts else (text, "")
    is_short = len(rest) < 6 and not rest[:3].isdigit()
    is_standard = figure.kind == "model" and is_short
    is_standard = is_standard and letters in word_set("statements", "standard")
    is_version = (
        figure.kind == "version" or letters in _VERSIONED or (not letters and len(rest) < 3)
    )
    runs = _RUNS.findall(rest)[:_LONGEST]
    if is_version:
        product = letters.removesuffix("v")
        family, leads = frozenset([product] if product else _products(claim)), [""]
    else:
        family = frozenset([letters] if letters else _names_before(claim)[:1])
        leads = [letters[at:] for at in range(len(letters) + (len(rest) > 2 or not letters))]
        leads = [lead for lead in leads if len(lead) != 1 or lead == letters or len(rest) > 2]
    last = max((at for at, run in enumerate(runs) if run.isdigit()), default=0)
    forms = [{lead + ".".join(runs[: at + 1]) for lead in leads} for at in range(max(len(runs), 1))]
    shape = ".".join(str(len(run)) if run.isdigit() else run for run in runs)
    return Spelling(
        leads[0] + ".".join(runs),
        frozenset().union(*forms),
        frozenset().union(*forms[last:]),
        family,
        shape,
        is_version,
        is_standard,
    )


def _names_before(claim: Claim) -> list[str]:
    """Return the words before a name, the nearest first."""
    at = claim.figure.at
    before = claim.figure.sentence.tokens[max(at - 4, 0) : at]
    words = (token.stem for token in before[::-1] if token.kind == "word")
    return [word for word in words if word not in _FILLERS and word not in small_words()]


def _products(claim: Claim) -> list[str]:
    """Return what a version may be of: the words before it, their initials, or its row."""
    figure, row = claim.figure, claim.part.row if claim.part else None
    if row and row["name"].text.lower() in ("vers", "nfsvers"):
        return ["nfs"]
    if row and figure.sentence.key == "version" and not figure.at:
        return re.findall(r"[a-z]+", row["component"].text.lower())
    before = figure.sentence.tokens[max(figure.at - 4, 0) : figure.at]
    initials = "".join(token.text[0].lower() for token in before if token.text[0].isupper())
    return [*_names_before(claim)[:2], *[initials] * (len(initials) > 2)]


def edits_between(one: str, other: str) -> int:
    """Return 0 if equal, 1 if one character is changed, added or swapped, and 2 for more."""
    if one == other or abs(len(one) - len(other)) > 1:
        return 0 if one == other else 2
    at = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if at is None:
        return 1
    one, other = one[at:], other[at:]
    is_swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return 1 if is_swapped or one[1:] in (other, other[1:]) or one == other[1:] else 2
