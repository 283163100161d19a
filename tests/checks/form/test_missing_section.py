import pytest

from tests.support.auditing import audit_rendered, audit_text, serious_rules
from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case, report_text


def without(name, heading):
    case = load_case(name)
    blocks = case["blocks"]
    start = blocks.index({"h1": heading})
    end = next(at for at in range(start + 1, len(blocks)) if "h1" in blocks[at])
    return case | {"blocks": blocks[:start] + blocks[end:]}


@pytest.mark.parametrize(
    ("heading", "severity"), [("Processing Elements", "error"), ("Benchmark Network", "warning")]
)
def test_a_missing_section_fails_only_this_rule(heading, severity):
    result = audit_rendered(without(OF_2008, heading))
    assert serious_rules(result) == {"form.missing-section"}
    assert result.findings[0].severity == severity
    assert heading in result.findings[0].message


def test_an_optional_section_may_be_left_out():
    assert not audit_rendered(without(OF_2008, "Server Tuning"), only="form").findings


def test_a_heading_lost_above_its_table_is_no_finding():
    text = report_text(OF_2008, layout="page-text")
    assert "\nMemory\n" in text
    assert not audit_text(text.replace("\nMemory\n", "\n"), only="form").findings


@pytest.mark.parametrize(
    ("case", "layout"), [(OF_2008, "flat"), (OF_2014, "html"), (OF_2020, "fixed")]
)
def test_a_cut_off_file_is_one_error_that_says_so(case, layout):
    text = report_text(case, layout=layout)
    for share in (0.35, 0.6, 0.85):
        findings = audit_text(text[: int(len(text) * share)]).findings
        (error,) = (finding for finding in findings if finding.severity == "error")
        assert error.rule == "form.missing-section"
        assert "cut off" in error.message
