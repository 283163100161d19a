"""No order of the words that the rules know may crash one."""

import os
import random
import tomllib
from importlib.resources import files

import pytest

from tests.support.cases import OF_2008, OF_2020
from tests.support.wording import NOTES, ON_WORDING, objections, reworded

FILES = ("cues", "durability", "write_settings", "names", "dates", "leftovers")
FIGURES = (
    *("48 hours", "a", "48", "+", "24-48", "1..4", "7.1", "v2", "8.3.1", "KH7200", "X-1", "Halden"),
    *(
        "May 2031",
        "20110412",
        "31.13.2020",
        "(",
        ")",
        "[",
        "]",
        "<",
        ">",
        "-",
        ",",
        ".",
        "of",
        "SP3",
    ),
)


def terms():
    for name in FILES:
        text = files("sfsaudit.prose").joinpath(f"words/{name}.toml").read_text("utf-8")
        for table in tomllib.loads(text).values():
            yield from ([term.strip() for term in listed.split(",")] for listed in table.values())


@pytest.mark.parametrize("seed", range(int(os.environ.get("SFSAUDIT_SEEDS", "2"))))
def test_a_jumble_of_known_words_is_audited(seed):
    chance, lists = random.Random(seed), list(terms())

    def jumble(length):
        pools = (FIGURES if chance.random() < 0.4 else chance.choice(lists) for _ in range(length))
        return " ".join(chance.choice(pool) for pool in pools)

    def text():
        return " ".join(f"{jumble(chance.randint(1, 14))}. The" for _ in range(150))

    sections = {"Stable Storage": text(), NOTES: text()}
    case = reworded(
        (OF_2008, OF_2020)[seed % 2], sections, tuning=(jumble(2), jumble(1), jumble(6))
    )
    raised = objections(case, ON_WORDING)  # a crashed rule fails here
    assert raised
    assert all(rule.startswith(ON_WORDING) for rule in raised)
