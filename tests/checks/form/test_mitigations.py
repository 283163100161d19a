import pytest

from tests.support.auditing import audit_case, audit_rendered, findings_of, status_of
from tests.support.cases import OF_2014, OF_2020
from tests.support.wording import reworded


def severities(text, tuning=None):
    case = reworded(OF_2020, {"Solution Under Test Configuration Notes": text}, tuning=tuning)
    result = audit_rendered(case, only="form.mitigations")
    return [finding.severity for finding in findings_of(result, "form.mitigations")]


@pytest.mark.parametrize(
    "text",
    [
        "No Spectre or Meltdown patches were installed.",
        "None of the components were patched for Spectre/Meltdown.",
        "Spectre/Meltdown: installed, enabled.",
        "All nodes boot with mitigations=off.",
        "Fixes for CVE-2017-5754 are applied.",
        "The kernels have the Spectre patches. They were left enabled.",
        "The processors are not affected by Meltdown.",
        "Mitigations for speculative-execution flaws are active.",
    ],
)
def test_any_stated_state_passes(text):
    assert severities(text) == []


def test_silence_or_a_bare_mention_is_a_warning():
    assert severities("The hosts run four VMs each.") == ["warning"]
    assert severities("For Spectre and Meltdown, see our web site.") == ["warning"]


def test_installed_without_enabled_is_a_note():
    assert severities("Spectre/Meltdown patches are installed.") == ["note"]


def test_a_tuning_row_answers_and_may_contradict():
    row = ("mitigations", "off", "Kernel command line")
    assert severities("None.", row) == []
    assert severities("Spectre/Meltdown patches are enabled on all machines.", row) == ["warning"]


def test_older_generations_are_not_asked():
    assert status_of(audit_case(OF_2014), "form.mitigations") == "not-applicable"
