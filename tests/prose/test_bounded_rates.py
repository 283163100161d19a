"""A rate may be a bound, as a size may."""

import pytest

from sfsaudit.prose.amounts import exactly
from sfsaudit.system.model import System
from tests.support.cases import OF_2014, report_text
from tests.support.reading import read_text


@pytest.mark.parametrize(
    ("words", "allows"), [("over", True), ("at least", True), ("under", False), ("at", False)]
)
def test_a_bound_before_a_rate_counts(words, allows):
    text = report_text(OF_2014, ("No quotas,", f"It ran {words} 13 GB/s. No quotas,"))
    [rate] = [c.figure for c in System(read_text(text)).claims if c.figure.text == "13 GB/s"]
    assert rate.amount.meets(exactly(14.9e9)) == allows
