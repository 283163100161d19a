"""What can be said of a word without knowing any product: its shape and its part in a phrase."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.rejoining import PUNCTUATION

# Opens the feature of two listed words in a row.
PHRASE = "&"
_SHAPES = re.compile(
    r"""(?P<digit>\d)|(?P<number>\d{2,3})|(?P<large>\d+|\d{1,3}(?:,\d{3})+)
    |(?P<decimal>\d*\.\d+)|(?P<range>\d+(?:\.\.|-)\d+)
    |(?P<speed>(?:\d+x)?[\d./]+-?(?:G[bB]?E|Gb\S*|G|Gig\w*))
    |(?P<size>(?:\d+x)?[\d.]+(?:[KMGTP]i?B|[kKmMgT]))|(?P<clock>[\d.]+[GM][Hh]z)
    |(?P<times>\d+[xX]|[xX]\d+)|(?P<height>\d+R?U)|(?P<counted>\d+-[A-Za-z]+)
    |(?P<layout>\d+[A-Z]?\+\d+\w*|RAID-?\w+)|(?P<version>[vV]?\d+\.\d\S*)
    |(?P<path>/\S*)|(?P<option>\S+=\S*|--?[a-z]\S*)|(?P<snake>\S*_\S*)
    |(?P<dotted>[A-Za-z]\w+[.:][A-Za-z]\S*)|(?P<camel>[a-z]+[A-Z]\w*)
    |(?P<letter>[A-Z])|(?P<acronym>[A-Z]{2,4}s?)|(?P<capitals>[A-Z]+)
    |(?P<name>[A-Z][a-z]+(?:[A-Z]+[a-z]*)+|[A-Z]{2,}[a-z]+)
    |(?P<Compound>[A-Z][A-Za-z]*[-/][A-Za-z/-]+)|(?P<compound>[a-z]+[-/][A-Za-z/-]+)
    |(?P<short_code>[A-Z]{1,2}\d{1,2})|(?P<code>[A-Z][A-Z\d/+.-]*|\d[A-Z\d/+.-]*)
    |(?P<Mixed>[A-Z]\S*)|(?P<mixed>[a-z\d]\S*)""",
    re.VERBOSE,
)
_ENDING = re.compile(r"(?:ing|ed|ion|er|or|ly|al|ic|ive|ble|ment|ity|s)$")
_ONSET = re.compile(
    r"[aeiou]|(?:[bcdfghjklmnpqrstvwz]|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnptwq]|s[cpt]r|[ct]hr|sch"
    r"|spl|tw|wr|kn)[aeiouy]"
)
_CLASSES = str.maketrans(
    ascii_uppercase + ascii_lowercase + digits, "A" * 26 + "a" * 26 + "0" * len(digits)
)
_SORT_OF_SHAPE = {
    shape: sort
    for sort, shapes in {
        "name": "Word name acronym capitals letter camel Compound",
        "lower": "word compound",
        "figure": "digit number large decimal range version",
        "measure": "speed size clock times height counted layout",
        "sign": "sign",
    }.items()
    for shape in shapes.split()
}
_FUNCTION_WORDS = ("article", "link", "helper", "verb", "participle")


@dataclass(frozen=True, eq=False)
class Traits:
    """`tag` is the word's group in the vocabulary, or failing that its shape. `sort` is coarser.

    A general word is listed, or a small number or a sign, and so says nothing of a maker.
    The features of two words in a row are those of the first `as_left`, each joined to its partner
    in the second's `as_right`.
    """

    bare: str
    shape: str
    tag: str
    sort: str
    outline: str
    stem: str
    closing: str
    is_general: bool
    features: tuple[str, ...]
    as_left: tuple[str, ...]
    as_right: tuple[str, ...]


@lru_cache(maxsize=8192)
def traits_of(word: str) -> Traits:
    core = word.strip(PUNCTUATION).replace("(R", "").replace("(TM", "") or word
    bare = core.lower()
    stem = vocabulary.stem(bare)
    shape = _shape(core[:60])
    group = vocabulary.GROUP_OF.get(stem, "")
    if stem and stem != bare:
        group += "s"
    elif not stem and shape in ("word", "Word") and len(bare) < 3:
        group = "-short"
    elif not stem and shape in ("word", "Word") and (ending := _ENDING.search(bare)):
        group = "-" + ending[0]
    opening = "(" if word[0] in "([" else ""
    closing = word[-1] if word[-1] in ".,;:)-/" else ""
    case = "A" if core[0].isupper() else "a" if core[0].islower() else "0"
    tag, cased = group if stem else shape, case + group
    sort = _sort(shape, group if stem else "", case)
    if sort in ("code", "figure") and len(core) > 7 and core.upper() == core:
        sort = "partno"
    if oddity := _oddity(core, stem):
        sort = oddity
    outline = _outline(core[:60])
    length = min(len(core), 6) if len(core) < 9 else 9 if len(core) < 14 else 14
    own = (f"%{outline}", f"{sort}*{length}", f"{sort}.{closing}")
    features = (*own, shape, cased, f"{opening}|{closing}", f"{shape}:{group}", f"={stem}")
    as_left = (
        f"{shape}>", f"{tag}~", f"{closing}|", f"={stem}>", f"{tag}>=", f"{cased}+", f"{sort}/",
        f"{PHRASE}{stem} ",
    )  # fmt: skip
    as_right = (shape, tag, opening + shape, sort, stem, cased, sort, stem)
    is_general = bool(stem) or shape in ("digit", "number", "sign")
    return Traits(
        bare, shape, tag, sort, outline, stem, closing, is_general, features, as_left, as_right
    )


def _sort(shape: str, group: str, case: str) -> str:
    if not group:
        return _SORT_OF_SHAPE.get(shape, "code")
    kind = "part" if group.startswith("part") and group != "participle" else "listed"
    return case + ("function" if group in _FUNCTION_WORDS else kind)


def _outline(core: str) -> str:
    """The runs of capitals, small letters, digits and signs: `X2-b10` is `A0-a0`."""
    runs = "".join([kind for kind, _ in groupby(core.translate(_CLASSES))])
    return runs if len(runs) < 6 else f"{runs[:2]}~{runs[-1]}{'-' * ('-' in runs)}"


def _oddity(core: str, stem: str) -> str:
    """What tells a list without spaces, or the tail of a word, from a word."""
    if ("," in core and not core[-1].isdigit()) or core.count(",") > 1:
        return "list"
    return (
        "tail" if not stem and core.isalpha() and core.islower() and not _ONSET.match(core) else ""
    )


def _shape(core: str) -> str:
    if core.isalpha() and len(core) > 1 and core[1:].islower():
        return "word" if core[0].islower() else "Word"
    if core.isalpha() and core.islower():
        return "word"
    match = _SHAPES.fullmatch(core)
    return match.lastgroup or "" if match else "sign"
