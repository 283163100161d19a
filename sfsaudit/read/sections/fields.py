"""Label and value lines. In the 2008 text report a label wraps too, and mingles with its value."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sfsaudit.model.report import Cell, Field, Fields
from sfsaudit.model.text import Span
from sfsaudit.read import limits
from sfsaudit.read.forms import Label
from sfsaudit.read.pages.page import Page, Part, apart
from sfsaudit.read.sections.field_ends import last_value_end
from sfsaudit.read.sections.fields_across import ReadFields, read_across
from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.rejoining import Usage
from sfsaudit.read.words.wrapping import head_length, wrap_label

_LINE_WIDTH = 79
_LABEL_WIDTH_2014 = 22

# The words of each line of a label; and for each line, the index of its first word and the next.
_Wrapped = tuple[tuple[str, ...], ...]
_Lines = tuple[tuple[int, int], ...]


class _Found(NamedTuple):
    label: Label
    lines: _Lines


class _Words:
    """`inline`: a label may stand anywhere in a line, not only at its start."""

    def __init__(self, page: Page, start: int, end: int, inline: bool) -> None:
        self.page = page
        self._inline = inline
        self.spans = page.words(start, end)
        self.texts = page.text[start:end].split()
        self.folded = [text.lower().rstrip(":") for text in self.texts]
        self._found: dict[_Wrapped, list[_Lines]] = {}
        self._places: dict[str, list[int]] = {}
        for index, word in enumerate(self.folded):
            self._places.setdefault(word, []).append(index)

    def occurrences(self, lines: _Wrapped) -> list[_Lines]:
        """Where a label stands that is wrapped into these lines."""
        if lines not in self._found:
            starts = self._places.get(lines[0][0].lower(), ())
            self._found[lines] = [places for at in starts if (places := self._from(lines, at))]
        return self._found[lines]

    def _from(self, lines: _Wrapped, at: int) -> _Lines:
        places: list[tuple[int, int]] = []
        for line in lines:
            place = self._next(line, places[-1][1]) if places else self._at(line, at)
            if place is None:
                return ()
            places.append(place)
        return tuple(places)

    def _at(self, line: Sequence[str], at: int) -> tuple[int, int] | None:
        end = at + len(line)
        if self.folded[at:end] != [word.lower() for word in line]:
            return None
        if self.page.layout != "flat" and self.page.starts_line(self.spans[at].start):
            return at, end
        is_spelt = self.texts[at][0] == line[0][0] or self.texts[at].isupper()
        return (at, end) if self._inline and is_spelt else None

    def _next(self, line: Sequence[str], after: int) -> tuple[int, int] | None:
        """The label's next line, one line of the value further on."""
        used = 0
        for at in range(after, len(self.spans)):
            if place := self._at(line, at):
                return place
            used += len(self.texts[at]) + 1
            if used > _LINE_WIDTH or self.page.starts_line(self.spans[at].start):
                break
        return None


def read_fields(usage: Usage, labels: Sequence[Label], start: int, end: int) -> list[ReadFields]:
    """Read each run of the labels; only those of a load generator come more than once."""
    page = usage.page
    if across := read_across(page, labels, start, end):
        return across
    if page.is_converted and "\t" not in page.text[start:end]:
        from sfsaudit.read.layouts.aligned.labels import read_labels

        if in_columns := read_labels(usage, labels, start, end):
            return in_columns
    runs = _runs(usage, labels, _Words(page, start, end, page.layout == "flat"))
    if page.layout == "flat" or (runs and _count(runs) == len(runs) * len(labels)):
        return runs
    # Several labels may share a line, as where a page sets them in one row.
    inline = _runs(usage, labels, _Words(page, start, end, inline=True))
    return inline if _count(inline) > max(_count(runs), 1) else runs


def _count(runs: Sequence[ReadFields]) -> int:
    return sum(len(run.block.fields) for run in runs)


def _runs(usage: Usage, labels: Sequence[Label], words: _Words) -> list[ReadFields]:
    repeats = labels[0].key == "lg_type"
    blocks: list[tuple[list[_Found], int]] = []
    cursor = 0
    while len(blocks) < limits.SECTIONS:
        found, width = _best_match(usage, words, labels, cursor, repeats)
        if not found:
            break
        blocks.append((found, width))
        cursor = found[-1].lines[-1][1]
        if not repeats:
            break
    stops = [found[0].lines[0][0] for found, _ in blocks[1:]] + [len(words.spans)]
    return [_block(usage, words, *block, stop) for block, stop in zip(blocks, stops, strict=False)]


def _wrappings(usage: Usage, labels: Sequence[Label]) -> Iterator[int]:
    longest = max(len(label.title) for label in labels)
    if usage.generation != "2008":
        yield _LABEL_WIDTH_2014
    else:
        yield from range(longest, 2 if usage.page.is_ruled else longest - 1, -1)


def _best_match(
    usage: Usage, words: _Words, labels: Sequence[Label], cursor: int, repeats: bool
) -> tuple[list[_Found], int]:
    """Try each width of the label column, widest first, for the one that finds most labels."""
    best: tuple[list[_Found], int] = ([], 0)
    for width in _wrappings(usage, labels):
        found = _match(words, labels, width, cursor, repeats)
        if _worth(found) > _worth(best[0]):
            best = (found, width)
        if _worth(found) == (len(labels), 0) and not (
            repeats and found[0].lines[0][0] > cursor + 12
        ):
            break
    return best


def _worth(found: Sequence[_Found]) -> tuple[int, int]:
    """More labels are better, then fewer that have no value. One wrapped label alone is chance."""
    if len(found) == 1 and len(found[0].lines) > 1:
        return 0, 0
    places = [one.lines for one in found]
    following = [(*lines[1:], *after)[0][0] for lines, after in pairwise(places)]
    return len(found), -sum(lines[0][1] == at for lines, at in zip(places, following, strict=False))


def _match(
    words: _Words, labels: Sequence[Label], width: int, cursor: int, repeats: bool
) -> list[_Found]:
    found: list[_Found] = []
    start, stop = cursor, len(words.spans)
    for label in labels:
        places = words.occurrences(wrap_label(label.title, width))
        places = [lines for lines in places if start <= lines[0][0] < stop]
        if repeats and label is labels[0] and len(places) > 1:
            stop = places[1][0][0]
        ahead = [lines for lines in places if lines[0][0] >= cursor]
        if ahead:
            lines = _likeliest(words, [lines for lines in ahead if lines[-1] == ahead[0][-1]])
            found.append(_Found(label, lines))
            cursor = lines[-1][1]
        elif places and len(places[0]) == 1 and all(places[0] != one.lines for one in found):
            found.append(_Found(label, places[0]))
    return sorted(found, key=lambda one: one.lines)


def _likeliest(words: _Words, alike: Sequence[_Lines]) -> _Lines:
    """A value may hold the label's first word. Take the last reading that leaves a sound value."""
    for lines in reversed(alike):
        if len(lines) > 1 and lines[0][1] < lines[1][0]:
            group = vocabulary.GROUP_OF.get(words.texts[lines[0][1]])
            if group not in ("helper", "link", "participle"):
                return lines
    return alike[0]


def _block(usage: Usage, words: _Words, found: list[_Found], width: int, stop: int) -> ReadFields:
    stops = [one.lines[0][0] for one in found[1:]] + [stop]
    values = []
    for one, last in zip(found, stops, strict=True):
        starts = [line[0] for line in one.lines[1:]] + [last]
        values.append([words.spans[a[1] : b] for a, b in zip(one.lines, starts, strict=True)])
    tail = values[-1][-1]
    kept, guessed = last_value_end(usage, found[-1].label.key, values[-1])
    values[-1][-1] = tail[:kept]
    room = _value_width(usage, values, width)
    fields = tuple(
        Field(
            one.label.key, one.label.title, _value(usage, runs, room, guessed and one is found[-1])
        )
        for one, runs in zip(found, values, strict=True)
    )
    end = tail[kept - 1].end if kept else words.spans[found[-1].lines[-1][1] - 1].end
    return ReadFields(Fields(fields), words.spans[found[0].lines[0][0]].start, end)


def _value_width(usage: Usage, values: Sequence[Sequence[list[Span]]], label_width: int) -> int:
    """The widest label column that wraps alike was found; the real one may be narrower."""
    room = _LINE_WIDTH - label_width - (usage.generation != "2008")
    runs = [run for value in values for run in value]
    if usage.page.layout == "flat":
        lines = [word for run in runs for word in run]
    else:
        lines = [line for run in runs for line in _by_line(usage.page, run)]
    return max(room, max((line.end - line.start for line in lines), default=0))


def _by_line(page: Page, run: Sequence[Span]) -> list[Span]:
    if not run:
        return []
    return [Span(line.start, line.end) for line in page.lines(run[0].start, run[-1].end)]


def _value(usage: Usage, runs: Sequence[list[Span]], width: int, guessed: bool) -> Cell:
    page = usage.page
    if page.layout == "flat":
        lines = [line for run in runs for line in _refill(usage, run, width)]
        return page.cell(_rejoin_flat(usage, lines, width), guessed)
    lines = [line for run in runs for line in _by_line(page, run)]
    if not page.is_ruled:
        return page.cell(apart(lines), guessed)
    return page.cell(usage.rejoin(lines, width), guessed)


def _refill(usage: Usage, run: Sequence[Span], width: int) -> list[Span]:
    """Wrap flattened words again, to see where the lines ended."""
    lines: list[Span] = []
    for word in run:
        head = head_length(usage.page[word], usage.generation)
        if lines and word.start + head - lines[-1].start <= width:
            is_loose = re.search(r"[^\s/-][-/]$", usage.page[lines[-1]])
            if not (is_loose and lines[-1].end - lines[-1].start > width // 2):
                lines[-1] = Span(lines[-1].start, word.end)
                continue
        lines.append(word)
    return lines


def _rejoin_flat(usage: Usage, lines: Sequence[Span], width: int) -> list[Part]:
    """The width is not quite sure, so a hyphen or slash at a line's end counts wherever it is."""
    parts = usage.rejoin(lines, width)
    for index, (above, line) in enumerate(pairwise(lines), 1):
        left, right = usage.page[above].split()[-1], usage.page[line].split()[0]
        if usage.joins(left, right, width - 1, width):
            parts[index] = (*line, True)
    return parts
