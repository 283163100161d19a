"""The fit of the weights, and what they may hold."""

import json
import random
import re

import pytest

from scripts.fit_unwrapping import fit
from scripts.unwrapping.inventing import Inventor
from sfsaudit.read.unwrap.weights import WEIGHTS
from sfsaudit.read.words.vocabulary import GROUP_OF
from tests.support import reading
from tests.support.cases import CASES, OF_2014
from tests.support.shared import PUBLISHED, published_case


def features():
    return {feature for table in json.loads(WEIGHTS.read_bytes()).values() for feature in table}


def test_a_fit_is_the_same_each_time():
    first, second = (fit([CASES / f"{OF_2014}.json"], 40) for _ in range(2))
    assert first
    assert first == second


def test_invented_bills_have_every_cell_and_no_template_left():
    inventor = Inventor(random.Random(0))
    for row in (row for _ in range(100) for row in inventor.bill()[1]):
        assert len(row) == 5
        assert all(row[:4])
        assert not re.search(r"[{}\[\]^|]", "".join(row))


def test_the_weights_spell_only_words_of_the_vocabulary():
    spelled = re.compile(r"^=([^>]*)|>=(.*)|^&(\S*) (.*)")
    found = filter(None, map(spelled.search, features()))
    words = {word for match in found for word in match.groups() if word}
    assert "switch" in words
    assert words <= GROUP_OF.keys()


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_weights_name_no_vendor(name):
    vendors = {
        row[3].split()[0].lower() for row in reading.table_of(published_case(name), "bom")["rows"]
    }
    assert not vendors & set(re.findall(r"\w+", " ".join(features()).lower()))
