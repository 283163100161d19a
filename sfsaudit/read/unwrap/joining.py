"""One word in two parts, on two lines of a cell."""

from sfsaudit.read import typed
from sfsaudit.read.tables.widths import figure_runs_on
from sfsaudit.read.unwrap import _beam
from sfsaudit.read.unwrap.table_words import TableWords
from sfsaudit.read.words.rejoining import Usage, bare
from sfsaudit.read.words.wrapping import breaks_softly, unbreakable_length

_WHOLE_AGAIN, _CUT_SEEN_WHOLE, _CUT, _CUT_OF_WHOLE = 8.0, 5.0, 3.0, -6.0


class Joins:
    def __init__(self, table: TableWords) -> None:
        self._table = table
        self._found: dict[tuple[str, str, int], _beam.Join | None] = {}

    def features(self, left: int, right: int, width: int) -> "_beam.Join | None":
        """The word was cut at `width`, or broken softly if that is 0. None if it cannot be."""
        key = self._table.words[left], self._table.words[right], width
        if key not in self._found:
            self._found[key] = _features(self._table, left, right, width)
        return self._found[key]

    def typed_score(self, first: str, second: str) -> float:
        """A figure is whole or cut as the report prints it elsewhere; sums play no part."""
        if not figure_runs_on(first, second):
            return _beam.NEVER
        if (first + second).lower() in typed.STAND_INS:
            return _WHOLE_AGAIN
        if second[0].isalpha():
            return 0.0 if len(second) == 1 else _beam.NEVER
        counts = self._table.usage.counts
        if first + second in counts:
            return _CUT_SEEN_WHOLE
        return _CUT_OF_WHOLE if second.isdigit() and counts[first] > 1 else _CUT


def _features(table: TableWords, left: int, right: int, width: int) -> "_beam.Join | None":
    usage, first, second = table.usage, table.words[left], table.words[right]
    head, tail = table.traits[left], table.traits[right]
    if not width:
        if not breaks_softly(first, second, usage.generation):
            return None
        way = "soft"
        own: tuple[str, ...] = (f"soft {len(first) == 1}{first[-1]}",)
    elif unbreakable_length(first, second, usage.generation) <= width != len(second):
        return None
    else:
        way, odds = "cut", round(usage.cut_odds(first, second, width))
        prose = usage.whole_words
        own = (
            f"cut {odds}",
            f"cut {odds > 0}",
            f"cut to {min(len(second), 5)}{tail.sort}",
            f"cut {head.closing}|{tail.tag}",
            f"cut said {int(head.bare in prose)}{int(tail.bare in prose)}{tail.sort}",
            f"cut at {min(width, 9)}{int(len(first) == width)}{head.sort}",
            f"cut {_class_of(first[-1])}{_class_of(second[0])}",
        )
    return f"{way} ", (
        *own,
        way,
        f"{way} {_knownness(usage, bare(first + second), head.bare, tail.bare)}",
        f"{way} {head.shape}>{tail.shape}",
        f"{way} {head.sort}/{tail.sort}",
        f"{way} {tail.outline}",
    )


def _knownness(usage: Usage, joined: str, head: str, tail: str) -> str:
    """Whether the two make a word, or a stretch of one, that is known from elsewhere."""
    if joined in (head, tail):
        return "sign"
    if joined in usage.counts or usage.is_word(joined):
        return "whole"
    return "part" if len(joined) > 4 and usage.is_inside_a_word(joined) else "unknown"


def _class_of(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "e" if character in "aeiouy" else "t"
    return "0" if character.isdigit() else character if character in "-/.,()_+" else "?"
