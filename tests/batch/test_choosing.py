"""compare --sort and --where, and what its CSV and JSON tell."""

import csv
import io
import json

import pytest

from tests.support.cases import OF_2014
from tests.support.reviews import run, validate, write_report

STANDBY = ("What is left", "One standby controller carried no load. What is left")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    write_report(folder / "a.txt")
    write_report(folder / "b.txt", ('"81920 GB"', '"40960 GB"'), STANDBY)
    write_report(folder / "c.txt", case=OF_2014)
    return folder


def rows(folder, *options):
    return list(
        csv.DictReader(io.StringIO(run("compare", folder, "--format", "csv", *options).stdout))
    )


@pytest.mark.parametrize(
    ("options", "names"),
    [
        (("--sort", "capacity_tib"), "abc"),
        (("--sort", "capacity_tib:asc"), "bac"),
        (("--sort", "ops_per_node"), "bac"),
        (("--where", "drive_kind=Flash"), "c"),
        (("--where", "nodes<=2", "--where", "capacity_tib>50"), "a"),
        (("--where", "benchmark~2014", "--where", "date_tested>2000"), "c"),
    ],
)
def test_each_workload_is_filtered_and_sorted_apart(folder, options, names):
    assert "".join(row["path"][-5] for row in rows(folder, *options)) == names


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--sort", "node"), '"nodes"'),
        (("--where", "nodes>many"), "a number"),
        (("--where", "x"), "no cond"),
    ],
)
def test_a_slip_is_named(folder, options, said):
    assert said in run("compare", folder, *options, status=2).stderr


def test_a_standby_node_serves_no_operations(folder):
    whole, halved, _ = rows(folder, "--sort", "path")
    assert [(row["nodes"], row["active_nodes"]) for row in (whole, halved)] == [
        ("2", "2"),
        ("2", "1"),
    ]
    assert float(halved["ops_per_node"]) == 2 * float(whole["ops_per_node"])


def test_json_has_the_system_and_the_curve(folder):
    validate(document := json.loads(run("compare", folder, "--format", "json").stdout), "compare")
    [result] = document["groups"][1]["results"]
    assert (result["capacity_tib"], result["data_drive_sizes"]) == (256, "3.84 TB")
    assert result["peak_mb_per_s"] == result["curve"][-1]["mb_per_s"] > 0
