"""Fits the trees that judge a figure, on reports with and without wrong figures in them.

Each report is heard by a network that was not fitted to it, as a user's report will be.
"""

import random
from typing import NamedTuple

import lightgbm
import numpy

from scripts.linking.material import edited, in_lots, invented, mistaken, survey_of
from sfsaudit.ledger.judging.conflicts import disputes_of
from sfsaudit.ledger.judging.hearing import Hearing
from sfsaudit.ledger.judging.signs import signs_of
from sfsaudit.ledger.judging.suspicion import DOUBTFUL, WRONG, hearing_of

WRONG_AT_ONCE = 11
INVENTED, DOUBLED, MISTAKEN = 14, 8, 16  # a report
WORTH = {"right": 1, "fault": 4, "restated": 1, "invented": 0.4, "doubled": 0.4, "mistaken": 0.4}
# The two thresholds are set so, on the harder reports.
FALSE_CONFLICTS, HIDDEN = 0.55, 0.012
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.08,
    "num_leaves": 28,
    "min_data_in_leaf": 40,
    "lambda_l2": 20,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 2,
    "verbose": -1,
}
ROUNDS = 450
NODE = numpy.dtype([("feature", "i4"), ("low", "i4"), ("high", "i4"), ("value", "f4")])


class Trial(NamedTuple):
    """`kind` is `right`, or how the figure came to be wrong. `dispute` has its rivals."""

    case: str
    is_harder: bool
    kind: str
    signs: tuple[float, ...]
    dispute: frozenset[int]


def trials_of(sample, network):
    hearing = hearing_of(survey_of(sample.text), network)
    fresh = [
        heard
        for figure, heard in hearing.of.items()
        if not sample.fresh or any(figure.offset in stretch for stretch in sample.fresh)
    ]
    trials = [_trial(sample, "right", heard, hearing) for heard in fresh]
    edits = [*sample.labels, *sample.faults]
    if not sample.fresh and edits:
        edits += _slips(sample, [heard.claim.figure for heard in fresh if heard.sureness > 0.6])
        edits += _mistakes(sample, [heard for heard in fresh if heard.sureness > 0.8])
    for lot in in_lots(sample.text, edits, WRONG_AT_ONCE):
        text, places = edited(sample.text, lot)
        after = hearing_of(survey_of(text), network)
        for edit, start, end in places:
            old = [figure.text for figure in _within(hearing, edit.start, edit.end)]
            new = [figure for figure in _within(after, start, end) if figure.text not in old]
            if len(new) == 1:
                trials.append(_trial(sample, edit.kind, after.of[new[0]], after))
    return trials


def _slips(sample, figures):
    chance, slips = random.Random(sample.case), []
    for count, doubled in ((0 if sample.is_harder else INVENTED, False), (DOUBLED, True)):
        chosen = chance.sample(figures, min(count, len(figures)))
        slips += filter(None, (invented(figure, chance, doubled=doubled) for figure in chosen))
    return slips


def _mistakes(sample, sure):
    chance = random.Random(sample.case)
    found = [edit for heard in sure if (edit := mistaken(heard, chance))]
    return chance.sample(found, min(MISTAKEN, len(found)))


def _within(hearing: Hearing, start, end):
    return [one for one in hearing.of if one.offset <= end and start <= one.offset + len(one.text)]


def _trial(sample, kind, heard, hearing):
    figure, dispute = heard.claim.figure, next(iter(disputes_of(heard)), None)
    figures = frozenset(one.offset for one in (figure, *(dispute.figures if dispute else ())))
    return Trial(sample.case, sample.is_harder, kind, signs_of(heard, hearing), figures)


def fitted(trials):
    signs = numpy.array([one.signs for one in trials], "f4")
    is_wrong = [one.kind != "right" for one in trials]
    worth = [WORTH.get(one.kind, 1) for one in trials]
    return lightgbm.train(SETTINGS, lightgbm.Dataset(signs, is_wrong, weight=worth), ROUNDS)


def scores_of(model, trials):
    return model.predict(numpy.array([one.signs for one in trials], "f4"), raw_score=True)


def thresholds(trials, scores, false_conflicts=FALSE_CONFLICTS):
    """Return the scores from which a figure is doubtful, and wrong."""
    harder = [pair for pair in zip(scores, trials, strict=True) if pair[1].is_harder]
    wrong = [score for score, one in harder if one.kind not in WORTH]
    allowed, disputed = false_conflicts * len({one.case for _, one in harder}), set()
    for score, one in sorted((p for p in harder if p[1].kind == "right"), key=lambda p: -p[0]):
        figures = {(one.case, offset) for offset in one.dispute}
        allowed -= figures.isdisjoint(disputed)
        disputed |= figures
        if allowed < 0:
            return numpy.quantile(wrong, HIDDEN), score
    raise ValueError("there are too few reports to set a threshold on")


def packed(model, doubtful, wrong):
    """Return the trees as the kernel reads them, with their scores scaled to the thresholds."""
    scale, nodes = (WRONG - DOUBTFUL) / (wrong - doubtful), []

    def add(node, leaves):
        at = len(nodes)
        nodes.append([-1, 0, 0, scale * node.get("leaf_value", 0)])
        if "split_feature" not in node:
            leaves.append(at)
        else:
            low, high = (add(node[side], leaves) for side in ("left_child", "right_child"))
            nodes[at] = [node["split_feature"], low, high, node["threshold"]]
        return at

    for tree in model.dump_model()["tree_info"]:
        add(tree["tree_structure"], leaves := [])
        for leaf in leaves:
            nodes[leaf][1] = len(nodes)
    nodes.append([-1, 0, 0, WRONG - scale * wrong])
    return numpy.array([tuple(node) for node in nodes], NODE).tobytes()
