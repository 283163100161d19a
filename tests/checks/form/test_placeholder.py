import pytest

from tests.support.auditing import audit_case, serious_rules
from tests.support.cases import OF_2014
from tests.support.wording import objections_to


@pytest.mark.parametrize("value", ["TBD", "Month Year", "XXXX", "Company Name"])
def test_a_template_value_fails_exactly_this_rule(value):
    assert serious_rules(audit_case(OF_2014, ("Pittsburgh, PA", value))) == {"form.placeholder"}


@pytest.mark.parametrize(
    "sentence",
    [
        "The pools were rebuilt. -->",
        "The pools were rebuilt. --> Then the nodes were restarted.",
        "<!-- ask the lab --> The pools were rebuilt.",
        "The pools were rebuilt.<br>Then the nodes were restarted.",
        "The pools were <b>rebuilt</b>.",
        "The pools were&nbsp;rebuilt.",
        "TODO: describe the pools.",
        "[Insert trademark notice here]",
        "All marks belong to <Company Name>.",
        "The firmware level is XXX.",
        "Lorem ipsum dolor sit amet.",
    ],
)
def test_a_leftover_is_found(sentence):
    assert objections_to(OF_2014, sentence) == {"form.placeholder"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Writes go client --> switch --> node.",
        "Clients ran mount <server>:/<export> /mnt.",
        "Addresses are 10.1.XXX.XXX.",
        "The product name and model name are on the bezel.",
        "Latency was < 3 ms and load > 90%.",
        "Pending writes are few.",
        "N/A",
    ],
)
def test_ordinary_text_is_left_alone(sentence):
    assert objections_to(OF_2014, sentence) == set()
