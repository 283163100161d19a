from tests.support.cases import OF_2008, OF_2014
from tests.support.edits import raised_by, raised_by_saying


def test_the_system_is_given_more_controllers_than_are_listed():
    assert raised_by(OF_2008, ("was two KH7400", "was four KH7400")) == {
        "names.quantity": "warning"
    }


def test_the_nodes_of_one_pair_are_quiet():
    assert raised_by_saying(OF_2014, "The two nodes of an HA pair share a midplane.") == set()
