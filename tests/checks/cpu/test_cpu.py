import pytest

from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.edits import raised_by, raised_by_saying


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        (OF_2008, ("Two processors per controller", "Four processors per controller")),
        (OF_2014, ('"8", "CPU", "AF840', '"4", "CPU", "AF840')),
        (OF_2014, ("Hyper-Threading on.", "Each node has 40 cores.")),
        (OF_2020, ("VM 40 vCPUs", "VM 32 vCPUs")),
    ],
)
def test_processors_against_the_table(name, edit):
    assert raised_by(name, edit) == {"cpu.count": "warning"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Each HA pair has 4 CPUs.",
        "Each node has 72 logical processors.",
        "Each node dedicates 4 cores to the network.",
    ],
)
def test_other_counts_of_the_same_processors_are_quiet(sentence):
    assert raised_by_saying(OF_2014, sentence, "Processing Element Notes") == set()


def test_an_array_with_memory_needs_a_processing_row():
    array = (
        '["2", "1", "Chassis"',
        '["2", "2", "RAID Engine", "Tarnwick", "RE-9", "Parity engine"], ["9", "1", "Chassis"',
    )
    memory = (
        '["Controller main memory"',
        '["RE-9 engine memory", "8", "2", "16", "V"], ["Controller main memory"',
    )
    assert raised_by(OF_2008, array, memory, ('["1128"]', '["1144"]')) == {
        "cpu.undisclosed": "warning"
    }
