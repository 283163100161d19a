import csv
import io
import json

import pytest

from tests.support.cases import OF_2020
from tests.support.linting import ERROR, run, validated, write, write_report

ORDER = ["open", "conflict", "tied", "aside"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listed(*arguments):
    done = run("figures", "--format=json", *arguments)
    return done.exit_code, validated(json.loads(done.stdout), "figures")


def test_open_figures_come_first_and_spans_cover_the_figure():
    text = write_report("r.txt", ERROR, layout="tabbed").read_text("utf-8")
    status, document = listed("r.txt")
    (report,) = document["reports"]
    statuses = [figure["status"] for figure in report["figures"]]
    assert status == 0
    assert statuses == [name for name in ORDER for _ in range(report["totals"][name])]
    assert set(statuses) == set(ORDER)
    for figure in report["figures"]:
        for place in (figure, *figure["sources"]):
            assert text[place["spans"][0]["start"] : place["spans"][-1]["end"]] == place["text"]


def test_a_status_filters_the_list_but_not_the_totals():
    write_report("r.txt", ERROR)
    (report,) = listed("r.txt", "--status=conflict")[1]["reports"]
    assert {figure["status"] for figure in report["figures"]} == {"conflict"}
    assert "104" in [figure["text"] for figure in report["figures"]]
    assert report["totals"] == listed("r.txt")[1]["reports"][0]["totals"]


def test_text_shows_the_quote_the_working_and_the_totals():
    write_report("r.txt", case=OF_2020)
    shown = run("figures", "r.txt").stdout
    assert shown.startswith("Open (")
    assert "| Each storage server contains 12 data SSDs." in shown
    assert "= 96 drives / 8 servers = 12" in shown
    assert " tied, 0 in conflict, " in shown.splitlines()[-1]


def test_report_text_stays_text():
    hostile = ("Each storage server contains 12", "=SUM(A1) [/b] \\u001b[2J server contains 12")
    write_report("r.txt", hostile, case=OF_2020, layout="tabbed")
    shown = run("figures", "r.txt").stdout
    assert "[/b]" in shown
    assert "\x1b" not in shown
    rows = list(csv.DictReader(io.StringIO(run("figures", "r.txt", "--format=csv").stdout)))
    assert any("=SUM(A1)" in row["quote"] for row in rows)
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


def test_an_unreadable_file_is_named_and_the_others_are_listed():
    write_report("r.txt"), write("empty.txt", "")
    status, document = listed("r.txt", "empty.txt")
    assert status == 2
    assert [report["path"] for report in document["reports"]] == ["r.txt"]
    assert [refused["path"] for refused in document["unreadable"]] == ["empty.txt"]


def test_a_folder_without_a_report_is_an_error():
    write("notes/minutes.txt", "No report here.")
    done = run("figures", "notes")
    assert done.exit_code == 2
    assert "no report" in done.stderr.lower()
