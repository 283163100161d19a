"""Counts the features that the search adds up for a deal."""

from collections import Counter, defaultdict
from itertools import pairwise, product, repeat
from operator import add

from sfsaudit.read.unwrap._beam import LONGEST_COUNT
from sfsaudit.read.unwrap.joining import join_features
from sfsaudit.read.unwrap.weights import scopes


def cells_of(steps, count, columns):
    """Return each cell: its row's first word, its column, and its words.

    A word is its number, and the line that it is glued to or None.
    """
    rows, lines = [], {}
    for step, end in zip(steps, [*(step.word for step in steps[1:]), count], strict=True):
        if step.starts_row or not rows:
            rows.append((step.word, [[] for _ in range(columns)]))
        cell = rows[-1][1][step.column]
        cell.append((step.word, lines[step.column] if step.glued else None))
        cell += zip(range(step.word + 1, end), repeat(None))
        lines[step.column] = (step.word, end)
    return {(start, column, tuple(cell)) for start, row in rows for column, cell in enumerate(row)}


def events(scores, column, cell):
    """Yield what the search scores in a cell, each thing with the features that it weighs."""
    if not cell:
        yield "counts", 0
        return
    yield "opens", cell[0][0]
    yield "holds", cell[0][0]
    yield "closes", cell[-1][0]
    if scores.is_typed[column]:
        return
    count = 1
    for (left, _), (right, glued_to) in pairwise(cell):
        yield "follows", (left, right, glued_to)
        if not glued_to:
            yield "holds", right
            if (count := count + 1) <= LONGEST_COUNT:
                yield "counts", count


def features_of(scores, event, what):
    if event == "counts":
        return (str(what),)
    if event != "follows":
        return scores.features[what]
    setting, (left, right, glued_to) = scores.setting, what
    if glued_to:
        width = len(" ".join(scores.words[slice(*glued_to)]))
        soft = join_features(setting, left, right, 0)
        return soft or join_features(setting, left, right, width) or ()
    joined = map(add, scores.traits[left].as_left, scores.traits[right].as_right)
    return *joined, *setting.of_pair(left, right)


def difference(scores, truth, found):
    """How many more times the true steps have each (scope, feature) than those found."""
    ours, theirs = (cells_of(s, len(scores.words), len(scores.roles)) for s in (truth, found))
    happened = Counter()
    for cells, sign in ((ours - theirs, 1), (theirs - ours, -1)):
        for _, column, cell in sorted(cells, key=lambda cell: cell[:2]):
            for event, what in events(scores, column, cell):
                happened[event, column, what] += sign
    changes = defaultdict(int)
    for (event, column, what), change in happened.items():
        if change:
            features = features_of(scores, event, what)
            for key in product(scopes(event, scores.roles[column]), features):
                changes[key] += change
    return changes
