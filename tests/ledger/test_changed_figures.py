"""A seeded sample of benchmarks/tie_out.py."""

from collections import Counter

from benchmarks import tie_out
from tests.support import figures


def test_a_changed_or_doubled_figure_does_not_stay_tied():
    tried, held = Counter(), Counter()
    for path in figures.harder_cases()[::18]:
        for measure, holds, _ in tie_out.trials(path, sample=2, doubled=3):
            tried[measure] += 1
            held[measure] += holds
    changed = (tie_out.SHOWN, tie_out.SOUND)
    assert all(tried[measure] for measure in changed)
    assert sum(tried[measure] - held[measure] for measure in changed) <= 1
    assert held[tie_out.TIED] > tried[tie_out.TIED] / 2
