from dataclasses import replace

import pytest

from sfsaudit.model.report import Problem
from sfsaudit.read import read_bytes
from sfsaudit.system.model import System
from sfsaudit.system.stability.durability import statements
from tests.support.auditing import audit_report, status_of
from tests.support.cases import OF_2014, OF_2020, report_text


def read(name):
    return read_bytes(report_text(name).encode(), "report.txt")


def test_statements_sum_up_each_sentence_and_row():
    said = {evidence.quote.text: text for text, evidence in statements(System(read(OF_2014)))}
    assert said["No UPS used or required."] == "no UPS"
    assert said["SSDs have capacitor-protected write buffers."] == "drives protect their caches"
    assert said["Storage node NVRAM"] == "16 GiB x 4 of memory is marked NV"


@pytest.mark.parametrize(
    ("section", "rules"),
    [
        (
            "stable_storage",
            "stable.nv-memory stable.retention stable.answers stable.unsafe-setting",
        ),
        ("storage", "stable.data-set form.placeholder"),
        ("software", "names.version names.unlisted"),
        ("bom", "names.model names.unlisted"),
    ],
)
def test_a_rule_is_unchecked_where_its_section_is_damaged(section, rules):
    report = replace(read(OF_2020), problems=(Problem("unreadable", section, section, "torn"),))
    result = audit_report(report)
    assert {status_of(result, rule) for rule in rules.split()} == {"unchecked"}
