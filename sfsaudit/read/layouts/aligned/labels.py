"""Labels and values in two columns, of which either may wrap or stand beside the other's middle."""

from collections.abc import Sequence

from sfsaudit.model.report import Field, Fields
from sfsaudit.read.forms import Label
from sfsaudit.read.layouts.aligned.cells import cell_of
from sfsaudit.read.layouts.aligned.stacking import stack_rows
from sfsaudit.read.layouts.aligned.strips import Strip
from sfsaudit.read.pages.page import Line, Page
from sfsaudit.read.pages.placing import PrintedRun, joined, placed_words, runs_of
from sfsaudit.read.sections.fields_across import ReadFields
from sfsaudit.read.tables.headers import letters
from sfsaudit.read.words.rejoining import Usage

_MOST_LINES = 400

# For each line that has some, the label's number and its words in that line.
_Found = dict[int, tuple[int, PrintedRun]]


def read_labels(usage: Usage, labels: Sequence[Label], start: int, end: int) -> list[ReadFields]:
    """Each run that has all the labels in order. None at all, if the values are not in a column."""
    page = usage.page
    lines = page.lines(start, end)[:_MOST_LINES]
    words = [placed_words(page.text, line.start, line.end) for line in lines]
    runs: list[ReadFields] = []
    index = done = 0
    while index < len(lines):
        found = _labels_from(page, labels, words, index)
        if not found:
            index += 1
            continue
        margin = min(part.left for _, part in found.values())
        first, last = _extent(lines, words, found, margin, done)
        if any(words[at][0].left <= margin for at in range(first, last) if at not in found):
            return []
        if last < len(lines) and not lines[last].after_gap and _is_flowed(words, found):
            return []
        strips = [_strip(page, lines[at], words[at], found.get(at)) for at in range(first, last)]
        owners = [found[at][0] if at in found else None for at in range(first, last)]
        if not (fields := _fields(usage, labels, strips, owners)):
            return []
        runs.append(ReadFields(Fields(fields), lines[first].start, lines[last - 1].end))
        index = done = last
    return runs


def _labels_from(
    page: Page, labels: Sequence[Label], lines: Sequence[list[PrintedRun]], first: int
) -> _Found:
    found: _Found = {}
    number, rest = 0, letters(labels[0].title)
    values = lines[first][0].right + len(labels[0].title)  # no value has been seen further left
    for index in range(first, len(lines)):
        taken: list[PrintedRun] = []
        for word in lines[index] if lines[index][0].left < values else ():
            text = letters(page.text[word.start : word.end])
            is_sign = not text and page.text[word.start] == labels[number].title[-1]
            is_value = bool(taken) and (word.left - taken[-1].right > 1 or word.left == values)
            if is_value or not ((text and rest.startswith(text)) or (is_sign and taken)):
                values = min(values, word.left)
                break
            taken.append(word)
            rest = rest[len(text) :]
        if not taken and not found:
            return {}
        if taken:
            found[index] = number, joined(taken[0], taken[-1])
        if not rest:
            number += 1
            if number == len(labels):
                return found
            rest = letters(labels[number].title)
    return {}


def _is_flowed(lines: Sequence[list[PrintedRun]], found: _Found) -> bool:
    """Whether each value follows its label by one space."""
    return all(len(runs_of(lines[at])) == 1 for at in found)


def _extent(
    lines: Sequence[Line], words: Sequence[list[PrintedRun]], found: _Found, margin: int, done: int
) -> tuple[int, int]:
    """The labels' lines, and those above and below that start where the values do."""
    first, last = min(found), max(found) + 1
    starts = {
        next((w.left for w in words[at] if at not in found or w.start > found[at][1].end), -1)
        for at in range(first, last)
    }
    # A value reaches no further above its label than below it.
    below = next((at for at in found if found[at][0]), last) - first
    done = max(done, first - below + 1)
    while first > done and not lines[first].after_gap and words[first - 1][0].left in starts:
        first -= 1
    while last < len(lines) and not lines[last].after_gap and words[last][0].left > margin + 3:
        last += 1
    return first, last


def _strip(
    page: Page, line: Line, words: list[PrintedRun], label: tuple[int, PrintedRun] | None
) -> Strip:
    rest = [word for word in words if not label or word.start > label[1].end]
    parts = label[1] if label else None, joined(rest[0], rest[-1]) if rest else None
    return Strip(parts, line.after_gap, page.turns_between(line.start - 1, line.start))


def _fields(
    usage: Usage, labels: Sequence[Label], strips: Sequence[Strip], owners: Sequence[int | None]
) -> tuple[Field, ...]:
    stacks = stack_rows(usage, strips, (), 0, owners)
    if len(stacks) != len(labels):
        return ()
    pairs = zip(labels, stacks, strict=True)
    return tuple(
        Field(label.key, label.title, cell_of(usage, strips, stack, 1, False))
        for label, stack in pairs
    )
