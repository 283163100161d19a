"""Terms tie out like figures: a lone one that the tables rule out is a warning."""

import pytest

from tests.support.auditing import audit_case, new_findings
from tests.support.cases import OF_2008, OF_2014, OF_2020

BEFORE = {OF_2008: "What is left", OF_2014: "No quotas,", OF_2020: "The mirrored boot SSDs"}


def saying(name, sentence):
    return name, (BEFORE[name], f"{sentence} {BEFORE[name]}")


def warnings(name, sentence):
    return [
        (f.rule, f.message) for f in new_findings(*saying(name, sentence)) if f.severity != "note"
    ]


@pytest.mark.parametrize(
    ("name", "sentence", "rule", "term"),
    [
        (OF_2014, "Cold blocks move to the hard disks.", "disks.bom", "hard disks"),
        (OF_2014, "The Optane drives take the hot blocks.", "disks.bom", "Optane"),
        (OF_2020, "Every block is mirrored on two servers.", "disks.layout", "mirrored"),
        (OF_2014, "The clients mounted it over SMB.", "names.version", "SMB"),
        (OF_2008, "The volumes were reached as CIFS shares.", "names.version", "CIFS"),
        (OF_2008, "The clients mounted with NFSv4.", "names.", "NFSv4"),
        (OF_2014, "All traffic crosses the InfiniBand fabric.", "network.stated", "InfiniBand"),
        (OF_2008, "Jumbo frames were not enabled.", "network.stated", "rules out jumbo"),
        (OF_2014, "Requests pass through a load balancer.", "names.unlisted", "load balancer"),
    ],
)
def test_a_leftover_term_is_one_warning_that_names_it(name, sentence, rule, term):
    [(raised, message)] = warnings(name, sentence)
    assert (raised.startswith(rule), term in message) == (True, True)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (OF_2014, "No hard disks are fitted."),
        (OF_2014, "The shelves can also hold hard disks."),
        (OF_2014, "Unlike hard disks, the drives need no time to seek."),
        (OF_2014, "The InfiniBand and FC ports were not cabled."),
        (OF_2020, "The boot drives are mirrored."),
        (OF_2008, "The CIFS service was disabled."),
        (OF_2008, "The management ports use standard frames."),
    ],
)
def test_what_is_denied_optional_or_beside_the_data_path_is_no_claim(name, sentence):
    assert warnings(name, sentence) == []


@pytest.mark.parametrize(("word", "status"), [("SSDs", "tied"), ("HDDs", "conflict")])
def test_a_term_has_an_entry_with_its_source(word, status):
    ledger = audit_case(*saying(OF_2014, f"Blocks end on the {word}.")).ledger
    [entry] = [one for one in ledger.entries if one.place.quote.text.startswith("Blocks end")]
    assert (entry.kind, entry.text, entry.status) == ("term", word, status)
    assert "SSD" in entry.sources[0].focus.text
