import pytest

from tests.support.auditing import audit_case, audit_rendered, findings_of, serious_rules, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020, edited
from tests.support.wording import objections_to


@pytest.mark.parametrize("date", ["Nov 2019", "01/2019", "2019-01-15", "12 December 2018"])
def test_a_test_after_the_report_is_found(date):
    result = audit_case(OF_2014, ('"Nov 2018"', f'"{date}"'))
    assert serious_rules(result) == {"dates.order"}


@pytest.mark.parametrize("date", ["Dec 2018", "11/12/2018", "Q4 2018", "2018"])
def test_a_date_that_may_precede_the_report_passes(date):
    assert (
        status_of(audit_case(OF_2014, ('"Nov 2018"', f'"{date}"'), only="dates"), "dates.order")
        == "passed"
    )


def test_an_unreadable_test_date_is_unchecked():
    assert (
        status_of(audit_case(OF_2014, ('"Nov 2018"', '"autumn"'), only="dates"), "dates.order")
        == "unchecked"
    )


def test_a_test_years_before_the_hardware_is_a_note():
    result = audit_case(OF_2014, ('"Nov 2018"', '"Nov 2016"'), only="dates")
    assert [finding.severity for finding in findings_of(result, "dates")] == ["note"]


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("The May 2011 release of the shelf firmware was used.", "dates.order"),
        ("The adapters ran firmware dated 2011-04-02.", "dates.order"),
        ("The heads ran a build of 5 April 2011.", "dates.order"),
        ("The firmware of 20.04.2011 was installed.", "dates.order"),
        ("The heads ran build 20110412.", "dates.order"),
        ("The benchmark was run in October 2010.", "dates.order"),
        ("The clients had all updates through May 2011.", "dates.order"),
        ("We used the driver that shipped in May 2011.", "dates.order"),
        ("The software will be generally available in November 2011.", "dates.availability"),
    ],
)
def test_a_date_in_prose_is_compared(sentence, rule):
    assert objections_to(OF_2008, sentence) == {rule}


@pytest.mark.parametrize(
    "sentence",
    [
        "The February 2011 release of the shelf firmware was used.",
        "We tested the build that goes out to every customer on June 12, 2011.",
        "This is the June 2011 release; we tested its final build.",
        "A first test was run in January 2011, and the final run was in March 2011.",
        "The rack was set up in January 2011 for this measurement.",
        "The tested build will ship in June 2011.",
        "The tested build is released in June 2011.",
        "A release candidate of the June 2011 release was tested.",
        "The benchmark was run on 14 March 2011.",
        "Our previous result was measured in May 2009.",
        "The batteries were tested in January 2011.",
        "The shelves have been shipping since May 2009.",
        "Support for larger drives is planned for December 2011.",
    ],
)
def test_a_date_that_reconciles_is_left_alone(sentence):
    assert objections_to(OF_2008, sentence) == set()


def test_late_availability_is_a_warning_from_2014():
    case = edited(OF_2020, ('"03/2024"', '"05/2024"'))
    assert status_of(audit_rendered(case, "html"), "dates.availability") == "unchecked"
    result = audit_rendered({**case, "published": "12-Mar-2024"}, "html")
    assert serious_rules(result) == {"dates.availability"}


def test_without_a_publication_date_a_far_off_availability_is_a_note():
    result = audit_case(OF_2020, ('"03/2024"', '"03/2025"'), only="dates")
    assert [finding.severity for finding in findings_of(result, "dates")] == ["note"]


def test_the_unconfirmed_window_of_2008_gives_a_note():
    assert status_of(audit_case(OF_2008, layout="html"), "dates.availability") == "passed"
    edit = ('"Software Available", "June 2011"', '"Software Available", "August 2011"')
    result = audit_case(OF_2008, edit, layout="html", only="dates")
    assert [finding.severity for finding in findings_of(result, "dates")] == ["note"]
