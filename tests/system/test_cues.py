import pytest

from sfsaudit.model.report import Section
from sfsaudit.model.text import Text
from sfsaudit.prose.cues import Cued
from sfsaudit.prose.sentences import Sentence


def is_denied(text):
    sentence = Sentence(Text(text), Section("stable_storage", "Stable Storage", 1, ()))
    (cue,) = Cued(sentence, "durability").all("battery")
    return cue.denied


@pytest.mark.parametrize(
    "text",
    [
        "No battery is fitted.",
        "There is no UPS, capacitor or battery.",
        "A battery, capacitor or UPS is not needed.",
        "It works without a battery.",
        "It has a capacitor instead of a battery.",
        "The battery (an option) was not installed.",
        "Battery: none.",
    ],
)
def test_a_denial_is_seen(text):
    assert is_denied(text)


@pytest.mark.parametrize(
    "text",
    [
        "Without power the battery takes over.",
        "No data is lost thanks to the battery.",
        "There is no UPS, but a battery keeps the cache.",
        "There is no UPS and the cache has a battery.",
        "The battery keeps the cache while the power is off.",
        "The battery is not shared.",
        "Not only a battery protects it.",
    ],
)
def test_a_negation_of_something_else_is_no_denial(text):
    assert not is_denied(text)
