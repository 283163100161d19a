"""A superscript that a converter printed as a digit gives no error."""

import re

import pytest

from tests.support.auditing import audit_text
from tests.support.covering import each_with
from tests.support.linting import ROOT


def memory_findings(converter, note):
    text = (ROOT / f"tests/saved/genome-2020.{converter}.txt").read_text("utf-8")
    text, edits = re.subn(r" 768 (?= +6 )", " 7681", text)
    assert edits == 1
    text = re.sub(r"(?m)^ *Of the 384 GiB", lambda found: f"{note}{found[0]}", text)
    findings = audit_text(text).findings
    return {f.severity for f in findings if "7681" in f.message}


@pytest.mark.parametrize(
    ("note", "severity", "converter"),
    each_with(
        [
            ("1 Includes the hypervisor's own memory.\n", "warning"),
            ("1Includes the hypervisor's own memory.\n", "warning"),
            ("2 Includes the hypervisor's own memory.\n", "error"),
            ("", "error"),
        ],
        ["html2text", "pdftotext"],
    ),
)
def test_a_number_that_ends_in_the_digit_of_a_footnote(converter, note, severity):
    assert memory_findings(converter, note) == {severity}
