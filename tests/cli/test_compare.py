import csv
import io
import json

import pytest

from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.linting import ERROR, run, validated, write_report

RENAMED = ('"product": "Brisling AF840 4-Node Cluster"', '"product": "=SUM(A1) [/b]"')
NOTES = "Brisling, KeelOS and KeelFS are trademarks"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def compared():
    return validated(json.loads(run("compare", ".", "--format=json").stdout), "compare")


def test_results_are_grouped_by_benchmark_with_their_ratios():
    write_report("a.txt", case=OF_2020), write_report("b.txt", ERROR)
    (
        write_report("c.txt", case=OF_2014),
        write_report("d.txt", ('"value": "96184"', '"value": "99999"')),
    )
    old, middle, new = groups = compared()["groups"]
    assert [group["workload"] for group in groups] == ["nfs.v3", "swbuild", "genomics"]
    assert [result["path"] for result in old["results"]] == ["d.txt", "b.txt"]
    assert old["results"][1]["open_errors"] == 1
    assert old["results"][1]["fileset_over_raw"] == round(11250 / (256 * 450), 3)
    assert old["results"][1]["ops_per_gib"] == round(96184 / 1128, 1)
    expected = {
        "result": 2400,
        "response_time_ms": 0.38,
        "ops_per_data_drive": round(2399226 / 96, 1),
        "ops_per_node": round(2399226 / 8, 1),
        "filesystems": 1,
        "fileset_over_raw": None,
        "drive_kind": "flash",
    }
    assert {name: new["results"][0][name] for name in expected} == expected
    assert middle["results"][0]["unit"] == "Builds"


@pytest.mark.parametrize(
    ("sentence", "noted"),
    [
        ("", False),
        ("The result was measured on an electronically equivalent system.", True),
        ("The tested system is not equivalent to any other.", False),
        ("Any equivalent switch may be ordered.", False),
    ],
)
def test_one_curve_for_two_products(sentence, noted):
    write_report("a.txt", case=OF_2014)
    write_report("b.html", RENAMED, (NOTES, f"{sentence} {NOTES}"), case=OF_2014, layout="html")
    (twins,) = compared()["identical_curves"]
    assert (twins["paths"], twins["equivalence_noted"]) == (["a.txt", "b.html"], noted)
    assert ("without an equivalence note" in run("compare", ".").stdout) != noted


def test_one_product_twice_or_another_latency_is_not_flagged():
    write_report("a.txt", case=OF_2014), write_report("a.html", case=OF_2014, layout="html")
    write_report("b.txt", RENAMED, ('"0.507"', '"0.707"'), case=OF_2014)
    assert compared()["identical_curves"] == []


def test_csv_leaves_unknowns_blank_and_formulas_inert():
    write_report("a.txt", RENAMED, case=OF_2014), write_report("b.txt", case=OF_2014)
    row, _ = csv.DictReader(io.StringIO(run("compare", ".", "--format=csv").stdout))
    assert (row["product"], row["fileset_over_raw"]) == ("'=SUM(A1) [/b]", "")
    assert (row["result"], row["identical_curve"]) == ("1600", "1")


@pytest.mark.parametrize("width", [80, 180])
def test_the_table_fits_and_shows_names_as_text(width, monkeypatch):
    monkeypatch.setattr("sfsaudit.output.comparison_table._PIPE_WIDTH", width)
    write_report("a.txt", RENAMED, case=OF_2014), write_report("b.txt", case=OF_2008)
    shown = run("compare", ".").stdout
    assert all(part in shown for part in ("[/b]", "1,600", "0.76", "96,184", "not comparable"))
    assert max(map(len, shown.splitlines())) <= width


def test_an_unreadable_file_or_none_at_all_exits_2():
    assert run("compare", ".").exit_code == 2
    done = run("compare", write_report("a.txt"), "missing.txt")
    assert (done.exit_code, done.stderr) == (2, "sfsaudit: missing.txt: no such file\n")
    assert "96,184" in done.stdout
