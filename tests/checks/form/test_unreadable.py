import pytest

from tests.support.auditing import audit_case, new_findings, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.layouts import LAYOUTS


@pytest.mark.parametrize("layout", ["fixed", "html"])
def test_a_typed_cell_that_is_no_figure_is_the_only_error(layout):
    edit = ('"48", "2", "96", "V"', '"48", "2", "9b", "V"')
    (finding,) = new_findings(OF_2008, edit, layout=layout)
    assert (finding.rule, finding.severity) == ("form.unreadable", "error")
    assert "9b" in finding.evidence[0].focus.text


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("case", [OF_2008, OF_2014, OF_2020])
def test_guessed_borders_are_no_finding(case, layout):
    result = audit_case(case, layout=layout, only="form.unreadable")
    assert status_of(result, "form.unreadable") == "passed"
