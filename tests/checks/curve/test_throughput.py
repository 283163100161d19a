import pytest

from tests.support.auditing import audit_case, new_findings, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020

RULE = "curve.throughput"


@pytest.mark.parametrize(
    ("case", "status"), [(OF_2008, "not-applicable"), (OF_2014, "passed"), (OF_2020, "passed")]
)
def test_a_steady_curve(case, status):
    assert status_of(audit_case(case), RULE) == status


@pytest.mark.parametrize("wrong", ["91147", "6147", "16147", "0"])
def test_a_mistyped_point_is_the_odd_one_out(wrong):
    (finding,) = new_findings(OF_2020, ('"61147"', f'"{wrong}"'))
    assert (finding.rule, finding.severity) == (RULE, "warning")
    assert f"the point at 720 has {wrong} MB/s" in finding.message
    assert finding.evidence[0].focus.text == wrong


def test_a_point_within_the_spread_of_a_run_is_no_fault():
    assert not new_findings(OF_2020, ('"61147"', '"64000"'))
