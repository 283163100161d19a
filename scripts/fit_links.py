"""Fit the ledger's weights to the fictional cases: python -m scripts.fit_links [--folds N]

The cases are consistent, so a link that gives a figure's printed value is right, or else a
coincidence. The fit makes the printed values as likely as it can, allowing for that. With --folds
it writes weights that each leave out some harder cases, to measure on those, and not the real ones.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy

from sfsaudit.facts import gather
from sfsaudit.ledger import traits
from sfsaudit.ledger.links import links_of
from sfsaudit.ledger.ranking import WEIGHTS, chance_of
from sfsaudit.ledger.tying import TieOut, is_linked
from sfsaudit.read import read_bytes
from tests.support import figures
from tests.support.cases import CASES

LEAST_CASES = 4  # that a trait must occur in
SHRINKING, STEPS, LEAST_WEIGHT = 5.0, 80, 0.05
LABELLED_WORTH = 2.0  # the harder cases are more like real reports
LABELLED_DOUBT = 0.2  # a figure that is known to be checkable seldom fits by chance
MOST_BAGS = 10


class Examples(NamedTuple):
    """A row a link: its figure's number, how likely the printed value is under it, and its bags."""

    bags: list[tuple[str, ...]]
    figures: numpy.ndarray
    likelihoods: numpy.ndarray
    rows: numpy.ndarray
    worth: float


def examples_of(path):
    text, labels = figures.load(path)
    report = read_bytes(text.encode(), path.name)
    tie_out = TieOut(report, gather(report).sentences)
    bags, rows, count = {(): 0}, [], 0
    for claim in tie_out.claims:
        if not is_linked(claim, tie_out.system):
            continue
        if not (links := links_of(claim, tie_out.system, lambda _: 1.0)):
            continue
        fits = [claim.figure.amount.meets(link.amount) for link in links]
        spans = claim.figure.evidence().spans
        is_labelled = any(s.start < one.end and one.start < s.end for s in spans for one in labels)
        chance = chance_of(claim.figure) * (LABELLED_DOUBT if is_labelled and any(fits) else 1)
        options = zip(fits, (link.traits for link in links), strict=True)
        for likelihood, told in ((chance, [traits.of_nothing(claim)]), *options):
            numbers = [bags.setdefault(bag, len(bags)) for bag in told]
            rows.append((count, likelihood, *numbers, *[0] * (MOST_BAGS - len(numbers))))
        count += 1
    table = numpy.array(rows)
    whole = table.astype(numpy.int64)
    return Examples(
        list(bags), whole[:, 0], table[:, 1], whole[:, 2:], LABELLED_WORTH if labels else 1
    )


def fitted(cases):
    seen = Counter(trait for case in cases for trait in {t for bag in case.bags for t in bag})
    names = sorted(trait for trait, count in seen.items() if count >= LEAST_CASES)
    gradient = gradient_of(cases, {name: number for number, name in enumerate(names)})
    weights, mean, spread = numpy.zeros((3, len(names)))
    for step in range(1, STEPS + 1):  # Adam, slowing down
        slope = gradient(weights) - SHRINKING * weights
        mean, spread = 0.85 * mean + 0.15 * slope, 0.99 * spread + 0.01 * slope**2
        direction = mean / (1 - 0.85**step) / (numpy.sqrt(spread / (1 - 0.99**step)) + 1)
        weights = weights + 0.15 * (1 - step / (1.15 * STEPS)) * direction
    pairs = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in pairs if abs(weight) >= LEAST_WEIGHT}


def gradient_of(cases, numbers):
    """Return the slope of the printed values' log-likelihood, as a function of the weights."""
    bags = {}
    rows = numpy.concatenate(
        [numpy.array([bags.setdefault(b, len(bags)) for b in c.bags])[c.rows] for c in cases]
    ).T.copy()
    pairs = [(n, numbers[trait]) for bag, n in bags.items() for trait in bag if trait in numbers]
    in_bag, of_trait = numpy.array(pairs).T
    starts = numpy.cumsum([0, *(case.figures[-1] + 1 for case in cases[:-1])])
    figure = numpy.concatenate([c.figures + start for c, start in zip(cases, starts, strict=True)])
    likelihood = numpy.concatenate([case.likelihoods for case in cases])
    worth = numpy.concatenate([numpy.full(len(case.figures), case.worth) for case in cases])

    def gradient(weights):
        scores = numpy.bincount(in_bag, weights[of_trait], len(bags))
        odds = numpy.exp(sum(scores[column] for column in rows).clip(-30, 30))
        after = odds * likelihood / numpy.bincount(figure, odds * likelihood)[figure]
        pull = worth * (after - odds / numpy.bincount(figure, odds)[figure])
        by_bag = sum(numpy.bincount(column, pull, len(bags)) for column in rows)
        return numpy.bincount(of_trait, by_bag[in_bag], len(numbers))

    return gradient


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int, default=0)
    folds = parser.parse_args().folds
    harder = figures.harder_cases()
    paths = [*harder, *sorted(CASES.glob("*.json")), *sorted(CASES.glob("batch-*/*.json"))]
    with ProcessPoolExecutor() as pool:
        cases = list(pool.map(examples_of, paths))
        if not folds:
            WEIGHTS.write_text(json.dumps(fitted(cases), indent=0) + "\n")
            return
        left_out = [harder[fold::folds] for fold in range(folds)]
        kept = [[c for p, c in zip(paths, cases, strict=True) if p not in out] for out in left_out]
        weights = zip(left_out, pool.map(fitted, kept), strict=True)
        print(json.dumps([{"for": [p.stem for p in out], "weights": w} for out, w in weights]))


if __name__ == "__main__":
    main()
