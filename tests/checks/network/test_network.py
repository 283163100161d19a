import pytest

from tests.support.auditing import new_findings
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.edits import raised_by, raised_by_saying

NETWORK_NOTES = "Transport Configuration Notes"


@pytest.mark.parametrize(
    ("name", "edit", "raised"),
    [
        (
            OF_2014,
            ("data ports. 2 per node.", "data ports. 4 per node."),
            {"network.stated": "warning"},
        ),
        (OF_2014, ("100GbE. 1 per node.", "100GbE. 2 per node."), {"network.stated": "warning"}),
        (OF_2008, ("Two ports in use", "Three ports in use"), {"network.stated": "warning"}),
        (OF_2020, ('"64", "28"', '"28", "64"'), {"network.switch-ports": "error"}),
        (OF_2020, ('"64", "28"', '"64", "24"'), {"network.switch-ports": "warning"}),
        (OF_2020, ('"64", "28"', '"32", "28"'), {"network.switch-ports": "warning"}),
        (
            OF_2020,
            ('"200 GbE (RoCE v2)", "16"', '"25 GbE (RoCE v2)", "16"'),
            {"network.bandwidth": "warning", "network.stated": "warning"},
        ),
    ],
)
def test_one_edit_fails_one_rule(name, edit, raised):
    assert raised_by(name, edit) == raised


def test_a_figure_that_a_subtotal_and_its_row_outvote_is_the_odd_one_out():
    [finding] = new_findings(
        OF_2014, ("data ports. 2 per node.", "side: each node has 4 ports connected (8 ports).")
    )
    assert finding.working.endswith("4 in Transport Configuration - Physical would have to read 2")


@pytest.mark.parametrize(
    "sentence",
    [
        "Each node uses two 100GbE ports, for a total of 8 ports.",
        "Four inter-switch links join the switches.",
        "Each node is connected by 4 SAS links to its shelves.",
    ],
)
def test_used_ports_and_other_fabrics_are_quiet(sentence):
    assert raised_by_saying(OF_2014, sentence, NETWORK_NOTES) == set()


def test_more_ports_may_be_fitted_than_are_used():
    card = ("2-port 100GbE. 1 per node.", "4-port 100GbE. 1 per node.")
    told = ("No quotas,", "Each node has four 100GbE ports installed. No quotas,")
    assert [one.message for one in new_findings(OF_2014, card, told)] == []
