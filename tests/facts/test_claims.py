import pytest

from sfsaudit.facts import gather
from sfsaudit.facts.claims import claims
from sfsaudit.model.text import Text
from sfsaudit.prose.sentences import split_sentences
from sfsaudit.read import read_bytes
from tests.support.cases import OF_2014
from tests.support.layouts import render
from tests.support.wording import NOTES, reworded


def claimed(sentence, kind):
    facts = gather(read_bytes(render(reworded(OF_2014, {NOTES: sentence}), "fixed").encode(), "r"))
    return [c for c in facts.of(claims).get(kind, []) if c.sentence.section.key == "other_notes"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Each node has 4 ports.",
        "There are four ports per node.",
        "Four (4) 100GbE ports were cabled on each node.",
        "The nodes have 4 ports each.",
        "We used two nodes, each with 4 x 100GbE.",
        "Per node: 4 ports.",
        "Ports per node: 4.",
        "4 ports/node.",
        "It has 4 ports by node.",
        "The nodes are alike. Each has four ports.",
    ],
)
def test_ways_to_say_per_node(sentence):
    [claim] = claimed(sentence, "port")
    assert (claim.count, claim.scope, claim.owner.kind) == (4, "each", "node")


@pytest.mark.parametrize(
    "sentence",
    [
        "It scales to 960 drives.",
        "A shelf holds up to 24 drives.",
        "It survives the failure of two drives.",
        "We did not use 8 drives.",
    ],
)
def test_maxima_suppositions_and_denials_are_not_compared(sentence):
    assert [claim.supposed for claim in claimed(sentence, "drive")] == [True]


@pytest.mark.parametrize(
    "sentence", ["The remaining 4 drives hold logs.", "Among them, 4 drives hold logs."]
)
def test_some_of_the_parts(sentence):
    assert [claim.complete for claim in claimed(sentence, "drive")] == [False]


def test_numbers_in_names_count_nothing():
    assert [claim.count for claim in claimed("Each has 2 x Xeon Gold 6140 in slot 1.", "cpu")] == [
        2
    ]
    assert [claim.count for claim in claimed("It uses a Corvale 6509 switch.", "switch")] == []


def test_a_count_inside_a_name_counts_its_parts():
    [claim] = claimed("We used six 24-port switches.", "switch")
    assert (claim.count, claim.mention.parts["port"].whole) == (6, 24)


def test_abbreviations_end_no_sentence():
    text = Text("Made by Tarnwick, Inc. It holds approx. 4 TB. 8 drives remain.")
    assert [part.text for part in split_sentences(text)] == [
        "Made by Tarnwick, Inc. It holds approx. 4 TB.",
        "8 drives remain.",
    ]
