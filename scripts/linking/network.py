"""Fits the network that ranks links, so that the printed values are as likely as they can be.

The reports are consistent, so a link that gives a figure's value is right, or else a coincidence.
"""

from collections import Counter
from typing import NamedTuple

import numpy
from numba import njit

from scripts.linking.material import survey_of
from sfsaudit.ledger.judging.hearing import chance_of
from sfsaudit.ledger.judging.suspicion import linker_of
from sfsaudit.ledger.linking.links import BORNE_OUT

WIDTH = 64  # as in scoring.c; two of its units carry the one that is linear here
UNITS = WIDTH - 1
LEAST_CASES = 4  # that a trait must occur in
EPOCHS, RATE, DECAY, DROPOUT = 20, 0.01, 0.15, 0.25
EASIER_WORTH = 0.6
# A figure that is known to be checkable seldom fits by chance, and one that is not often does.
LABELLED_DOUBT, UNLABELLED_DOUBT = 0.2, 1.5
LINK = numpy.dtype(
    [
        ("value", "f8"),
        *((name, "i4") for name in ("question", "term", "way", "fit")),
        ("bags", "i4", 8),
    ]
)


class Examples(NamedTuple):
    """`likelihoods` has for each link how likely the printed value is, if that link is right."""

    case: str
    worth: float
    traits: numpy.ndarray
    bag_ends: numpy.ndarray
    bags: numpy.ndarray
    question_ends: numpy.ndarray
    likelihoods: numpy.ndarray


def examples_of(sample):
    linker = linker_of(survey_of(sample.text))
    traits, bag_ends, packed = linker.packed
    links = numpy.frombuffer(packed, LINK)
    fits = links["fit"] == BORNE_OUT
    has_fit = numpy.bincount(links["question"], fits) > 0
    chances, is_fresh = [], []
    for claim, is_fitted in zip(linker.asked, has_fit, strict=True):
        start, end = claim.figure.offset, claim.figure.offset + len(claim.figure.text)
        is_labelled = any(start < one.end and one.start < end for one in sample.labels)
        doubt = (
            LABELLED_DOUBT
            if is_labelled
            else UNLABELLED_DOUBT
            if sample.labels and not sample.fresh
            else 1
        )
        chances.append(chance_of(claim.figure) * (doubt if is_fitted else 1))
        is_fresh.append(not sample.fresh or any(start in stretch for stretch in sample.fresh))
    likelihoods = numpy.where(links["term"] < 0, numpy.array(chances)[links["question"]], fits)
    kept = numpy.array(is_fresh)[links["question"]]
    used, bags = numpy.unique(links["bags"][kept, :7], return_inverse=True)
    ends = numpy.concatenate([[0], numpy.frombuffer(bag_ends, "i4")])
    hashes = numpy.frombuffer(traits, "u4")
    return Examples(
        sample.case,
        1 if sample.is_harder or sample.fresh else EASIER_WORTH,
        hashes[numpy.repeat(numpy.isin(numpy.arange(len(ends) - 1), used), numpy.diff(ends))],
        numpy.cumsum(numpy.diff(ends)[used]),
        bags.reshape(-1, 7).astype("i4"),
        numpy.cumsum(numpy.unique(links["question"][kept], return_counts=True)[1]),
        likelihoods[kept].astype("f4"),
    )


def fitted(examples, seed=0):
    """Return the network as the kernel reads it."""
    by_case = {}
    for one in examples:
        by_case.setdefault(one.case, set()).update(numpy.unique(one.traits).tolist())
    seen = Counter(trait for traits in by_case.values() for trait in traits)
    known = numpy.array(sorted(t for t, cases in seen.items() if cases >= LEAST_CASES), "u4")
    rows = [_rows_of(one.traits, known) for one in examples]
    chance = numpy.random.default_rng(seed)
    table = chance.normal(0, 0.03, (len(known) + 1, UNITS)).astype("f4")
    table[-1] = numpy.resize([0.5, -0.5], UNITS)  # the last row is the output's
    moments = numpy.zeros((2, *table.shape), "f4")
    slope, mean = numpy.zeros_like(table), numpy.zeros_like(table)
    steps, step, waiting = EPOCHS * sum(len(one.question_ends) for one in examples), 0, 0
    for epoch in range(EPOCHS):
        for at in chance.permutation(len(examples)):
            one = examples[at]
            kept = numpy.where(chance.random(len(rows[at]), "f4") < DROPOUT, -1, rows[at])
            _add_slope(table, slope, kept, *one[3:], one.worth)
            step, waiting = step + len(one.question_ends), waiting + len(one.question_ends)
            if waiting > 100:
                rate = RATE * min(step / (0.03 * steps), 1.05 - step / steps)
                _climb(table, slope, moments, rate, DECAY)
                waiting = 0
        mean += table if epoch >= EPOCHS - 4 else 0
    return _packed(known, mean / 4)


def _rows_of(traits, known):
    rows = numpy.searchsorted(known, traits).clip(0, len(known) - 1)
    return numpy.where(known[rows] == traits, rows, -1).astype("i4")


@njit(fastmath=True, cache=True)
def _add_slope(table, slope, rows, bag_ends, bags, question_ends, likelihoods, worth):
    sums = _sums_of(table, rows, bag_ends)
    pulls, output = numpy.zeros_like(sums), table[-1]
    first = 0
    for end in question_ends:
        hidden, scores = numpy.zeros((end - first, UNITS), "f4"), numpy.zeros(end - first, "f4")
        for link in range(end - first):
            scores[link] = _score(sums, bags[first + link], output, hidden[link])
        odds = numpy.exp(scores - scores.max())
        after = odds * likelihoods[first:end] + 1e-30
        wanted = worth * (after / after.sum() - odds / odds.sum())
        for link in range(end - first):
            if abs(wanted[link]) > 2e-4:
                _pull(pulls, bags[first + link], output, hidden[link], slope[-1], wanted[link])
        first = end
    first = 0
    for bag, end in enumerate(bag_ends):
        for row in rows[first:end] if pulls[bag, 0] else rows[:0]:
            for unit in range(UNITS if row >= 0 else 0):
                slope[row, unit] += pulls[bag, unit]
        first = end


@njit(fastmath=True, cache=True)
def _sums_of(table, rows, bag_ends):
    sums, first = numpy.zeros((len(bag_ends), UNITS), "f4"), 0
    for bag, end in enumerate(bag_ends):
        for row in rows[first:end]:
            if row >= 0:
                for unit in range(UNITS):
                    sums[bag, unit] += table[row, unit]
        first = end
    return sums


@njit(fastmath=True, cache=True)
def _score(sums, bags, output, hidden):
    for bag in bags:
        for unit in range(UNITS):
            hidden[unit] += sums[bag, unit]
    score = hidden[0]
    for unit in range(1, UNITS):
        score += max(hidden[unit], numpy.float32(0)) * output[unit]
    return score


@njit(fastmath=True, cache=True)
def _pull(pulls, bags, output, hidden, of_output, wanted):
    pull = numpy.float32(wanted)
    for unit in range(UNITS):
        of_output[unit] += pull * max(hidden[unit], numpy.float32(0))
        hidden[unit] = pull * output[unit] if hidden[unit] > 0 else numpy.float32(0)
    hidden[0] = pull
    for bag in bags:
        for unit in range(UNITS):
            pulls[bag, unit] += hidden[unit]


@njit(fastmath=True, cache=True)
def _climb(table, slope, moments, rate, decay):
    """One step of Adam, with weight decay."""
    weights, slopes, means, spreads = (
        table.ravel(),
        slope.ravel(),
        moments[0].ravel(),
        moments[1].ravel(),
    )
    small, kept, step = numpy.float32(0.02), numpy.float32(1 - rate * decay), numpy.float32(rate)
    for at in range(len(weights) - UNITS):
        means[at] += numpy.float32(0.1) * (slopes[at] - means[at]) + numpy.float32(1e-20)
        spreads[at] += numpy.float32(0.01) * (
            slopes[at] * slopes[at] - spreads[at]
        ) + numpy.float32(1e-20)
        weights[at] = kept * weights[at] + step * means[at] / (numpy.sqrt(spreads[at]) + small)
    slopes[:] = 0


def _packed(known, table):
    weights, output = table[:-1] * (1 - DROPOUT), table[-1]
    weights = numpy.column_stack([-weights[:, 0], weights])
    output = numpy.concatenate([[-1, 1], output[1:]])
    steps = numpy.abs(weights).max(axis=0) / 127
    scale = numpy.abs(output * steps).max() / 1024
    parts = (
        numpy.int32(len(known)),
        numpy.float32(scale),
        (output * steps / scale).round().astype("i2"),
        known,
        (weights / steps).round().astype("i1"),
    )
    return b"".join(part.tobytes() for part in parts)
