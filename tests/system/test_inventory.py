import pytest

from sfsaudit.engine import Settings
from sfsaudit.engine.run import audit_system
from sfsaudit.read import read_bytes
from sfsaudit.system.digest import describe_system, statements
from sfsaudit.system.inventory.equipment import servers
from sfsaudit.system.inventory.named import FIGURES, drive_kind, named_figures
from sfsaudit.system.model import MOST_FIGURES, System
from tests.support.auditing import status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020, report_text
from tests.support.layouts import render
from tests.support.wording import NOTES, reworded


def system_of(name):
    return System(read_bytes(report_text(name).encode(), "report.txt"))


def test_nodes_are_counted_inside_their_ha_pairs():
    assert [(unit.count, unit.parent.count) for unit in servers(system_of(OF_2014))] == [(4, 2)]


def test_drives_in_descriptions_are_multiplied_by_their_item():
    lots = system_of(OF_2008).survey.listed
    assert [(lot.count, str(lot.size), lot.role) for lot in lots] == [
        (4, "100 GB", "boot"),
        (240, "450 GB", "data"),
        (24, "450 GB", "data"),
    ]


def test_table_rows_have_roles():
    assert [lot.role for lot in system_of(OF_2008).survey.tabled] == ["data", "spare", "boot"]


@pytest.mark.parametrize(
    ("name", "kind", "figures"),
    [
        (
            OF_2008,
            "spinning",
            {"nodes": "2", "data_drives": "256", "nv_memory": "8 GiB", "load_generators": "12"},
        ),
        (
            OF_2014,
            "flash",
            {
                "nodes": "4",
                "raw_capacity": "368.64 TB",
                "storage_memory": "1600 GiB",
                "load_generators": "16",
            },
        ),
        (
            OF_2020,
            "flash",
            {
                "nodes": "8",
                "memory": "7680 GiB",
                "storage_memory": "3072 GiB",
                "load_generators": "24",
            },
        ),
    ],
)
def test_named_figures(name, kind, figures):
    system = system_of(name)
    found = {key: str(figure.quantity) for key, figure in named_figures(system).items()}
    assert {key: found[key] for key in figures} == figures
    assert found.keys() <= FIGURES.keys()
    assert drive_kind(system) == kind


def test_the_system_in_a_few_lines():
    lines = dict(describe_system(system_of(OF_2008)))
    assert lines["Nodes"] == "2 x KH7400 controller"
    assert lines["Memory"] == "1128 GiB, 8 GiB NV"


@pytest.mark.parametrize(
    ("topic", "summary"),
    [
        ("memory", "48GB per controller"),
        ("disks", "960 drives (hedged or denied)"),
        ("access", "64 processes per client"),
        ("network", "2 ports per controller"),
        ("cpu", "2 CPUs per controller"),
    ],
)
def test_each_topic_lists_its_statements(topic, summary):
    assert summary in [said.summary for said in statements(system_of(OF_2008), topic)]


def test_beyond_the_limit_counts_are_unchecked_and_sums_still_checked():
    case = reworded(OF_2008, {NOTES: "Each head has 9 processors. " * MOST_FIGURES})
    system = System(read_bytes(render(case, "fixed").encode(), "report.txt"))
    result = audit_system(system, Settings())
    assert "crashed" not in {check.status for check in result.checks}
    assert (status_of(result, "cpu.count"), status_of(result, "disks.total")) == (
        "unchecked",
        "passed",
    )
    assert status_of(result, "curve.latency-limit") == "passed"
    assert describe_system(system) == []
