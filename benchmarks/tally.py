"""Count trials by their measure, and hold each share against its target."""

from collections import Counter


def tallied(trials, targets, *, shows_misses):
    """Print each measure's share of (measure, holds, what) trials.

    Return how many each measure had, and whether all targets are met.
    """
    tried, held = Counter(), Counter()
    for measure, holds, what in trials:
        tried[measure] += 1
        held[measure] += holds
        if shows_misses and not holds:
            print(f"not so that {measure}: {what}", flush=True)
    shares = {name: held[name] / tried[name] for name in targets if tried[name]}
    for name, share in shares.items():
        print(f"{name}: {share:.1%} ({held[name]} of {tried[name]}; target {targets[name]:.0%})")
    return tried, all(share >= targets[name] for name, share in shares.items())
