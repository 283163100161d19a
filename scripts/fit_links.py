"""Fit the ledger's weights to the fictional cases: python -m scripts.fit_links [--folds FOLDER]

The cases are dealt into folds, and each is heard by weights that left it out. That gives the trees
their examples and the thresholds their places. --folds also keeps those weights, to measure with.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path

import numpy

from scripts.linking import material, network, trees
from sfsaudit.ledger.judging.suspicion import WEIGHTS

FOLDS = 4


def examples_in(path):
    samples = material.samples_of(path)
    return samples, [network.examples_of(sample) for sample in samples]


def write(folder, ranker, judge):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "network.bin").write_bytes(ranker)
    (folder / "trees.bin").write_bytes(judge)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=Path, metavar="FOLDER")
    folder, paths = parser.parse_args().folds, material.case_paths()
    fold_of = {
        name: at % FOLDS for at, name in enumerate(dict.fromkeys(path.stem for path in paths))
    }
    with ProcessPoolExecutor() as pool:
        samples, examples = (
            list(chain(*side)) for side in zip(*pool.map(examples_in, paths), strict=True)
        )
        kept = [[one for one in examples if fold_of[one.case] != fold] for fold in range(FOLDS + 1)]
        *rankers, ranker = pool.map(network.fitted, kept)
        unfitted = [rankers[fold_of[sample.case]] for sample in samples]
        trials = list(chain(*pool.map(trees.trials_of, samples, unfitted)))
    judges, scores = [], numpy.zeros(len(trials))
    for fold in range(FOLDS):
        is_out = [fold_of[trial.case] == fold for trial in trials]
        judges.append(trees.fitted([t for t in trials if fold_of[t.case] != fold]))
        scores[is_out] = trees.scores_of(judges[-1], [t for t in trials if fold_of[t.case] == fold])
    thresholds = trees.thresholds(trials, scores)
    write(WEIGHTS, ranker, trees.packed(trees.fitted(trials), *thresholds))
    for fold in range(FOLDS if folder else 0):
        write(folder / str(fold), rankers[fold], trees.packed(judges[fold], *thresholds))
    if folder:
        (folder / "left-out.json").write_text(json.dumps(fold_of))


if __name__ == "__main__":
    main()
