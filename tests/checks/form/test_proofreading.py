"""Slips of the pen are notes."""

import pytest

from tests.support.auditing import audit_case, new_findings
from tests.support.cases import OF_2014, load_case

VENDOR = load_case(OF_2014)["vendor"].split()[0]


def told_of(sentence):
    result = audit_case(OF_2014, ("No quotas,", f"{sentence} No quotas,"), only="form.proofreading")
    return [(one.severity, one.message) for one in result.findings]


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("The pools are are thin.", '"are are" in Filesystem Creation Notes has a word twice'),
        ("The pools were made afresh today. " * 2, "stands twice in its section"),
        ("The shelves are those of item 41.", '"item 41" in Filesystem Creation Notes refers to'),
        ("The pools are seperate.", "may be meant as separate"),
        (f"The pools are those of the {VENDOR} QX9100.", f"is a product of {VENDOR} that no other"),
    ],
)
def test_a_slip_is_one_note(sentence, said):
    [(severity, message)] = told_of(sentence.strip())
    assert (severity, said in message) == ("note", True), message


@pytest.mark.parametrize(
    "sentence",
    [
        "The pair is active active.",
        "The shelves are those of item 2.",
        "The pools were made with the Seperate tool.",
        "The pools were made with --seperate=no.",
    ],
)
def test_names_commands_and_true_references_are_left_alone(sentence):
    assert told_of(sentence) == []


def test_a_section_that_breaks_off():
    text = next(
        b["text"] for b in load_case(OF_2014)["blocks"] if "No quotas," in b.get("text", "")
    )
    [finding] = new_findings(
        OF_2014, (text[-40:], f"{text[-40:]} The pools were then filled with the")
    )
    assert finding.message.endswith("ends a sentence unfinished")
