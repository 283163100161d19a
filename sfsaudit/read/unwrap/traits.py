"""What can be said of a word without knowing any product: its shape and its part in a phrase."""

import re
from functools import lru_cache

from sfsaudit.model.frozen import entity
from sfsaudit.read import vocabulary
from sfsaudit.read.rejoining import PUNCTUATION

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


@entity
class Traits:
    """`tag` is the word's group in the vocabulary, or failing that its shape.

    The features of two words in a row are those of the first `as_left`, each joined to its partner
    in the second's `as_right`.
    """

    bare: str
    shape: str
    tag: str
    stem: str
    closing: str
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
    features = (shape, cased, f"{opening}|{closing}", f"{shape}:{group}", f"={stem}")
    as_left = (f"{shape}>", f"{tag}~", f"{closing}|", f"={stem}>", f"{tag}>=", f"{cased}+")
    as_right = (shape, tag, opening + shape, shape, stem, cased)
    return Traits(bare, shape, tag, stem, closing, features, as_left, as_right)


def _shape(core: str) -> str:
    if core.isalpha() and len(core) > 1 and core[1:].islower():
        return "word" if core[0].islower() else "Word"
    if core.isalpha() and core.islower():
        return "word"
    match = _SHAPES.fullmatch(core)
    return match.lastgroup or "" if match else "sign"
