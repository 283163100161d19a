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
from scripts.unwrapping.events import difference, with_ends
from scripts.unwrapping.printing import printed
from sfsaudit.model.text import Span
from sfsaudit.read.forms import TYPED
from sfsaudit.read.pages.page import Page
from sfsaudit.read.unwrap._beam import NEVER
from sfsaudit.read.unwrap.search import Beam, Search
from sfsaudit.read.unwrap.table_words import TableWords
from sfsaudit.read.unwrap.traits import PHRASE
from sfsaudit.read.unwrap.weights import WEIGHTS, Weights
from sfsaudit.read.words.rejoining import Usage
from tests.support.cases import CASES

RATE, DAMPING, MARGIN, SMALLEST = 0.12, 8, 1.5, 0.025
# Every weight takes time to load. A figure in the wrong cell does more harm than a word.
MOST_WEIGHTS, TYPED_MARGIN = 20_000, 4.0
BEAM = Beam(28, 24.0, 3, 0.0)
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


def favour_wrong_steps(search, steps):
    """So that the true `steps` must win by a margin."""
    roles = search.table.roles
    for (start, column, _, glued), end in with_ends(steps, len(search.table.words)):
        margin = TYPED_MARGIN if roles[column] in TYPED else MARGIN
        columns = [0.0 if at == column else margin for at in range(len(roles))]
        for word in range(start, end):
            is_glued = glued and word == start
            search.scorer.favour(word, columns, MARGIN * is_glued, MARGIN * (not is_glued))


def correction(sample, widths, layout, by_scope):
    """Return how the true reading's features differ from those of the reading found."""
    roles, is_wrapped = sample.form.roles, layout != "page-text"
    words, starts, steps = printed(
        sample.rows, widths if is_wrapped else [10_000] * len(widths), sample.generation
    )
    page = Page(" ".join([sample.prose, sample.other_tables, *words]), "flat")
    usage = Usage(page, sample.generation, [Span(0, len(sample.prose))], sample.maker)
    table = TableWords(usage, roles, words, is_wrapped, () if layout == "flat" else starts)
    run_ons = {} if is_wrapped else {at: NEVER for at, is_start in enumerate(starts) if is_start}
    search = Search(table, Weights(by_scope, roles), run_ons=run_ons)
    favour_wrong_steps(search, steps)
    solution = search.run([(width, width) for width in widths] if is_wrapped else None, BEAM)
    if not solution or solution.steps == steps:
        return {}
    changes = difference(search, steps, solution.steps)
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
        learner.learn(correction(sample, widths, layout, learner.weights))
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
