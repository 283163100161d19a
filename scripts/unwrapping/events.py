"""Counts the features that the search adds up for a reading of a table."""

from collections import Counter, defaultdict
from itertools import pairwise, product, repeat

from sfsaudit.read.forms import TYPED
from sfsaudit.read.unwrap._beam import LONGEST_COUNT
from sfsaudit.read.unwrap.weights import scopes


def with_ends(steps, count):
    """Pair each step with the word at which its line ends."""
    return zip(steps, [*(step[0] for step in steps[1:]), count], strict=True)


def cells_of(steps, count, columns):
    """Return each cell: its row's first word, its column, and its words.

    A word is its number, and the line that it is glued to or None.
    """
    rows, lines = [], {}
    for (word, column, starts_row, glued), end in with_ends(steps, count):
        if starts_row or not rows:
            rows.append((word, [[] for _ in range(columns)]))
        cell = rows[-1][1][column]
        cell.append((word, lines[column] if glued else None))
        cell += zip(range(word + 1, end), repeat(None))
        lines[column] = (word, end)
    return {(start, column, tuple(cell)) for start, row in rows for column, cell in enumerate(row)}


def events(role, cell):
    """Yield what the search scores in a cell, each thing with the features that it weighs."""
    if not cell:
        yield "counts", 0
        return
    yield "opens", cell[0][0]
    yield "holds", cell[0][0]
    yield "closes", cell[-1][0]
    if role in TYPED:
        return
    count = 1
    for (left, _), (right, glued_to) in pairwise(cell):
        yield "follows", (left, right, glued_to)
        if not glued_to:
            yield "holds", right
            if (count := count + 1) <= LONGEST_COUNT:
                yield "counts", count


def features_of(search, event, what):
    if event == "counts":
        return (str(what),)
    if event != "follows":
        return search.scorer.features(what)
    left, right, glued_to = what
    if not glued_to:
        return search.scorer.features(left, right)
    width = len(" ".join(search.table.words[slice(*glued_to)]))
    join = search.joins.features(left, right, 0) or search.joins.features(left, right, width)
    return search.scorer.features(left, right, join) if join else ()


def difference(search, truth, found):
    """How many more times the true steps have each (scope, feature) than those found."""
    words, roles = search.table.words, search.table.roles
    ours, theirs = (cells_of(s, len(words), len(roles)) for s in (truth, found))
    happened = Counter()
    for cells, sign in ((ours - theirs, 1), (theirs - ours, -1)):
        for _, column, cell in sorted(cells, key=lambda cell: cell[:2]):
            for event, what in events(roles[column], cell):
                happened[event, column, what] += sign
    changes = defaultdict(int)
    for (event, column, what), change in happened.items():
        if change:
            features = features_of(search, event, what)
            for key in product(scopes(event, roles[column]), features):
                changes[key] += change
    return changes
