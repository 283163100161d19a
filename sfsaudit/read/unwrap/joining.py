"""The features of one word in two parts, on two lines of a cell."""

from sfsaudit.read.rejoining import bare
from sfsaudit.read.unwrap.setting import Setting
from sfsaudit.read.unwrap.traits import Traits
from sfsaudit.read.unwrap.weights import Features
from sfsaudit.read.wrapping import breaks_softly, unbreakable_length


def join_features(setting: Setting, left: int, right: int, width: int) -> Features | None:
    """The word was cut at `width`, or broken softly if that is 0. None if it cannot have been."""
    usage, first, second = setting.usage, setting.words[left], setting.words[right]
    head, tail = setting.traits[left], setting.traits[right]
    if not width:
        if not breaks_softly(first, second, usage.generation):
            return None
        way = "soft"
        own: Features = (f"soft {len(first) == 1}{first[-1]}",)
    elif unbreakable_length(first, second, usage.generation) <= width != len(second):
        return None
    else:
        way, odds = "cut", round(usage.cut_odds(first, second, width))
        own = (
            f"cut {odds}",
            f"cut {odds > 0}",
            f"cut to {min(len(second), 5)}{tail.sort}",
            f"cut {head.closing}|{tail.tag}",
            f"cut said {_is_said(setting, head):d}{_is_said(setting, tail):d}{tail.sort}",
            f"cut at {min(width, 9)}{len(first) == width:d}{head.sort}",
            f"cut {_class_of(first[-1])}{_class_of(second[0])}",
        )
    known = _knownness(setting, bare(first + second), head.bare, tail.bare)
    return (
        *own,
        way,
        f"{way} {known}",
        f"{way} {head.shape}>{tail.shape}",
        f"{way} {head.sort}/{tail.sort}",
        f"{way} {tail.outline}",
        f"{way} {setting.company(left, right)}",
    )


def _is_said(setting: Setting, word: Traits) -> bool:
    return word.bare in setting.usage.whole_words


def _knownness(setting: Setting, joined: str, head: str, tail: str) -> str:
    """Whether the two make a word, or a stretch of one, that is known from elsewhere."""
    usage = setting.usage
    if joined in (head, tail):
        return "sign"
    if joined in usage.counts or usage.is_word(joined):
        return "whole"
    return "part" if len(joined) > 4 and joined in usage.spellings else "unknown"


def _class_of(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "e" if character in "aeiouy" else "t"
    return "0" if character.isdigit() else character if character in "-/.,()_+" else "?"
