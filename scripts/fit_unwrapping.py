"""Fit the weights that un-wrapping scores with, on reports whose true cells are known.

usage: python -m scripts.fit_unwrapping [--output FILE] [--rounds N] CASE.json...

An averaged perceptron with a margin. Each round prints the tables again with other widths and
with cells exchanged between rows, so that the weights describe cells and not one printing.
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from itertools import pairwise
from operator import add
from pathlib import Path

from sfsaudit.model.text import Span
from sfsaudit.read.forms import FORMS, TYPED
from sfsaudit.read.page import Page
from sfsaudit.read.rejoining import Usage, bare
from sfsaudit.read.unwrap._beam import LONGEST_COUNT
from sfsaudit.read.unwrap.scoring import Scores
from sfsaudit.read.unwrap.search import Effort, Puzzle, Step, solve
from sfsaudit.read.unwrap.weights import WEIGHTS, Weights, scopes
from sfsaudit.read.widths import Width
from tests.support import layouts

RATE, MARGIN, DECAY, SMALLEST = 0.03, 1.0, 0.96, 0.06
EFFORT = Effort(14, 14.0, 3)
ROWS_AT_ONCE, EXCHANGED = 3, 0.2
ROWS = Path(__file__).with_name("unwrapping_rows.txt")


def handicap(scores, steps):
    """Favour every wrong column, so that the right one must win by a margin."""
    ends = [*(step.word for step in steps[1:]), len(scores.words)]
    for step, end in zip(steps, ends, strict=True):
        for holds in scores.holds[step.word : end]:
            holds[:] = (score + MARGIN * (c != step.column) for c, score in enumerate(holds))


class Context(Usage):
    """A report in which some rows are printed anew, so that their old printing tells nothing."""

    def __init__(self, case):
        texts = [case["vendor"], case["product"], *(b.get("text", "") for b in case["blocks"])]
        prose = " ".join(texts)
        spans = [Span(0, len(prose))]
        super().__init__(Page(prose, "flat"), case["generation"], spans, case["vendor"])
        self.tables = list(tables_of(case))
        self.counts, self.neighbours = Counter(self.counts), Counter(self.neighbours)
        self.count([word for _, _, rows in self.tables for word in words_in(rows)], 1)

    def count(self, words, change):
        bares = [bare(word) for word in words]
        for tally, keys in ((self.counts, bares), (self.neighbours, pairwise(bares))):
            for key in keys:
                tally[key] += change
                if tally[key] <= 0:
                    del tally[key]


def words_in(rows):
    return [word for row in rows for cell in row for word in cell.split()]


def tables_of(case):
    """Yield the kind, form and rows of each table, with the tuning tables as one."""
    forms = {s.table.kind: s.table for s in FORMS[case["generation"]].sections if s.table}
    rows = defaultdict(list)
    for block in case["blocks"]:
        if (kind := block.get("table", "performance")) != "performance":
            rows[kind] += [[" ".join(cell.split()) for cell in row] for row in block["rows"]]
            if kind == "disks" and block.get("total"):
                rows[kind].append(["Total", *block["total"]])
    for kind, found in rows.items():
        yield kind, forms["network" if kind == "transport" else kind], found


def loose_rows():
    """Yield the rows of unwrapping_rows.txt as cases, one a table and generation."""
    for kind, body in re.findall(r"\[(\w+)\]\n([^\[]+)", ROWS.read_text("utf-8")):
        rows = [line.split("|") for line in body.splitlines()]
        if kind not in ("tuning", "disks", "memory", "testbed"):
            rows = [["1", *row] for row in rows]
        old = ["2008"] if kind in ("bom", "tuning", "test_bom", "disks", "testbed") else []
        for generation in old + ["2014", "2020"] * (kind in layouts.WIDTHS_2014):
            blocks = [{"table": kind, "rows": rows}]
            yield {"generation": generation, "vendor": "", "product": "", "blocks": blocks}


def samples(context, chance):
    """Yield a few rows at a time: as they were, as varied, and the widths to print them at."""
    for kind, form, rows in context.tables:
        if context.generation == "2008":
            widths = layouts._fit([[column.title for column in form.columns], *rows])
        else:
            widths = layouts.WIDTHS_2014[kind]
        rows = chance.sample(rows, len(rows))
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = [list(row) for row in rows[start : start + ROWS_AT_ONCE]]
            sources = words_in(some)
            for number, row in enumerate(some, 1):
                for column in range(len(row)):
                    if chance.random() < EXCHANGED:
                        row[column] = chance.choice(rows)[column]
                        sources += row[column].split()
                if form.is_numbered:
                    row[0] = str(number)
            varied = [
                width if role in TYPED else max(width + chance.randint(-2, 3), min(width, 5))
                for width, role in zip(widths, form.roles, strict=True)
            ]
            yield form, sources, some, varied


def printed(rows, widths, generation):
    """Return the words as they are printed, which of them start a line, and the true steps."""
    words, starts, steps = [], [], []
    for row in rows:
        first = len(words)
        cells = [
            cell_lines(cell, width, generation) for cell, width in zip(row, widths, strict=True)
        ]
        for line in range(max(map(len, cells))):
            line_start = len(words)
            for column, cell in enumerate(cells):
                if line < len(cell):
                    text, glued = cell[line]
                    steps.append(Step(len(words), column, len(words) == first, glued))
                    words += text.split()
            starts += [at == line_start for at in range(line_start, len(words))]
    return words, starts, steps


def cell_lines(cell, width, generation):
    lines, at = [], 0
    for line in filter(None, layouts._wrap(cell, width, generation)):
        at = cell.index(line, at)
        lines.append((line, at > 0 and cell[at - 1] != " "))
        at += len(line)
    return lines


def cells_of(steps, count, columns):
    """Yield each column and its words, as (word, length of the line that it is glued to)."""
    rows, lengths = [], {}
    for step, end in zip(steps, [*(step.word for step in steps[1:]), count], strict=True):
        if step.starts_row:
            rows.append([[] for _ in range(columns)])
        glued_to = lengths[step.column] if step.glued else None
        rows[-1][step.column] += [
            (word, glued_to if word == step.word else None) for word in range(step.word, end)
        ]
        lengths[step.column] = (step.word, end)
    for row in rows:
        yield from enumerate(row)


def events(scores, column, cell):
    """Yield what the search scores in a cell."""
    if not cell:
        yield "counts", ("0",)
        return
    yield "opens", scores.features[cell[0][0]]
    yield "holds", scores.features[cell[0][0]]
    yield "closes", scores.features[cell[-1][0]]
    if scores.is_typed[column]:
        return
    count = 1
    for (left, _), (right, glued_to) in pairwise(cell):
        if glued_to:
            width = len(" ".join(scores.words[slice(*glued_to)]))
            soft = scores.join_features(left, right, 0)
            yield "follows", soft or scores.join_features(left, right, width) or ()
            continue
        joined = map(add, scores.traits[left].as_left, scores.traits[right].as_right)
        yield "follows", (*joined, *scores.familiarity(left, right))
        yield "holds", scores.features[right]
        if (count := count + 1) <= LONGEST_COUNT:
            yield "counts", (str(count),)


def features_of(scores, steps):
    return Counter(
        (scope, feature)
        for column, cell in cells_of(steps, len(scores.words), len(scores.roles))
        for event, features in events(scores, column, cell)
        for scope in scopes(event, scores.roles[column])
        for feature in features
    )


def correction(usage, sample, weights, chance):
    """Return how the true deal's features differ from those of the deal found."""
    form, sources, rows, widths = sample
    layout = chance.choice(("flat", "flat", "squeezed", "page-text", "page-text"))
    if layout == "page-text":
        widths = [10_000] * len(widths)
    words, starts, steps = printed(rows, widths, usage.generation)
    whole = usage.counts, usage.neighbours
    usage.counts, usage.neighbours = (tally.copy() for tally in whole)
    usage.count(sources, -1)
    usage.count(words, 1)
    scores = Scores(usage, form.roles, words, Weights(weights))
    handicap(scores, steps)
    known = None if layout == "page-text" else [Width(width, width) for width in widths]
    solution = solve(Puzzle(scores, known, None if layout == "flat" else starts), EFFORT)
    difference = Counter()
    if solution and solution.steps != steps:
        difference = features_of(scores, steps)
        difference.subtract(features_of(scores, solution.steps))
    usage.counts, usage.neighbours = whole
    return difference


def fit(cases, rounds):
    chance = random.Random(1)
    contexts = [Context(case) for case in [*cases, *loose_rows()]]
    weights, total = defaultdict(dict), defaultdict(Counter)
    kept = 0
    for number in range(rounds):
        work = [(context, sample) for context in contexts for sample in samples(context, chance)]
        chance.shuffle(work)
        for usage, sample in work:
            for (scope, feature), change in correction(usage, sample, weights, chance).items():
                if change:
                    step = RATE * max(-2, min(change, 2))
                    weights[scope][feature] = weights[scope].get(feature, 0) + step
        is_settled = number >= rounds // 4
        kept += is_settled
        for scope, table in weights.items():
            if is_settled:
                total[scope].update(table)
            weights[scope] = {feature: weight * DECAY for feature, weight in table.items()}
    return {
        scope: {f: round(w / kept, 2) for f, w in sorted(table.items()) if abs(w) > SMALLEST * kept}
        for scope, table in sorted(total.items())
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    cases = [json.loads(path.read_text("utf-8")) for path in options.cases]
    lines = [
        f"{json.dumps(scope)}:{json.dumps(table, separators=(',', ':'))}"
        for scope, table in fit(cases, options.rounds).items()
    ]
    options.output.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
