import pytest

from sfsaudit.system.dates import period


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("February 26 2014", "2014-02-26", "2014-02-26"),
        ("08 2022", "2022-08-01", "2022-08-31"),
        ("2020.2", "2020-02-01", "2020-02-29"),
        ("SEPT. 2018", "2018-09-01", "2018-09-30"),
        ("Nov-18", "2018-11-01", "2018-11-30"),
        ("03/04/2020", "2020-03-04", "2020-04-03"),
        ("25.04.2020", "2020-04-25", "2020-04-25"),
        ("Q3 2019", "2019-07-01", "2019-09-30"),
        ("May-June 2019", "2019-05-01", "2019-06-30"),
        ("20220623", "2022-06-23", "2022-06-23"),
        ("Tue Dec 11 15:07:52 2018", "2018-12-11", "2018-12-11"),
    ],
)
def test_a_date_stands_for_all_the_days_it_can_mean(text, first, last):
    assert [str(day) for day in period(text)] == [first, last]


@pytest.mark.parametrize("text", ["", "now", "13/2020", "31 February 2020", "16777216", "Q7 2020"])
def test_what_is_no_date_has_no_period(text):
    assert period(text) is None
