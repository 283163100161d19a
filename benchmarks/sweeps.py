"""Sweeps of whole audits, of which the tests take only a sample.

    python -m benchmarks.sweeps [--misses] [prose] [mending] [waivers]

`prose` writes each true and each false figure of tests/support/prose_figures.py into its report,
alone. `mending` plants each fault of the first three cases, and compares that revision with the
mended one. `waivers` waives a finding of each rule, and changes up to 16 figures behind it.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tally import tallied
from tests.support import prose_figures
from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case
from tests.support.edits import raised_by
from tests.support.lapsing import WAIVABLE, changes_under_a_waiver
from tests.support.mending import fates_once_mended

CHANGES_A_RULE = 16
TARGETS = {
    "a true figure is quiet": 1.0,
    "a false figure is a warning": 0.8,
    "a false figure is a warning, open or in conflict": 1.0,
    "a mended fault is called fixed": 0.88,
    "no waiver outlives a changed figure": 1.0,
}
QUIET, WARNED, SHOWN, FIXED, LAPSED = TARGETS


def prose():
    for place, figure in prose_figures.TRUE:
        yield QUIET, not raised_by(*prose_figures.edit(place, figure)), f"{place}: {figure}"
    for place, figure in prose_figures.FALSE:
        is_warned, what = prose_figures.is_warned_of(place, figure), f"{place}: {figure}"
        yield WARNED, is_warned, what
        yield SHOWN, is_warned or prose_figures.is_handed_over(place, figure), what


def mending():
    with TemporaryDirectory() as folder:
        for case in (OF_2008, OF_2014, OF_2020):
            for fault in load_case(case)["faults"]:
                for one in fates_once_mended(case, fault, Path(folder)):
                    yield FIXED, one.fate == "fixed", f"{case}: {one.finding.message}: {one.reason}"


def waivers():
    for rule in WAIVABLE:
        with TemporaryDirectory() as folder:
            for lapses, what in changes_under_a_waiver(rule, Path(folder), CHANGES_A_RULE):
                yield LAPSED, lapses, what


SWEEPS = {sweep.__name__: sweep for sweep in (prose, mending, waivers)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sweeps", nargs="*", default=list(SWEEPS))
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    if unknown := set(given.sweeps) - SWEEPS.keys():
        parser.error(f"no sweep is called {min(unknown)}; choose from {', '.join(SWEEPS)}")
    trials = (trial for name in given.sweeps for trial in SWEEPS[name]())
    _, is_met = tallied(trials, TARGETS, shows_misses=given.misses)
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
