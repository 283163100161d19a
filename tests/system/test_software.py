from sfsaudit.read import read_bytes
from sfsaudit.system.model import System
from sfsaudit.system.products.software import software
from tests.support.cases import OF_2014, report_text


def listed(*edits):
    system = System(read_bytes(report_text(OF_2014, *edits).encode(), "report.txt"))
    return [(release.name, release.version) for release in software(system) if release.is_listed]


def test_the_inventory_has_each_listed_product():
    assert listed() == [
        ("KeelOS", "7.2P3"),
        ("RHEL", "7.5"),
        ("kernel", "3.10.0-862.14.4.el7"),
        ("EOS", "4.20.7M"),
        ("NX-OS", "7.0(3)I7(4)"),
    ]


def test_a_bare_version_takes_its_name_from_its_row():
    assert listed(('"Storage OS", "KeelOS 7.2P3"', '"KeelOS", "7.2.1"'))[0] == ("KeelOS", "7.2.1")
