"""Files that a script writes are current, and the examples are what they claim to be."""

import pytest

from scripts import make_examples, rule_reference
from tests.support.auditing import audit_text, serious_rules
from tests.support.cases import load_case

EXAMPLES = make_examples.examples()
PLANTED = {load_case(name)["generation"]: rules for name, rules in make_examples.PLANTED.items()}


def test_the_rule_reference_is_current():
    assert rule_reference.PAGE.read_text("utf-8") == rule_reference.reference(), "run `make docs`"


def test_the_examples_are_current():
    files = (path for path in make_examples.FOLDER.iterdir() if ".review." not in path.name)
    assert {path.name: path.read_text("utf-8") for path in files} == EXAMPLES, "run `make examples`"


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_labelled_and_has_exactly_its_planted_faults(name):
    result = audit_text(EXAMPLES[name])
    assert result.report.headline.vendor.text.endswith("(fictional)")
    planted = PLANTED[result.report.generation] if name.startswith("faulty") else ()
    assert serious_rules(result) == set(planted)
