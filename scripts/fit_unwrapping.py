"""Fit the weights that un-wrapping scores with, on tables whose true cells are known.

usage: python -m scripts.fit_unwrapping [--output FILE] [--tables N] PUBLISHED_CASE.json...

An averaged perceptron with a margin, in which a feature's steps shrink as they add up (AdaGrad).
Its tables come from scripts/unwrapping/, the fictional cases and the published ones. The last two
batches of fictional cases are left out, to be measured on. A seed makes every fit the same.
"""

import argparse
import json
import math
import random
from collections import defaultdict
from pathlib import Path

from scripts.unwrapping import samples
from scripts.unwrapping.events import difference
from scripts.unwrapping.printing import printed
from sfsaudit.model.text import Span
from sfsaudit.read.page import Page
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.unwrap._beam import NEVER
from sfsaudit.read.unwrap.scoring import WORD_EVENTS, Scores
from sfsaudit.read.unwrap.search import Effort, Puzzle, solve
from sfsaudit.read.unwrap.setting import Setting
from sfsaudit.read.unwrap.traits import PHRASE
from sfsaudit.read.unwrap.weights import WEIGHTS, Weights
from sfsaudit.read.widths import Width
from tests.support.cases import CASES

RATE, DAMPING, MARGIN, SMALLEST = 0.12, 8, 1.5, 0.025
# Every weight takes time to load. A figure in the wrong cell does more harm than a word.
MOST_WEIGHTS, TYPED_MARGIN = 20_000, 4.0
EFFORT = Effort(28, 24.0, 3, 0.0)
LAYOUTS = ("flat", "flat", "flat", "flat", "squeezed", "page-text", "page-text", "page-text")
SHARES = {"invented": 35, "written": 10, "fictional": 39, "loose": 7, "published": 9}


class Learner:
    """Weights that change. Each also keeps the sums that give its step and its average."""

    def __init__(self):
        self.time, self.is_narrowed = 0, False
        self.weights = defaultdict(dict)
        self.sums = {}  # of squared changes, and of steps times their time

    def learn(self, changes):
        for key, change in changes.items():
            if change and (not self.is_narrowed or key in self.sums):
                (scope, feature), change = key, max(-2, min(change, 2))
                sums = self.sums.setdefault(key, [DAMPING, 0.0])
                sums[0] += change * change
                step = RATE * change / math.sqrt(sums[0])
                sums[1] += step * self.time
                self.weights[scope][feature] = self.weights[scope].get(feature, 0.0) + step

    def narrow(self):
        """Keep the weights that matter most, for the rest of the fit to make up for the others."""

        def worth(key):
            return abs(self.weights[key[0]][key[1]]) * (self.sums[key][0] - DAMPING) ** 0.35

        for scope, feature in sorted(self.sums, key=worth)[:-MOST_WEIGHTS]:
            del self.weights[scope][feature], self.sums[scope, feature]
        for sums in self.sums.values():
            sums[0] = DAMPING + sums[0] / 4
        self.is_narrowed = True

    def averaged(self):
        kept = defaultdict(dict)
        for (scope, feature), (_, timed) in sorted(self.sums.items()):
            if abs(mean := self.weights[scope][feature] - timed / self.time) > SMALLEST:
                kept[scope][feature] = round(mean, 2)
        return kept


class Handicapped(Scores):
    """Favours every wrong step, so that the true `steps` must win by a margin."""

    def __init__(self, setting, weights, steps):
        super().__init__(setting, weights)
        self.glued = {step.word for step in steps if step.glued}
        favour_wrong_columns(self, steps)

    def follows(self, left, right):
        scores = super().follows(left, right)
        return [score + MARGIN for score in scores] if right in self.glued else scores

    def joins(self, left, right, width):
        scores = super().joins(left, right, width)
        return scores if right in self.glued else [score + MARGIN for score in scores]


def favour_wrong_columns(scores, steps):
    columns = len(scores.roles)
    holds = WORD_EVENTS.index("holds") * columns
    ends = [*(step.word for step in steps[1:]), len(scores.words)]
    for step, end in zip(steps, ends, strict=True):
        wrong = [holds + column for column in range(columns) if column != step.column]
        margin = TYPED_MARGIN if scores.is_typed[step.column] else MARGIN
        for of_word in scores.of_words[step.word : end]:
            for at in wrong:
                of_word[at] += margin


def correction(sample, widths, layout, weights):
    """Return how the true deal's features differ from those of the deal found."""
    is_wrapped = layout != "page-text"
    words, starts, steps = printed(
        sample.rows, widths if is_wrapped else [10_000] * len(widths), sample.generation
    )
    page = Page(" ".join([sample.prose, sample.other_tables, *words]), "flat")
    usage = Usage(page, sample.generation, [Span(0, len(sample.prose))], sample.maker)
    setting = Setting(
        usage, sample.form.roles, words, is_wrapped, None if layout == "flat" else starts
    )
    scores = Handicapped(setting, weights, steps)
    known = [Width(width, width) for width in widths] if is_wrapped else None
    run_ons = {} if is_wrapped else {at: NEVER for at, is_start in enumerate(starts) if is_start}
    puzzle = Puzzle(scores, known, run_ons=run_ons)
    solution = solve(puzzle, EFFORT)
    if not solution or solution.steps == steps:
        return {}
    changes = difference(scores, steps, solution.steps)
    if sample.is_published:  # their wording is not ours to keep, not even two words of it
        return {key: change for key, change in changes.items() if not key[1].startswith(PHRASE)}
    return changes


def fit(published, count):
    chance = random.Random(1)
    fictional = sorted([*CASES.glob("*.json"), *CASES.glob("batch-?/*.json")])
    pools = {
        "written": list(samples.written_bills()),
        "fictional": [table for path in fictional for table in samples.of_case(path)],
        "loose": list(samples.loose_rows()),
        "published": [table for path in sorted(published) for table in samples.of_case(path, True)],
    }
    sampler, learner = samples.Sampler(chance, pools["fictional"]), Learner()
    for number, source in enumerate(chance.choices(list(SHARES), SHARES.values(), k=count)):
        if source == "invented":
            sample = sampler.varied(sampler.hosted(sampler.invented()), exchanged=0)
        elif source == "written":
            sample = sampler.varied(sampler.hosted(chance.choice(pools[source])), exchanged=0.03)
        else:
            sample = sampler.varied(sampler.one_of(pools[source]))
        if number == count * 2 // 5:
            learner.narrow()
        learner.time = max(number - count // 2, 0)  # the average is of the second half
        widths, layout = sampler.widths(sample), chance.choice(LAYOUTS)
        learner.learn(correction(sample, widths, layout, Weights(learner.weights)))
    return learner.averaged()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("published", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--tables", type=int, default=20_000)
    options = parser.parse_args()
    lines = [
        f"{json.dumps(scope)}:{json.dumps(table, separators=(',', ':'))}"
        for scope, table in fit(options.published, options.tables).items()
    ]
    options.output.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
