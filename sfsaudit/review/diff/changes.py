"""Every field, row and sentence that differs between two revisions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from sfsaudit.model.report import Report
from sfsaudit.model.text import Span
from sfsaudit.review.log.revisions import differences, may_follow, names_of
from sfsaudit.review.places.details import Detail, Kind, details_of, squeezed

_ALIKE = 0.5
# Past this many pairs in one table or section, what differs is listed as removed and added.
_MOST_PAIRS = 40_000
_EXACT_LAYOUTS = {"fixed", "html", "tabbed", "bordered"}
_TUNING = ("tuning", "software", "os", "filesystem_software", "other_software")
_HARDWARE = ("bom", "disks", "storage", "network", "switches", "processing", "memory")
_SameCurve = Literal["hardware-same-curve", "tuning-same-curve"]
_UNDER_ONE_CURVE: tuple[tuple[_SameCurve, str, tuple[str, ...]], ...] = (
    ("hardware-same-curve", "hardware description", _HARDWARE),
    ("tuning-same-curve", "tuning or software", _TUNING),
)

Ranges = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Change:
    """`old_marks` and `new_marks` are the characters that differ; `spans` lie in the new source.

    `cells` has the title, old text and new text of each changed cell of a row.
    """

    kind: Kind
    how: Literal["added", "removed", "changed"]
    section: str
    place: str
    old: str
    new: str
    old_marks: Ranges = ()
    new_marks: Ranges = ()
    cells: tuple[tuple[str, str, str], ...] = ()
    spans: tuple[Span, ...] = ()

    @property
    def where(self) -> str:
        return f"{self.section}, {self.place}" if self.place else self.section


@dataclass(frozen=True)
class Callout:
    """A change that bears on whether this is the same result, and whether it was measured again."""

    kind: Literal["names", "curve", "test-date", "bom"] | _SameCurve
    message: str


class Alignment:
    """Pairs each detail of the old revision with what became of it."""

    def __init__(self, old: Report, new: Report) -> None:
        self.old, self.new = details_of(old), details_of(new)
        self.became: dict[Detail, Detail] = {}
        self._names = names_of(old), names_of(new)
        self._same_curve = _same_curve(old, new)
        self._misread = {problem.section for problem in (*old.problems, *new.problems)}
        olds, news = _grouped(self.old), _grouped(self.new)
        is_exact = {old.layout, new.layout} <= _EXACT_LAYOUTS
        unchanged: set[Detail | None] = set()
        for group in olds.keys() | news.keys():
            pairs = _paired(olds[group], news[group])
            self.became |= pairs
            if group[1] == "performance" and self._same_curve:
                unchanged.update(olds[group], news[group])
            else:
                unchanged.update(_unchanged(olds[group], news[group], pairs, is_exact))
        self._pairs = [pair for pair in self._in_order() if unchanged.isdisjoint(pair)]

    def changes(self) -> tuple[Change, ...]:
        return tuple(_change(before, after) for before, after in self._pairs)

    def callouts(self) -> Iterator[Callout]:
        touched = {one.group: pair for pair in self._pairs for one in pair if one}
        old, new = self._names
        if named := [f'{n} from "{old[n]}" to "{new[n]}"' for n in differences(old, new)]:
            doubt = "" if may_follow(old, new) else "These look like two different reports. "
            yield Callout("names", f"{doubt}Changed: the {'; the '.join(named)}.")
        if not self._same_curve:
            yield Callout("curve", "The curve changed: these are the figures of another run.")
        if dates := touched.get("date_tested"):
            before, after = (date.text if date and date.text else "none" for date in dates)
            tail = ", and the curve did not" if self._same_curve else ""
            yield Callout("test-date", f"The test date changed from {before} to {after}{tail}.")
        if "bom" in touched or "test_bom" in touched:
            whose = "" if "bom" in touched else " of the test environment"
            yield Callout("bom", f"The bill of materials{whose} changed.")
        for kind, what, groups in _UNDER_ONE_CURVE if self._same_curve else ():
            changed = (one for group in groups for one in touched.get(group, ()) if one)
            if titles := [one.section_title for one in changed if one.section not in self._misread]:
                yield Callout(
                    kind,
                    f"The {what} changed ({', '.join(dict.fromkeys(titles))}), and "
                    "the curve did not. Confirm that only the description was corrected.",
                )

    def _in_order(self) -> Iterator[tuple[Detail | None, Detail | None]]:
        """Follow the new revision, with each removed detail after its old neighbour."""
        was = {after: before for before, after in self.became.items()}
        removed: dict[Detail | None, list[Detail]] = defaultdict(list)
        neighbour = None
        for before in self.old:
            if before in self.became:
                neighbour = self.became[before]
            else:
                removed[neighbour].append(before)
        for after in (None, *self.new):
            if after:
                yield was.get(after), after
            yield from ((before, None) for before in removed[after])


def _same_curve(old: Report, new: Report) -> bool:
    """Layouts print latency to different decimals, so figures count as the same if they can be."""
    if len(old.curve) != len(new.curve):
        return False
    for one, other in zip(old.curve, new.curve, strict=True):
        if (one.load, one.ops, one.megabytes) != (other.load, other.ops, other.megabytes):
            return False
        coarse, fine = sorted((one.latency, other.latency), key=lambda value: len(str(value)))
        decimals = len(str(coarse).partition(".")[2])
        if abs(coarse - fine) * 2 * 10**decimals > (len(str(coarse)) != len(str(fine))):
            return False
    return True


def _grouped(details: list[Detail]) -> dict[tuple[str, str], list[Detail]]:
    groups = defaultdict(list)
    for detail in details:
        groups[detail.section_title, detail.group].append(detail)
    return groups


def _letters(detail: Detail) -> str:
    return squeezed(" ".join(part.text for part in detail.parts))


def _unchanged(
    olds: list[Detail], news: list[Detail], pairs: dict[Detail, Detail], is_exact: bool
) -> list[Detail]:
    """Return the details of one group that say what they said.

    Where cell borders were recovered, words may have slipped into another cell or row. That is
    the reader's doing, and no change, as long as every letter and figure is still there.
    """

    def is_same(before: Sequence[Detail], after: Sequence[Detail]) -> bool:
        if is_exact or (*before, *after)[0].kind != "row":
            return _reading(before) == _reading(after)
        return _contents(before) == _contents(after)

    same = {one for old, new in pairs.items() if is_same([old], [new]) for one in (old, new)}
    rest = [[one for one in side if one not in same] for side in (olds, news)]
    return olds + news if all(rest) and is_same(*rest) else list(same)


def _reading(details: Sequence[Detail]) -> object:
    # Without spaces, the cells `4`, `82` would pass for `48`, `2`.
    figures = [squeezed(figure) for detail in details for figure in detail.figures]
    return "".join(map(_letters, details)), figures


def _contents(details: Sequence[Detail]) -> object:
    text = " ".join(part.text for detail in details for part in detail.parts)
    figures = [squeezed(figure) for detail in details for figure in detail.figures]
    return sorted(squeezed(text)), sorted(re.findall(r"\d+", text)), figures


def _paired(olds: list[Detail], news: list[Detail]) -> dict[Detail, Detail]:
    """Pair equal details wherever they stand, then the most alike of the rest."""
    waiting = defaultdict(list)
    for detail in news:
        waiting[_letters(detail)].append(detail)
    pairs = {old: waiting[_letters(old)].pop(0) for old in olds if waiting[_letters(old)]}
    taken = set(pairs.values())
    olds, news = [o for o in olds if o not in pairs], [n for n in news if n not in taken]
    if olds and (olds[0].kind == "field" or olds[0].group.endswith(" total")):
        return pairs | dict(zip(olds, news, strict=False))
    if olds and olds[0].group == "performance" and len(olds) == len(news):
        return pairs | dict(zip(olds, news, strict=True))
    if len(olds) * len(news) > _MOST_PAIRS:
        return pairs
    scored = [(_likeness(old, new), old, new) for old in olds for new in news]
    for likeness, old, new in sorted(scored, key=lambda entry: -entry[0]):
        if likeness >= _ALIKE and old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    return pairs


def _likeness(old: Detail, new: Detail) -> float:
    words = [" ".join(part.text for part in one.parts).lower().split() for one in (old, new)]
    matcher = SequenceMatcher(None, *words)  # type: ignore[call-overload]
    ratio: float = matcher.ratio() if matcher.quick_ratio() >= _ALIKE else 0
    if old.kind != "row":
        return ratio
    # A row is the same row if its figures stayed, or if what it describes did.
    equal = [a.text == b.text for a, b in zip(old.parts, new.parts, strict=False)]
    named = max(old.parts, key=lambda part: len(part.text)).text in (p.text for p in new.parts)
    return max(ratio, sum(equal) / len(equal) - 0.1, _ALIKE * named)


def _change(before: Detail | None, after: Detail | None) -> Change:
    shown = after or before
    assert shown is not None
    old, new = (one.text if one else "" for one in (before, after))
    spans = tuple(span for part in after.parts for span in part.spans) if after else ()
    place = (shown.section_title, shown.place)
    if not (before and after):
        return Change(shown.kind, "added" if after else "removed", *place, old, new, spans=spans)
    cells = tuple(
        (label, one.text, other.text)
        for label, one, other in zip(after.labels, before.parts, after.parts, strict=False)
        if squeezed(one.text) != squeezed(other.text)
    )
    return Change(shown.kind, "changed", *place, old, new, *_marks(old, new), cells, spans)


def _marks(old: str, new: str) -> tuple[Ranges, Ranges]:
    olds, news = old.split(" "), new.split(" ")
    edits = [edit for edit in SequenceMatcher(None, olds, news).get_opcodes() if edit[0] != "equal"]
    return (
        tuple(_range(olds, *edit[1:3]) for edit in edits if edit[1] < edit[2]),
        tuple(_range(news, *edit[3:5]) for edit in edits if edit[3] < edit[4]),
    )


def _range(words: Sequence[str], first: int, last: int) -> tuple[int, int]:
    end = len(" ".join(words[:last]))
    return end - len(" ".join(words[first:last])), end
