from functools import partial

import pytest

from tests.support import wording
from tests.support.auditing import audit_case, audit_rendered, findings_of, serious_rules
from tests.support.cases import OF_2008, OF_2014, OF_2020, edited
from tests.support.layouts import LAYOUTS
from tests.support.wording import NOTES, ON_WORDING, reworded

VERSION, MODEL, UNLISTED = "names.version", "names.model", "names.unlisted"
objections = partial(wording.objections, only=ON_WORDING)
objections_to = partial(wording.objections_to, only=ON_WORDING)


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        (OF_2008, "heads ran KeelOS 8.3.1", "heads ran KeelOS 8.2.4", VERSION),
        (OF_2008, "part of KeelOS 8.3.1", "part of KeelOS 8.3.2", VERSION),
        (OF_2008, "at ShelfWatch 2.14", "at ShelfWatch 2.1", VERSION),
        (OF_2008, "port, RHEL 5.5", "port, Red Hat Enterprise Linux 5.3", VERSION),
        (OF_2014, "the KeelOS 7.2P3 admin", "the KeelOS 7.2P1 admin", VERSION),
        (OF_2020, '"Varnholt", "SkeinFS 4.2.3"', '"Varnholt", "SkeinFS 4.1.9"', VERSION),
        (OF_2020, '"product": "SkeinFS 4.2.3', '"product": "SkeinFS 4.3', VERSION),
        (OF_2014, "AF840: all-flash", "AF820: all-flash", MODEL),
        (OF_2020, "The VD-2240S and the", "The VD-2420S and the", MODEL),
        (OF_2008, "one Corvale CS-2410", "one Corvale CS-4820", MODEL),
        (OF_2014, '"Arista 7060CX-32S"', '"Arista 7050CX-32S"', MODEL),
        (OF_2014, "Intel Xeon Gold 6140, 2.3GHz", "Intel Xeon Gold 6148, 2.3GHz", MODEL),
        (OF_2020, '"NVIDIA", "SN4600V"', '"NVIDIA", "SN4700"', MODEL),
        (OF_2014, "2U SAS shelf,", "2U FS212 SAS shelf,", MODEL),
        (OF_2008, "one Corvale CS-2410", "one Halden 9400", UNLISTED),
        (OF_2020, '"NVIDIA SN2201"', '"Halden QX-48T"', UNLISTED),
    ],
)
def test_one_edit_fails_exactly_one_rule(name, old, new, rule):
    assert serious_rules(audit_case(name, (old, new))) == {rule}


@pytest.mark.parametrize(
    ("name", "sentence", "rule"),
    [
        (OF_2008, "Both controllers ran KeelOS version 8.1.", VERSION),
        (OF_2008, "The filer ran KeelOS(R) release 9.", VERSION),
        (OF_2008, "The filer ran version 8.2 of KeelOS.", VERSION),
        (OF_2008, "The filer ran KeelOS 7 throughout.", VERSION),
        (OF_2014, "The load generators ran RHEL7.3.", VERSION),
        (OF_2014, "The clients ran kernel 3.10.0-693.el7.", VERSION),
        (OF_2020, "The servers run Rocky Linux 8.8.", VERSION),
        (OF_2020, "Every VM has the SkeinFS client v4.1.0.", VERSION),
        (OF_2020, "The hosts run Proxmox 7.4.", VERSION),
        (OF_2008, "Each KH7200 controller has two fans.", MODEL),
        (OF_2008, "Each KH740 controller has two fans.", MODEL),
        (OF_2008, "Each KH 7200 controller has two fans.", MODEL),
        (OF_2014, "The load generators are PowerEdge R740 servers.", MODEL),
        (OF_2020, "Each server has one ConnectX-6 adapter.", MODEL),
        (OF_2008, "The shelves hang off two Halden 5300 Fibre Channel switches.", UNLISTED),
        (OF_2008, "Traffic crossed a second switch, a Halden QX4800.", UNLISTED),
        (OF_2008, "Clients were cabled to a Halden QX4800 in the next rack.", UNLISTED),
        (OF_2008, "Each head also held a Halden ZA-900 compression card.", UNLISTED),
        (OF_2014, "Halden PathPilot 5.2 was installed on all nodes.", UNLISTED),
        (OF_2008, "The shelves are reached by a pair of Halden FibreLink 7500N bridges.", UNLISTED),
        (OF_2014, "Control traffic ends at two c5n.2xlarge instances.", UNLISTED),
        (OF_2014, "Clients reach the nodes through FlowGate 1.8.", UNLISTED),
        (OF_2014, "The KeelOS version is 7.1.", VERSION),
        (OF_2014, "Since the nodes run KeelOS 7.1, no tuning is needed.", VERSION),
        (OF_2014, "The clients ran RHEL 7 Update 4.", VERSION),
        (OF_2014, "The AF640 supports NFS, and is faster than ever.", MODEL),
        (OF_2020, "The rack has a Halden 9PX11K uninterruptible power supply.", UNLISTED),
        (OF_2014, "Hotfix KB-20417 was applied to each node.", UNLISTED),
        (OF_2020, "The clients use Halden FastPath 2.3.1 for caching.", UNLISTED),
    ],
)
def test_a_stale_name_is_found(name, sentence, rule):
    assert objections_to(name, sentence) == {rule}


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (OF_2008, "The filer ran KeelOS 8.3, and KeelOS 8 needs no tuning."),
        (OF_2008, "The option was introduced in KeelOS 8.1 and needs KeelOS 8.2 or later."),
        (OF_2008, "Our previous result, on the same chassis and shelves, used KeelOS 7.9."),
        (OF_2008, "Clients used NFS 3 over PCIe 2.0 adapters, as in Section 4.6."),
        (OF_2008, "The management station ran RHEL 6.1."),
        (OF_2008, "Under KeelOS 12 shelves were attached."),
        (OF_2008, "The filer used address 10.20.1.5 and Subnet 10.20.1.0."),
        (OF_2008, "The KH7400 succeeds the KH7200."),
        (OF_2008, "The family also has the KH7100 and KH7900."),
        (OF_2008, "Owners of a KH7100 can reuse their shelves; no KH7100 took part."),
        (OF_2008, "No XF-256 card was fitted."),
        (OF_2008, "The KH 7400 and kh7400 are one model, and so is the KH-7400."),
        (OF_2008, "Ports use SFP28 or QSFP28 modules, MTU 9000, VLAN 100 and DDR3-1333 memory."),
        (OF_2008, "Volumes VOL01 and VOL02 are on controllers CTL01 and CTL02."),
        (OF_2008, "The run used SPECsfs2008 with AES-256 drives and 10GBASE-SR adapters."),
        (OF_2014, "The 7060CX switch and both Nexus 3132Q switches ran their defaults."),
        (OF_2014, "The R640s and the R440 boot from SSD."),
        (OF_2014, "The run used Python 2.7 and SPEC SFS 2014 SP2."),
        (OF_2014, "The NIC firmware 14.23.1020 and BIOS 1.4.9 were used."),
        (OF_2014, "Patches for CVE-2017-5754 were applied."),
        (OF_2020, "The storage servers ran kernel 5.14.0-362 and the clients kernel 4.18.0-513."),
    ],
)
def test_a_name_that_reconciles_is_left_alone(name, sentence):
    assert objections_to(name, sentence) == set()


def test_a_driver_is_a_warning_only_where_other_software_is_denied():
    sections = {NOTES: "The zetanet driver 2.4.1 was loaded on both heads."}
    assert objections(reworded(OF_2008, sections)) == set()
    denial = ("ShelfWatch 2.14 (enclosure firmware)", "None")
    assert objections(reworded(OF_2008, sections, denial)) == {UNLISTED}


def test_a_service_pack_is_part_of_a_version():
    listed = ("RHEL 7.5", "SLES 12 SP3")
    for written, raised in (("12 SP2", {VERSION}), ("12.3", set()), ("12", set())):
        sections = {NOTES: f"The clients ran SLES {written}."}
        assert objections(reworded(OF_2014, sections, listed)) == raised


@pytest.mark.parametrize(
    ("listed", "named"), [("n2-standard-32", "n2-standard-16"), ("hc5n.12xl", "hc4n.12xl")]
)
def test_cloud_instance_types_are_models(listed, named):
    sections = {NOTES: f"Load came from {named} machines."}
    assert objections(reworded(OF_2014, sections, ("PowerEdge R640", listed))) == {MODEL}


def test_the_bill_gives_a_version_that_the_software_table_lacks():
    unlisted = ('"Parallel file system", "SkeinFS 4.2.3"', '"Parallel file system", "current"')
    sections = {NOTES: "The storage servers ran SkeinFS 4.1."}
    assert objections(reworded(OF_2020, sections, unlisted)) == {VERSION}


def test_a_switch_of_another_make_is_a_note():
    case = reworded(OF_2014, {NOTES: "Jumbo frames were set on the Halden switch."})
    assert [f.severity for f in findings_of(audit_rendered(case), UNLISTED)] == ["note"]


def test_a_loose_spelling_in_the_bill_hides_no_slip():
    edits = (
        ("24-port 10GbE switch", "The CS 2410 has 24 ports"),
        ("one Corvale CS-", "one Corvale CX-"),
    )
    assert objections(edited(OF_2008, *edits)) == {MODEL}


def test_a_short_suffix_may_be_left_off_a_name():
    listed = ("EOS 4.20.7M", "Halden LVM 3.4")
    assert objections(reworded(OF_2014, {NOTES: "We ran Halden 3.1."}, listed)) == {VERSION}


def test_one_shared_letter_makes_no_family():
    edits = (
        ('XN-102", "Dual', 'X520-SR2", "Dual'),
        ("each XN-102", "each"),
        ("Xeon E5640", "Xeon X5650"),
    )
    assert objections(reworded(OF_2008, {NOTES: "The clients are x86_64."}, *edits)) == set()


def test_a_spelling_used_twice_is_one_finding_with_both_places():
    case = reworded(OF_2008, {NOTES: "The KH7200 is quiet. The KH7200 is cool."})
    (finding,) = findings_of(audit_rendered(case), "names")
    assert [e.focus.text for e in finding.evidence] == ["KH7200", "KH7200", "KH7400"]


def test_fingerprints_are_the_same_in_every_layout():
    case = edited(
        OF_2020,
        ("The VD-2240S and the", "The VD-2420S and the"),
        ("defaults of SkeinFS 4.2.3", "defaults of SkeinFS 4.1.0"),
    )
    found = {
        frozenset(f.fingerprint for f in audit_rendered(case, layout, only="names").findings)
        for layout in LAYOUTS
    }
    assert [len(fingerprints) for fingerprints in found] == [2]
