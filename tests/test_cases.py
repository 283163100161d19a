"""The fictional cases: quiet as written, and their planted faults caught."""

import random
from collections import Counter

import pytest

from tests.support.cases import OF_2008, OF_2014, OF_2020, batch_cases, load_case
from tests.support.layouts import LAYOUTS
from tests.support.scoring import missed_faults, serious

FIRST = (OF_2008, OF_2014, OF_2020)
OTHER_VOICES = batch_cases()[::9]  # benchmarks/accuracy.py takes them all


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", FIRST)
def test_quiet_in_every_layout(name, layout):
    assert [finding.message for finding in serious(load_case(name), layout).values()] == []


@pytest.mark.parametrize("name", FIRST)
def test_every_fault_is_caught(name):
    assert missed_faults(load_case(name)) == []


@pytest.mark.parametrize("name", OTHER_VOICES)
def test_other_voices_are_quiet(name):
    assert [finding.message for finding in serious(load_case(name)).values()] == []


def test_most_faults_in_other_voices_are_caught():
    chance, tried, missed = random.Random(0), Counter(), Counter()
    for name in OTHER_VOICES:
        case = load_case(name)
        case["faults"] = [
            chance.choice([fault for fault in case["faults"] if fault["basis"] == basis])
            for basis in ("table", "prose")
        ]
        tried.update(fault["basis"] for fault in case["faults"])
        missed.update(case["faults"][number]["basis"] for number in missed_faults(case))
    assert missed["table"] < tried["table"] / 3
    assert missed["prose"] < tried["prose"] / 2
