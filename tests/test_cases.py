"""Every fictional case: quiet as written, and each planted fault caught."""

import tomllib

import pytest

from tests.support.cases import CASES, OF_2008, OF_2014, OF_2020, batch_cases, load_case
from tests.support.layouts import LAYOUTS
from tests.support.scoring import missed_faults, serious

FIRST = (OF_2008, OF_2014, OF_2020)
MISSED = tomllib.loads((CASES / "missed.toml").read_text("utf-8"))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", FIRST)
def test_quiet_in_every_layout(name, layout):
    assert [finding.message for finding in serious(load_case(name), layout).values()] == []


@pytest.mark.parametrize("name", FIRST)
def test_every_fault_is_caught(name):
    assert missed_faults(load_case(name)) == []


@pytest.mark.parametrize("name", batch_cases())
def test_other_voices_are_quiet_and_no_caught_fault_is_lost(name):
    case = load_case(name)
    assert [finding.message for finding in serious(case).values()] == []
    assert set(missed_faults(case)) <= set(MISSED[name])
